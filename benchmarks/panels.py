"""The accuracy of default biomarker panels and their baselines: in new cohorts, on another platform, and in folds."""

from contextlib import suppress
from itertools import permutations

import numpy as np
import pandas as pd
from scipy.stats import zscore

from benchmarks.harness import real_data, scratch_project
from genetrellis import InputError
from genetrellis.analytics.biomarkers import baselines
from genetrellis.analytics.biomarkers.outcomes import Classes, Survival
from genetrellis.analytics.expression.measurements import expressed, logged

FILES = {
    "tcga_rnaseq": ("tcga_brca_rnaseq.tsv.gz", "tcga_brca_rnaseq.samples.tsv"),
    "tcga_array": ("tcga_brca_array.tsv.gz", "tcga_brca_array.samples.tsv"),
    "gse42568": ("GSE42568.tsv.gz", "GSE42568.samples.tsv"),
    "imvigor210": ("imvigor210.tsv.gz", "imvigor210.samples.tsv"),
    "gse153873": ("GSE153873_summary_count.star.txt.gz", "GSE153873.samples.tsv"),
    "p53": ("P53.txt.gz", "P53.cls"),
    "leukemia": ("Leukemia_symbols.txt.gz", "Leukemia.cls"),
}
TASKS = {
    "Leukaemia, AML against ALL": {"dataset": "leukemia", "by": "group", "case": "AML"},
    "TCGA-BRCA RNA-seq, tumour": {"dataset": "tcga_rnaseq", "by": "group"},
    "TCGA-BRCA array, tumour": {"dataset": "tcga_array", "by": "group"},
    "GSE42568, tumour": {"dataset": "gse42568", "by": "group"},
    "GSE42568, relapse": {"dataset": "gse42568", "by": "relapse", "case": "1"},
    "IMvigor210, response": {"dataset": "imvigor210", "by": "group", "case": "R"},
    "GSE153873, AD against Old": {"dataset": "gse153873", "by": "group", "case": "AD", "control": "Old"},
    "NCI-60, TP53 status": {"dataset": "p53", "by": "group"},
}
METHODS = ["ppia-coexp", "genes-only", "signed-sum", "t-test", "lasso", "random-forest"]
GENES = 20
DRAWS = 20


def run():
    data = real_data()
    with scratch_project() as project:
        project.ingest_network(data / "networks/biogrid_human_2024.symbols.tsv.gz", name="biogrid")
        yield from in_new_cohorts(project, data / "gold/cohorts")
        yield on_another_platform(project, data / "expression")
        yield in_folds(project, data / "expression")


def in_new_cohorts(project, folder):
    """Twenty of the genes that both cohorts measure, trained on one and scored on the other."""
    pairs, rows = pd.read_csv(folder / "pairs.tsv", sep="\t"), {"auc": {}, "concordance": {}}
    sheets = {name: read_sheet(folder / f"{name}.samples.tsv") for name in pd.unique(pairs[["train", "test"]].stack())}
    for train, test, _ in pairs[pairs["outcome"] == "survival"].to_numpy():
        cut = sheets[train].query("event == 1")["years"].quantile(0.75)
        for name in (train, test):
            sheets[name]["early"] = early_events(sheets[name], cut)
    for name, sheet in sheets.items():
        project.ingest_expression(folder / f"{name}.tsv.gz", samples=sheet, name=name.lower())
    for train, test, case in pairs.to_numpy():
        outcomes = [{"by": "group", "case": case}]
        if case == "survival":
            outcomes = [{"by": "early", "case": "1"}, {"time": "years", "event": "event"}]
        for outcome in outcomes:
            measure = "auc" if "by" in outcome else "concordance"
            row = panel_accuracies(project, train.lower(), test.lower(), outcome, measure)
            cohorts = [read_cohort(folder, name, sheets[name], outcome) for name in (train, test)]
            rows[measure][f"{train} to {test}, {case}"] = row | baseline_accuracies(*cohorts, measure)
    for measure, named in rows.items():
        table = pd.DataFrame(named).T
        yield markdown(pd.concat([table, table.mean().to_frame("Mean").T]), measure)


def read_sheet(path):
    return pd.read_csv(path, sep="\t", index_col=0)


def early_events(sheet, cut):
    """1 for an event up to the cut, 0 for a longer follow-up, and missing for a patient who was censored before it."""
    return (sheet["years"] <= cut).astype("Int64").where((sheet["years"] > cut) | (sheet["event"] == 1))


def panel_accuracies(project, train, test, outcome, measure):
    name = f"{test}_{outcome.get('by', 'survival')}"
    project.biomarkers(name=name, dataset=train, genes=f"dataset:{test}", size=GENES, validate=False, **outcome)
    row = {}
    for label, rescale in (("ppia-coexp", "auto"), ("with --rescale genes", "genes")):
        applied = project.predict(name=f"{name}_{rescale}", panel=name, dataset=test, rescale=rescale, **outcome)
        row[label] = applied.tables["validation"][measure][0]
    return row


def read_cohort(folder, name, sheet, outcome):
    """Standardised samples by genes, and their outcome."""
    table = read_sheet(folder / f"{name}.tsv.gz")
    if name.endswith("_counts"):
        counts = table.to_numpy(float)
        table = pd.DataFrame(logged(counts, "counts"), table.index, table.columns)[expressed(counts, "counts")]
    table = table[~table.index.duplicated() & (table.std(axis=1) > 0)].T
    table = pd.DataFrame(zscore(table.fillna(table.mean())), table.index, table.columns)
    if "by" in outcome:
        labels = sheet[outcome["by"]].dropna().astype(str)
        return table.loc[labels.index], Classes((labels == outcome["case"]).to_numpy(int))
    sheet = sheet.dropna(subset=["years", "event"])
    return table.loc[sheet.index], Survival(sheet["years"].to_numpy(), sheet["event"].to_numpy() == 1)


def baseline_accuracies(training, testing, measure):
    (train, seen), (test, unseen) = training, testing
    shared = train.columns.intersection(test.columns)
    given = train[shared].to_numpy(), seen, test[shared].to_numpy()
    predictions = {
        "signed-sum": baselines.signed_sum(*given, GENES),
        "t-test": baselines.t_test_filter(*given, GENES),
        "lasso": baselines.lasso(*given, GENES),
        "random-forest": baselines.random_forest(*given, GENES, 0),
    }
    return {name: unseen.measures(prediction.values)[measure] for name, prediction in predictions.items()}


def on_another_platform(project, folder):
    """Five known samples calibrate the panel. A class does not depend on the others, so each mix follows from these."""
    random, rows, again = np.random.default_rng(0), {}, {"replace": True, "cascade": True}
    for name in ("gse42568", "tcga_rnaseq", "tcga_array"):
        sheet = read_sheet(folder / FILES[name][1])
        for draw in range(DRAWS):
            shuffled = sheet["group"].sample(frac=1, random_state=random)
            sheet[f"known{draw}"] = pd.concat([shuffled[shuffled == "normal"][:2], shuffled[shuffled == "tumor"][:3]])
        project.ingest_expression(folder / FILES[name][0], samples=sheet, name=f"{name}_known")
    for other in ("tcga_rnaseq", "tcga_array"):
        for train, test in permutations(["gse42568_known", f"{other}_known"]):
            project.biomarkers(
                name="panel", dataset=train, by="group", genes=f"dataset:{test}", validate=False, **again
            )
            applied = {"name": "applied", "panel": "panel", "dataset": test, "by": "group", **again}
            tables = []
            for draw in range(DRAWS):
                with suppress(InputError):  # the panel does not tell this draw's known samples apart
                    tables.append(project.predict(calibrate=f"known{draw}", **applied).tables["validation"])
            mean = pd.concat(tables).mean()
            rows[f"{train} to {test}".replace("_known", "")] = {
                "AUC": mean["auc"],
                "0% tumours": mean["specificity"],
                "50%": mean[["specificity", "sensitivity"]].mean(),
                "100%": mean["sensitivity"],
                "draws refused": 1 - len(tables) / DRAWS,
            }
    return markdown(pd.DataFrame(rows).T, "accuracy")


def in_folds(project, folder):
    for name, (matrix, sheet) in FILES.items():
        project.ingest_expression(folder / matrix, samples=folder / sheet, name=name)
    areas = {}
    for number, (task, options) in enumerate(TASKS.items()):
        table = project.biomarkers(name=f"panel{number}", **options).tables["validation"]
        areas[task] = table.set_index("method")["auc"][METHODS]
    table = pd.DataFrame(areas).T
    return markdown(pd.concat([table, table[-5:].mean().to_frame("Mean of the last five").T]), "auc")


def markdown(table, corner):
    lines = [f"| {corner} | {' | '.join(table.columns)} |", "|---|" + "--:|" * table.shape[1]]
    lines += [f"| {name} | {' | '.join(f'{value:.3f}' for value in row)} |" for name, row in table.iterrows()]
    return "\n".join(lines)
