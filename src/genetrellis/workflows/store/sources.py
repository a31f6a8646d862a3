"""What every `ingest` shares: identifiers, names, the load and its record."""

import json
import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from genetrellis.errors import InputError
from genetrellis.extras import explained_extras
from genetrellis.loaders.genes.catalogue import shipped_catalogue
from genetrellis.loaders.genes.identifiers import Catalogue, Resolution
from genetrellis.options.base import SourceOptions
from genetrellis.options.init import HUMAN, InitOptions
from genetrellis.options.keywords import worded
from genetrellis.progress import working
from genetrellis.queries.entries import Entry, Kind, begin_entry, finish_entry, finished_entries, users_of
from genetrellis.queries.genes import ensure_genes, pull_catalogue, pull_symbols, save_identifiers
from genetrellis.queries.graph import Graph
from genetrellis.queries.networks import count_edges, edge_type
from genetrellis.queries.settling import settle
from genetrellis.reports.delimited import to_tsv
from genetrellis.results import SourceResult
from genetrellis.workflows.database.init import init
from genetrellis.workflows.store.drop import delete_files, with_dependents
from genetrellis.workflows.store.gene_data import GeneData
from genetrellis.workflows.store.gene_facts import Facts, stored_facts
from genetrellis.workflows.store.gene_keys import check_gene_keys
from genetrellis.workflows.store.index_page import refresh_index
from genetrellis.workflows.store.provenance import Provenance, differences, manifest, new_properties
from genetrellis.workflows.store.result_files import ResultFolder
from genetrellis.workflows.store.workspace import OpenProject, Workspace
from genetrellis.workflows.wording import listing

log = logging.getLogger(__name__)

_UNMATCHED_FILE = "unmatched.tsv"


@dataclass(frozen=True)
class Source:
    """A file that has been read and checked, ready to be stored."""

    kind: Kind
    format: str
    files: Sequence[Path]
    summary: str
    counts: Mapping[str, int]
    load: Callable[[Graph, Entry, np.ndarray], None]
    """Stores the source's content, given its entry and the nodes of `genes`."""
    facts: Callable[[Graph, Entry], Facts] = stored_facts
    """What the gene page shows of the stored source. A large source gives it from the tables in hand."""
    resolution: Resolution = field(default_factory=Resolution.empty)
    genes: Sequence[str] = ()
    properties: Mapping[str, Any] = field(default_factory=dict)
    identify: Callable[[Provenance], None] = lambda provenance: None
    """Adds what identifies the source, beside its options and `files`."""
    load_again: bool = False
    """Whether `load` also runs when the project already holds the source."""
    replace: bool = False
    cascade: bool = False


class Prepared(NamedTuple):
    options: SourceOptions
    source: Source
    provenance: Provenance


def project_catalogue(workspace: Workspace) -> Catalogue:
    """Without a project, the catalogue that a first ingest would create it with."""
    if not workspace.exists():
        return Catalogue(shipped_catalogue(), HUMAN)
    with workspace.open() as project:
        return Catalogue(pull_catalogue(project.graph), project.record.organism)


def ingest(workspace: Workspace, kind: str, options: SourceOptions) -> SourceResult:
    prepared = prepare_source(workspace, kind, options)
    unmatched = prepared.source.resolution.unmatched()
    if not workspace.exists():
        init(workspace, InitOptions.checked())
    with workspace.held() as (_, project):
        entry, unchanged = store_source(project, prepared)
        unmatched_file = write_source_files(project, entry, unmatched)
        refresh_index(project)
    counts = pd.DataFrame(entry.parsed("counts").items(), columns=["what", "count"])
    summary = entry.properties["summary"]
    return SourceResult(entry.name, entry.how, worded(summary), counts, unmatched, unmatched_file, unchanged)


@explained_extras()
@working("Reading the files")
def prepare_source(workspace: Workspace, kind: str, options: SourceOptions) -> Prepared:
    source: Source = import_module(f"genetrellis.workflows.ingest.{kind}").prepare(workspace, options)
    provenance = Provenance(options.settings())
    provenance.add_files(source.files)
    source.identify(provenance)
    return Prepared(options, source, provenance)


def store_source(project: OpenProject, prepared: Prepared, study: str | None = None) -> tuple[Entry, bool]:
    """The source's entry, and whether the project already held it. `project` comes from `Workspace.held`."""
    options, source, provenance = prepared
    ways = {f"identifiers: {how}": count for how, count in source.resolution.counts().items()}
    counts = {what: int(count) for what, count in {**source.counts, **ways}.items() if count}
    properties = {
        **new_properties(source.kind, options.name, options, provenance),
        **source.properties,
        "study": study,
        "format": source.format,
        "summary": source.summary,
        "counts": json.dumps(counts),
    }
    graph = project.graph
    entries = finished_entries(graph)
    earlier = entries.get(options.name)
    if earlier is None:
        ResultFolder.of(project.folder, properties).check_free(options.name, [_UNMATCHED_FILE])
        return _load(project, properties, source, []), False
    can_replace = earlier.kind == source.kind and "replace" in options.fields()
    found = differences(earlier, source.kind, provenance, options)
    # Loading the same file again brings back what was edited in Cypher, but is not worth the loss of a run.
    if can_replace and source.replace and (found or source.cascade or not users_of(entries, [earlier])):
        return _load(project, properties, source, with_dependents(entries, earlier, cascade=source.cascade)), False
    if found:
        remedy = "add --replace" if can_replace else f"run `genetrellis drop {options.name}` first"
        raise InputError(f"The name {options.name} is taken: {'; '.join(found)}. Choose another name, or {remedy}.")
    if source.load_again:
        source.load(graph, earlier, ensure_genes(graph, source.genes))
        log.info("The paths of %s now are those of this sheet.", options.name)
    return earlier, True


def write_source_files(project: OpenProject, entry: Entry, unmatched: pd.DataFrame) -> Path | None:
    """Returns the file of unmatched identifiers, if there are any. The caller holds the writers' lock."""
    folder = ResultFolder.of(project.folder, entry.properties)
    files = {_UNMATCHED_FILE: to_tsv(unmatched)} if len(unmatched) else {}
    if folder.needs_writing(entry.id):
        folder.check_free(entry.name, list(files))
        folder.save(manifest(entry), files)
    return folder.path / _UNMATCHED_FILE if (folder.path / _UNMATCHED_FILE).exists() and files else None


def _warn_of_strangers(graph: Graph, name: str, source: Source) -> None:
    """Without a catalogue, only the genes already there can show another organism or kind of identifier."""
    if (
        not source.resolution.table["how"]
        .isin(["as written", "names table", "unmapped", "ambiguous", "no ortholog"])
        .all()
    ):
        return
    existing, genes = pull_symbols(graph).index, pd.Index(source.genes)
    known = genes.isin(existing)
    # A large source may well follow a small one, so the smaller side sets the bar.
    if 3 * known.sum() < min(len(genes), len(existing)):
        log.warning(
            f"Only {known.sum():,} of the {len(genes):,} genes of {name} ({known.mean():.0%}) were in the project; "
            f"new are {listing(genes[~known], 3)}. If it is of another organism or uses other identifiers, "
            f"remove it with `genetrellis drop {name}`."
        )


@working("Storing")
def _load(project: OpenProject, properties: dict[str, Any], source: Source, replaced: list[Entry]) -> Entry:
    graph, name = project.graph, properties["name"]
    check_gene_keys(graph, finished_entries(graph).values(), Entry(properties, node=-1), replaced)
    if source.kind == "Network" and count_edges(graph, name):
        raise InputError(
            f"The graph already has relationships of type {edge_type(name)}. Choose another name. If they are left "
            "from a network whose node was deleted in Cypher, remove them with: "
            f'genetrellis query --write "MATCH ()-[edge:{edge_type(name)}]->() DELETE edge"'
        )
    _warn_of_strangers(graph, name, source)
    entry = begin_entry(graph, properties)
    source.load(graph, entry, ensure_genes(graph, source.genes))
    taught = source.resolution.table.query("how == 'names table'").drop_duplicates("identifier")
    if len(taught):
        save_identifiers(graph, entry, taught["identifier"].tolist(), taught["gene"].tolist())
    entry = finish_entry(graph, entry, replaced)
    delete_files(project, replaced)
    if entry.has_copies:
        # As a step of the command, so that what a study has put aside stays there.
        with graph.writers_lock():
            settle(graph)
    GeneData(project).add(entry, lambda: source.facts(graph, entry))
    return entry
