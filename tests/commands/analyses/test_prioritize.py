import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from examples import EDGES, graph_content, igraph_overlaps, read_result, write_edges, write_rows, write_sets


@pytest.fixture
def small(project):
    project.ingest_network(write_edges("edges.tsv", EDGES), name="net")
    sets = {"BONE_GROWTH": ["A", "Q"], "Bone/loss, <b>3',5'</b> `x`": ["E"], "OTHER": ["X"]}
    project.ingest_genesets(write_sets("sets.gmt", sets), name="sets")
    return project


@pytest.mark.slow
def test_known_answer_on_string(project, cli, real_data):
    sets = [real_data / "genesets/c2.cp.v7.4.symbols.gmt.gz", *real_data.glob("genesets/c5.go.*.v7.4.*")]
    cli("ingest", "network", real_data / "networks/string_human_top10pct.symbols.tsv.gz", "--name", "string")
    cli("ingest", "genesets", *sets, "--name", "msigdb")
    summary = cli("analyze", "prioritize", "--name", "bone", "--keyword", "osteoblast", "--method", "overlap")
    assert "319 of 343 seeds from 12 sets" in summary
    genes = read_result("bone")
    candidates = genes["gene"][~genes["seed"]].tolist()
    paper = {"SMAD2", "KLF4", "DKK1", "FGF13", "NES", "CCND1", "SMAD7", "IGF1R", "TGFBR1", "KDR"}
    assert (candidates[0], len(paper.intersection(candidates[:20])), candidates.index("FOXA1")) == (
        "SMAD2",
        6,
        431,
    )
    rows = json.loads(cli("query", "MATCH (g:Gene) RETURN g.symbol, g.bone_rank", "--format", "json"))
    stored = {row["g.symbol"]: row["g.bone_rank"] for row in rows if row["g.bone_rank"]}
    assert stored == dict(zip(genes["gene"], genes["rank"], strict=True))


@pytest.mark.parametrize("random_seed", range(3))
def test_both_engines_equal_igraph(project, cli, random_seed):
    random = np.random.default_rng(random_seed)
    names = np.array([f"G{number:02}" for number in range(44)])
    edges = [
        *random.integers(0, 40, (60 + 200 * random_seed, 2)).tolist(),
        *([gene, gene] for gene in range(44)),
    ]
    edges += [edge[::-1] for edge in edges[:20]]
    cli("ingest", "network", write_edges("edges.tsv", names[edges].tolist()), "--name", "net")
    jaccard, dice = igraph_overlaps(44, edges)
    seeds = [*random.choice(40, 6, replace=False), 43]
    for engine in ("cypher", "native"):
        cli("analyze", "prioritize", "--name", engine, "--engine", engine, "--seeds", ",".join(names[seeds]))
        scores = read_result(engine).set_index("gene")["score"][names]
        np.testing.assert_allclose(scores, ((jaccard + dice) / 2)[:, seeds].sum(axis=1), rtol=1e-10)
    for table in ("genes", "support"):
        pd.testing.assert_frame_equal(read_result("cypher", table), read_result("native", table))
    overlaps = project.overlap(names[seeds[0]]).set_index("other")[["jaccard", "dice"]].reindex(names, fill_value=0)
    np.testing.assert_allclose(overlaps.T, [jaccard[seeds[0]], dice[seeds[0]]], rtol=1e-12)


def test_a_users_edits_count_in_both_engines(small):
    for first, second in ("CA", "DD", "EC"):
        edit = "MATCH (a:Gene {symbol: $a}), (b:Gene {symbol: $b}) CREATE (a)-[:INTERACTS_NET]->(b)"
        small.query(edit, {"a": first, "b": second}, write=True)
    jaccard, dice = igraph_overlaps(7, [["ABCDEXY".index(gene) for gene in edge] for edge in [*EDGES, "EC"]])
    for engine in ("cypher", "native"):
        table = small.prioritize(name=engine, engine=engine, seeds="A").table.sort_values("gene")
        np.testing.assert_allclose(table["score"], (jaccard[0] + dice[0]) / 2)


def test_scores_land_on_the_genes_and_in_the_files(small):
    result = small.prioritize(name="bone", seeds=["A"], method="overlap")
    assert result.table.columns.tolist()[:4] == ["gene", "score", "rank", "seed"]
    assert result.hits == ["B", "E", "C", "D"]
    assert result.tables["support"]["interacts"].tolist() == [False, False, True, True]
    pd.testing.assert_frame_equal(small.scores("bone"), result.table, check_dtype=False)
    hits = small.query("MATCH (g:Hit_bone) RETURN g.symbol AS gene, g.bone_score AS score ORDER BY g.bone_rank")
    assert hits["gene"].tolist() == result.hits
    assert hits["score"][0] == 1
    assert small.query("MATCH (:Run {name: 'bone'})-[:USED]->(n:Network) RETURN n.name").iloc[0, 0] == "net"
    assert json.loads(Path("results/bone/run.json").read_text())["parameters"]["seeds"] == ["A"]
    assert "A\N{NO-BREAK SPACE}100%" in result.report.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "arguments",
    [
        ["--seeds", "A,E"],
        ["--seeds", " a , e"],
        ["--seeds", "seeds.txt"],
        ["--seeds", "set:BONE_GROWTH", "--seeds", "set:sets/Bone/loss, <b>3',5'</b> `x`"],
        ["--keyword", "bone"],
        ["--keyword", "bone growth", "--seeds", "E"],
    ],
)
def test_every_way_to_give_seeds(small, cli, arguments):
    write_rows("seeds.txt", [["gene"], ["A"], ["E"]])
    cli("analyze", "prioritize", "--name", "run", *arguments)
    assert sorted(read_result("run").query("seed")["gene"]) == ["A", "E"]
    assert "<b>" not in Path("results/run/report.html").read_text(encoding="utf-8")


def test_a_run_serves_as_genes_without_its_seeds(small):
    small.prioritize(name="first", seeds="A,B", method="overlap")
    second = small.prioritize(name="second", seeds="run:first:1", candidates="run:first", method="overlap")
    assert second.table.query("seed")["gene"].tolist() == ["E"]
    assert second.hits == ["C"]


def test_missing_seeds_are_named_and_create_no_gene(small, cli):
    cli("analyze", "prioritize", "--name", "run", "--seeds", "A,Q,NOSUCH")
    assert "NOSUCH" in cli.err
    assert "lacks 1 of the seeds: Q" in cli.err
    assert small.query("MATCH (g:Gene {symbol: 'NOSUCH'}) RETURN g").empty


def test_no_hits_is_a_result(small):
    result = small.prioritize(name="alone", seeds="X", method="overlap")
    assert result.hits == []
    assert "no hits" in result.notes[0]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "no seeds"),
        (["--seeds", "Q"], "No seed is in the network"),
        (["--seeds", "NOSUCH"], "names no gene"),
        (["--seeds", "gone.txt"], "gone.txt"),
        (["--seeds", "set:BONE_GRWTH"], "Did you mean BONE_GROWTH"),
        (["--seeds", "run:nothing"], "no run named"),
        (["--keyword", "liver"], "'liver'"),
        (["--seeds", "A", "--network", "other"], "It has: net"),
        (["--seeds", "A", "--name", "Bad`name"], "lower-case"),
        (["--seeds", "A", "--name", "net"], "taken"),
    ],
)
def test_bad_input_is_explained_and_changes_nothing(small, cli, arguments, cause):
    before = graph_content(small)
    assert cause in cli.refuses("analyze", "prioritize", "--name", "run", *arguments)
    assert graph_content(small) == before
    assert not Path("results/run").exists()


def test_overlap_command(small, cli):
    [pair] = json.loads(cli("overlap", "a", "E", "--format", "json"))
    assert (pair["jaccard"], pair["dice"], pair["shared"], pair["neighbours"]) == (1 / 2, 2 / 3, 1, "D")
    assert small.overlap("A", "X")["similarity"].tolist() == [0]
    assert cli("overlap", "A").splitlines()[1].split()[:3] == ["A", "B", "1.000"]
    assert "lacks Q" in cli.refuses("overlap", "Q")
