"""What a source is checked against: a project's catalogue and organism, or none."""

from pathlib import Path

import pandas as pd

from genetrellis.errors import FileError
from genetrellis.loaders.genes.identifiers import Catalogue
from genetrellis.loaders.genes.organisms import taxa_of
from genetrellis.options.init import HUMAN


def no_catalogue() -> Catalogue:
    """Leaves identifiers as they are written."""
    return Catalogue(pd.DataFrame(), HUMAN)


def check_organism(path: Path, stated: int | None, catalogue: Catalogue) -> None:
    """Refuses a file that says it is of another organism than the project."""
    if stated is not None and stated not in taxa_of(catalogue.organism):
        problem = f"the data is of organism {stated}, and the project of {catalogue.organism}"
        raise FileError(path, problem, f"Load it into a project made with `genetrellis init --organism {stated}`.")
