"""The report of `analyze motifs`."""

import pandas as pd

from genetrellis.options.epigenome import MotifOptions
from genetrellis.reports import citations
from genetrellis.reports.blocks import Figure, Report, Section, Table

_DRAWN = 15


def motifs_report(
    options: MotifOptions, table: pd.DataFrame, columns: list[str], regions: int, background: str
) -> Report:
    enriched, sections = table[table["padj"] < options.padj], []
    if len(enriched):
        family = enriched["family"].fillna(enriched["like"] + "-like")
        by_family = enriched.groupby(family.rename("family"), sort=False)
        families = by_family.agg(motifs=("name", "size"), padj=("padj", "min"), names=("name", ", ".join))
        best = enriched.assign(family=family).drop_duplicates("family").head(_DRAWN)
        data = {
            "titles": [f"{row.name}: {row.family}" for row in best.itertuples()],
            "details": [
                f"in {row.regions / regions:.0%} of regions, {row.expected / regions:.0%} expected; "
                f"adjusted p {row.padj:.2g}"
                for row in best.itertuples()
            ],
            "frequencies": best["frequencies"].tolist(),
        }
        text = (
            "Transcription factors of one family bind very similar sites, so a motif indicates a family more than a "
            "single factor."
        )
        figure = Figure(
            "logos",
            "logos.logos",
            "The figure shows the most enriched motif of each family. A letter of full height means two bits of "
            "information.",
            data,
        )
        sections.append(Section("Families", [text, figure, Table(families.reset_index(), {"padj": "best adjusted p"})]))
    headings = {"padj": "adjusted p", "like": "looks like", "genes": "factors"}
    sections.append(Section("Motifs", [Table(table[columns], headings, bars=["fold"], genes=["genes"])]))
    methods = (
        f"{len(table):,} known motifs were searched for on both strands of {regions:,} sequences, at p < "
        f"{options.match_p:g} for a site, with memelite. The background was {background}. The share of sequences with "
        "a site was compared within strata of GC content and length by a one-sided conditional test, and p-values "
        "were adjusted by Benjamini and Hochberg's method."
    )
    if options.genome and options.mask:
        methods += " In sequences taken from the genome, the repeats that it writes in lower case were left out."
    cited = [citations.PPIA_COEXP_PAPER, *([] if options.motifs else [citations.JASPAR])]
    return Report("motifs", sections, methods, cited)
