"""Parameters that choose a data set and its samples."""

from pydantic import Field

from genetrellis.options.base import Options, RunOptions, SourceName, Texts


class WhereOptions(Options):
    where: Texts = Field(
        [],
        description="Use only the samples that meet this condition, such as group=A,B or group!=C or 'age>70'. "
        "Repeat this option for several conditions.",
    )


class DatasetRunOptions(WhereOptions, RunOptions):
    dataset: SourceName = Field(
        None, description="Use this data set. You need to name it only if the project has several."
    )
