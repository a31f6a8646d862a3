import gzip
import shlex
import shutil
from pathlib import Path

import pytest
from examples import documented

from genetrellis import Project


@pytest.mark.slow
def test_the_tutorial_runs_as_written_and_finds_what_it_says(real_data, empty_server, cli):
    Path("counts.csv").write_bytes(gzip.decompress((real_data / "expression/GSE96870_counts.csv.gz").read_bytes()))
    shutil.copy(real_data / "expression/GSE96870.samples.csv", "samples.csv")
    Path("inhibitors.csv").write_text(*documented("csv", "tutorial.md"))
    for command in "".join(documented("sh", "tutorial.md")).split("genetrellis ")[1:]:
        words = shlex.split(command)
        printed = cli(*words, *(["--uri", empty_server.bolt_uri] if words[0] == "init" else []))

    project = Project()
    assert not project.result("quality").table["outlier"].any() and not project.result("by_sex").hits
    enriched = project.result("pathways").table.query("padj < 0.05").set_index("set")["nes"]
    assert enriched["HALLMARK_CHOLESTEROL_HOMEOSTASIS"] < 0 < enriched["HALLMARK_INTERFERON_ALPHA_RESPONSE"]
    members = project.result("parts").table.set_index("gene")["subnetwork"]
    assert members["Plp1"] == members["Mag"] == members["Mog"] != members["Hmgcr"]
    assert "atorvastatin  steroid biosynthetic process" in printed
