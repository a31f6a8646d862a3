"""Sample sheets, at `ingest expression` or later by `ingest samples`."""

import logging
from pathlib import Path

import pandas as pd

from genetrellis.errors import FileError
from genetrellis.loaders.samples.sheet import read_samples
from genetrellis.loaders.text.files import checksum
from genetrellis.loaders.text.frames import as_frame, with_categories
from genetrellis.options.expression import SampleOptions
from genetrellis.options.objects import InMemory
from genetrellis.queries.datasets import add_traits, pull_samples
from genetrellis.workflows.store.inputs import Inputs, listing
from genetrellis.workflows.store.workspace import Workspace

log = logging.getLogger(__name__)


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
    return traits.reset_index()


def read_sheet(path: Path, known: pd.DataFrame) -> tuple[pd.DataFrame, dict[str, int]]:
    """The sheet's traits for the samples that index `known`, and counts of those that only one side has."""
    sheet = read_samples(path, known.index.tolist(), known)
    if sheet.missing:
        log.warning("%s has no row for these samples: %s.", path.name, listing(sheet.missing))
    if sheet.strays:
        log.warning("These rows of %s match no sample: %s.", path.name, listing(sheet.strays))
    counts = {"samples that the sheet lacks": len(sheet.missing), "sheet rows with no sample": len(sheet.strays)}
    if isinstance(path, InMemory):
        return with_categories(sheet.traits, as_frame(path)), counts
    return sheet.traits, counts


def _merged(path: Path, stored: pd.Series, new: pd.Series) -> pd.Series:
    both = stored.notna() & new.notna()
    differs = stored[both].astype(object) != new[both].astype(object)
    other_type = pd.api.types.is_numeric_dtype(stored) != pd.api.types.is_numeric_dtype(new) and new.notna().any()
    if differs.any() or other_type:
        sample = differs.idxmax() if differs.any() else new.first_valid_index()
        problem = f"{stored.name} of {sample} is {new[sample]} here, but {stored[sample]} in the data set"
        raise FileError(path, problem, "Give the column a new name, or drop the data set and load it again.")
    return stored.astype(object).where(stored.notna(), new.astype(object)).convert_dtypes()
