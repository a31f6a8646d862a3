"""A small project with sources and runs of many kinds.

`python tests/stored_project.py FOLDER` makes one. Its backup, made at a release whose format is new, goes to
tests/stored/format_N.zip, and must open in every later release.
"""

import sys
from contextlib import chdir

import numpy as np
import pandas as pd
from examples import write_edges, write_rows, write_sets

from genetrellis import Project

GENES = [f"G{number:03}" for number in range(60)]
RUNS = {
    "near": ("prioritize", {"seeds": "set:FIRST"}),
    "functions": ("enrich", {"genes": "G001,G002,G003,G004", "collection": "sets"}),
    "ties": ("associate", {"gene": "G001", "collection": "sets", "permutations": 200}),
    "changed": ("de", {"by": "group", "case": "sick"}),
    "shifted": ("gsea", {"ranks": "changed", "collection": "sets", "rotations": 200}),
    "panel": ("biomarkers", {"by": "group", "size": 4, "validate": False}),
    "applied": ("predict", {"panel": "panel", "by": "group"}),
    "programs": ("modules", {"modules": 3, "prior": "none", "restarts": 2}),
}


def write_inputs():
    random = np.random.default_rng(0)
    write_edges("edges.tsv", [(GENES[a], GENES[b], 0.5) for a, b in random.integers(0, 60, (300, 2))])
    write_sets("sets.gmt", {"FIRST": GENES[:20], "SECOND": GENES[20:45]})
    values = random.normal(8, 1, (60, 16)) + 2 * np.outer(np.arange(60) < 15, np.arange(16) < 8)
    pd.DataFrame(values, pd.Index(GENES, name="gene")).add_prefix("s").round(2).to_csv("values.tsv", sep="\t")
    write_rows("samples.tsv", [("sample", "group"), *((f"s{at}", "sick" if at < 8 else "control") for at in range(16))])
    terms = "format-version: 1.2\n\n[Term]\nid: GO:0008150\nname: biological_process\nnamespace: biological_process\n"
    write_rows(
        "go.obo", [[terms], ["[Term]\nid: GO:0000001\nname: part\nnamespace: biological_process\nis_a: GO:0008150"]]
    )
    row = "DB {0} {0} involved_in GO:0000001 PMID:1 IDA - P - - protein taxon:9606 20200101 DB - -"
    write_rows("go.gaf", [["!gaf-version: 2.2"], *(row.format(gene).split() for gene in GENES[:30])])


def fill(project):
    """Returns whether each step found itself already stored."""
    with chdir(project.folder):
        write_inputs()
        steps = [
            project.ingest_network("edges.tsv", name="net"),
            project.ingest_genesets("sets.gmt", name="sets"),
            project.ingest_go("go.obo", "go.gaf", name="go"),
            project.ingest_expression("values.tsv", samples="samples.tsv", name="values"),
            *(project.analyze(method, name=name, **options) for name, (method, options) in RUNS.items()),
        ]
    return [step.unchanged for step in steps]


def fill_since_format_2(project):
    with chdir(project.folder):
        write_rows("drugs.tsv", [("gene", "drug", "p"), ("G001", "one", 0.01), ("G001", "two", 0.2), ("G002", "x", 1)])
        steps = [
            project.ingest_scores("drugs.tsv", name="drugs"),
            project.qc(name="quality"),
            project.subnetwork(name="parts", scores="changed", collection="sets", padj=1),
        ]
    return [step.unchanged for step in steps]


if __name__ == "__main__":
    made = Project(sys.argv[1]).init(genes="none")
    fill(made)
    fill_since_format_2(made)
