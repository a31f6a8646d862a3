"""Small data sets for the tests of panels."""

import pandas as pd

GENES = [f"G{number:03}" for number in range(300)]
QUICK = {"repeats": 1, "size": 6}


def load(project, name, values, genes=GENES, **traits):
    samples = [f"{name}{number:03}" for number in range(values.shape[1])]
    pd.DataFrame(values, genes, samples).to_csv(f"{name}.tsv", sep="\t", index_label="gene")
    pd.DataFrame({"sample": samples, **traits}).to_csv(f"{name}.csv", index=False)
    project.ingest_expression(f"{name}.tsv", name=name, samples=f"{name}.csv", scale="log2")


def areas(run, column="auc"):
    return run.tables["validation"].set_index("method")[column]
