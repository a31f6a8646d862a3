"""The pieces of a report. All their text is escaped when the page is rendered."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd


@dataclass(frozen=True)
class Table:
    rows: pd.DataFrame
    """All of them. The page shows a few at a time, and searches and sorts the whole."""
    headings: Mapping[str, str] = field(default_factory=dict)
    """Plain words for columns whose names do not explain themselves."""
    bars: Sequence[str] = ()
    """Columns that are also drawn as bars."""
    links: Mapping[str, str] = field(default_factory=dict)
    """Where the values of the first column lead."""
    genes: Sequence[str] = ()
    """Columns that hold a gene, or several between commas. A remark can follow a gene after a no-break space."""


@dataclass(frozen=True)
class Figure:
    """A drawing function and its data. The run keeps both, so that `plot` can draw the figure again."""

    name: str
    """The figure is also saved as NAME.svg."""
    drawing: str
    """MODULE.FUNCTION in `reports/drawings`. Stored runs hold this name and those of the arguments."""
    caption: str
    data: Mapping[str, Any]
    """The function's arguments after the canvas: tables, series, arrays, numbers, text, and lists or dicts of them."""


@dataclass(frozen=True)
class Picture:
    """A figure as it was drawn."""

    svg: str
    inches: float
    """Its width."""
    points: Mapping[str, list[Any]]
    """The `name` of each named point, and its `x` and `y` from the top left, in thousandths of the picture."""


@dataclass(frozen=True)
class NetworkPicture:
    """Drawn by the reader's browser, where it can be moved, searched and saved."""

    groups: Mapping[str, Sequence[str]]
    """The nodes, by what their colour stands for. Where `values` gives the colours, the groups differ in shape."""
    edges: pd.DataFrame
    """Interactions between genes, drawn as solid lines: two columns of nodes, and perhaps one of weights."""
    caption: str
    notes: Mapping[str, str] = field(default_factory=dict)
    """What a click on a node says of it."""
    other_lines: Mapping[str, pd.DataFrame] = field(default_factory=dict)
    """Lines that are no interactions, by what they stand for. They are dashed, and have the columns of `edges`."""
    values: pd.Series | None = None
    """Colours the nodes from blue (below 0) to red. The legend shows the name of the series."""
    not_genes: Collection[str] = ()
    """The nodes that have no gene page, such as sets and modules."""


Block = str | Table | Figure | NetworkPicture
"""A string is a paragraph."""


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Report:
    title: str
    sections: Sequence[Section]
    methods: str
    citations: Sequence[str] = ()

    @property
    def figures(self) -> list[Figure]:
        return [block for section in self.sections for block in section.blocks if isinstance(block, Figure)]
