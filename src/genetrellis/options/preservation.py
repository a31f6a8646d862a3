"""Parameters of `analyze preservation`."""

from typing import Annotated

from pydantic import Field

from genetrellis.options.base import Mark
from genetrellis.options.samples import DatasetRunOptions


class PreservationOptions(DatasetRunOptions):
    """Test whether a run's modules hold in another data set, and score that set's samples."""

    modules: Annotated[str, Mark.RESOLVED] = Field(description="The run of `analyze modules`.")
    batch: str | None = Field(None, description="Adjust for this trait.")
    subject: str | None = Field(None, description="The trait that pairs samples. Else one named patient or subject.")
    permutations: int = Field(1000, ge=200, le=100_000, description="Draws of random genes for each module.")
