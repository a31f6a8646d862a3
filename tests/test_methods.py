import copy
import io
import json
import logging
import pickle
import subprocess
import sys

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from genetrellis import InputError, methods

GENES = pd.Index([f"G{number:03}" for number in range(600)], name="gene")
SAMPLES = pd.DataFrame(
    {
        "group": np.resize(["control", "low", "high"], 18),
        "patient": np.repeat([f"p{number}" for number in range(6)], 3),
        "age": np.repeat([31.5, 44, 58, 62, 70, 49], 3),
        "lane": np.resize([1, 1, 2, 2], 18),
    },
    pd.Index([f"s{number}" for number in range(18)], name="sample"),
)


def make_counts():
    random = np.random.default_rng(0)
    means = np.exp(random.normal(5, 1.5, (600, 1))) * random.uniform(0.8, 1.2, 18)
    means[:40, 2::3] *= 3
    return pd.DataFrame(random.negative_binomial(10, 10 / (10 + means)), GENES, SAMPLES.index).sample(
        frac=1, random_state=0
    )


def make_sets():
    random = np.random.default_rng(1)
    sets = {f"set {number}": random.choice(GENES[:550], 20 + number, replace=False).tolist() for number in range(20)}
    return sets | {"planted": GENES[:30].tolist(), "also planted": GENES[2:32].tolist()}


def make_edges():
    random = np.random.default_rng(2)
    ends = np.vstack([random.integers(0, 300, (1500, 2)), random.integers(0, 30, (150, 2))])
    return pd.DataFrame(GENES.to_numpy()[ends], columns=["gene1", "gene2"]).assign(score=random.random(len(ends)))


COUNTS, SETS, EDGES = make_counts(), make_sets(), make_edges()
LOGS = np.log2(COUNTS + 1.5).mask(np.random.default_rng(3).random(COUNTS.shape) < 0.02)
HIGH = {"by": "group", "case": "high", "control": "control"}
BOTH = {"by": "group", "case": ["high", "low"], "control": "control"}
SEEDS = GENES[:12].tolist()


def assert_same(table, run):
    assert_frame_equal(table, run.table, check_exact=False, rtol=1e-12, atol=0)


def test_de_and_gsea_equal_their_commands(project):
    project.ingest_genesets(SETS, name="sets")
    cases = [
        (COUNTS, {}, HIGH, {}),
        (COUNTS, {}, BOTH | {"subject": "patient", "min_cpm": 300, "lfc": 1}, {"column": "log2fc_2", "rotations": 200}),
        (COUNTS, {"scale": "linear"}, {"by": "age>50", "where": "group!=low", "subject": "sample"}, {"rotations": 0}),
        (LOGS, {"normalise": "median"}, HIGH | {"covariate": ["age", "lane"], "trend": True}, {"random_seed": 4}),
    ]
    for number, (values, reading, design, testing) in enumerate(cases):
        project.ingest_expression(values, samples=SAMPLES, name=f"data{number}", **reading)
        table = methods.de(values, SAMPLES, **reading, **design)
        assert_same(table, project.de(name=f"de{number}", dataset=f"data{number}", **design))
        run = project.gsea(name=f"gsea{number}", ranks=f"de{number}", **testing)
        assert_same(methods.gsea(table, SETS, **testing), run)
    scores = table.set_index("gene")["t"].rename(str.lower)
    keywords = {"min_size": 25, "weight": 2, "permutations": 300, "random_seed": 1}
    assert_same(methods.gsea(scores, SETS, **keywords), project.gsea(name="series", ranks=scores, **keywords))


def test_enrich_equals_its_command(project):
    project.ingest_genesets(SETS, name="sets")
    project.ingest_expression(COUNTS, samples=SAMPLES, name="data")
    cases = [
        ([*SEEDS, "g020", "unknown"], {}),
        (",".join(SEEDS), {"background": GENES[:400], "min_size": 20, "max_size": 28, "padj": 1e-30}),
        (methods.de(COUNTS, SAMPLES, **HIGH), {}),
    ]
    for number, (genes, keywords) in enumerate(cases):
        assert_same(methods.enrich(genes, SETS, **keywords), project.enrich(name=f"e{number}", genes=genes, **keywords))


def test_prioritize_equals_its_command(project):
    project.ingest_network(EDGES, name="net")
    project.ingest_genesets(SETS, name="sets")
    cases = [
        {},
        {"method": "diffusion", "candidates": GENES[:200], "permutations": 50, "random_seed": 3},
        {"method": "consensus", "edge_scores": False, "validate": True, "folds": 3, "permutations": 10},
    ]
    for number, keywords in enumerate(cases):
        table = methods.prioritize(EDGES, SEEDS, **keywords)
        assert_same(table, project.prioritize(name=f"p{number}", seeds=SEEDS, **keywords))
    assert_same(methods.gsea(table, SETS, min_size=5), project.gsea(name="gsea", ranks="p2", min_size=5))
    assert_same(methods.prioritize(EDGES, SETS, each_set=True), project.prioritize(name="each", each_set=True))


def test_the_planted_genes_are_found():
    table = methods.de(COUNTS, SAMPLES, **HIGH)
    assert table["gene"].head(30).isin(GENES[:40]).all()
    for found in (methods.gsea(table, SETS), methods.enrich(table, SETS)):
        assert set(found["set"][found["padj"] < 0.05]) == {"planted", "also planted"}
    ranking = methods.prioritize(nx.from_pandas_edgelist(EDGES, "gene1", "gene2"), SEEDS)
    assert ranking["gene"][~ranking["seed"]].head(10).isin(GENES[:30]).all()


@pytest.mark.parametrize("stray", [[], [" G001 ", "G001"], [None], [""], ["NA"], ["-"], ["G001 /// G002"], [7157]])
def test_lists_of_genes_give_the_same_sets_as_other_containers(stray):
    lists = SETS | {"planted": [*SETS["planted"], *stray]}
    tuples = {name: tuple(genes) for name, genes in lists.items()}
    assert_frame_equal(methods.enrich(SEEDS, lists), methods.enrich(SEEDS, tuples))


def test_a_table_of_de_remembers_its_samples_until_it_is_saved():
    values = COUNTS.astype(float)
    table = methods.de(values, SAMPLES, **HIGH)
    expected = methods.gsea(table, SETS, rotations=100)
    values.iloc[:, :] = 0
    assert "p_preranked" in expected
    assert_frame_equal(methods.gsea(copy.deepcopy(table).set_index("gene").sort_index(), SETS, rotations=100), expected)
    assert json.dumps(table.attrs) == '{"genetrellis": "de"}'
    for saved in (pickle.loads(pickle.dumps(table)), pd.read_parquet(io.BytesIO(table.to_parquet()))):
        assert_frame_equal(methods.gsea(saved, SETS), methods.gsea(table, SETS, rotations=0))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda table: table.assign(t=-table["t"]), "no longer fits.*rotations=0"),
        (lambda table: table.rename(columns={"gene": "symbol"}), "no column named gene"),
    ],
)
def test_a_changed_table_is_not_tested_against_the_samples(change, message):
    with pytest.raises(InputError, match=message):
        methods.gsea(change(methods.de(COUNTS, SAMPLES, **HIGH)), SETS)


def test_notes_and_errors_are_in_pythons_words(caplog):
    with caplog.at_level(logging.WARNING):
        methods.de(COUNTS, SAMPLES, **HIGH, lfc=20)
        methods.prioritize(EDGES, [*SEEDS, "ABSENT"])
    assert "but none `lfc`" in caplog.text
    assert "lacks 1 of the seeds: ABSENT" in caplog.text
    with pytest.raises(InputError, match="Change `min_size`"):
        methods.enrich(SEEDS, SETS, min_size=400)
    with pytest.raises(InputError, match="There is no option 'name'"):
        methods.enrich(SEEDS, SETS, name="run")


def test_methods_load_no_driver_and_draw_nothing(tmp_path):
    (tmp_path / "inputs").write_bytes(pickle.dumps((COUNTS, SAMPLES, SETS, EDGES, SEEDS, HIGH)))
    script = """
import pickle, sys
from genetrellis import methods
counts, samples, sets, edges, seeds, design = pickle.load(open("inputs", "rb"))
table = methods.de(counts, samples, **design)
methods.gsea(table, sets), methods.gsea(table.set_index("gene")["t"], sets), methods.enrich(table, sets)
methods.prioritize(edges, seeds, validate=True, permutations=10), methods.prioritize(edges, sets, each_set=True)
print({"neo4j", "matplotlib"} & set(sys.modules))
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.stdout.strip() == "set()", done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["inputs"]
