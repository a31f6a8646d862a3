"""The report of `analyze preservation`."""

from collections.abc import Mapping

import pandas as pd

from genetrellis.options.preservation import PreservationOptions
from genetrellis.reports.analyses.module_traits import HEADINGS, LEVEL, trait_sections
from genetrellis.reports.blocks import Block, Figure, Report, Section, Table
from genetrellis.reports.citations import PRESERVATION


def preservation_report(options: PreservationOptions, tables: Mapping[str, pd.DataFrame]) -> Report:
    modules = tables["modules"]
    text = (
        "A module is preserved if its genes are more correlated in these samples than random genes are, at an "
        "adjusted p below 0.05. z grows with a module's size, so compare modules by their correlation too."
    )
    caption = (
        "The figure shows each module's z against its size. The modules with the highest z are labelled with their "
        "numbers."
    )
    drawn = modules[["module", "measured", "z"]].assign(holds=modules["padj"] < LEVEL).dropna(subset="z")
    blocks: list[Block] = [
        text,
        Figure("preservation", "modules.preservation", caption, {"modules": drawn}),
        Table(modules, HEADINGS | {"expected": "of random genes", "measured": "measured here"}, genes=["first_genes"]),
    ]
    methods = "Batches were regressed out. " if options.batch else ""
    methods += (
        "Each module's mean correlation, with its genes weighted by their membership, was compared with "
        f"{options.permutations:,} draws of random genes of similar variance. Small p-values come from an exponential "
        "tail fitted to the highest draws, and all were adjusted by Benjamini and Hochberg's method. A sample's "
        "score is the weighted mean of the module's standardised genes."
    )
    return Report(
        "preservation of modules", [Section("Modules", blocks), *trait_sections(tables)], methods, [PRESERVATION]
    )
