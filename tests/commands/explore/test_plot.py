"""`plot` and `result.figure` on stored runs."""

from pathlib import Path
from xml.etree import ElementTree

import pytest
from stored_project import RUNS, write_inputs

from genetrellis.errors import InputError


def texts_of(path):
    return set(ElementTree.parse(path).getroot().itertext())


@pytest.fixture
def changed(project):
    write_inputs()
    project.ingest_expression("values.tsv", samples="samples.tsv", name="values")
    return project.de(name="changed", out="far away/changed", **RUNS["changed"][1])


def test_plot_draws_any_figure_with_chosen_genes_and_sets(project, changed, cli):
    listed = cli("plot", "changed", "--project", ".")
    assert all(name in listed for name in ("volcano", "p_values", "heat_map", "pca", "--label GENES"))
    for name in changed.figures["figure"]:
        written = (changed.report.parent / f"{name}.svg").read_text("utf-8")
        assert project.result("changed").figure(name)._repr_svg_() == written

    cli("plot", "changed", "volcano", "--label", "g040,G050", "--label", "NOSUCH", "--out", "paper/a.svg")
    assert {text for text in texts_of("paper/a.svg") if text.startswith("G0")} == {"G040", "G050"}
    assert "NOSUCH" in cli.err
    cli("plot", "changed", "heat_map", "--label", "G040", "--out", "b.PNG")
    assert Path("b.PNG").read_bytes().startswith(b"\x89PNG") and "are not in the figure" in cli.err
    cli("plot", "changed", "pca", "--label", "s3")
    assert b"/FontFile2" in Path("changed_pca.pdf").read_bytes(), "TrueType text, which editors can change"

    Path("mine.pdf").write_text("mine")
    assert "--replace" in cli.refuses("plot", "changed", "pca", "--out", "mine.pdf")
    assert Path("mine.pdf").read_text() == "mine"
    cli("plot", "changed", "pca", "--out", "mine.pdf", "--replace")
    assert Path("mine.pdf").read_bytes().startswith(b"%PDF")
    assert ".pdf, .png or .svg" in cli.refuses("plot", "changed", "pca", "--out", "a.jpg")
    assert "volcano, p_values" in cli.refuses("plot", "changed", "vulcano")
    assert "draw volcano or heat_map" in cli.refuses("plot", "changed", "p_values", "--label", "G001")
    assert "no sample G001" in cli.refuses("plot", "changed", "pca", "--label", "G001")
    with pytest.raises(InputError, match="`set` has no use"):
        changed.figure("volcano", set="FIRST")

    project.ingest_genesets("sets.gmt", name="sets")
    shifted = project.gsea(name="shifted", **RUNS["shifted"][1])
    [axes] = shifted.figure(set="second").axes
    assert axes.get_title().startswith("SECOND")
    assert max(axes.lines[0].get_ydata(), key=abs) == pytest.approx(shifted.table.set_index("set")["es"]["SECOND"])
    assert "Did you mean FIRST" in cli.refuses("plot", "shifted", "--set", "FRIST")

    changed.report.write_text("as an earlier release wrote it")
    assert project.de(name="changed", out="far away/changed", replace=True, **RUNS["changed"][1]).unchanged
    page = changed.report.read_text("utf-8")
    assert 'href="../../results/index.html"' in page and 'data-genes="../../results/genes.html"' in page
