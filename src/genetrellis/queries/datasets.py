"""Loads and pulls expression data and its samples."""

import json
from typing import Any

import numpy as np
import pandas as pd

from genetrellis.errors import InputError
from genetrellis.queries.entries import Entry
from genetrellis.queries.graph import Graph
from genetrellis.queries.statements import stored
from genetrellis.queries.transfer import as_maps, in_threads

_VALUES_IN_A_BATCH = 250_000


def load_dataset(
    graph: Graph, dataset: Entry, nodes: np.ndarray, values: np.ndarray, expressed: np.ndarray, traits: pd.DataFrame
) -> None:
    """`values` is genes by samples, and `traits` is indexed by sample."""

    def write(rows: slice) -> None:
        batch = {"genes": nodes[rows].tolist(), "values": values[rows].tolist(), "expressed": expressed[rows].tolist()}
        graph.write(stored("datasets/create_values", node=dataset.node, **batch))

    samples = as_maps(traits.assign(sample=traits.index, sample_index=range(len(traits))))
    graph.write(stored("datasets/create_samples", node=dataset.node, samples=samples))
    in_threads(write, _batches(*values.shape), "Storing values")


def add_traits(graph: Graph, dataset: Entry, traits: pd.DataFrame, sheets: dict[str, str]) -> None:
    """`traits` is indexed by sample, and `sheets` has each added file by checksum."""
    columns, by_sample = traits.columns.tolist(), dict(zip(traits.index, as_maps(traits), strict=True))
    graph.write(
        stored("datasets/add_traits", id=dataset.id, traits=by_sample, columns=columns, sheets=json.dumps(sheets))
    )


def pull_samples(graph: Graph, dataset: Entry) -> pd.DataFrame:
    """The traits, indexed by sample, in the order of the values."""
    rows = _sample_properties(graph, dataset)
    table = pd.DataFrame(rows, dtype=object).convert_dtypes().set_index("sample").drop(columns="sample_index")
    listed = [column for column in dataset.properties["traits"] if column in table]
    return table[[*listed, *sorted(set(table).difference(listed))]]


def _sample_properties(graph: Graph, dataset: Entry) -> list[dict[str, Any]]:
    rows = [row["sample"] for row in graph.read(stored("datasets/samples", name=dataset.name))]
    if not rows:
        raise _edited(dataset, "it has no Sample node left")
    names = {row["sample"] for row in rows if isinstance(row.get("sample"), str)}
    if len(names) < len(rows):
        raise _edited(dataset, "each Sample needs a name of its own, as text in the property `sample`")
    places = set(range(dataset.properties["samples"])).intersection(row.get("sample_index") for row in rows)
    if len(places) < len(rows):
        raise _edited(dataset, "each Sample needs the `sample_index` that it was loaded with")
    return rows


def _edited(dataset: Entry, problem: str) -> InputError:
    return InputError(
        f"The data set {dataset.name} was edited in Cypher, and {problem}. Correct this, or drop it and load it again."
    )


def pull_sample_nodes(graph: Graph, dataset: Entry) -> np.ndarray:
    return np.array([row["node"] for row in graph.read(stored("datasets/samples", name=dataset.name))])


def pull_positions(graph: Graph, dataset: Entry) -> pd.Series:
    """Each sample's place in a gene's list of values, by name. Deleted samples leave gaps."""
    rows = _sample_properties(graph, dataset)
    return pd.Series({row["sample"]: row["sample_index"] for row in rows}, dtype=int)


def pull_measured_genes(graph: Graph, dataset: Entry) -> pd.DataFrame:
    """gene, link and expressed, in order of symbol."""
    [row] = graph.read(stored("datasets/genes", name=dataset.name))
    return pd.DataFrame(dict(row)).sort_values("gene", ignore_index=True)


def pull_values(graph: Graph, dataset: Entry, genes: pd.DataFrame, samples: np.ndarray) -> np.ndarray:
    """`genes` (rows of `pull_measured_genes`) by `samples` (values of `pull_positions`)."""
    values = np.empty((len(genes), len(samples)))
    width = dataset.properties["samples"]
    # Picking on the server costs more than sending, unless most samples are left out.
    picked = samples.tolist() if 3 * len(samples) < width else None
    links = genes["link"].to_numpy()

    def pull(rows: slice) -> None:
        [pulled] = graph.read(stored("datasets/values", links=links[rows].tolist(), samples=picked))
        for gene, size in zip(genes["gene"].iloc[rows].tolist(), pulled["sizes"], strict=True):
            if size != width:
                raise _edited(dataset, f"the `values` of {gene} must be a list of {width} numbers")
        block = np.array(pulled["values"], dtype=float)
        values[rows] = block if picked else block[:, samples]

    batches = _batches(len(genes), len(picked) if picked else width)
    in_threads(pull, batches, f"Reading {dataset.name}")
    return values


def _batches(genes: int, samples: int) -> list[slice]:
    step = int(np.clip(_VALUES_IN_A_BATCH // samples, 1, 10_000))
    return [slice(start, start + step) for start in range(0, genes, step)]
