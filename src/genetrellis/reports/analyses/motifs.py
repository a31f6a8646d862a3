"""The report of `analyze motifs`."""

from textwrap import shorten

import pandas as pd

from genetrellis.options.epigenome import MotifOptions
from genetrellis.reports import citations
from genetrellis.reports.blocks import Report, Section, Table
from genetrellis.reports.figures.logos import logos

_DRAWN, _TABLE_ROWS = 15, 300


def motifs_report(
    options: MotifOptions, table: pd.DataFrame, columns: list[str], regions: int, background: str
) -> Report:
    enriched, sections = table[table["padj"] < options.padj], []
    if len(enriched):
        family = enriched["family"].fillna(enriched["like"] + "-like")
        by_family = enriched.groupby(family.rename("family"), sort=False)
        families = by_family.agg(motifs=("name", "size"), padj=("padj", "min"), names=("name", ", ".join))
        best = enriched.assign(family=family).drop_duplicates("family").head(_DRAWN)
        rows = [
            (
                shorten(f"{row.name}: {row.family}", 48, placeholder="…"),
                f"in {row.regions / regions:.0%} of regions, {row.expected / regions:.0%} expected; "
                f"adjusted p {row.padj:.2g}",
                row.frequencies,
            )
            for row in best.itertuples()
        ]
        text = "Factors of one family bind much the same sites, so a motif points to a family more than to one factor."
        figure = logos("logos", "The best motif of each family. A full-height letter holds two bits.", rows)
        sections.append(Section("Families", [text, figure, Table(families.reset_index(), {"padj": "best adjusted p"})]))
    headings = {"padj": "adjusted p", "like": "looks like", "genes": "factors"}
    sections.append(Section("Motifs", [Table(table[columns].head(_TABLE_ROWS), headings, bars=["fold"])]))
    methods = (
        f"{len(table):,} known motifs were sought on both strands of {regions:,} sequences, at p < {options.match_p:g} "
        f"for a site, with memelite. The background was {background}. The share of sequences with a site was compared "
        "within strata of GC content and length by a one-sided conditional test, and p-values were adjusted by "
        "Benjamini and Hochberg's method."
    )
    cited = [citations.PPIA_COEXP_PAPER, *([] if options.motifs else [citations.JASPAR])]
    return Report("motifs", sections, methods, cited)
