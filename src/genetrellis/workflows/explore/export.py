"""`export`, and subgraphs for NetworkX."""

import logging
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from genetrellis.errors import FileError, InputError
from genetrellis.options.export import ExportOptions, SubgraphOptions
from genetrellis.progress import working
from genetrellis.queries.entries import Entry
from genetrellis.queries.runs import pull_gene_lists, pull_scores
from genetrellis.queries.scores import pull_copies
from genetrellis.reports.delimited import from_tsv
from genetrellis.whole_files import write_whole
from genetrellis.workflows.explore.list_and_show import describe, expression, samples
from genetrellis.workflows.explore.subgraphs import Subgraph, pull_subgraph
from genetrellis.workflows.selection.gene_notation import resolve_genes
from genetrellis.workflows.selection.gene_sets import list_sets, pull_sets
from genetrellis.workflows.store.inputs import Inputs
from genetrellis.workflows.store.result_files import ResultFolder
from genetrellis.workflows.store.workspace import OpenProject, Workspace

if TYPE_CHECKING:
    import networkx as nx

log = logging.getLogger(__name__)

_GRAPH_KINDS = ("Run", "Network", "Scores")
_FORMATS = {"Collection": ("gmt", "xlsx"), "Ontology": ("gmt", "xlsx"), "Dataset": ("xlsx",)}


def subgraph(workspace: Workspace, options: SubgraphOptions) -> "nx.Graph[str]":
    from genetrellis.reports.graph_files import to_networkx

    def pull(project: OpenProject) -> tuple[Inputs, Subgraph]:
        inputs = Inputs(project)
        return inputs, _with_scores(inputs, options)

    inputs, found = workspace.read(pull)
    for note in inputs.notes:
        log.warning(note)
    return to_networkx(options.name or "subgraph", found.genes, found.edges)


def _with_scores(inputs: Inputs, options: SubgraphOptions | ExportOptions) -> Subgraph:
    """The subgraph, whose genes carry what every source of scores has put on them."""
    name, terms = options.name, options.genes
    if name and inputs.find(name).kind == "Scores":
        name, terms = None, terms or [f"scores:{name}"]
    found = pull_subgraph(inputs, name, terms, options.network)
    copies = pull_copies(inputs.graph, inputs.of_kind("Scores"), found.genes["gene"].tolist())
    copies = copies.dropna(axis=1, how="all").convert_dtypes()
    genes = found.genes.merge(copies, "left", left_on="gene", right_index=True, suffixes=("", "_of_source"))
    return replace(found, genes=genes)


def export(workspace: Workspace, options: ExportOptions) -> Path:
    path = options.out or Path(f"{options.name or 'subgraph'}.{options.ending}")

    def pull(project: OpenProject) -> tuple[Inputs, bytes]:
        inputs = Inputs(project)
        entry = inputs.find(options.name) if options.name else None
        _check_format(entry, options)
        if path.is_dir() or (path.exists() and not options.replace):
            raise FileError(path, "this already exists", "Name another file with --out, or add --replace.")
        return inputs, _content(workspace, inputs, entry, options)

    inputs, content = workspace.read(pull)
    for note in inputs.notes:
        log.warning(note)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, content)
    return path


def _check_format(entry: Entry | None, options: ExportOptions) -> None:
    has_edges = options.ending in ("graphml", "cx2") or (options.ending == "xlsx" and options.genes)
    if options.network and not (has_edges and (entry is None or entry.has_copies)):
        raise InputError(
            "--network gives the edges of a run's or of --genes' subgraph, and has no use here. Leave it out."
        )
    if entry and entry.kind not in _GRAPH_KINDS:
        if options.ending not in (formats := _FORMATS.get(entry.kind, ())):
            remedy = f"Choose {' or '.join(formats)}." if formats else "Read it with `query`."
            raise InputError(f"{entry.name} cannot be written as {options.ending}. {remedy}")
        if options.genes:
            raise InputError(f"--genes picks from a run or a network, and {entry.name} is neither. Leave it out.")


@working("Writing")
def _content(workspace: Workspace, inputs: Inputs, entry: Entry | None, options: ExportOptions) -> bytes:
    if options.ending == "gmt":
        rows = _sets(inputs, entry, options)
        return "".join("\t".join(re.sub(r"[\t\r\n]", " ", cell) for cell in row) + "\n" for row in rows).encode()
    if options.ending == "xlsx":
        from genetrellis.reports.workbook import to_xlsx

        return to_xlsx(_tables(workspace, inputs, entry, options))
    from genetrellis.reports.graph_files import to_cx2, to_graphml

    return (to_cx2 if options.ending == "cx2" else to_graphml)(subgraph(workspace, options))


def _sets(inputs: Inputs, entry: Entry | None, options: ExportOptions) -> Iterable[list[str]]:
    """Each set's name, description and genes."""
    if entry is None or options.genes or entry.kind in ("Network", "Scores"):
        terms = options.genes or ([f"{entry.kind.lower()}:{entry.name}"] if entry else [])
        return [[options.name or "genes", "genetrellis", *resolve_genes(inputs, "genes", terms)]]
    if entry.kind == "Run":
        lists = pull_gene_lists(inputs.graph, entry)
        names = [name for name, genes in lists.items() if genes and name not in ("tested", "ranking")]
        names.sort(key=lambda name: (int(name) if name.isdecimal() else float("inf"), name))
        if not names:
            raise InputError(f"{entry.name} has no hits. Name genes with --genes, such as run:{entry.name}:50.")
        return [[f"{entry.name}_{name}", f"run:{entry.name}:{name}", *lists[name]] for name in names]
    sets = pull_sets(inputs, list_sets(inputs, [entry.name]))
    rows = sets.table[sets.members.sizes > 0][["set", "id"]].sort_values("set").itertuples()
    return [[name, key or entry.name, *sorted(sets.members.symbols(row))] for row, name, key in rows]


def _tables(
    workspace: Workspace, inputs: Inputs, entry: Entry | None, options: ExportOptions
) -> dict[str, pd.DataFrame]:
    if entry is None or options.genes or entry.kind == "Network":
        found = _with_scores(inputs, options)
        return {"genes": found.genes, "edges": found.edges}
    if entry.kind == "Run":
        files = [
            path
            for path in ResultFolder.of(workspace.folder, entry.properties).listed(entry.id)
            if path.suffix == ".tsv"
        ]
        tables = {path.stem: from_tsv(path) for path in files if path.exists()}
        # Whoever joins a project on a server has its graph, but not its files.
        if len(tables) < max(len(files), 1):
            inputs.notes.append(f"Tables of {entry.name} are missing from its folder. Run it again to get them back.")
            tables["scores"] = pull_scores(inputs.graph, entry)
    elif entry.kind == "Scores":
        tables = {"scores": pull_scores(inputs.graph, entry)}
    elif entry.kind == "Dataset":
        tables = {"values": expression(workspace, entry.name).reset_index(), "samples": samples(workspace, entry.name)}
    else:
        members = [(name, gene) for name, _, *genes in _sets(inputs, entry, options) for gene in genes]
        tables = {"sets": pd.DataFrame(members, columns=["set", "gene"])}
    return {**tables, "about": describe(workspace, entry.name)}
