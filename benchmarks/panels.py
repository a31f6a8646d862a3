"""The accuracy of default biomarker panels and their rivals on real tasks, through the project's own validation."""

import pandas as pd

from benchmarks.harness import real_data, scratch_project

FILES = {
    "tcga_rnaseq": ("tcga_brca_rnaseq.tsv.gz", "tcga_brca_rnaseq.samples.tsv"),
    "tcga_array": ("tcga_brca_array.tsv.gz", "tcga_brca_array.samples.tsv"),
    "gse42568": ("GSE42568.tsv.gz", "GSE42568.samples.tsv"),
    "imvigor210": ("imvigor210.tsv.gz", "imvigor210.samples.tsv"),
    "gse153873": ("GSE153873_summary_count.star.txt.gz", "GSE153873.samples.tsv"),
    "p53": ("P53.txt.gz", "P53.cls"),
}
TASKS = {
    "TCGA-BRCA RNA-seq, tumour": {"dataset": "tcga_rnaseq", "by": "group"},
    "TCGA-BRCA array, tumour": {"dataset": "tcga_array", "by": "group"},
    "GSE42568, tumour": {"dataset": "gse42568", "by": "group"},
    "GSE42568, relapse": {"dataset": "gse42568", "by": "relapse", "case": "1"},
    "IMvigor210, response": {"dataset": "imvigor210", "by": "group", "case": "R"},
    "GSE153873, AD against Old": {"dataset": "gse153873", "by": "group", "case": "AD", "control": "Old"},
    "NCI-60, TP53 status": {"dataset": "p53", "by": "group"},
}
METHODS = ["ppia-coexp", "genes-only", "t-test", "lasso", "random-forest"]


def run():
    data, areas = real_data(), {}
    lines = [f"| Task | Genes | 95% interval | {' | '.join(METHODS)} |", "|---|" + "--:|" * (len(METHODS) + 2)]
    with scratch_project() as project:
        project.ingest_network(data / "networks/biogrid_human_2024.symbols.tsv.gz", name="biogrid")
        for name, (matrix, sheet) in FILES.items():
            project.ingest_expression(data / "expression" / matrix, samples=data / "expression" / sheet, name=name)
        for number, (task, options) in enumerate(TASKS.items()):
            table = project.biomarkers(name=f"panel{number}", **options).tables["validation"].set_index("method")
            areas[task], ours = table["auc"][METHODS], table.loc["ppia-coexp"]
            lines.append(line(task, f"{ours['genes']:.0f} | {ours['auc_low']:.3f}-{ours['auc_high']:.3f}", areas[task]))
        lines.append(line("Mean of the last five", " | ", pd.DataFrame(areas).iloc[:, 2:].mean(axis=1)))
        yield "\n".join(lines)
        shared = project.biomarkers(
            name="shared", dataset="tcga_array", by="group", genes="dataset:gse42568", validate=False
        )
        for panel, what in (
            ("panel1", "The TCGA array's panel"),
            (shared.name, "One picked from the genes that both measure"),
        ):
            result = project.predict(name=f"{panel}_transfer", panel=panel, dataset="gse42568", by="group")
            missing = project.show(result.name).set_index("field")["value"]["missing genes"]
            measures = ", ".join(f"{name} {value:.3f}" for name, value in result.tables["validation"].iloc[0].items())
            yield f"{what}, on GSE42568: {measures}. Missing genes: {missing}."


def line(task, middle, areas):
    return f"| {task} | {middle} | {' | '.join(f'{area:.3f}' for area in areas)} |"
