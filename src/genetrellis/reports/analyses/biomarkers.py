"""The report of `analyze biomarkers`."""

from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from genetrellis.options.biomarkers import BiomarkerOptions
from genetrellis.reports.analyses.accuracy import MEANINGS, MEASURES, measures_table
from genetrellis.reports.blocks import Block, Figure, NetworkPicture, Report, Section, Table
from genetrellis.reports.citations import PPIA_COEXP_PAPER
from genetrellis.reports.figures.heat_map import HeatMap, heat_map_figure

_MODELS = {"auc": "logistic", "concordance": "Cox", "r2": "linear"}


@dataclass(frozen=True)
class Accuracy:
    finding: str
    figure: Figure
    chance: float


def biomarker_report(
    options: BiomarkerOptions,
    measure: str,
    tables: Mapping[str, pd.DataFrame],
    accuracy: Accuracy | None,
    heat_map: HeatMap,
    neighbours: pd.DataFrame,
    how_to_score: list[str],
) -> Report:
    sections, panel = [], tables["panel"]
    if accuracy:
        by_size = {"accuracy": tables["sizes"].set_index("genes")[measure], "measure": MEASURES[measure]}
        blocks: list[Block] = [
            accuracy.finding,
            accuracy.figure,
            Figure(
                "sizes",
                "panels.by_size",
                "The figure shows the accuracy of the panel if only its first genes are used.",
                by_size | {"chance": accuracy.chance},
            ),
            "Each sample was predicted by a panel that was picked and fitted without it. The baselines had the same "
            f"folds and at most as many genes. {MEANINGS[measure]}",
            measures_table(tables["validation"], measure),
        ]
        sections.append(Section("Accuracy", blocks))
    blocks = [
        "This panel was picked from all samples. A feature that few folds picked can easily be replaced by another.",
        Table(panel, {"picked": "share of folds that picked it"}, bars=["picked"], genes=["gene", "partner"]),
        heat_map_figure(heat_map, "The panel's features"),
    ]
    sections.append(Section("The panel", blocks))
    if len(neighbours):
        sections.append(Section("The panel in the network", [_surroundings(panel, neighbours)]))
    if "formula" in tables:
        sections.append(Section("The score in a spreadsheet", [*how_to_score, Table(tables["formula"])]))
    return Report("a biomarker panel", sections, _methods(options, measure), [PPIA_COEXP_PAPER])


def _surroundings(panel: pd.DataFrame, edges: pd.DataFrame) -> NetworkPicture:
    pairs = panel.dropna(subset="partner")[["gene", "partner"]]
    groups = {
        "in a pair": [*pairs["gene"], *pairs["partner"]],
        "alone": panel["gene"].tolist(),
        "between panel genes": [*edges["gene"], *edges["partner"]],
    }
    caption = (
        "The network shows the panel's genes, and the measured genes that interact with most of them. Thick lines "
        "are the panel's pairs."
    )
    lines = pd.concat([edges.assign(weight=0.1), pairs.assign(weight=1)])
    if "coefficient" not in panel:
        return NetworkPicture(groups, lines, caption)
    values = panel.melt("coefficient", ["gene", "partner"]).dropna().groupby("value")["coefficient"].sum()
    return NetworkPicture(groups, lines, f"{caption} Red genes raise the score.", values=values)


def _methods(options: BiomarkerOptions, measure: str) -> str:
    features = "products of logged values, unscaled" if options.literal else "sums of logged values, standardised"
    text = (
        f"Features were genes with over {options.min_entropy:g} bits of entropy, and interacting pairs with a Spearman "
        f"correlation of at least {options.min_correlation:g}{'' if options.literal else ' in size'}, whose affinities "
        f"were {features}. "
    )
    if options.solves_once:
        text += (
            f"PPIA-coExp's linear programme picked the panel, and ridge {_MODELS[measure]} regression was fitted to it."
        )
    else:
        text += (
            "PPIA-coExp's linear programme was solved for the outcome, and again for the outcome smoothed by a "
            "signature of 200 genes. The two solutions filled the panel in turns. Each feature was weighted by its own "
            f"test statistic, and {_MODELS[measure]} regression gave the slope of their sum. Where the features were "
            "very strong, a ridge regression corrected their weights."
        )
    if options.batch or options.covariate:
        text += " Batches and covariates were first regressed out of each gene, without the labels."
    if options.validation:
        text += (
            f" Every step was redone inside repeated cross-validation with up to {options.folds} folds. Intervals are "
            "95% ranges over resampled subjects and the repeats."
        )
    return text
