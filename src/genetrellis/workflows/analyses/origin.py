"""What a table of `genetrellis.methods` remembers of its analysis, as a stored run does."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Self

import pandas as pd

if TYPE_CHECKING:
    from genetrellis.analytics.expression.differential import Differential

_KEY = "genetrellis"


class Origin(str):
    """The analysis's name. pandas copies a table's `attrs` at each step and saves them as JSON, so this is text."""

    ranked_by: str
    fit: Callable[[], tuple[pd.Index, "Differential"]] | None

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        """A saved table holds none of the samples' values."""
        return str, (str(self),)


def with_origin(
    table: pd.DataFrame, analysis: str, ranked_by: str, fit: Callable[[], tuple[pd.Index, "Differential"]] | None = None
) -> pd.DataFrame:
    origin = table.attrs[_KEY] = Origin(analysis)
    origin.ranked_by, origin.fit = ranked_by, fit
    return table


def origin_of(value: object) -> Origin | None:
    origin = getattr(value, "attrs", {}).get(_KEY)
    return origin if isinstance(origin, Origin) else None
