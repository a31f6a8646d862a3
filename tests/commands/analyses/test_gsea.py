import numpy as np
import pandas as pd
import pytest
from examples import hubby_edges, read_result, write_edges, write_rows, write_sets

NAMES = np.array([f"G{number:03}" for number in range(600)])
SCORES = np.linspace(3, -3, 600).round(0)


@pytest.fixture
def sets(project):
    random = np.random.default_rng(0)
    named = {"TOP": NAMES[:60:2], "BOTTOM": NAMES[-60::3], "TINY": NAMES[:5], "ALL": NAMES}
    named |= {f"RANDOM_{number}": random.choice(NAMES, 30, replace=False) for number in range(10)}
    project.ingest_genesets(write_sets("sets.gmt", named), name="sets")
    return project


def test_a_ranked_file_gives_one_answer_in_any_order_and_layout(sets, cli):
    rows = list(zip(NAMES, SCORES, strict=True))
    cli("analyze", "gsea", "--name", "plain", "--ranks", write_rows("plain.rnk", rows), "--permutations", 100)
    assert "tied scores" in cli.err
    table = read_result("plain", "sets")
    assert table.columns.tolist()[:7] == ["set", "collection", "size", "es", "nes", "p", "padj"]
    assert table["set"].tolist()[:2] == ["TOP", "BOTTOM"]
    assert (len(table), *np.sign(table["nes"][:2])) == (12, 1, -1)
    assert 0 < table["p"][0] < 1e-10
    saved = [(gene.lower(), 5, str(score).replace(".", ","), "0,5") for gene, score in rows[::-1]]
    file = write_rows("saved.csv", [("My results",), (), ("Symbol", "baseMean", "stat", "pvalue"), *saved], ";")
    cli("analyze", "gsea", "--name", "saved", "--ranks", file, "--permutations", 100)
    pd.testing.assert_frame_equal(read_result("saved", "sets"), table)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([(gene,) for gene in NAMES], "analyze enrich"),
        ([(gene, 1) for gene in NAMES], "same score"),
        ([(gene, place) for place, gene in enumerate(NAMES, 1)], "places in a ranking"),
        ([("gene", "a", "b"), *((gene, 1.5, 2.5) for gene in NAMES)], "--column"),
        ([*zip(NAMES, SCORES, strict=True), ("X", "high")], "line 601"),
    ],
)
def test_a_file_that_ranks_nothing_is_explained(sets, cli, rows, cause):
    assert cause in cli.refuses("analyze", "gsea", "--name", "run", "--ranks", write_rows("bad.rnk", rows))


def test_any_run_ranks_without_its_seeds(sets):
    edges = [*hubby_edges(600, 4000, np.random.default_rng(1)), *np.random.default_rng(2).integers(0, 60, (600, 2))]
    sets.ingest_network(write_edges("edges.tsv", NAMES[np.array(edges)].tolist()), name="net")
    sets.prioritize(name="ranked", seeds=NAMES[:20])
    best = sets.gsea(name="run", ranks="run:ranked").table.iloc[0]
    assert (best["set"], best["size"]) == ("TOP", 20)


@pytest.mark.slow
def test_p53_pathway_leads_and_shuffled_labels_hold_the_level(human, real_data):
    folder = real_data / "expression"
    human.ingest_expression(folder / "P53.txt.gz", samples=folder / "P53.cls", name="p53")
    human.ingest_genesets(real_data / "genesets/h.all.v7.4.symbols.gmt", name="hallmark")
    human.de(name="status", by="group", case="WT")
    table = human.gsea(name="pathways", ranks="status").table
    best = table.loc[table["p_mixed"].idxmin()]
    assert best["set"] == "HALLMARK_P53_PATHWAY"
    assert best["p_mixed"] < 0.03
    assert best["nes"] > 0
    assert table.columns.tolist()[7:9] == ["p_preranked", "padj_preranked"]
    samples = human.samples()
    shuffles = {f"shuffle{seed}": np.random.default_rng(seed).permutation(samples["group"]) for seed in range(6)}
    pd.DataFrame({"sample": samples["sample"], **shuffles}).to_csv("shuffles.csv", index=False)
    human.ingest_samples("shuffles.csv")
    tables = []
    for name in shuffles:
        human.de(name="null", by=name, case="WT", replace=True, cascade=True)
        tables.append(human.gsea(name="null_sets", ranks="null").table)
    shift, mixed, independent = (pd.concat(tables)[["p", "p_mixed", "p_preranked"]] < 0.05).mean()
    assert max(shift, mixed) < 0.1 < independent
