"""Draws a stored run's figures again, with the genes and sets that the user chooses."""

import logging
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from genetrellis.errors import InputError
from genetrellis.options.base import Genes, Options, Texts
from genetrellis.options.keywords import worded, worded_errors
from genetrellis.queries.entries import Entry
from genetrellis.queries.runs import pull_gene_lists
from genetrellis.reports.blocks import Figure
from genetrellis.reports.text import shortened
from genetrellis.workflows.store.archive import Archive
from genetrellis.workflows.store.inputs import Inputs
from genetrellis.workflows.store.packing import unpacked_figure
from genetrellis.workflows.store.workspace import OpenProject, Workspace
from genetrellis.workflows.wording import listing, suggestion

if TYPE_CHECKING:
    from genetrellis.reports.figures.canvas import Canvas

log = logging.getLogger(__name__)

_OPTIONS = {"label": "--label GENES", "label_samples": "--label SAMPLES", "sets": "--set NAME"}
"""By the parameter of a drawing that they fill."""


class Choices(Options):
    label: Genes
    set: Texts


@dataclass(frozen=True)
class StoredFigures:
    """Nothing is unpacked, and matplotlib is not imported, until a figure is asked for."""

    workspace: Workspace
    run: Entry
    archive: Archive

    @classmethod
    def of(cls, project: OpenProject, run: Entry, archive: Archive) -> "StoredFigures":
        return cls(Workspace(project.folder), run, archive)

    @cached_property
    def _figures(self) -> dict[str, Figure]:
        if self.archive.files:
            return {name: unpacked_figure(content) for name, content in self.archive.figures.items()}
        from genetrellis.reports.from_tables import figures_from_tables

        lists = self.workspace.read(lambda project: pull_gene_lists(project.graph, self.run))
        figures = figures_from_tables(self.run.how, self.run.parsed("parameters"), self.archive.tables, lists)
        return {figure.name: figure for figure in figures}

    def overview(self) -> pd.DataFrame:
        rows = [
            (name, worded(", ".join(_OPTIONS[key] for key in _parameters(figure))), figure.caption)
            for name, figure in self._figures.items()
        ]
        if not rows or not self.archive.files:
            log.warning(worded(self._what_is_held()))
        return pd.DataFrame(rows, columns=["figure", "takes", "caption"])

    @worded_errors()
    def draw(self, name: str | None, label: Any, sets: Any) -> "Canvas":
        from genetrellis.reports.figures.rendering import drawn

        wanted, figure = Choices.checked(label=label, set=sets), self._find(name)
        choices: dict[str, Any] = {}
        if wanted.set:
            self._check_takes(figure, "--set")
            choices["sets"] = [self._row_of_set(figure.data["table"], name) for name in dict.fromkeys(wanted.set)]
        if wanted.label:
            self._check_takes(figure, "--label")
            if "label_samples" in _parameters(figure):
                known = [name for _, names, _ in drawn(figure).named_points for name in names]
                choices["label_samples"] = _samples(known, wanted.label)
            else:
                choices["label"] = self.workspace.read(lambda project: _genes(project, wanted.label))
        canvas = drawn(figure, **choices)
        _warn_of_unnamed(canvas, choices.get("label", choices.get("label_samples", [])))
        return canvas

    def _find(self, name: str | None) -> Figure:
        if name is None and len(self._figures) == 1:
            [name] = self._figures
        if name in self._figures:
            return self._figures[name]
        problem = f"There is no figure {name!r} to draw." if name else "Name the figure."
        raise InputError(f"{problem} {self._what_is_held()}" if self._figures else self._what_is_held())

    def _what_is_held(self) -> str:
        name = self.run.name
        held = f"The run {name} can draw {', '.join(self._figures) or 'no figure'}."
        if not self.archive.files:
            return (
                f"{held} Release {self.run.properties['version']} did not keep the data of figures. For all of them, "
                f"repeat its `genetrellis analyze {self.run.how}` with --replace. `genetrellis show {name}` lists its "
                "options."
            )
        return held if self._figures else f'{held} If its report has a network, save that there, with "Save as SVG".'

    def _check_takes(self, figure: Figure, option: str) -> None:
        able = [
            name
            for name, other in self._figures.items()
            if any(_OPTIONS[key].startswith(option) for key in _parameters(other))
        ]
        if figure.name not in able:
            remedy = f"Leave it out, or draw {' or '.join(able)}." if able else "Leave it out."
            raise InputError(f"{option} has no use in the figure {figure.name}. {remedy}")

    def _row_of_set(self, table: pd.DataFrame, name: str) -> int:
        full_names = table["collection"] + "/" + table["set"]
        spellings = [table["set"], full_names, table["id"].fillna("").astype("str")]
        exact = np.any([names == name for names in spellings], axis=0)
        loose = np.any([names.str.lower() == name.lower() for names in spellings], axis=0)
        rows = np.flatnonzero(exact if exact.any() else loose)
        if not name or not len(rows):
            hint = suggestion(name, table["set"].tolist())
            raise InputError(f"The run {self.run.name} tested no set {name!r}. Its sets.tsv lists them all.{hint}")
        if len(rows) > 1:
            raise InputError(f"Several sets are named {name!r}. Give --set one of: {listing(full_names.iloc[rows])}.")
        return int(rows[0])


def _parameters(figure: Figure) -> list[str]:
    """Those of its drawing that the user can fill."""
    from inspect import signature

    from genetrellis.reports.figures.rendering import drawing_function

    return [name for name in _OPTIONS if name in signature(drawing_function(figure)).parameters]


def _genes(project: OpenProject, terms: list[str]) -> list[str]:
    from genetrellis.workflows.selection.gene_notation import resolve_genes

    inputs = Inputs(project)
    if not (genes := resolve_genes(inputs, "label", terms)):
        raise InputError("--label holds no gene. Name some, or leave it out.")
    for note in inputs.notes:
        log.warning(worded(note))
    return genes


def _samples(known: list[str], terms: Iterable[str]) -> list[str]:
    names = [name.strip() for term in terms for name in ([term] if term in known else term.split(","))]
    if unknown := [name for name in names if name not in known]:
        raise InputError(f"This figure has no sample {listing(unknown)}. Give --label some of: {listing(known)}.")
    return list(dict.fromkeys(names))


def _warn_of_unnamed(canvas: "Canvas", names: Iterable[str]) -> None:
    texts = {text.get_text() for axes in canvas.axes for text in axes.texts}
    written = texts.union(*(re.split(r"\s+", text) for text in texts))
    if missing := [name for name in names if shortened(name) not in written]:
        log.warning(
            "These are not labelled, because they are not in the figure or there is no room: %s.", listing(missing)
        )
