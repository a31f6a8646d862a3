"""A source of scores in the graph. Its rows are stored, read and copied onto the genes like a run's."""

from collections.abc import Sequence

import pandas as pd

from genetrellis.progress import progress_bar
from genetrellis.queries.entries import Entry
from genetrellis.queries.graph import Graph
from genetrellis.queries.statements import stored
from genetrellis.queries.transfer import as_maps

_CELLS_IN_A_WRITE = 100_000


def load_scores(graph: Graph, source: Entry, rows: pd.DataFrame, combined: pd.DataFrame) -> None:
    """Both tables are indexed by node. `combined` has the one row that is copied onto a gene with several."""
    size = _CELLS_IN_A_WRITE // (rows.shape[1] + 4)
    with progress_bar("Storing scores", len(rows) + len(combined), "rows") as bar:
        for kind, table in (("SCORED", rows), ("COMBINED", combined)):
            for start in range(0, len(table), size):
                batch = table.iloc[start : start + size]
                genes = batch.index.tolist()
                graph.write(stored("runs/score_source", edges=kind, node=source.node, genes=genes, rows=as_maps(batch)))
                bar.update(len(batch))


def pull_copies(graph: Graph, sources: Sequence[Entry], symbols: Sequence[str]) -> pd.DataFrame:
    """What the sources put on these genes, by symbol."""
    keys = [key for source in sources for key in source.parsed("copies").values()]
    rows = graph.read(stored("genes/copies", genes=symbols, keys=keys)) if keys else []
    return pd.DataFrame([row["values"] for row in rows], pd.Index([row["symbol"] for row in rows], dtype="str"), keys)
