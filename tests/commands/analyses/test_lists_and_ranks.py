import numpy as np
import pandas as pd
import pytest
from examples import read_result, write_sets

from genetrellis.errors import InputError

GENES = np.array([f"G{number:03}" for number in range(400)])


@pytest.fixture
def sets(project):
    named = {f"SET_{number}": members for number, members in enumerate(GENES.reshape(20, 20))}
    project.ingest_genesets(write_sets("sets.gmt", named), name="sets")
    return project


def test_a_whole_table_gives_its_hits_against_its_tested_rows_and_ranks_by_sign(sets, cli):
    change = np.r_[np.linspace(-4, -3, 20), np.random.default_rng(0).normal(0, 0.5, 380)]
    padj = np.r_[np.full(20, 1e-6), np.full(280, 0.9), np.full(100, np.nan)]
    table = pd.DataFrame({"log2FoldChange": change, "stat": change**2, "padj": padj}, GENES)
    table.to_csv("results.csv")
    out = cli("analyze", "enrich", "--name", "file", "--genes", "results.csv")
    assert "20 significant rows of results.csv" in " ".join(out.split())
    assert read_result("file", "sets").loc[0, ["set", "hits", "fold"]].tolist() == ["SET_0", 20, 15]
    assert sets.enrich(name="frame", genes=table).table["fold"][0] == 15
    assert sets.enrich(name="cut", genes=table.head(20)).table["fold"][0] == 20
    best = sets.gsea(name="ranked", ranks="results.csv").table.iloc[0]
    assert (best["set"], best["es"]) == ("SET_0", pytest.approx(-1))


def test_every_column_of_a_de_run_is_tested_against_the_samples_as_they_were(sets):
    random = np.random.default_rng(1)
    samples = [f"S{number}" for number in range(24)]
    values = 8 + random.normal(0, 0.3, (20, 24)).repeat(20, axis=0) + random.normal(0, 0.3, (400, 24))
    pd.DataFrame(values, GENES, samples).to_csv("values.tsv", sep="\t", index_label="gene")
    pd.DataFrame({"sample": samples, "group": list("abc") * 8}).to_csv("samples.csv", index=False)
    sets.ingest_expression("values.tsv", samples="samples.csv", name="data", scale="log2")
    sets.de(name="coins", by="group", control="a")
    for column in ("log2fc", "log2fc_2"):
        table = sets.gsea(name=column, ranks="coins", column=column, rotations=1000).table
        assert (table["padj"] < 0.05).sum() == 0 < (table["padj_preranked"] < 0.05).sum()
    sets.query("MATCH (s:Sample {sample: 'S0'}) SET s.group = 'b'", write=True)
    with pytest.raises(InputError, match="edited since"):
        sets.gsea(name="later", ranks="coins")
    with pytest.raises(InputError, match="has changed"):
        sets.gsea(name="log2fc", ranks="coins", column="log2fc", rotations=1000)
