import json
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import stats

from genetrellis import methods
from genetrellis.errors import InputError
from tests.examples import documented, graph_content, read_result, write_sets
from tests.subnetwork_examples import GENES, community, community_edges, f1, planted_scores

EDGES = community_edges()
GRAPH = nx.from_pandas_edgelist(EDGES, "gene_a", "gene_b")
Z = planted_scores({3: 3, 20: -2.2})
P = pd.Series(2 * stats.norm.sf(Z.abs()), GENES, name="pvalue")


def groups(table):
    return [rows.tolist() for _, rows in table.groupby("subnetwork")["gene"]]


def test_planted_groups_are_found_with_their_weak_genes():
    table = methods.subnetwork(EDGES, Z)
    up, down = groups(table)
    assert f1(up, community(3)) > 0.9
    assert f1(down, community(20)) > 0.85
    assert f1(Z.nsmallest(40).index, community(20)) < 0.6
    assert (Z[community(20).intersection(down)] > -1.5).sum() >= 5
    assert all(nx.is_connected(GRAPH.subgraph(genes)) for genes in (up, down))
    assert table["subnetwork_padj"].max() < 1e-4


def test_a_group_is_found_although_hubs_score_higher():
    degrees = pd.Series(dict(GRAPH.degree))[GENES]
    scores = planted_scores({7: 2.5}) + 3 * np.log(degrees)
    [found] = groups(methods.subnetwork(EDGES, scores, strong="high"))
    assert f1(found, community(7)) > 0.85
    assert f1(scores.nlargest(40).index, community(7)) < 0.3


def test_the_order_of_rows_and_ends_changes_nothing():
    edges = EDGES.sample(frac=1, random_state=0).rename(columns={"gene_a": "gene_b", "gene_b": "gene_a"})
    tied = Z.round()
    for columns in (["gene_a", "gene_b", "score"], ["gene_a", "gene_b"]):
        table = methods.subnetwork(EDGES[columns], tied)
        assert table["subnetwork"].max() == 2
        pd.testing.assert_frame_equal(methods.subnetwork(edges[columns], tied.sample(frac=1, random_state=1)), table)


def test_half_of_the_genes_may_change_or_lack_a_score():
    random = np.random.default_rng(0)
    changed = planted_scores({5: 9}) + random.choice([-4, 0, 0, 4], len(GENES))
    [found] = groups(methods.subnetwork(EDGES, changed))
    assert f1(found, community(5)) > 0.85
    scored = P.sample(frac=0.6, random_state=0)
    found = groups(methods.subnetwork(EDGES, scored))[0]
    assert f1(scored.index.intersection(found), scored.index.intersection(community(3))) > 0.85
    assert nx.is_connected(GRAPH.subgraph(found))


def test_limits_hold_and_are_told(caplog):
    [found] = groups(methods.subnetwork(EDGES, Z, max_size=15, max_subnetworks=1))
    assert 3 <= len(found) <= 15
    assert "More subnetworks are significant" in caplog.text
    assert methods.subnetwork(EDGES, planted_scores({})).empty
    assert "No subnetwork stands out" in caplog.text
    assert len(groups(methods.subnetwork(EDGES, planted_scores({}), padj=1, max_subnetworks=3))) == 3


def test_every_form_of_one_ranking_gives_the_same_groups():
    expected = groups(methods.subnetwork(EDGES, P))
    logs = -np.log10(P)
    forms = [(logs.rename(None), None), (logs.rename("mine"), "high"), (P.rename("x"), "low")]
    for scores, strong in [*forms, ((Z**2).rename("chisq"), None), (P.rank().rename("rank"), None)]:
        assert groups(methods.subnetwork(EDGES, scores, strong=strong)) == expected


def test_a_table_of_results_gives_p_values_with_the_sign_of_the_fold_change():
    deseq = pd.DataFrame({"gene": GENES, "baseMean": 9.5, "log2FoldChange": Z / 2, "stat": Z**2, "pvalue": P})
    table = methods.subnetwork(EDGES, deseq.reset_index(drop=True))
    assert groups(table) == groups(methods.subnetwork(EDGES, Z))
    assert table["log2fc"].tolist() == pytest.approx((Z[table["gene"]] / 2).tolist())


@pytest.mark.parametrize(
    ("scores", "message"),
    [
        (P.rename(None), "strong"),
        (P.rename("score"), "strong"),
        (P.rename("gwas_p_value"), "strong"),
        (P.rank().rename(None), "strong"),
        (Z.abs().rename("distance"), "strong"),
        (-np.log10(P), "not p-values"),
        (pd.DataFrame({"gene": GENES, "first": Z.to_numpy(), "second": P.to_numpy()}), "first, second"),
        (Z * 0, "does not distinguish the genes"),
        (Z.add_prefix("X"), "Only 0 genes"),
    ],
)
def test_unclear_scores_are_refused(scores, message):
    with pytest.raises(InputError, match=message):
        methods.subnetwork(EDGES, scores)


@pytest.mark.slow
def test_the_command_stores_reports_and_exports_what_methods_finds(project, cli):
    project.ingest_network(EDGES, name="net")
    project.ingest_genesets(write_sets("sets.gmt", {f"SET_{n}": community(n) for n in range(40)}), name="sets")
    random = np.random.default_rng(0)
    samples = pd.DataFrame({"group": ["control", "case"] * 6}, [f"s{number}" for number in range(12)])
    values = pd.DataFrame(random.normal(8, 0.5, (len(GENES), 12)), GENES, samples.index)
    values.loc[community(3), samples["group"] == "case"] += 1
    values.loc[community(20), samples["group"] == "case"] -= 0.7
    project.ingest_expression(values, name="data", samples=samples)
    project.de(name="change", by="group")
    before = graph_content(project)

    cli("analyze", "subnetwork", "--name", "parts", "--scores", "change")
    genes, subnetworks, edges = (read_result("parts", name) for name in ("genes", "subnetworks", "edges"))
    in_memory = methods.subnetwork(EDGES, methods.de(values, samples, by="group"))
    pd.testing.assert_frame_equal(genes, in_memory, rtol=1e-4)
    assert subnetworks.columns[:4].tolist() == ["subnetwork", "size", "p", "padj"]
    assert subnetworks[["direction", "name"]].to_numpy().tolist() == [["up", "SET_3"], ["down", "SET_20"]]
    inside = {frozenset(edge) for members in groups(genes) for edge in GRAPH.subgraph(members).edges}
    assert set(map(frozenset, edges[["gene", "partner"]].to_numpy())) == inside
    assert "Subnetwork 2: SET_20" in Path("results/parts/report.html").read_text(encoding="utf-8")

    [query] = documented("cypher", "subnetworks.md")
    assert sorted(project.query(query)["gene"]) == sorted(genes["gene"])
    assert set(project.subgraph(genes="run:parts:2")) == set(groups(genes)[1])
    cli("export", "parts", "--out", "parts.cx2")
    aspects = {name: rows for part in json.loads(Path("parts.cx2").read_bytes()) for name, rows in part.items()}
    exported = pd.DataFrame([node["v"] for node in aspects["nodes"]]).set_index("name").loc[genes["gene"]]
    for column in ("subnetwork", "score", "log2fc"):
        assert exported[column].tolist() == pytest.approx(genes[column].tolist(), rel=1e-4)
    assert aspects["visualProperties"][0]["nodeMapping"]["NODE_BACKGROUND_COLOR"]["definition"]["attribute"] == "log2fc"

    project.ingest_scores(P.rename_axis("gene").reset_index(), name="gwas")
    assert groups(project.subnetwork(name="loci", scores="gwas").table) == groups(methods.subnetwork(EDGES, P))
    assert "no subnetworks" in project.subnetwork(name="none", scores=planted_scores({})).summary
    for name in ("none", "loci", "gwas", "parts"):
        project.drop(name)
    assert graph_content(project) == before
