"""The pieces of a report. All their text is escaped when the page is rendered."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import pandas as pd


@dataclass(frozen=True)
class Table:
    rows: pd.DataFrame
    headings: Mapping[str, str] = field(default_factory=dict)
    """Plain words for columns whose names do not explain themselves."""
    bars: Sequence[str] = ()
    """Columns that are also drawn as bars."""
    links: Mapping[str, str] = field(default_factory=dict)
    """Where the values of the first column lead."""


@dataclass(frozen=True)
class Figure:
    name: str
    """The figure is also saved as NAME.svg."""
    render: Callable[[], str]
    caption: str

    @cached_property
    def svg(self) -> str:
        """Drawn when first needed, which is while the server stores the run."""
        return self.render()

    def encoded(self) -> bytes:
        return self.svg.encode()


@dataclass(frozen=True)
class NetworkPicture:
    """Drawn by the reader's browser, where it can be moved, searched and saved."""

    groups: Mapping[str, Sequence[str]]
    """The nodes, by what their colour stands for."""
    edges: pd.DataFrame
    """Two columns of nodes, and perhaps one of weights."""
    caption: str
    notes: Mapping[str, str] = field(default_factory=dict)
    """What a click on a node says of it."""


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
