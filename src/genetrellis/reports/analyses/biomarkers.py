"""The report of `analyze biomarkers`."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure as Canvas

from genetrellis.options.biomarkers import BiomarkerOptions
from genetrellis.reports.blocks import Block, NetworkPicture, Report, Section, Table
from genetrellis.reports.citations import PPIA_COEXP_PAPER
from genetrellis.reports.figures.colours import BLUE, GREY, VERMILION
from genetrellis.reports.figures.drawing import draw, shortened
from genetrellis.reports.figures.heat_map import HeatMap, heat_map_figure
from genetrellis.reports.figures.roc import Curve, paint_roc

_DRAWN_FEATURES = 40
_MEASURES = ["method", "auc", "auc_low", "auc_high", "auc_new_batch", "sensitivity", "specificity", "accuracy", "genes"]
_HEADINGS = {
    "auc": "AUC",
    "auc_low": "from",
    "auc_high": "to",
    "auc_new_batch": "AUC on a new batch",
    "picked": "share of folds that picked it",
}


def biomarker_report(
    options: BiomarkerOptions,
    classes: Sequence[str],
    tables: Mapping[str, pd.DataFrame],
    curves: Mapping[str, Curve],
    heat_map: HeatMap | None,
    neighbours: pd.DataFrame,
) -> Report:
    sections = []
    if "validation" in tables:
        areas = tables["validation"].set_index("method")["auc"]
        named = {f"{name} {areas[name]:.3f}": curve for name, curve in curves.items()}
        caption = "Left: ROC curves on held-out samples, with their AUC. Right: the panel cut to its first genes."
        blocks: list[Block] = [
            "Each sample was predicted by a panel that was picked and fitted without it. The baselines had the same "
            "folds and at most as many genes.",
            draw("accuracy", caption, (10, 4.2), partial(_accuracy, named, tables["sizes"])),
            Table(tables["validation"].filter(_MEASURES), _HEADINGS),
        ]
        sections.append(Section("Accuracy", blocks))
    if heat_map:
        panel = tables["panel"]
        caption = "The panel's genes; a line joins a pair."
        caption += f" Red features are higher in {classes[1]}, and blue ones in {classes[0]}." * (len(classes) == 2)
        blocks = [
            "Picked from all samples. A feature that few folds picked could as well be another.",
            Table(panel, _HEADINGS, bars=["picked"]),
            draw("network", caption, (6.5, 6.5), partial(_network, panel.head(_DRAWN_FEATURES)), fit=False),
            heat_map_figure(heat_map, "The panel's features"),
        ]
        sections.append(Section("The panel", blocks))
        if len(neighbours):
            sections.append(Section("The panel in the network", [_surroundings(panel, neighbours)]))
    return Report("a biomarker panel", sections, _methods(options), [PPIA_COEXP_PAPER])


def _surroundings(panel: pd.DataFrame, edges: pd.DataFrame) -> NetworkPicture:
    pairs = panel.dropna(subset="partner")[["gene", "partner"]]
    groups = {
        "in a pair": [*pairs["gene"], *pairs["partner"]],
        "alone": panel["gene"].tolist(),
        "between panel genes": [*edges["gene"], *edges["partner"]],
    }
    caption = "The panel's genes, and the measured genes that interact with most of them. Thick lines are its pairs."
    return NetworkPicture(groups, pd.concat([edges.assign(weight=0.1), pairs.assign(weight=1)]), caption)


def _methods(options: BiomarkerOptions) -> str:
    features = "products of logged values, unscaled" if options.literal else "sums of logged values, standardised"
    text = (
        f"Features were genes with over {options.min_entropy:g} bits of entropy, and interacting pairs with a Spearman "
        f"correlation of at least {options.min_correlation:g}{'' if options.literal else ' in size'}, whose affinities "
        f"were {features}. PPIA-coExp's linear programme picked the panel, and ridge logistic regression was "
        "fitted to it."
    )
    if options.batch or options.covariate:
        text += " Batches and covariates were first regressed out of each gene, without the labels."
    if options.validation:
        text += (
            f" Every step was redone inside repeated cross-validation with up to {options.folds} folds. Intervals are "
            "95% ranges over resampled subjects and the repeats."
        )
    return text


def _accuracy(curves: Mapping[str, Curve], sizes: pd.DataFrame, canvas: Canvas) -> None:
    roc, by_size = canvas.subplots(1, 2)
    paint_roc(roc, curves)
    by_size.plot(sizes["genes"], sizes["auc"], "o-", label="AUC")
    by_size.plot(sizes["genes"], sizes["accuracy"], "s--", label="accuracy")
    by_size.set(xlabel="most genes", ylim=(min(0.5, *sizes["auc"], *sizes["accuracy"]) - 0.02, 1.02))
    by_size.locator_params(axis="x", integer=True)
    by_size.legend(loc="lower right")


def _network(panel: pd.DataFrame, canvas: Canvas) -> None:
    """Genes on a ring, with those that pairs connect side by side."""
    axes = canvas.add_axes((0, 0, 1, 1), xlim=(-1.5, 1.5), ylim=(-1.5, 1.5))
    axes.set_axis_off()
    signs = np.sign(panel["coefficient"]) if "coefficient" in panel else np.zeros(len(panel))
    panel = panel.assign(colour=np.take([GREY, VERMILION, BLUE], np.asarray(signs, int)))
    pairs, singles = panel.dropna(subset="partner"), panel[panel["partner"].isna()]
    groups = [[gene] for gene in pd.unique(np.append(pairs[["gene", "partner"]], singles["gene"]))]
    for ends in zip(pairs["gene"], pairs["partner"], strict=True):
        first, *others = [group for group in groups if set(ends) & set(group)]
        for other in others:
            first += groups.pop(groups.index(other))
    genes = [gene for group in groups for gene in group]
    angles = np.pi / 2 - 2 * np.pi * np.arange(len(genes)) / len(genes)
    places = dict(zip(genes, np.column_stack([np.cos(angles), np.sin(angles)]), strict=True))
    lines = [(places[gene], places[partner]) for gene, partner in zip(pairs["gene"], pairs["partner"], strict=True)]
    axes.add_collection(LineCollection(lines, colors=pairs["colour"].tolist(), linewidths=2.5))
    own = singles.set_index("gene")["colour"]
    axes.scatter(
        *np.transpose(list(places.values())),
        110,
        [own.get(gene, "white") for gene in genes],
        edgecolors="#444",
        zorder=3,
    )
    for gene, (x, y) in places.items():
        turn = np.degrees(np.arctan2(y, x)) + 180 * (x < 0)
        align = "right" if x < 0 else "left"
        axes.text(1.07 * x, 1.07 * y, shortened(gene, 12), rotation=turn, rotation_mode="anchor", ha=align, va="center")
