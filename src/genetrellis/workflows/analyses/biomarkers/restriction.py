"""Which genes and pairs a panel may use. Whatever in that choice saw the labels is redone on each fold."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from genetrellis.analytics.biomarkers.candidates import Mask
from genetrellis.analytics.biomarkers.chosen_lists import Rankings, places_at_the_top
from genetrellis.errors import InputError
from genetrellis.options.base import flag
from genetrellis.queries.entries import Entry
from genetrellis.workflows.analyses.de.comparison import stored_comparison
from genetrellis.workflows.analyses.de.contrasts import contrasts_of, joined
from genetrellis.workflows.selection.gene_notation import list_of_run, resolve_genes
from genetrellis.workflows.selection.score_filters import filtered_genes
from genetrellis.workflows.store.inputs import Inputs

_Redo = Callable[[pd.Index], list[str]]
"""A list of genes, made without these samples."""


@dataclass(frozen=True)
class GeneChoice:
    """One GENES option: the genes that were given as such, and the lists of runs that must be redone."""

    option: str
    fixed: list[str]
    redone: list[_Redo]

    def masker(self, genes: pd.Index, samples: pd.Index, rankings: Rankings | None, notes: list[str]) -> Mask:
        """With `rankings`, a given list that these labels chose is redone too."""
        listed = genes.isin(self.fixed)
        places = places_at_the_top(listed, rankings) if rankings else None
        if places:
            notes.append(
                f"{flag(self.option)} is close to the top of these samples' own ranking, as if their labels had "
                "chosen it. So each fold of the validation takes the genes at the same places of its own ranking."
            )

        def mask(train: np.ndarray) -> np.ndarray:
            redone = [gene for redo in self.redone for gene in redo(samples.delete(train))]
            return (places.mask(train) if places else listed) | genes.isin(redone)

        return mask


def gene_choice(inputs: Inputs, option: str, terms: list[str], samples: pd.Index, *, validated: bool) -> GeneChoice:
    fixed: list[str] = []
    redone: list[_Redo] = []
    for term in terms:
        scheme, _, rest = term.partition(":")
        name, _, part = rest.partition(":")
        kinds = ("Run",) if scheme == "run" else ("Run", "Scores")
        run = inputs.find(name, *kinds) if scheme in ("run", "scores") and validated else None
        seen = [
            entry for entry in _ancestry(inputs, run) if samples.isin(entry.parsed("details").get("samples", [])).any()
        ]
        if run is None or not seen:
            fixed.append(term)
        elif run.properties["method"] == "de":
            redone.append(_redo(inputs, run, scheme, part))
            inputs.notes.append(f"{name} saw these samples, so it is redone inside each fold.")
        else:
            raise InputError(
                f"{term} depends on {seen[0].name}, which used these samples' labels and cannot be redone in each "
                "fold, so the accuracy would be too high. Use a de run or an outside list, or add --no-validate."
            )
    # The lists to redo are resolved too, which checks their names and records them.
    resolve_genes(inputs, f"{option}_redone", [term for term in terms if term not in fixed])
    genes = resolve_genes(inputs, option, fixed)
    return GeneChoice(option, genes, redone)


def _ancestry(inputs: Inputs, run: Entry | None) -> Iterator[Entry]:
    if run and run.kind == "Run":
        yield run
        for name in run.uses:
            yield from _ancestry(inputs, inputs.entries[name])


def _redo(inputs: Inputs, run: Entry, scheme: str, part: str) -> _Redo:
    whole = stored_comparison(inputs, run)
    genes, values = whole.pull(inputs)

    def redo(held_out: pd.Index) -> list[str]:
        comparison = whole.without(held_out)
        try:
            tested, result = comparison.fit(genes, values[:, ~whole.groups.index.isin(held_out)], [])
        except InputError:
            raise InputError(
                f"{run.name} has too few samples to be redone inside each fold. Use --changed instead."
            ) from None
        table, lists = joined(tested, contrasts_of(comparison, tested, result))
        if scheme == "scores":
            return filtered_genes(table, run.name, part or None)[0]
        return list_of_run(run.name, lists, part or "hits")

    return redo
