"""Parameters that choose a data set and its samples."""

from pydantic import Field

from genetrellis.options.base import Options, RunOptions, SourceName, Texts


class WhereOptions(Options):
    where: Texts = Field(
        [], description="Use only these samples: group=A,B or group!=C or 'age>70'. Repeat for several conditions."
    )


class DatasetRunOptions(WhereOptions, RunOptions):
    dataset: SourceName = Field(None, description="The data set, if the project has several.")
