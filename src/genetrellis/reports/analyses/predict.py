"""The report of `analyze predict`."""

import pandas as pd

from genetrellis.reports.blocks import Report, Section, Table
from genetrellis.reports.citations import PPIA_COEXP_PAPER
from genetrellis.reports.figures.drawing import draw
from genetrellis.reports.figures.roc import Curve, paint_roc

_TABLE_ROWS = 2000


def predict_report(
    samples: pd.DataFrame, measures: pd.DataFrame | None, curve: Curve | None, classes: list[str], rescaling: str
) -> Report:
    if "predicted" in samples:
        meaning = classes[1] if len(classes) == 2 else "the predicted class"
        text = (
            f"The probability is that of {meaning}, were all classes equally common. "
            f"The score is the log odds of {classes[-1]}."
        )
    else:
        text = f"A higher score speaks more for {classes[-1]}. It only orders these samples: its sign gives no class."
    rows = samples.filter(["sample", "predicted", "probability", "score", "observed"])
    bars = ["probability"] if "probability" in rows else []
    sections = [Section("Samples", [text, Table(rows.head(_TABLE_ROWS), bars=bars)])]
    if measures is not None and curve is not None:
        curves = {f"AUC {measures['auc'][0]:.3f}": curve}
        figure = draw(
            "roc", "The frozen panel on these samples.", (4, 4), lambda canvas: paint_roc(canvas.subplots(), curves)
        )
        headings = {"auc": "AUC", "auc_low": "from", "auc_high": "to"}
        sections.insert(0, Section("Accuracy", [figure, Table(measures, headings)]))
    methods = (
        f"A stored panel and its logistic model were applied without refitting ({rescaling}). "
        "No label of these samples was used."
    )
    return Report("predicted classes" if "predicted" in samples else "scores", sections, methods, [PPIA_COEXP_PAPER])
