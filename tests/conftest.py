import logging
import os
from pathlib import Path

import pytest
from hypothesis import settings
from neo4j import GraphDatabase
from own_server import OwnServer

from genetrellis import Project
from genetrellis.cli.main import run

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
# A test's server ends before Java's optimising compiler, or its check of each class, has paid for itself.
os.environ["GENETRELLIS_JAVA_OPTIONS"] = (
    "-XX:TieredStopAtLevel=1 -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote"
)
os.environ.pop("GENETRELLIS_STORE", None)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One worker takes a whole file, and only one needs the server with the human catalogue."""
    for item in items:
        item.add_marker(pytest.mark.xdist_group("human" if "human" in item.fixturenames else item.location[0]))


@pytest.fixture(scope="session")
def real_data():
    """The folder of publishers' files, which are too large or too restricted to commit."""
    default = Path(__file__).parents[2] / "shared" / "data"
    folder = Path(os.environ.get("GENETRELLIS_TEST_DATA", default))
    if not folder.is_dir():
        pytest.skip("no real data: set GENETRELLIS_TEST_DATA")
    return folder


@pytest.fixture(scope="session")
def servers(tmp_path_factory):
    """Real Neo4j servers by name, started when first asked for. GENETRELLIS_TEST_NEO4J=2026 takes that release."""
    started = {}

    def get(name):
        if name not in started:
            started[name] = OwnServer(tmp_path_factory.mktemp(name), os.environ.get("GENETRELLIS_TEST_NEO4J", "5.26"))
        return started[name].start()

    yield get
    for server in started.values():
        server.stop()


def enter_folder(endpoint, folder, monkeypatch):
    monkeypatch.setenv("NEO4J_PASSWORD", endpoint.password)
    for variable in ("GENETRELLIS_PROJECT", "NEO4J_USERNAME", "NEO4J_DATABASE"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.chdir(folder)


@pytest.fixture
def empty_server(servers, tmp_path, monkeypatch):
    endpoint = servers("plain")
    with GraphDatabase.driver(endpoint.bolt_uri, auth=("neo4j", endpoint.password)) as driver:
        with driver.session() as session:
            session.run("MATCH ()-[r]->() CALL (r) { DELETE r } IN TRANSACTIONS OF 50000 ROWS").consume()
        driver.execute_query("MATCH (n) DETACH DELETE n")
    enter_folder(endpoint, tmp_path, monkeypatch)
    return endpoint


@pytest.fixture
def project(empty_server):
    """An empty project in the current folder, with identifiers as written."""
    return Project().init(uri=empty_server.bolt_uri, genes="none")


@pytest.fixture
def human(servers, tmp_path, monkeypatch):
    """An empty project in the current folder, with the shipped catalogue, which tests share."""
    endpoint = servers("human")
    enter_folder(endpoint, tmp_path, monkeypatch)
    project = Project().init(uri=endpoint.bolt_uri)
    for name in project.list()["name"][::-1]:
        project.drop(name)
    return project


class Command:
    """Runs the command line in this process."""

    def __init__(self, capsys):
        self.capsys = capsys

    def __call__(self, *arguments, code=0):
        self.capsys.readouterr()
        with pytest.raises(SystemExit) as ended:
            run([str(argument) for argument in arguments])
        self.out, self.err = self.capsys.readouterr()
        assert ended.value.code == code, self.err
        return self.out

    def refuses(self, *arguments):
        """The message of a command that must exit with 2."""
        self(*arguments, code=2)
        return self.err


@pytest.fixture
def cli(capsys):
    yield Command(capsys)
    logger = logging.getLogger("genetrellis")
    logger.handlers = []
    logger.setLevel(logging.NOTSET)
