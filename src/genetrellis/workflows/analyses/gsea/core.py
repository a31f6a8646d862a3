"""Gene set enrichment analysis on data in memory."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from genetrellis.analytics.genesets.enrichment import group_near_duplicates
from genetrellis.analytics.genesets.gsea import preranked, ranked
from genetrellis.analytics.genesets.memberships import Memberships
from genetrellis.analytics.stats.significance import benjamini_hochberg
from genetrellis.errors import InputError
from genetrellis.options.gsea import RankingTestOptions
from genetrellis.workflows.analyses.gsea.samples_test import SamplesTest
from genetrellis.workflows.selection.set_table import GeneSets

_MANY_TIES = 0.1


@dataclass(frozen=True)
class Ranking:
    scores: pd.Series
    samples_test: SamplesTest | None = None


def in_order(scores: pd.Series, name: str, options: RankingTestOptions, notes: list[str]) -> pd.Series:
    """Highest first. `name` stands for the ranking in a message."""
    scores = ranked(scores.dropna(), options.random_seed)
    if scores.nunique() < 2:
        raise InputError(f"{name} gives all genes the same score, so it ranks nothing. Check --column.")
    if (tied := scores.duplicated(keep=False).mean()) > _MANY_TIES:
        notes.append(f"{tied:.0%} of the genes have tied scores; --random-seed orders those.")
    return scores


def testable(sets: GeneSets, scores: pd.Series, options: RankingTestOptions) -> GeneSets:
    return sets.within(scores.index).sized(options.min_size, min(options.max_size, len(scores) - 1), "the ranking")


def enriched_sets(
    ranking: Ranking, scores: pd.Series, sets: GeneSets, options: RankingTestOptions, notes: list[str]
) -> tuple[pd.DataFrame, Memberships]:
    """The main table, whose index is each set's position, and the leading edges. `scores` are `in_order`."""
    tests, leading = preranked(
        scores.to_numpy(),
        sets.members,
        power=options.weight,
        draws=options.permutations,
        random_seed=options.random_seed,
    )
    families = pd.factorize(sets.table["collection"])[0]
    table = (
        sets.table[["set", "collection"]].join(tests).assign(padj=benjamini_hochberg(tests["p"].to_numpy(), families))
    )
    mixed = {}
    if ranking.samples_test:
        own = ranking.samples_test.columns(sets.members, tests, families)
        table = table.assign(p=own["p"], padj=own["padj"], p_preranked=tests["p"], padj_preranked=table["padj"])
        mixed = {column: own[column] for column in ("p_mixed", "padj_mixed")}
    table = table.assign(id=sets.table["id"], leading_edge=leading.listings(), **mixed)
    table = table.iloc[np.lexsort((-table["nes"].abs(), table["p"], table["padj"]))]
    enriched = table.index[table["padj"] < options.padj].to_numpy()
    if not len(enriched):
        notes.append(f"No set is enriched: the lowest adjusted p is {table['padj'].min():.2g}.")
    leaders = enriched[group_near_duplicates(leading.take(enriched))]
    return table.assign(group=table["set"].loc[leaders].set_axis(enriched)), leading
