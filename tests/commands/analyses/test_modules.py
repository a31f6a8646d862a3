import gzip
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from examples import graph_content, planted_modules, read_result, write_edges, write_sets
from sklearn.metrics import adjusted_rand_score

from genetrellis.loaders import shipped
from genetrellis.workflows.analyses.modules.priors import go_similarity
from genetrellis.workflows.store.inputs import Inputs
from genetrellis.workflows.store.workspace import Workspace

GENES = np.array([f"G{number:03}" for number in range(160)])
MODULE = dict(zip(GENES[:80], np.arange(80) % 4, strict=True))


@pytest.fixture
def study(project):
    """Four modules in genes 0-79. In tumours, the first two are coupled and the third is up. Batches shift all."""
    random, usual = np.random.default_rng(0), 0.2 + 0.8 * np.eye(4)
    changed = usual.copy()
    changed[0, 1] = changed[1, 0] = 0.85
    values = np.hstack([planted_modules(80, 4, 40, 0.6, random, couplings)[0] for couplings in (changed, usual)])
    values[2::4, :40] += 3
    values = np.vstack([values, random.normal(0, 0.5, (80, 80))]) + random.normal(0, 2, (160, 2))[:, np.arange(80) % 2]
    values[159, :40], values[3, 5] = 1, np.nan
    names = [f"s{number:02}" for number in range(80)]
    pd.DataFrame(values + 10, GENES, names).to_csv("values.tsv", sep="\t", index_label="gene")
    traits = {"tissue": ["tumor"] * 40 + ["normal"] * 40, "pair": np.arange(80) % 40, "plate": np.arange(80) % 2}
    pd.DataFrame({"sample": names, **traits, "age": random.normal(60, 9, 80)}).to_csv("samples.csv", index=False)
    project.ingest_expression("values.tsv", name="data", samples="samples.csv", scale="log2")
    return project


def test_modules_conditions_and_the_graph(study, cli):
    study.ingest_genesets(write_sets("sets.gmt", {f"<b>PATHWAY_{k}": GENES[k:80:4] for k in range(4)}), name="sets")
    before = graph_content(study)
    options = (
        "--top",
        80,
        "--by",
        "tissue",
        "--subject",
        "pair",
        "--batch",
        "plate",
        "--max-modules",
        6,
        "--permutations",
        300,
    )
    assert "4 modules of 80 genes in 80 samples; against normal, 1 of 6 interactions" in cli(
        "analyze", "modules", "--name", "liver", *options
    )
    assert "no prior" in cli.err
    assert "constant in a condition or often missing, and left out: G159" in cli.err
    genes, modules = read_result("liver"), read_result("liver", "modules")
    assert genes.columns.tolist() == ["gene", "module", "membership", "rank"]
    assert adjusted_rand_score(genes["module"], genes["gene"].map(MODULE)) == 1
    members = read_result("liver", "members")
    stored = study.query("MATCH (g:Gene)-[:IN_MODULE]->(m:Module) RETURN g.symbol, m.module").to_numpy().tolist()
    assert sorted(stored) == sorted(members[["gene", "module"]].to_numpy().tolist())
    number = dict(zip(modules["name"].str[-1].astype(int), modules["module"], strict=True))
    best = read_result("liver", "differences").iloc[0]
    assert ({best["module_a"], best["module_b"]}, best["difference"] > 0) == ({number[0], number[1]}, True)
    assert read_result("liver", "traits").query("padj < 0.01")[
        ["module", "trait", "direction"]
    ].to_numpy().tolist() == [[number[2], "tissue", "highest in tumor"]]
    cypher = """MATCH (g:Gene {symbol: 'G000'})-[:IN_MODULE]->(m:Module {run: 'liver'})-[c:COUPLED_TO]-()
                WITH g, m, count(c) AS pairs, sum(abs(c.strength)) AS total
                RETURN g.liver_module = m.module, m.name, pairs, abs(total - m.centrality) < 1e-6"""
    assert study.query(cypher).iloc[0].tolist() == [True, "<b>PATHWAY_0", 3, True]
    assert study.enrich(name="first", genes=f"run:liver:{number[0]}").table["hits"][0] == 20
    assert "<b>PATH" not in Path("results/liver/report.html").read_text(encoding="utf-8")
    cli("drop", "liver", "--cascade")
    assert graph_content(study) == before


def test_a_phenotype_picks_its_genes_and_gets_no_p_value(study):
    run = study.modules(name="run", phenotype="tissue", top=20, batch="plate", modules=2, genes=GENES[:150])
    assert sum(MODULE.get(gene) == 2 for gene in run.table["gene"]) >= 12
    assert study.query("MATCH (g:Gene) RETURN count(g.run_inclusion), count(g.run_module)").iloc[0].tolist() == [60, 20]
    assert run.tables["traits"].query("trait == 'tissue'")["p"].isna().all()


def test_noise_is_stored_without_modules(study, cli):
    assert "no modules among 79 genes" in cli(
        "analyze",
        "modules",
        "--name",
        "noise",
        "--genes",
        ",".join(GENES[80:159]),
        "--batch",
        "plate",
        "--by",
        "tissue",
    )
    assert "not more correlated than random data" in Path("results/noise/report.html").read_text(encoding="utf-8")
    assert study.query("MATCH (g:Gene {noise_module: 0}) RETURN count(g)").iloc[0, 0] == 79
    assert read_result("noise", "members").empty
    assert "found no modules" in cli.refuses("analyze", "preservation", "--name", "held", "--modules", "noise")


def test_preservation_on_another_platform(study, cli):
    """The other data set lacks every fifth gene, and only the first two modules are in it."""
    run = study.modules(name="found", batch="plate", where="tissue=normal")
    planted = run.table.query("rank == 1").set_index("module")["gene"].map(MODULE)
    random = np.random.default_rng(1)
    values, factors = random.normal(size=(160, 40)), random.normal(size=(2, 40))
    values[0:80:4] += factors[0]
    values[1:80:4] += factors[1]
    other = pd.DataFrame(values + 6, GENES, [f"t{number}" for number in range(40)]).drop(GENES[::5])
    study.ingest_expression(other, name="other", scale="log2")
    before = graph_content(study)
    assert "2 of 4 modules of found hold" in cli(
        "analyze", "preservation", "--name", "held", "--modules", "found", "--dataset", "other"
    )
    table = read_result("held", "modules")
    assert table.columns[:4].tolist() == ["module", "z", "p", "padj"]
    assert set(planted[table["module"][:2]]) == {0, 1}
    scores = read_result("held", "samples").set_index("sample").loc[other.columns]
    assert np.corrcoef(scores[f"module_{planted.idxmin()}"], factors[0])[0, 1] > 0.9
    stored = study.query("MATCH (m:Module)-[s:SCORED]->(:Run {name: 'held'}) RETURN m.module ORDER BY s.z DESC")
    assert stored.iloc[:, 0].tolist() == table["module"].tolist()
    assert "held is not" in cli.refuses("analyze", "preservation", "--name", "again", "--modules", "held")
    cli("drop", "held")
    assert graph_content(study) == before


def test_a_network_or_a_collection_as_the_prior(study):
    study.ingest_network(write_edges("edges.tsv", list(zip(GENES[:76], GENES[4:80], strict=True))), name="net")
    study.ingest_genesets(write_sets("sets.gmt", {f"S{k}": GENES[k:80:4] for k in range(4)}), name="sets")
    for prior in ("net", "sets"):
        run = study.modules(name=f"by_{prior}", genes=GENES[:80], prior=prior, modules=4, batch="plate")
        assert any("not validated" in note for note in run.notes)
        assert adjusted_rand_score(run.table["module"], run.table["gene"].map(MODULE)) == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--where", "sample=s01,s02,s03"], "over 3 samples"),
        (["--by", "pair<2"], "pair<2 has 4 samples"),
        (["--by", "tissue", "--control", "liver"], "The levels are: normal, tumor"),
        (["--genes", "G001,G002"], "Only 2 of the genes"),
        (["--top", 10, "--modules", 6], "at least 12 genes"),
    ],
)
def test_too_little_is_refused(study, cli, arguments, cause):
    assert cause in cli.refuses("analyze", "modules", "--name", "run", *arguments)


def assert_equals_gosemsim(project, obo, **namespaces):
    project.ingest_go(obo, shipped.GO_ANNOTATIONS, name="go")
    with Workspace(project.folder).open() as opened:
        inputs = Inputs(opened)
        for branch, namespace in namespaces.items():
            expected = pd.read_csv(Path(__file__).parents[2] / f"reference/go_{branch}.tsv", sep="\t", comment="#")
            # GOSemSim rounds to three decimals, twice.
            np.testing.assert_allclose(
                go_similarity(inputs, inputs.find("go"), namespace)(expected.index), expected, atol=1e-3
            )


@pytest.mark.slow
def test_go_similarity_equals_gosemsim(project):
    assert_equals_gosemsim(project, shipped.GO_TERMS, mf="molecular_function", cc="cellular_component")


@pytest.mark.slow
def test_go_similarity_of_processes_equals_gosemsim_on_its_links(project, real_data):
    """GOSemSim also follows `regulates`, so those links are given to us as part_of."""
    text = gzip.decompress((real_data / "ontology/go-basic.2022-07-01.export.obo.gz").read_bytes()).decode()
    Path("go.obo").write_text(re.sub(r"relationship: \w+", "relationship: part_of", text), encoding="utf-8")
    assert_equals_gosemsim(project, "go.obo", bp="biological_process")
