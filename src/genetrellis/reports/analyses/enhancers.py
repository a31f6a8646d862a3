"""The report of `analyze enhancers`."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from genetrellis.options.epigenome import EnhancerOptions
from genetrellis.reports import citations
from genetrellis.reports.analyses.tss import ALL_GENES, TEST_HEADINGS, TEST_TEXT
from genetrellis.reports.blocks import Block, Figure, Report, Section, Table


def enhancers_report(
    options: EnhancerOptions,
    case: str,
    controls: list[str],
    rule: str,
    sizes: Mapping[str, int],
    tables: Mapping[str, pd.DataFrame],
    counts: pd.DataFrame,
    lists: Mapping[str, np.ndarray],
) -> Report:
    control = " or ".join(controls)
    titles = {
        "specific": f"only in {case}",
        "active": f"active in {case}",
        "control": f"only in {control}",
        "control_active": f"active in {control}",
        "putative": "putative",
    }
    sets = pd.DataFrame([(titles[name], size, f"{name}.bed") for name, size in sizes.items()])
    drawn = {name: titles[name] for name in (("active", "specific", "control") if controls else ("active",))}
    caption = (
        "The figure shows the share of genes that have at least a given number of enhancers within "
        f"{options.distance:,} bases of their TSS."
    )
    shares = {title: _shares(counts[column], lists) for column, title in drawn.items()}
    per_gene: list[Block] = [Figure("counts", "genome.enhancer_shares", caption, {"shares": shares})]
    if "tests" in tables:
        per_gene += [TEST_TEXT, Table(tables["tests"].replace({"enhancers": titles}), TEST_HEADINGS)]
    sections = [
        Section("Enhancers", [Table(sets.set_axis(["set", "enhancers", "file"], axis=1), bars=["enhancers"])]),
        Section("Enhancers for each gene", per_gene),
        Section("Genes with the most", [Table(tables["genes"], titles, bars=["specific"], genes=["gene"])]),
    ]
    least = f"at least {options.min_samples}" if options.min_samples else "at least half, and at least two,"
    methods = (
        f"A group's peaks were the bases that lie in a peak of {least} of its files, or of all if it has fewer. "
        f"Putative enhancers were {rule}, within {options.distance:,} bases of a TSS. Those that overlap a group's "
        "H3K27ac peaks were taken as active in it. Each was linked to every gene whose TSS lies within that distance."
    )
    return Report("enhancers", sections, methods, [citations.PPIA_COEXP_PAPER])


def _shares(counts: pd.Series, lists: Mapping[str, np.ndarray]) -> pd.DataFrame:
    """For each list, the share of its genes that have at least 0, 1, 2 and more enhancers."""
    least = range(int(counts.quantile(0.99)) + 2)
    every = {ALL_GENES: counts.dropna()} | {name: counts[held].dropna() for name, held in lists.items()}
    return pd.DataFrame({name: [(values >= number).mean() for number in least] for name, values in every.items()})
