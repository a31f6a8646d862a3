"""`analyze prioritize --each-set`: many rankings from one pull of the network."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain

import numpy as np
import pandas as pd

from genetrellis.analytics.compute.jobs import spread
from genetrellis.errors import InputError
from genetrellis.reports.analyses.prioritize import each_set_report
from genetrellis.workflows.analyses.prioritize.engines import Methods
from genetrellis.workflows.analyses.prioritize.seed_ranking import RankingJob, SeedRanking
from genetrellis.workflows.selection.gene_sets import GeneSets, list_sets, pull_sets, sets_with_keyword
from genetrellis.workflows.store.findings import HITS, Findings
from genetrellis.workflows.store.inputs import Inputs, listing

_NAMED = 5
_SETS_IN_A_TASK = 250


def plan_each_set(inputs: Inputs, job: RankingJob) -> Callable[[], Findings]:
    options = job.options
    if options.keyword:
        sets = sets_with_keyword(inputs, options.keyword, options.collection)
    else:
        sets = pull_sets(inputs, list_sets(inputs, options.collection))
    sets = sets.take(sets.members.sizes > 0).within(pd.Index(job.genes["gene"]))
    inputs.provenance.add_genes("each_set", sets.table["collection"] + "/" + sets.table["set"])
    seeded = sets.members.sizes > 0
    if not seeded.any():
        raise InputError(f"No set has a gene in the network {job.network.name}. Choose other sets or another network.")
    if not seeded.all():
        inputs.notes.append(f"These sets have no gene in {job.network.name}: {listing(sets.table['set'][~seeded])}.")
    return partial(_rank_all, job, job.read(inputs, np.unique(sets.members.members)), sets.take(seeded))


def _rank_all(job: RankingJob, methods: Methods, sets: GeneSets) -> Findings:
    parts: dict[str, dict[int, pd.DataFrame]] = {"genes": {}, "support": {}, "seeds": {}, "validation": {}}
    for row, ranking in enumerate(_rankings(job, methods, sets)):
        parts["genes"][row] = ranking.candidates
        parts["support"][row] = ranking.support
        parts["seeds"][row] = pd.DataFrame({"seed": ranking.weights.index, "weight": ranking.weights.to_numpy()})
        if ranking.validation is not None:
            parts["validation"][row] = ranking.validation
    names = sets.table[["set", "collection"]]
    tables = {name: pd.concat(part).droplevel(1).join(names) for name, part in parts.items() if part}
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
        summary=f"the top {HITS} of {len(job.genes):,} genes for each of {len(names):,} sets",
        report=each_set_report(job.options, overview, tables.get("validation")),
        preview=overview[["set", "seeds", "candidates"]].head(10),
        scored=tables["genes"],
        order=["collection", "set", "rank"],
        lists={
            **{labels[row]: hits.get(row, []) for row in names.index},
            "hits": tables["genes"]["gene"].unique().tolist(),
            "tested": job.genes["gene"][job.allowed].tolist(),
        },
        counts={"sets": len(names), "engine": methods.engine},
    )


def _rankings(job: RankingJob, methods: Methods, sets: GeneSets) -> Iterator[SeedRanking]:
    rankers, degrees = methods.make_rankers(), methods.degrees
    ranker, count = rankers[job.options.method], len(sets.members)
    seed_sets = [np.sort(sets.members.positions(row)) for row in range(count)]

    def rank(start: int) -> list[SeedRanking]:
        batch = seed_sets[start : start + size]
        scored = zip(batch, ranker.scores(batch).T, strict=True)
        found = (job.rank(rankers, degrees, seeds, scores) for seeds, scores in scored)
        return [replace(one, genes=one.genes[:0].copy(), candidates=one.candidates.head(HITS).copy()) for one in found]

    size = min(ranker.batch, _SETS_IN_A_TASK)
    return chain.from_iterable(spread(rank, range(0, count, size), "Ranking"))


def _first_names(names: pd.Series) -> pd.Series:
    return names.groupby(level=0).head(_NAMED).groupby(level=0).agg(", ".join)
