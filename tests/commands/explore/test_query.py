import json
from contextlib import closing

import pytest
from examples import EDGES, write_edges

from genetrellis import GenetrellisError

AWKWARD = "=3',5' `x` \"y\" <script>"


def test_reads_only_unless_told(project, cli):
    assert "--write" in cli.refuses("query", "CREATE (:Note)")
    cli(
        "query",
        "CREATE (:Note {text: $text, size: $size})",
        "--write",
        "--param",
        f"text={AWKWARD}",
        "--param",
        "size=3",
    )
    assert json.loads(cli("query", "MATCH (n:Note) RETURN n", "--format", "json")) == [
        {"n": {"text": AWKWARD, "size": 3}}
    ]


def test_formats(project, cli):
    cypher = "UNWIND [1, null] AS n RETURN n, '=A1' AS text, 0.5 AS x"
    assert cli("query", cypher, "--format", "tsv") == "n\ttext\tx\n1\t=A1\t0.5\n\t=A1\t0.5\n"
    assert cli("query", cypher, "--format", "csv").splitlines()[1] == "1,'=A1,0.5"
    assert json.loads(cli("query", cypher, "--format", "json"))[1] == {"n": None, "text": "=A1", "x": 0.5}
    assert "\x1b" not in cli("query", "RETURN $text", "--param", "text=\x1b[2J")


def test_a_syntax_error_is_shown(project, cli):
    assert "RETRN" in cli.refuses("query", "RETRN 1")


@pytest.mark.parametrize("style", ["table", "tsv", "csv", "json"])
@pytest.mark.parametrize("rows", [0, 3, 6, 7])
def test_rows_in_parts_print_as_one_table(project, cli, monkeypatch, style, rows):
    arguments = ("query", f"UNWIND range(1, {rows}) AS n RETURN n, 'g' + n AS g", "--format", style)
    whole = cli(*arguments)
    monkeypatch.setattr("genetrellis.workflows.explore.query._ROWS_AT_ONCE", 3)
    assert cli(*arguments) == whole and whole.count("g7") == (rows == 7)


def test_the_first_rows_come_before_the_query_ends(project):
    endless = "UNWIND range(1, 100000) AS a UNWIND range(1, 100000) AS b RETURN b"
    with closing(project.query_in_parts(endless)) as parts:
        assert next(parts)["b"].tolist() == list(range(1, 20_001))


def test_a_drop_between_parts_is_reported(project, monkeypatch):
    monkeypatch.setattr("genetrellis.workflows.explore.query._ROWS_AT_ONCE", 3)
    project.ingest_network(write_edges("edges.tsv", EDGES), name="net")
    parts = project.query_in_parts("UNWIND range(1, 7) AS n RETURN n")
    next(parts)
    project.drop("net")
    with pytest.raises(GenetrellisError, match="changed while the rows were read"):
        list(parts)
