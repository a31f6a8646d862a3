"""Chooses the queries that Neo4j Browser offers for a project, and fills them with its own names."""

from collections.abc import Iterator
from dataclasses import dataclass

from genetrellis.queries.browser import drawing, example_pair, example_set, first_genes, table_of, written_out
from genetrellis.queries.entries import Entry, finished_entries
from genetrellis.queries.graph import Graph
from genetrellis.queries.networks import edge_type
from genetrellis.queries.statements import stored
from genetrellis.reports.browser import Favourite, Topic, Tour
from genetrellis.reports.browser_style import LabelledRun

# The most nodes in a picture: of the best few in a long list, and of something that is meant to be seen whole.
_FEW, _WHOLE = 50, 150


@dataclass(frozen=True)
class _Pictures:
    graph: Graph
    edges: str | None = None
    colours: str = "all runs"

    def of(self, title: str, file: str, most_nodes: int, **parameters: object) -> Iterator[Favourite]:
        """Nothing if there are no rows. The title of a picture that is cut says so."""
        found = drawing(self.graph, file, most_nodes, self.edges, **parameters)
        cut = f" ({found.drawn:,} of {found.rows:,} drawn)" if found.drawn < found.rows else ""
        if found.rows:
            yield Favourite(title + cut, found.cypher, self.colours)

    def neighbours(self, gene: str) -> Iterator[Favourite]:
        return self.of(f"Neighbours of {gene}", "library/neighbourhood", _FEW + 1, gene=gene)


def plan_tour(graph: Graph) -> Tour:
    entries = sorted(finished_entries(graph).values(), key=lambda entry: entry.properties["created"])
    networks = {entry.name: edge_type(entry.name) for entry in entries if entry.kind == "Network"}
    runs = {entry.name: entry for entry in entries if entry.kind == "Run"}
    labelled = [LabelledRun(name, run.how, run.parsed("labels")) for name, run in runs.items()]
    firsts, kinds = first_genes(graph), {entry.kind for entry in entries} | {run.method for run in labelled}
    tops = [firsts[name, "hits"] for name in runs if (name, "hits") in firsts]
    topics = [Topic("Overview", "", list(_overview(_Pictures(graph), tops)))]
    for run in labelled:
        entry = runs[run.name]
        edges = next((networks[name] for name in (*entry.uses, *networks) if name in networks), None)
        pictures = _run_pictures(_Pictures(graph, edges, f"run {run.name}"), run, firsts, kinds)
        topics.append(Topic(f"Run {run.name}", _summary(entry), [*pictures, *_tables(entry)], run))
    topics += [Topic(f"Scores {e.name}", _summary(e), list(_tables(e))) for e in entries if e.kind == "Scores"]
    topics += [_network_topic(graph, entry) for entry in entries if entry.kind == "Network"]
    return Tour([topic for topic in topics if topic.favourites], labelled, list(networks.values()))


def _summary(entry: Entry) -> str:
    summary = entry.properties["summary"]
    if entry.kind == "Run":
        return f"{entry.how}: {summary}"
    return f"{summary}. On the genes, these are {', '.join(entry.parsed('copies').values())}"


def _overview(pictures: _Pictures, top_hits: list[str]) -> Iterator[Favourite]:
    # Browser starts with this one, so it stays even in an empty project, and is never cut.
    yield Favourite("What the project holds", written_out(stored("browser/overview")), pictures.colours)
    if len(top_hits) > 1:
        yield from pictures.of("Genes that several runs found", "library/agreement", _FEW)
    for gene in top_hits[-1:]:
        yield from pictures.of(f"{gene} in every run", "browser/gene_runs", _WHOLE, gene=gene)


def _run_pictures(
    pictures: _Pictures, run: LabelledRun, firsts: dict[tuple[str, str], str], kinds: set[str]
) -> Iterator[Favourite]:
    name, top = run.name, firsts.get((run.name, "hits"))
    if run.method == "modules":
        yield from pictures.of("Modules and their central genes", "browser/modules", _WHOLE, run=name)
        if kinds & {"Collection", "Ontology"}:
            yield from pictures.of("What module 1 does", "library/module_pathways", _FEW, run=name, module=1)
    elif run.method == "subnetwork":
        yield from pictures.of("Subnetworks and their first genes", "browser/subnetworks", _WHOLE, run=name)
        yield from pictures.of("Subnetwork 1", "browser/subnetwork", _WHOLE, run=name, subnetwork=1)
    elif run.method == "biomarkers":
        yield from pictures.of("The panel", "browser/panel", _WHOLE, run=name)
    elif pictures.edges and (name, "seeds") in firsts:
        yield from pictures.of("Candidates and seeds", "browser/candidates", _WHOLE, run=name)
        if top:
            yield from pictures.of(f"From {top} to the seeds", "library/paths_to_seeds", _WHOLE, run=name, gene=top)
            yield from pictures.neighbours(top)
    elif top:
        yield from pictures.of("The hits", "browser/hits", _FEW, run=name)
    if "motifs" in kinds and run.method in ("de", "enhancers"):
        yield from pictures.of("Factors that may regulate the hits", "library/regulators", _FEW, run=name)


def _tables(entry: Entry) -> Iterator[Favourite]:
    yield Favourite(f"Table of {entry.name}", table_of(entry))
    if entry.how == "subnetwork":
        yield Favourite("Table of the subnetworks", written_out(stored("browser/subnetwork_table", run=entry.name)))


def _network_topic(graph: Graph, network: Entry) -> Topic:
    edges = edge_type(network.name)
    pictures, favourites = _Pictures(graph, edges), list[Favourite]()
    gene, other = example_pair(graph, edges)
    if gene:
        favourites += pictures.neighbours(gene)
    if other:
        title = f"Neighbours of both {gene} and {other}"
        favourites += pictures.of(title, "library/shared_neighbours", _FEW + 2, gene=gene, other=other)
    if name := example_set(graph, edges):
        favourites += pictures.of(f"Inside {name}", "library/set_subgraph", _WHOLE, set=name)
    return Topic(f"Network {network.name}", network.properties["summary"], favourites)
