"""`analyze associate`."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

from genetrellis.analytics.genesets.association import Null, association, likely_targets
from genetrellis.analytics.ranking.degree_matching import degree_bins
from genetrellis.analytics.ranking.ranks import HITS
from genetrellis.analytics.stats.significance import benjamini_hochberg
from genetrellis.errors import InputError
from genetrellis.options.associate import AssociateOptions
from genetrellis.queries.networks import pull_genes
from genetrellis.reports.analyses.associate import DRAWN_SETS, associate_report
from genetrellis.reports.numbers import p_floor
from genetrellis.workflows.analyses.prioritize.core import Methods
from genetrellis.workflows.analyses.prioritize.engines import overlap_alone
from genetrellis.workflows.selection.gene_notation import resolve_gene
from genetrellis.workflows.selection.gene_sets import list_sets, named_sets, pull_sets
from genetrellis.workflows.selection.set_table import GeneSets
from genetrellis.workflows.store.findings import Findings
from genetrellis.workflows.store.inputs import Inputs
from genetrellis.workflows.wording import listing

_TARGETS = 10
_HISTOGRAM_DRAWS = 3000


def plan(inputs: Inputs, options: AssociateOptions) -> Callable[[], Findings]:
    network = inputs.source("Network", options.network)
    gene = resolve_gene(inputs, options.gene)
    inputs.provenance.add_genes("gene", [gene])
    genes = pull_genes(inputs.graph, network)
    others = pd.Index(genes["gene"][genes["gene"] != gene])
    if len(others) == len(genes):
        raise InputError(f"The network {network.name} lacks {gene}. Try another network.")
    if options.set:
        sets = named_sets(inputs, options.set, options.collection).within(others)
        if len(empty := sets.table["set"][sets.members.sizes == 0]):
            raise InputError(f"{network.name} holds no other gene of {listing(empty)}. Leave it out.")
    else:
        sets = pull_sets(inputs, list_sets(inputs, options.collection)).within(others)
        sets = sets.sized(options.min_size, options.max_size, "the network")
    if (options.draw_size or 0) > len(others):
        raise InputError(f"--draw-size is more than the {len(others):,} other genes of {network.name}. Lower it.")
    methods = overlap_alone(inputs, network, genes, np.flatnonzero(genes["gene"] == gene), "auto")
    return partial(_test, inputs, options, methods, genes, gene, sets)


def _test(
    inputs: Inputs, options: AssociateOptions, methods: Methods, genes: pd.DataFrame, gene: str, sets: GeneSets
) -> Findings:
    is_gene = (genes["gene"] == gene).to_numpy()
    similarity = methods.make_rankers()["overlap"].scores([np.flatnonzero(is_gene)])[~is_gene, 0]
    null, null_text = _null(options, similarity, methods.degrees[~is_gene], sets)
    table = sets.table[["set"]].join(association(sets.members, null, options.permutations, options.random_seed))
    table.insert(4, "padj", benjamini_hochberg(table["p"].to_numpy()))
    table = table.join(sets.table["collection"]).sort_values(["p", "z", "set"], ascending=[True, False, True])
    order, table = table.index.to_numpy(), table.reset_index(drop=True)
    targets = likely_targets(sets.members.take(order), similarity, _TARGETS)
    tied = table["padj"] < options.padj
    if not tied.any():
        inputs.notes.append(f"{gene} is associated with no set: the lowest adjusted p is {table['padj'].min():.2g}.")
    hits = targets[tied[targets["row"]].to_numpy()].sort_values(["similarity", "gene"], ascending=[False, True])
    drawn = null.of_sets(order[:DRAWN_SETS])
    histograms = list(drawn.means(min(options.permutations, _HISTOGRAM_DRAWS), options.random_seed))
    named = table[["set", "collection"]].take(targets["row"]).reset_index(drop=True).join(targets)
    return Findings(
        tables={"sets": table, "targets": named[["set", "gene", "similarity", "rank", "collection"]]},
        summary=f"{gene} is tied to {tied.sum():,} of {len(table):,} sets"
        + ("" if null.is_matched else f" ({p_floor(options.permutations)})"),
        report=associate_report(gene, table, targets, histograms, null_text),
        preview=table[["size", "similarity", "z", "p", "padj", "set"]].head(10),
        scored=table,
        scored_nodes=sets.table["node"][order].tolist(),
        order=["p", "-z"],
        lists={"hits": hits["gene"].unique()[:HITS].tolist(), "seeds": [gene], "tested": genes["gene"].tolist()},
    )


def _null(options: AssociateOptions, similarity: np.ndarray, degrees: np.ndarray, sets: GeneSets) -> tuple[Null, str]:
    draws = f"{options.permutations:,} random sets"
    if options.null == "matched":
        text = f"{draws} of its size, matched on degree, or with all such sets where few of those were as high"
        return Null.matched(similarity, degree_bins(degrees), sets.members), text
    if options.draw_size:
        sizes = np.full(len(sets.members), options.draw_size)
        return Null.uniform(similarity, sizes), f"{draws} of {options.draw_size} uniformly drawn genes"
    return Null.uniform(similarity, sets.members.sizes), f"{draws} of its size, drawn uniformly"
