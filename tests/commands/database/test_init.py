import socket
from pathlib import Path

from examples import EDGES, write_edges
from neo4j import GraphDatabase

from genetrellis import Project


def test_the_shipped_catalogue_becomes_genes(human):
    [gene] = human.query("MATCH (g:Gene {symbol: 'TP53'}) RETURN g")["g"]
    assert (gene["entrez"], gene["ensembl"], gene["name"]) == ("7157", "ENSG00000141510", "tumor protein p53")


def test_a_second_folder_joins_the_same_project(project, empty_server, cli):
    project.ingest_network(write_edges("edges.tsv", EDGES), name="net")
    assert Project("second").init(uri=empty_server.bolt_uri).list()["name"].tolist() == ["net"]
    assert "neither can be changed" in cli.refuses("init", "--organism", 10090)
    assert empty_server.password not in Path(".genetrellis/project.json").read_text()


def test_a_database_that_uses_our_labels_is_refused_untouched(empty_server, cli):
    with GraphDatabase.driver(empty_server.bolt_uri, auth=("neo4j", empty_server.password)) as driver:
        driver.execute_query("CREATE (:Gene {symbol: 'THEIRS'}), (:Person)")
        assert "labelled Gene" in cli.refuses("init", "--uri", empty_server.bolt_uri)
        assert len(driver.execute_query("MATCH (n) RETURN n").records) == 2
    assert not Path(".genetrellis").exists()


def test_a_wrong_password_address_or_database(empty_server, cli, monkeypatch):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        assert "Cannot reach" in cli.refuses("init", "--uri", f"bolt://127.0.0.1:{unused.getsockname()[1]}")
    assert "not a Neo4j address" in cli.refuses("init", "--uri", "127.0.0.1")
    assert "not a Neo4j address" in cli.refuses("init", "--uri", empty_server.bolt_uri.replace("bolt", "http"))
    monkeypatch.setenv("NEO4J_DATABASE", "other")
    assert "NEO4J_DATABASE" in cli.refuses("init", "--uri", empty_server.bolt_uri)
    monkeypatch.setenv("NEO4J_PASSWORD", "wrong-password")
    assert "refused the password" in cli.refuses("init", "--uri", empty_server.bolt_uri)
    monkeypatch.delenv("NEO4J_PASSWORD")
    assert "Set NEO4J_PASSWORD" in cli.refuses("init", "--uri", empty_server.bolt_uri)
    assert not Path(".genetrellis").exists()


def test_stray_variables_do_not_redirect_a_project(project, monkeypatch):
    monkeypatch.setenv("NEO4J_DATABASE", "other")
    monkeypatch.setenv("NEO4J_USERNAME", "other")
    assert project.list().empty


def test_a_newer_format_is_refused_by_name(project, cli):
    project.query("MATCH (p:Project) SET p.format = 99", write=True)
    assert "format 99" in cli.refuses("list")


def test_bad_input_creates_no_project(tmp_path, cli):
    empty = tmp_path / "empty.tsv"
    empty.touch()
    assert "genetrellis init" in cli.refuses("list", "--project", tmp_path)
    assert "empty" in cli.refuses("ingest", "network", empty, "--name", "net", "--project", tmp_path)
    assert "gone.gmt" in cli.refuses("--project", tmp_path, "ingest", "genesets", "gone.gmt", "--name", "sets")
    assert list(tmp_path.iterdir()) == [empty]
