"""What a source or run holds of each gene. The same query serves one gene and all of them."""

import pandas as pd

from genetrellis.queries.entries import Entry
from genetrellis.queries.graph import Graph
from genetrellis.queries.networks import edge_type
from genetrellis.queries.statements import Statement, stored

EVERY_GENE = ""
"""Stands for the gene in a row that is about a set."""
HIDDEN_LISTS = ("tested", "ranking")


def pull_facts(graph: Graph, entry: Entry, name: str, gene: str | None = None) -> pd.DataFrame:
    """The rows of `cypher/facts/NAME.cypher`, indexed by gene. A row with several genes is repeated."""
    parts = ["start_at_entry", *(["start_at_gene"] if gene else []), name]
    edges = edge_type(entry.name) if entry.kind == "Network" else None
    text = "".join(stored(f"facts/{part}", edges=edges).text for part in parts)
    constants = {"hidden_lists": HIDDEN_LISTS, "every_gene": EVERY_GENE}
    rows = graph.read(Statement(text, {"node": entry.node, "id": entry.id, "gene": gene, **constants}))
    names = list(rows[0].keys()) if rows else ["genes"]
    table = pd.DataFrame(rows[0]["columns"]) if names == ["columns"] else pd.DataFrame(rows, columns=names)
    return table.explode("genes").dropna(subset="genes").set_index("genes")
