"""`demo`: a short study of bladder tumours, through the ordinary commands."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from genetrellis.errors import InputError
from genetrellis.loaders import shipped
from genetrellis.options.analyses import ANALYSES
from genetrellis.options.init import InitOptions
from genetrellis.options.sources import SOURCES
from genetrellis.results import RunResult
from genetrellis.workflows.database.init import init
from genetrellis.workflows.store.runs import analyze
from genetrellis.workflows.store.sources import ingest
from genetrellis.workflows.store.workspace import Workspace

log = logging.getLogger(__name__)

_NAMED = 5


class _Step(NamedTuple):
    question: str
    method: str
    options: dict[str, Any]
    best: tuple[str, str] | None = None
    """How to introduce the first rows of the result, and the column that names them."""


_SOURCES: list[tuple[str, dict[str, Any]]] = [
    ("expression", {"name": "bladder", "files": shipped.EXPRESSION, "samples": shipped.SAMPLES}),
    ("builtin", {"resource": "string"}),
    ("builtin", {"resource": "hallmark"}),
]
_GROUPS = {"by": "group", "case": "Cancer", "control": "Normal"}
_DRIVERS = ["CDKN2A", "E2F3", "ERBB2", "FGFR3", "HRAS", "MDM2", "PIK3CA", "RB1", "TP53"]
_STEPS = [
    _Step("Are the samples sound?", "qc", {"name": "quality"}),
    _Step(
        "Which genes differ between tumours and normal tissue?",
        "de",
        {"name": "cancer", **_GROUPS, "covariate": "batch", "lfc": 1},
        ("The clearest", "gene"),
    ),
    _Step(
        "Which processes do those changes affect?",
        "gsea",
        {"name": "cancer_processes", "ranks": "cancer", "collection": "hallmark"},
        ("The clearest", "set"),
    ),
    _Step(
        "Where in the protein network are the changes concentrated?",
        "subnetwork",
        {"name": "parts", "scores": "cancer", "max_subnetworks": 3, "permutations": 100},
        ("Their first genes", "first_genes"),
    ),
    _Step(
        "Which of the most variable genes rise and fall together?",
        "modules",
        {"name": "programs", "top": 1000, "prior": "none"},
    ),
    _Step(
        "Can a few genes tell a tumour from normal tissue?",
        "biomarkers",
        {"name": "panel", **_GROUPS, "size": 10, "changed": True, "lfc": 1, "repeats": 1},
    ),
    _Step(
        f"Which genes share their network neighbours with known drivers of bladder cancer ({', '.join(_DRIVERS)})?",
        "prioritize",
        {"name": "drivers", "seeds": _DRIVERS, "method": "overlap"},
        ("The closest", "gene"),
    ),
]


def demo(workspace: Workspace) -> list[RunResult]:
    init(workspace, InitOptions.checked())
    log.info("Loading 57 samples of bladder tissue (Dyrskjøt et al. 2004), a protein network and gene sets.")
    for kind, options in _SOURCES:
        with _quiet_step():
            source = ingest(workspace, kind, SOURCES[kind].checked(**options))
        log.info("  %s: %s.", source.name, source.summary)
    return [_answer(workspace, step) for step in _STEPS]


def _answer(workspace: Workspace, step: _Step) -> RunResult:
    log.info("\n%s (analyze %s)", step.question, step.method)
    with _quiet_step():
        run = analyze(workspace, step.method, ANALYSES[step.method].checked(**step.options))
    log.info("  %s: %s.", run.name, run.summary)
    if step.best:
        words, column = step.best
        log.info("  %s: %s.", words, "; ".join(run.preview[column].head(_NAMED)))
    for note in run.notes:
        log.info("  Note: %s", note)
    return run


@contextmanager
def _quiet_step() -> Iterator[None]:
    """A step's progress would bury the story. A run's notes follow its answer."""
    package = logging.getLogger("genetrellis")
    level = package.level
    package.setLevel(max(package.getEffectiveLevel(), logging.ERROR))
    try:
        yield
    except InputError as error:
        raise InputError(f"{error}\nThe demo needs a project of its own. Name a new folder with --project.") from None
    finally:
        package.setLevel(level)
