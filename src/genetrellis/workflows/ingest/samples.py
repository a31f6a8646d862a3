"""Sample sheets, at `ingest expression` or later by `ingest samples`."""

from pathlib import Path

import pandas as pd

from genetrellis.errors import FileError
from genetrellis.loaders.text.files import checksum
from genetrellis.options.expression import SampleOptions
from genetrellis.queries.datasets import add_traits, pull_samples
from genetrellis.workflows.ingest.checked_samples import read_sheet
from genetrellis.workflows.store.index_page import refresh_index
from genetrellis.workflows.store.inputs import Inputs
from genetrellis.workflows.store.workspace import Workspace


def ingest_samples(workspace: Workspace, options: SampleOptions) -> pd.DataFrame:
    """Adds columns and fills gaps. A stored value never changes, since runs may rest on it."""
    with workspace.open() as project, project.graph.writers_lock():
        dataset = Inputs(project).source("Dataset", options.dataset)
        stored = pull_samples(project.graph, dataset)
        sheet, _ = read_sheet(options.sheet, stored)
        traits = stored.copy()
        for column in sheet:
            traits[column] = (
                _merged(options.sheet, stored[column], sheet[column]) if column in stored else sheet[column]
            )
        sheets = dataset.parsed("sheets") | {checksum(options.sheet): str(options.sheet.absolute())}
        add_traits(project.graph, dataset, traits, sheets)
        refresh_index(project)
    return traits.reset_index()


def _merged(path: Path, stored: pd.Series, new: pd.Series) -> pd.Series:
    both = stored.notna() & new.notna()
    differs = stored[both].astype(object) != new[both].astype(object)
    other_type = pd.api.types.is_numeric_dtype(stored) != pd.api.types.is_numeric_dtype(new) and new.notna().any()
    if differs.any() or other_type:
        sample = differs.idxmax() if differs.any() else new.first_valid_index()
        problem = f"{stored.name} of {sample} is {new[sample]} here, but {stored[sample]} in the data set"
        raise FileError(path, problem, "Give the column a new name, or drop the data set and load it again.")
    return stored.astype(object).where(stored.notna(), new.astype(object)).convert_dtypes()
