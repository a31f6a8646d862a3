"""The report of `analyze predict`."""

import pandas as pd

from genetrellis.reports.analyses.accuracy import MEANINGS, measures_table
from genetrellis.reports.blocks import Figure, Report, Section, Table
from genetrellis.reports.citations import PPIA_COEXP_PAPER


def predict_report(
    samples: pd.DataFrame, meaning: str, accuracy: tuple[pd.DataFrame, Figure] | None, how: str
) -> Report:
    """`meaning` explains the score, and `how` the way to the training data's scale."""
    rows = samples.filter(["sample", "predicted", "probability", "score", "observed", "time", "event"])
    sections = [Section("Samples", [meaning, Table(rows, bars=["probability"] if "probability" in rows else [])])]
    if accuracy:
        measures, figure = accuracy
        measure = str(measures.columns[0])
        sections.insert(0, Section("Accuracy", [figure, measures_table(measures, measure), MEANINGS[measure]]))
    methods = f"A stored panel and its model were applied without refitting ({how})."
    return Report("predictions" if "predicted" in samples else "scores", sections, methods, [PPIA_COEXP_PAPER])
