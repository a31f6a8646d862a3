"""Finds a misspelt name in a study before anything is computed."""

import re
from collections.abc import Iterator, Mapping

from genetrellis.errors import InputError
from genetrellis.options.base import Mark, RunOptions
from genetrellis.workflows.selection.gene_notation import names_a_run
from genetrellis.workflows.wording import listing

_KINDS = {
    **{kind.lower(): (kind,) for kind in ("Network", "Dataset", "Ontology", "Annotation", "Tracks")},
    **dict.fromkeys(("run", "panel", "regions", "background"), ("Run",)),
    **dict.fromkeys(("ranks", "scores", "weights"), ("Run", "Scores")),
    "collection": ("Collection", "Ontology"),
    "prior": ("Ontology", "Network", "Collection"),
}


def check_run_names(options: RunOptions, kinds: Mapping[str, str]) -> None:
    """`kinds` has each source and run that will be there when this run starts."""
    for key, name in _names(options):
        if name not in (fitting := [held for held, kind in kinds.items() if kind in _KINDS[key]]):
            raise InputError(
                f"[runs.{options.name}]: there is no {_KINDS[key][0].lower()} named {name!r} before this run. "
                f"There are: {listing(fitting) or 'none'}."
            )


def _names(options: RunOptions) -> Iterator[tuple[str, str]]:
    for key, value in options.model_dump().items():
        for term in filter(None, value if isinstance(value, list) else [value]):
            if Mark.GENES in options.fields()[key].metadata:
                scheme, *rest = term.split(":")
                if rest and scheme in ("run", "scores", "dataset", "network"):
                    yield scheme, rest[0]
            elif key in _KINDS and term not in ("none", "shuffle") and ("Run" not in _KINDS[key] or names_a_run(term)):
                yield key, re.split("[:.]", term.removeprefix("run:"))[0]
