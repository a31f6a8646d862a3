"""`analyze prioritize --each-set`: many rankings from one pull of the network."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

from genetrellis.analytics.ranking.ranks import HITS
from genetrellis.options.prioritize import PrioritizeOptions
from genetrellis.reports.analyses.prioritize import each_set_report
from genetrellis.workflows.analyses.prioritize.core import Methods, RankingJob, stacked
from genetrellis.workflows.selection.gene_sets import list_sets, pull_sets, sets_with_keyword
from genetrellis.workflows.selection.set_table import GeneSets
from genetrellis.workflows.store.findings import Findings
from genetrellis.workflows.store.inputs import Inputs

_NAMED = 5


def plan_each_set(
    inputs: Inputs, options: PrioritizeOptions, job: RankingJob, read: Callable[[np.ndarray], Methods]
) -> Callable[[], Findings]:
    if options.keyword:
        sets = sets_with_keyword(inputs, options.keyword, options.collection)
    else:
        sets = pull_sets(inputs, list_sets(inputs, options.collection))
    sets = sets.take(sets.members.sizes > 0)
    inputs.provenance.add_genes("each_set", sets.table["collection"] + "/" + sets.table["set"])
    sets = job.seeded(sets, inputs.notes)
    return partial(_rank_all, options, job, read(np.unique(sets.members.members)), sets)


def _rank_all(options: PrioritizeOptions, job: RankingJob, methods: Methods, sets: GeneSets) -> Findings:
    rankers, degrees = methods.make_rankers(), methods.degrees
    ranker = rankers[options.method]

    def tables_of(seeds: np.ndarray, hits: pd.DataFrame) -> dict[str, pd.DataFrame]:
        reasons, validation = job.reasons(ranker, seeds, hits), job.validation(rankers, degrees, seeds)
        weights = pd.DataFrame({"seed": reasons.weights.index, "weight": reasons.weights.to_numpy()})
        tables = {"genes": hits, "support": reasons.support, "seeds": weights}
        return tables if validation is None else {**tables, "validation": validation}

    parts: dict[str, dict[int, pd.DataFrame]] = {}
    for row, own in enumerate(job.rank_each(ranker, degrees, sets, tables_of)):
        for name, table in own.items():
            parts.setdefault(name, {})[row] = table
    names = sets.table[["set", "collection"]]
    tables = {name: stacked(part, sets) for name, part in parts.items()}
    overview = names.assign(
        seeds=sets.members.sizes,
        candidates=_first_names(tables["genes"]["gene"]),
        heaviest_seeds=_first_names(tables["seeds"]["seed"]),
    )
    hits = tables["genes"]["gene"].groupby(level=0).agg(list)
    labels = names["set"].mask(names["set"].duplicated(keep=False), names["collection"] + "/" + names["set"])
    tables = {name: table.reset_index(drop=True) for name, table in tables.items()} | {"sets": overview}
    return Findings(
        tables=tables,
        summary=f"the top {HITS} of {len(job.symbols):,} genes for each of {len(names):,} sets",
        report=each_set_report(options, overview, tables.get("validation")),
        preview=overview[["set", "seeds", "candidates"]].head(10),
        scored=tables["genes"],
        order=["collection", "set", "rank"],
        lists={
            **{labels[row]: hits.get(row, []) for row in names.index},
            "hits": tables["genes"]["gene"].unique().tolist(),
            "tested": job.symbols[job.allowed].tolist(),
        },
        counts={"sets": len(names), "engine": methods.engine},
    )


def _first_names(names: pd.Series) -> pd.Series:
    return names.groupby(level=0).head(_NAMED).groupby(level=0).agg(", ".join)
