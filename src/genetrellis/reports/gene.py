"""What is shown of a gene, and in which order. `genetrellis gene` and the gene page both follow `TOPICS`."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from html import escape
from urllib.parse import quote

import pandas as pd

from genetrellis.reports.blocks import NetworkPicture, Table
from genetrellis.reports.page import render_page
from genetrellis.version import __version__

DATA_FOLDER = "_gene_data"
IDENTITY = ("name", "entrez", "ensembl", "previous", "aliases")


@dataclass(frozen=True)
class Addition:
    """A column that other entries fill, from their table of this name, in the rows that agree in `keys`."""

    table: str
    column: str
    keys: Sequence[str]


@dataclass(frozen=True)
class Topic:
    title: str
    columns: Sequence[str]
    """The first holds the name of the source or run."""
    order: Sequence[str]
    """A leading minus sorts downward, a list sorts by its length, and `age` is the entry's place in the project."""
    addition: Addition | None = None
    genes: Sequence[str] = ()
    """The columns that hold genes."""


TOPICS = {
    "runs": Topic("In the runs", ["run", "method", "among", "scores"], ["age", "scores"]),
    "scores": Topic("In the tables of scores", ["source", "scores"], ["age", "scores"]),
    "expression": Topic(
        "Expression",
        ["dataset", "scale", "group", "samples", "median", "quartile_1", "quartile_3"],
        ["dataset", "group"],
    ),
    "neighbours": Topic("Neighbours", ["network", "gene", "name", "score"], ["age", "-score", "gene"], genes=["gene"]),
    "modules": Topic("Its modules", ["run", "module", "name", "size", "membership", "rank"], ["run", "-membership"]),
    "subnetworks": Topic("Its subnetworks", ["run", "subnetwork", "name", "size", "padj", "probability"], ["run"]),
    "pairs": Topic("Biomarker pairs", ["run", "partner", "weight"], ["run", "partner"], genes=["partner"]),
    "motifs": Topic("Its enriched motifs", ["run", "motif", "name", "padj"], ["padj", "run", "motif"]),
    "sets": Topic(
        "Gene sets and direct GO annotations",
        ["source", "set", "significant_in"],
        ["-significant_in", "source", "set"],
        Addition("significant_in", "significant_in", ["source", "set"]),
    ),
    "places": Topic("Position", ["annotation", "chrom", "start", "end", "strand"], ["age"]),
    "enhancers": Topic(
        "Enhancers near it",
        ["run", "chrom", "start", "end", "state", "distance", "motifs"],
        ["distance", "run", "start"],
        Addition("sites", "motifs", ["run", "chrom", "start"]),
    ),
}
TITLES = {name: topic.title for name, topic in TOPICS.items()}
_HEADINGS = {
    "method": "analysis",
    "among": "among the run's",
    "significant_in": "adjusted p below 0.05 in",
    "padj": "adjusted p",
    "quartile_1": "lower quartile",
    "quartile_3": "upper quartile",
}


def gene_page_stamp() -> str:
    return f'data-release="{__version__}"'


def gene_page() -> str:
    """It holds an empty table for each topic and an empty network, which its script fills."""
    tables = {
        name: Table(pd.DataFrame(columns=topic.columns), _HEADINGS, ["median"], genes=topic.genes)
        for name, topic in TOPICS.items()
    }
    edges = pd.DataFrame({"gene": ["gene"], "partner": ["partner"]})
    return render_page(
        "gene",
        "Genes",
        "This page needs JavaScript",
        [],
        "gene.html",
        date="",
        stamp=gene_page_stamp(),
        layout={"folder": DATA_FOLDER, "identity": IDENTITY, "topics": {n: asdict(t) for n, t in TOPICS.items()}},
        titles=TITLES,
        tables=tables,
        network=NetworkPicture({"gene": ["gene"], "neighbours": ["partner"]}, edges, ""),
    )


def forwarding_page(symbol: str) -> str:
    address = f"../genes.html#{quote(symbol, safe='')}"
    return (
        '<!doctype html>\n<meta charset="utf-8">\n<meta name="generator" content="genetrellis">\n'
        f'<meta http-equiv="refresh" content="0; url={address}">\n<a href="{address}">{escape(symbol)}</a>\n'
    )
