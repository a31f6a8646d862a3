"""Chooses the queries that Neo4j Browser offers for a project, and fills them with its own names."""

from collections.abc import Iterator

from genetrellis.queries.browser import example_pair, example_set, finds_anything, first_genes, written_out
from genetrellis.queries.entries import Entry, finished_entries
from genetrellis.queries.graph import Graph
from genetrellis.queries.networks import edge_type
from genetrellis.reports.browser import Favourite, Topic, Tour
from genetrellis.reports.browser_style import LabelledRun


def plan_tour(graph: Graph) -> Tour:
    entries = sorted(finished_entries(graph).values(), key=lambda entry: entry.properties["created"])
    networks = {entry.name: edge_type(entry.name) for entry in entries if entry.kind == "Network"}
    runs = {entry.name: entry for entry in entries if entry.kind == "Run"}
    labelled = [LabelledRun(name, run.properties["method"], run.parsed("labels")) for name, run in runs.items()]
    firsts, kinds = first_genes(graph), {entry.kind for entry in entries} | {run.method for run in labelled}
    with_hits = [run for run in labelled if (run.name, "hits") in firsts]
    start = [Favourite("What the project holds", written_out("browser/overview"))]
    if len(with_hits) > 1:
        start += _unless_empty(graph, "Genes that several runs found", written_out("library/agreement", limit=30))
    topics = [Topic("Overview", "", start)]
    for run in with_hits:
        entry = runs[run.name]
        edges = next((networks[name] for name in (*entry.uses, *networks) if name in networks), None)
        favourites = list(_run_favourites(graph, run, edges, firsts, kinds))
        topics.append(Topic(f"Run {run.name}", f"{run.method}: {entry.properties['summary']}", favourites, run))
    topics += [_network_topic(graph, entry) for entry in entries if entry.kind == "Network"]
    return Tour([topic for topic in topics if topic.favourites], labelled, list(networks.values()))


def _run_favourites(
    graph: Graph, run: LabelledRun, edges: str | None, firsts: dict[tuple[str, str], str], kinds: set[str]
) -> Iterator[Favourite]:
    name, top, seed = run.name, firsts[run.name, "hits"], firsts.get((run.name, "seeds"))
    if run.method == "modules":
        yield Favourite("Modules and their central genes", written_out("browser/modules", run=name))
        if kinds & {"Collection", "Ontology"}:
            yield from _unless_empty(
                graph, "What module 1 does", written_out("library/module_pathways", run=name, module=1)
            )
    elif run.method == "biomarkers":
        yield Favourite("The panel", written_out("browser/panel", run=name))
    elif edges and seed:
        yield Favourite("Candidates and seeds", written_out("library/hits", edges, run=name, limit=60))
        paths = written_out("library/paths_to_seeds", edges, run=name, gene=top, limit=20)
        yield Favourite(f"From {top} to the seeds", paths)
        yield _neighbours(top, edges)
    else:
        yield Favourite("The first hits", written_out("browser/top_hits", run=name))
    if "motifs" in kinds and run.method in ("de", "enhancers"):
        regulators = written_out("library/regulators", run=name, limit=30)
        yield from _unless_empty(graph, "Factors that may regulate the hits", regulators)


def _network_topic(graph: Graph, network: Entry) -> Topic:
    edges, favourites = edge_type(network.name), []
    gene, other = example_pair(graph, edges)
    if gene:
        favourites.append(_neighbours(gene, edges))
    if other:
        shared = written_out("library/shared_neighbours", edges, gene=gene, other=other, limit=30)
        favourites.append(Favourite(f"Neighbours of both {gene} and {other}", shared))
    if name := example_set(graph, edges):
        favourites.append(Favourite(f"Inside {name}", written_out("library/set_subgraph", edges, set=name)))
    return Topic(f"Network {network.name}", network.properties["summary"], favourites)


def _unless_empty(graph: Graph, title: str, cypher: str) -> list[Favourite]:
    return [Favourite(title, cypher)] if finds_anything(graph, cypher) else []


def _neighbours(gene: str, edges: str) -> Favourite:
    return Favourite(f"Neighbours of {gene}", written_out("library/neighbourhood", edges, gene=gene, limit=30))
