"""Ranking methods, many seed sets, enrichment and association, through the commands."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from examples import hubby_edges, read_result, write_edges, write_sets
from scipy import stats

NAMES = np.array([f"G{number:03}" for number in range(400)])
AWKWARD = "=3',5' <script>$x$ `module`"


@pytest.fixture
def study(project):
    """Genes 0-29 form a module, which two sets describe."""
    random = np.random.default_rng(0)
    edges = np.vstack(
        [hubby_edges(400, 2500, random), random.integers(0, 30, (250, 2)), [[gene] * 2 for gene in range(400)]]
    )
    rows = [
        (*NAMES[edge], round(score, 2)) for edge, score in zip(edges, random.uniform(0.3, 1, len(edges)), strict=True)
    ]
    project.ingest_network(write_edges("edges.tsv", rows), name="net")
    sets = {AWKWARD: NAMES[:28], "MODULE_PART": NAMES[:22]}
    sets |= {f"RANDOM_{number}": random.choice(NAMES[30:], 25, replace=False) for number in range(30)}
    project.ingest_genesets(write_sets("sets.gmt", sets), name="sets")
    return project


def test_every_method_finds_the_module_and_names_its_seeds(study):
    for method in ("overlap", "diffusion", "supervised", "consensus"):
        run = study.prioritize(name=method, method=method, seeds=NAMES[:15])
        assert np.isin(run.hits[:15], NAMES[:30]).sum() >= 13, method
        assert set(run.tables["support"]["seed"]) <= set(NAMES[:15])
        assert run.tables["seeds"]["weight"].sum() == pytest.approx(1)
    plain = study.prioritize(name="plain", method="diffusion", seeds=NAMES[:15], edge_scores=False)
    assert not np.allclose(plain.table["score"], study.scores("diffusion")["score"])


def test_validation_trusts_a_module_and_warns_of_random_seeds(study, cli):
    cli("analyze", "prioritize", "--name", "good", "--seeds", "set:MODULE_PART", "--validate", "--method", "overlap")
    assert "suits these seeds best" in cli.err
    assert read_result("good", "validation")["method"].iloc[-1] == "degree"
    genes = read_result("good").set_index("gene")
    assert (genes["p"][NAMES[22:30]] < 0.01).all()
    assert genes["p"][genes["seed"]].isna().all()
    assert study.query("MATCH (g:Gene {symbol: 'G025'}) RETURN g.good_p").iloc[0, 0] == genes["p"]["G025"]
    cli("analyze", "prioritize", "--name", "bad", "--seeds", "set:RANDOM_0", "--validate", "--method", "overlap")
    assert "do not trust" in Path("results/bad/report.html").read_text(encoding="utf-8")
    assert "3 seeds" in cli.refuses("analyze", "prioritize", "--name", "few", "--seeds", "G001", "--validate")


@pytest.mark.parametrize("method", ["overlap", "diffusion"])
def test_each_set_equals_single_runs(study, method):
    many = study.prioritize(name="many", each_set=True, method=method)
    assert len(many.tables["sets"]) == 32
    single = study.prioritize(name="single", seeds="set:RANDOM_3", method=method)
    rows = many.table[many.table["set"] == "RANDOM_3"]
    assert rows["gene"].tolist() == single.hits
    np.testing.assert_allclose(rows["score"], single.table.set_index("gene")["score"][single.hits], rtol=1e-5)
    follow_up = study.prioritize(name="next", seeds="run:many:RANDOM_3").table
    assert set(follow_up["gene"][follow_up["seed"]]) == set(single.hits)


def test_enrich_equals_scipy_on_the_runs_background(study, cli):
    hits = study.prioritize(name="ranked", seeds=NAMES[:5]).hits[:30]
    assert "400 genes" in cli("analyze", "enrich", "--name", "enriched", "--genes", "run:ranked:30")
    table = read_result("enriched", "sets")
    assert table.columns.tolist()[:6] == ["set", "collection", "size", "hits", "p", "padj"]
    assert len(table) == 32
    assert table["hits"][0] == np.isin(hits, NAMES[:28]).sum()
    np.testing.assert_allclose(table["p"], stats.hypergeom.sf(table["hits"] - 1, 400, table["size"], 30), rtol=1e-9)
    np.testing.assert_allclose(table["padj"], stats.false_discovery_control(table["p"]), rtol=1e-9)
    assert table["group"].dropna().tolist() == [f"'{AWKWARD}"] * 2
    assert study.scores("enriched")["set"][0] == AWKWARD
    assert "<script>$x" not in Path("results/enriched/report.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;$x$" in Path("results/enriched/dots.svg").read_text(encoding="utf-8")


def test_enrich_cuts_to_the_background_and_explains_an_empty_result(study, cli):
    run = study.enrich(name="cut", genes=[*NAMES[:3], "G399"], background=NAMES[:25])
    assert run.table["size"].tolist() == [22, 25]
    assert "G399" in run.notes[0]
    assert "No set is enriched" in run.notes[1]
    assert "holds no genes" in cli.refuses("analyze", "enrich", "--name", "e", "--genes", "run:cut")
    assert "--min-size" in cli.refuses("analyze", "enrich", "--name", "e", "--genes", "G001", "--min-size", 100)


def test_associate_finds_the_module_and_its_targets(study, cli):
    assert "tied to 2 of 32 sets" in cli("analyze", "associate", "G029", "--name", "ties")
    table, targets = read_result("ties", "sets"), read_result("ties", "targets")
    assert table.columns.tolist()[:5] == ["set", "size", "similarity", "p", "padj"]
    assert 0 < table["p"][0] < 1e-6
    overlaps = study.overlap("G029").set_index("other")["similarity"].reindex(NAMES[:22], fill_value=0)
    assert table.set_index("set")["similarity"]["MODULE_PART"] == pytest.approx(overlaps.mean())
    assert targets["gene"][targets["set"] == "MODULE_PART"].iloc[0] == overlaps.idxmax()
    member = study.associate("G000", name="member", set="MODULE_PART", null="uniform", draw_size=50, permutations=99)
    assert member.table[["size", "p"]].iloc[0].tolist() == [21, 0.01]
    pd.testing.assert_frame_equal(study.scores("member"), member.table, check_dtype=False)


@pytest.mark.slow
def test_the_papers_steps_on_string(human, real_data):
    human.ingest_network(real_data / "networks/string_human_top10pct.symbols.tsv.gz", name="string")
    human.ingest_genesets(real_data / "genesets/c2.cp.v7.4.symbols.gmt.gz", name="pathways")
    human.ingest_genesets(real_data / "genesets/c5.go.bp.v7.4.symbols.export.gmt.gz", name="bp")
    human.ingest_genesets(real_data / "genes/TF_names_v_1.01.txt", name="factors")
    assert human.prioritize(name="bone", keyword="osteoblast", method="overlap").hits[0] == "SMAD2"
    enriched = human.enrich(name="functions", genes="run:bone", padj=0.01).table.query("padj < 0.01")
    assert {"KEGG_WNT_SIGNALING_PATHWAY", "GOBP_MESENCHYME_DEVELOPMENT"} <= set(enriched["set"])
    factors = human.prioritize(name="bone_factors", keyword="osteoblast", method="overlap", candidates="set:factors")
    assert "MYC" in factors.hits
    assert "GSK3B" not in factors.hits
    ties = human.associate("FOXA1", name="foxa1", set="KEGG_WNT_SIGNALING_PATHWAY", null="uniform", draw_size=50)
    assert ties.table["p"][0] < 0.01
