"""`analyze prioritize`."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

from genetrellis.errors import InputError
from genetrellis.options.prioritize import PrioritizeOptions
from genetrellis.queries.networks import pull_genes
from genetrellis.reports.analyses.prioritize import prioritize_report, verdict
from genetrellis.reports.numbers import p_floor
from genetrellis.workflows.analyses.prioritize.each_set import plan_each_set
from genetrellis.workflows.analyses.prioritize.engines import Methods
from genetrellis.workflows.analyses.prioritize.seed_ranking import LEAST_SEEDS_TO_VALIDATE, RankingJob
from genetrellis.workflows.selection.gene_notation import resolve_genes
from genetrellis.workflows.selection.gene_sets import sets_with_keyword
from genetrellis.workflows.store.findings import HITS, Findings
from genetrellis.workflows.store.inputs import Inputs, listing


def plan(inputs: Inputs, options: PrioritizeOptions) -> Callable[[], Findings]:
    network = inputs.source("Network", options.network)
    genes = pull_genes(inputs.graph, network)
    allowed = np.ones(len(genes), dtype=bool)
    if options.candidates:
        allowed = genes["gene"].isin(resolve_genes(inputs, "candidates", options.candidates)).to_numpy()
    job = RankingJob(options, network, genes, allowed)
    if options.each_set:
        return plan_each_set(inputs, job)
    given = _given_seeds(inputs, options)
    seeds = np.flatnonzero(genes["gene"].isin(given["seed"]))
    absent = sorted(set(given["seed"]).difference(genes["gene"][seeds]))
    if not len(seeds):
        raise InputError(
            f"No seed is in the network {network.name}: it lacks {listing(absent) or 'an empty list'}. "
            "Choose other seeds or another network."
        )
    if options.validation and len(seeds) < LEAST_SEEDS_TO_VALIDATE:
        raise InputError(
            f"--validate needs {LEAST_SEEDS_TO_VALIDATE} seeds in the network, and {network.name} has {len(seeds)}"
            f"{f': it lacks {listing(absent)}' if absent else ''}. "
            + "".join(f"{note} " for note in inputs.notes)
            + "Add seeds, or leave out --validate."
        )
    if absent:
        inputs.notes.append(f"{network.name} lacks {len(absent):,} of the seeds: {listing(absent, 30)}.")
    return partial(_rank, inputs, job, job.read(inputs, seeds), given, seeds)


def _given_seeds(inputs: Inputs, options: PrioritizeOptions) -> pd.DataFrame:
    """A row for each seed and each set that gave it; `set` is empty for those of --seeds."""
    rows = [(seed, "", "") for seed in resolve_genes(inputs, "seeds", options.seeds)]
    if options.keyword:
        sets = sets_with_keyword(inputs, options.keyword, options.collection)
        for row, name, collection in sets.table[["set", "collection"]].itertuples():
            rows += [(seed, name, collection) for seed in sets.members.symbols(row)]
    inputs.provenance.add_genes("seeds", {row[0] for row in rows})
    return pd.DataFrame(rows, columns=["seed", "set", "collection"])


def _rank(inputs: Inputs, job: RankingJob, methods: Methods, given: pd.DataFrame, seeds: np.ndarray) -> Findings:
    options, symbols = job.options, job.genes["gene"]
    rankers = methods.make_rankers()
    ranking = job.rank(rankers, methods.degrees, seeds, rankers[options.method].scores([seeds])[:, 0])
    hits = ranking.candidates.head(HITS)
    if options.candidates and not np.delete(job.allowed, seeds).any():
        inputs.notes.append("There are no hits: --candidates holds no gene of the network that is not a seed.")
    elif hits.empty:
        inputs.notes.append("There are no hits: the seeds reach no candidate in this network.")
    weights = given.assign(weight=given["seed"].map(ranking.weights))[["seed", "weight", "set", "collection"]]
    weights = weights.sort_values(["weight", "seed", "set"], ascending=[False, True, True], ignore_index=True)
    tables = {"genes": ranking.genes, "support": ranking.support, "seeds": weights}
    sets = len(given[given["set"] != ""].drop_duplicates(["set", "collection"]))
    summary = f"{len(symbols):,} genes ranked by {len(seeds):,} of {given['seed'].nunique():,} seeds"
    summary += f" from {sets:,} sets" if sets else ""
    summary += f"; {p_floor(options.draws)}" if options.draws else ""
    if ranking.validation is not None:
        tables["validation"] = ranking.validation
        inputs.notes.append(verdict(ranking.validation, options.method))
    shown = ["candidate_rank", "gene", "score", "rank", "degree", *(["p", "padj"] if options.draws else [])]
    return Findings(
        tables=tables,
        summary=summary,
        report=prioritize_report(options, tables, hits),
        preview=hits[shown].head(10),
        scored=ranking.genes,
        order=["rank"],
        ranked_by="score",
        headline=["score", "rank", "candidate_rank", *(["p"] if options.draws else [])],
        lists={
            "hits": hits["gene"].tolist(),
            "seeds": symbols[seeds].tolist(),
            "ranking": ranking.candidates["gene"].tolist(),
            "tested": symbols[job.allowed].tolist(),
        },
        counts={"seeds given": given["seed"].nunique(), "seeds in the network": len(seeds), "engine": methods.engine},
    )
