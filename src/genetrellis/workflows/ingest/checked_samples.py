"""Read and check a sample sheet, with or without a project."""

import logging
from pathlib import Path

import pandas as pd

from genetrellis.loaders.expression.geo import is_geo, read_geo_traits
from genetrellis.loaders.samples.sheet import read_samples
from genetrellis.loaders.text.frames import as_frame, with_categories
from genetrellis.options.objects import InMemory, in_memory
from genetrellis.workflows.wording import listing

log = logging.getLogger(__name__)


def read_sheet(path: Path, known: pd.DataFrame) -> tuple[pd.DataFrame, dict[str, int]]:
    """The sheet's traits for the samples that index `known`, and counts of those that only one side has."""
    table = in_memory(read_geo_traits(path).rename_axis("sample"), f"of {path.name}") if is_geo(path) else path
    sheet = read_samples(table, known.index.tolist(), known)
    if sheet.missing:
        log.warning("%s has no row for these samples: %s.", path.name, listing(sheet.missing))
    if sheet.strays:
        log.warning("These rows of %s match no sample: %s.", path.name, listing(sheet.strays))
    counts = {"samples that the sheet lacks": len(sheet.missing), "sheet rows with no sample": len(sheet.strays)}
    if isinstance(path, InMemory):
        return with_categories(sheet.traits, as_frame(path)), counts
    return sheet.traits, counts
