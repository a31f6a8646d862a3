"""The ranking by overlap beside the filtered nodeSimilarity of Neo4j's Graph Data Science library, on the same server.

GDS computes the Jaccard index only, and stores nothing. Its jars come from Maven Central, by the lock that this wrote:

    python scripts/lock_neo4j.py 5.26.30 benchmarks/gds-lock.tsv \
        org.neo4j.gds:{proc,opengds-extension,open-write-services,open-model-catalog}:2.13.9
"""

import os
import shutil
import tempfile
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd
from scipy import sparse

from benchmarks import peers
from benchmarks.harness import Row, timed, timed_command, timed_process, timed_without_storing
from benchmarks.synthetic import gene_names, random_edges, write_network
from genetrellis import Project
from genetrellis.queries.networks import edge_type
from genetrellis.server.install import install, read_lock
from tests.own_server import OwnServer

SEED = 2027
LOCK = Path(__file__).with_name("gds-lock.tsv")
HEAP_MIB = 8192


@contextmanager
def project_with_gds():
    jars = install(LOCK)
    with tempfile.TemporaryDirectory() as folder:
        # Neo4j looks for procedures only among its plugins.
        (plugins := Path(folder, "server", "plugins")).mkdir(parents=True)
        for jar in read_lock(LOCK):
            if jar.repository_path.startswith("org/neo4j/gds/"):
                shutil.copy(jars / jar.name, plugins)
        settings = {"dbms.security.procedures.unrestricted": "gds.*"}
        server = OwnServer(plugins.parent, settings=settings)
        server.programs = replace(server.programs, jars=jars, heap_mib=HEAP_MIB)
        try:
            endpoint = server.start()
            with patch.dict(os.environ, NEO4J_PASSWORD=endpoint.password):
                yield Project(Path(folder, "project")).init(uri=endpoint.bolt_uri, genes="none"), server
        finally:
            server.stop()


def summed_jaccard(genes, edges, seeds):
    adjacency = sparse.csr_array((np.ones(len(edges)), edges.T), (genes, genes))
    adjacency += adjacency.T
    shared, degrees = (adjacency[seeds] @ adjacency).toarray(), adjacency.sum(axis=0)
    shared[np.arange(len(seeds)), seeds] = 0
    return (shared / np.maximum(degrees[seeds, None] + degrees - shared, 1)).sum(axis=0)


def compare(genes, edge_count, peer_repeats):
    names, edges = gene_names(genes), random_edges(genes, edge_count, SEED)
    seeds = np.random.default_rng(SEED).choice(genes, 337, replace=False)
    options = {"method": "overlap", "seeds": ",".join(names[seeds])}
    with project_with_gds() as (project, server):
        project.ingest_network(write_network(project.folder / "links.txt", names, edges), name="net")
        words = ["--method", "overlap", "--seeds", options["seeds"], "--name", "near_{}"]
        ours = timed_command(project, "analyze", "prioritize", *words, repeats=3)
        unstored = timed_without_storing(project, "prioritize", options, repeats=3, warm_up=False)
        numbers = count()
        call = timed(lambda: project.prioritize(name=f"call{next(numbers)}", **options), repeats=1)
        login, out = (server.endpoint.bolt_uri, server.home / "password"), project.folder / "peer.json"
        peer = peers.gds(*login, edge_type("net"), options["seeds"], genes, out)
        theirs = timed_process(peer, peer_repeats, warm_up=peer_repeats > 1)
        found = pd.read_json(out, typ="series", precise_float=True).reindex(names, fill_value=0)
    np.testing.assert_allclose(found, summed_jaccard(genes, edges, seeds), rtol=1e-6)
    yield Row(f"`prioritize`, overlap, {genes:,} genes, {edge_count:,} edges: command", ours, "GDS", theirs)
    yield Row("without storing or drawing", unstored, "GDS", theirs)
    yield Row("from Python", call, "GDS, already projected", theirs.computation)


def small():
    yield from compare(3000, 30_000, peer_repeats=3)


def large():
    yield from compare(19_000, 5_900_000, peer_repeats=1)


PARTS = (small, large)


def run():
    for part in PARTS:
        yield from part()
