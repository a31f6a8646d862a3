"""The page of one gene."""

from collections.abc import Mapping

import pandas as pd

from genetrellis.reports.blocks import Block, NetworkPicture, Section, Table
from genetrellis.reports.page import render_page

TITLES = {
    "runs": "In the runs",
    "scores": "In the tables of scores",
    "expression": "Expression",
    "neighbours": "Neighbours",
    "modules": "Its modules",
    "pairs": "Biomarker pairs",
    "motifs": "Its enriched motifs",
    "sets": "Gene sets and direct GO annotations",
    "places": "Position",
    "enhancers": "Enhancers near it",
}
_HEADINGS = {
    "among": "among the run's",
    "significant_in": "adjusted p below 0.05 in",
    "padj": "adjusted p",
    "quartile_1": "lower quartile",
    "quartile_3": "upper quartile",
}


def gene_page(
    symbol: str,
    identity: Mapping[str, str],
    tables: Mapping[str, pd.DataFrame],
    edges: Mapping[str, pd.DataFrame],
    links: Mapping[str, str],
) -> str:
    sections = []
    for name, rows in tables.items():
        blocks: list[Block] = [_network(symbol, *item) for item in edges.items()] if name == "neighbours" else []
        table = Table(rows, _HEADINGS, ["median"], links if rows.columns[0] == "run" else {})
        sections.append(Section(TITLES[name], [*blocks, table]))
    known = [value if key == "name" else f"{key}: {value}" for key, value in identity.items()]
    return render_page("gene", symbol, "; ".join(known) or "A gene outside the catalogue", sections)


def _network(symbol: str, network: str, edges: pd.DataFrame) -> NetworkPicture:
    others = sorted({*edges["gene"], *edges["partner"]} - {symbol})
    caption = f"Its first {len(others)} neighbours in {network}, and the edges among them."
    return NetworkPicture({symbol: [symbol], "neighbours": others}, edges[["gene", "partner"]], caption)
