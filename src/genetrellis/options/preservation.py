"""Parameters of `analyze preservation`."""

from typing import Annotated

from pydantic import Field

from genetrellis.options.base import Mark
from genetrellis.options.samples import DatasetRunOptions


class PreservationOptions(DatasetRunOptions):
    """Test whether the modules of a run are preserved in another data set, and score its samples."""

    modules: Annotated[str, Mark.RESOLVED] = Field(description="Test the modules of this run of `analyze modules`.")
    batch: str | None = Field(None, description="Remove the batch effect of this trait.")
    subject: str | None = Field(
        None,
        description="This trait names the patient or animal of each sample. By default, a trait with a name such as "
        "patient or subject is used.",
    )
    permutations: int = Field(
        1000, ge=200, le=100_000, description="Compare each module with this many random sets of genes."
    )
