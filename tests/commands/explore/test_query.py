import json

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
