"""A project on someone's own server: the later release, behind TLS and routing, in a named database."""

import os
import threading

import pytest
from examples import EDGES, write_edges
from neo4j import GraphDatabase
from own_server import OwnServer, self_signed
from stored_project import fill

from genetrellis import GenetrellisError, Project
from genetrellis.queries.statements import Statement
from genetrellis.workflows.store.workspace import Workspace

pytestmark = pytest.mark.slow
THEIRS = "MATCH (n:Person|Run|Dataset) WHERE n.owner = 'them' OPTIONAL MATCH (n)-[r]->() RETURN n {.*}, type(r), r {.*}"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    home = tmp_path_factory.mktemp("remote")
    server = OwnServer(home, "2026", {"initial.dbms.default_database": "study", **self_signed(home / "tls")})
    server.start()
    yield server
    server.stop()


@pytest.fixture
def remote(server, tmp_path, monkeypatch):
    variables = {"NEO4J_PASSWORD": server.endpoint.password, "NEO4J_DATABASE": "study"}
    for name, value in {**variables, "SSL_CERT_FILE": str(server.home / "tls/public.crt")}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.chdir(tmp_path)
    return Project(tmp_path).init(uri=f"neo4j+s://localhost:{server.ports.bolt}", genes="none")


def test_a_whole_project_leaves_other_peoples_nodes_alone(remote, server, cli):
    with GraphDatabase.driver(
        f"bolt+ssc://localhost:{server.ports.bolt}", auth=("neo4j", server.endpoint.password)
    ) as driver:
        driver.execute_query(
            "CREATE (a:Person {owner: 'them', near_rank: 1})-[:INTERACTS_SOCIALLY {score: 2}]->"
            "(:Run {owner: 'them', name: 'near'})-[:BELONGS_TO]->(:Dataset {owner: 'them', name: 'x'})"
        )
        before = driver.execute_query(THEIRS).records
        fill(remote)
        assert remote.gene("G001").tables["runs"]["run"].tolist()[0] == "near"
        for name in remote.list()["name"][::-1]:
            remote.drop(name)
        assert len(before) == 3 and driver.execute_query(THEIRS).records == before
    assert "not run by genetrellis" in cli.refuses("db", "backup", "x.zip")
    secret = server.endpoint.password.encode()
    assert not [path for path in remote.folder.rglob("*") if path.is_file() and secret in path.read_bytes()]


def test_a_certificate_that_is_not_trusted_is_refused(remote, cli, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", os.devnull)
    assert "certificate" in cli.refuses("list")


def test_a_restart_is_waited_for_by_a_reader_and_stops_a_writer(remote, server, monkeypatch):
    monkeypatch.setattr("genetrellis.queries.graph._RETRY_SECONDS", 120)  # a busy machine starts Neo4j slowly
    with Workspace(remote.folder).open() as project:
        with pytest.raises(GenetrellisError, match="connection to Neo4j broke"), project.graph.writers_lock():
            server.stop()
            (starting := threading.Thread(target=server.start)).start()
            assert project.graph.read(Statement("RETURN 7", {}))[0][0] == 7
            project.graph.write(Statement("CREATE (:Gene {symbol: 'UNLOCKED'})", {}))
        starting.join()
    assert remote.query("MATCH (g:Gene {symbol: 'UNLOCKED'}) RETURN g").empty
    assert not remote.ingest_network(write_edges("e.tsv", EDGES), name="after").unchanged
