from pathlib import Path

import numpy as np
import pandas as pd


def test_qc_names_a_broken_sample_in_its_table_figures_and_the_graph(project, cli):
    random = np.random.default_rng(0)
    counts = random.poisson(2 ** random.normal(7, 2, (300, 1)), (300, 6)) * [1, 1, 1, 1, 1, 0]
    names = ["a$1$", "b", "c", "d", "e", "empty"]
    pd.DataFrame(counts, pd.Index([f"G{at}" for at in range(300)], name="gene"), names).to_csv("counts.csv")
    pd.DataFrame({"sample": names, "group": list("xxxyyy")}).to_csv("samples.csv", index=False)
    project.ingest_expression("counts.csv", name="study", samples="samples.csv", keep_samples="empty")
    assert "6 samples: 1 outlier (empty)" in cli("analyze", "qc", "--name", "quality")
    run = project.qc(name="quality")
    assert run.table.columns[:5].tolist() == ["sample", "total", "detected", "correlation", "outlier"]
    assert run.table.set_index("sample")["total"][names].tolist() == counts.sum(axis=0).tolist()
    assert set(run.tables["components"]["trait"]) == {"group", "depth"}
    stored = project.query("MATCH (s:Sample)-[r:SCORED]->(:Run {name: 'quality'}) WHERE r.outlier RETURN s.sample AS s")
    assert stored["s"].tolist() == ["empty"]
    for figure in ("samples", "pca", "correlations"):
        assert "a$1$" in Path(f"results/quality/{figure}.svg").read_text(encoding="utf-8")
    assert not project.qc(name="sound", where="sample!=empty").table["outlier"].any()
    assert "needs 3 usable ones" in cli.refuses("analyze", "qc", "--name", "few", "--where", "group=y")
