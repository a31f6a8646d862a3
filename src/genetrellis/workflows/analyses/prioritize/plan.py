"""`analyze prioritize`."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

from genetrellis.analytics.ranking.ranks import HITS
from genetrellis.errors import InputError
from genetrellis.options.prioritize import PrioritizeOptions
from genetrellis.queries.networks import pull_genes
from genetrellis.reports.analyses.prioritize import prioritize_report, verdict
from genetrellis.workflows.analyses.prioritize.core import Methods, RankingJob
from genetrellis.workflows.analyses.prioritize.each_set import plan_each_set
from genetrellis.workflows.analyses.prioritize.engines import pull_methods
from genetrellis.workflows.selection.gene_notation import resolve_genes
from genetrellis.workflows.selection.gene_sets import sets_with_keyword
from genetrellis.workflows.store.findings import Findings
from genetrellis.workflows.store.inputs import Inputs

_LEVEL = 0.05


def plan(inputs: Inputs, options: PrioritizeOptions) -> Callable[[], Findings]:
    network = inputs.source("Network", options.network)
    genes = pull_genes(inputs.graph, network)
    allowed = np.ones(len(genes), dtype=bool)
    if options.candidates:
        allowed = genes["gene"].isin(resolve_genes(inputs, "candidates", options.candidates)).to_numpy()
    job = RankingJob(options, network.name, pd.Index(genes["gene"]), allowed)
    read = partial(pull_methods, inputs, network, genes, options)
    if options.each_set:
        return plan_each_set(inputs, options, job, read)
    given = _given_seeds(inputs, options)
    named = given["seed"].tolist()
    if options.weights:
        weights = _weights(inputs, options, options.weights, named if options.seeds or options.keyword else None)
        job, seeds = job.weighted(weights, named, inputs.notes)
        given = given if named else pd.DataFrame({"seed": weights.index, "set": "", "collection": ""})
        given = given.assign(given_weight=given["seed"].map(weights))
    else:
        seeds = job.find_seeds(named, inputs.notes)
    return partial(_rank, inputs, options, job, read(seeds), given, seeds)


def _weights(inputs: Inputs, options: PrioritizeOptions, term: str, seeds: list[str] | None) -> pd.Series:
    from genetrellis.workflows.analyses.prioritize.seed_weights import seed_weights
    from genetrellis.workflows.selection.project_scores import gene_scores

    source = gene_scores(inputs, term, options)
    if seeds is None and source.entry and source.entry.kind == "Run":
        if not (seeds := resolve_genes(inputs, "weights", [f"run:{source.name}"])):
            raise InputError(f"The run {source.name} has no hits. Choose seeds, such as --seeds run:{source.name}:100.")
        inputs.notes.append(f"The seeds are the {len(seeds):,} hits of {source.name}.")
    return seed_weights(source, options.column, seeds, inputs.notes)


def _given_seeds(inputs: Inputs, options: PrioritizeOptions) -> pd.DataFrame:
    """A row for each seed and each set that gave it; `set` is empty for those of --seeds."""
    rows = [(seed, "", "") for seed in resolve_genes(inputs, "seeds", options.seeds)]
    if options.keyword:
        sets = sets_with_keyword(inputs, options.keyword, options.collection)
        for row, name, collection in sets.table[["set", "collection"]].itertuples():
            rows += [(seed, name, collection) for seed in sets.members.symbols(row)]
    inputs.provenance.add_genes("seeds", {row[0] for row in rows})
    return pd.DataFrame(rows, columns=["seed", "set", "collection"])


def _rank(
    inputs: Inputs,
    options: PrioritizeOptions,
    job: RankingJob,
    methods: Methods,
    given: pd.DataFrame,
    seeds: np.ndarray,
) -> Findings:
    symbols, rankers = job.symbols, methods.make_rankers()
    ranking = job.rank_one(rankers[options.method], methods.degrees, seeds, inputs.notes)
    genes, hits = ranking.genes.reset_index(drop=True), ranking.candidates.head(HITS)
    reasons = job.reasons(rankers[options.method], seeds, hits)
    weights = given.copy()
    weights.insert(1, "weight", given["seed"].map(reasons.weights))
    weights = weights.sort_values(["weight", "seed", "set"], ascending=[False, True, True], ignore_index=True)
    interacts = methods.are_neighbours(*(symbols.get_indexer(reasons.support[end]) for end in ("gene", "seed")))
    tables = {"genes": genes, "support": reasons.support.assign(interacts=interacts), "seeds": weights}
    sets = len(given[given["set"] != ""].drop_duplicates(["set", "collection"]))
    summary = f"{len(symbols):,} genes ranked by {len(seeds):,} of {given['seed'].nunique():,} seeds"
    summary += f" from {sets:,} sets" if sets else ""
    summary += (
        f"; {(genes['padj'] < _LEVEL).sum():,} candidates have an adjusted p below {_LEVEL}" if options.draws else ""
    )
    if (validation := job.validation(rankers, methods.degrees, seeds)) is not None:
        tables["validation"] = validation
        inputs.notes.append(verdict(validation, options.method))
    shown = ["candidate_rank", "gene", "score", "rank", "degree", *(["p", "padj"] if options.draws else [])]
    return Findings(
        tables=tables,
        summary=summary,
        report=prioritize_report(options, tables, hits),
        preview=hits[shown].head(10),
        scored=genes,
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
