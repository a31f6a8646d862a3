"""Figures as plain data, and what is drawn from them."""

import pkgutil
import subprocess
import sys
from io import BytesIO
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from genetrellis.analytics.genesets.running_sum import enrichment_score
from genetrellis.errors import InputError
from genetrellis.options.epigenome import TssOptions
from genetrellis.reports import analyses
from genetrellis.reports.analyses.de import contrast_figures
from genetrellis.reports.analyses.enrich import enrichment_figures
from genetrellis.reports.analyses.tss import Series, tss_report
from genetrellis.reports.blocks import Figure
from genetrellis.reports.delimited import from_tsv
from genetrellis.reports.figures.heat_map import heat_map_figure
from genetrellis.reports.figures.rendering import drawn, picture
from genetrellis.reports.from_tables import figures_from_tables
from genetrellis.reports.text import shortened, wrapped
from genetrellis.workflows.analyses.heat_map import heat_map_of
from genetrellis.workflows.store.packing import packed_figure, unpacked_figure

AWKWARD = "_a$1$ <b>\x02&"
LONG_NAME = "GOBP_NEGATIVE_REGULATION_OF_TRANSMEMBRANE_RECEPTOR_PROTEIN_KINASE_SIGNALING_PATHWAY"
GENES = pd.Index([f"GENE{number}" for number in range(400)])


def volcano():
    t = np.random.default_rng(0).normal(size=len(GENES))
    table = pd.DataFrame({"gene": [AWKWARD, *GENES[1:]], "log2fc": t, "t": t, "p": np.exp(-(t**2))})
    return contrast_figures(table, np.sign(t), "")[0]


def heat_map(genes):
    traits = pd.DataFrame({AWKWARD: [AWKWARD, "b", None] * 4, "age": [np.nan, *range(11)]}, [AWKWARD, *"bcdefghijkl"])
    return heat_map_figure(heat_map_of(GENES[:genes], np.random.default_rng(0).normal(size=(genes, 12)), traits), "")


def dots():
    names = [LONG_NAME, AWKWARD, *GENES[:8]]
    columns = {"collection": "c", "id": "", "hits": 2, "fold": 3.0, "padj": 0.0, "genes": "A,B", "group": names}
    return enrichment_figures(pd.DataFrame({"set": names, **columns}), 0.05)[0]


def names_on(canvas):
    """They must lie on the canvas, and none on another."""
    renderer = FigureCanvasAgg(canvas).get_renderer()
    texts = [text for axes in canvas.axes for text in axes.texts]
    boxes = [text.get_window_extent(renderer).padded(-0.5) for text in texts]
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    assert all(canvas.bbox.contains(*corner) for box in boxes for corner in box.corners())
    return {text.get_text() for text in texts}


@pytest.mark.parametrize("make", [volcano, dots, lambda: heat_map(5)])
def test_a_figure_is_drawn_alike_from_its_stored_data_and_keeps_text_as_text(make):
    figure = make()
    assert picture(unpacked_figure(packed_figure(figure))) == picture(figure)
    saved = BytesIO()
    drawn(figure, **({} if figure.name == "dots" else {"label": [AWKWARD]})).savefig(saved, format="svg")
    assert "_a$1$ <b>\\x02&" in ElementTree.fromstring(saved.getvalue()).itertext()


def test_a_stored_figure_holds_no_objects_and_calls_only_drawings():
    for value in (np.array([print]), print):
        with pytest.raises((ValueError, TypeError)):
            packed_figure(Figure("a", "samples.pca", "", {"value": value}))
    for name in ("samples.shortened", "samples.np", "absent.pca", "samples.absent"):
        with pytest.raises(InputError, match="cannot draw"):
            drawn(Figure("a", name, "", {}))


def test_chosen_genes_are_all_named_and_no_name_covers_another():
    chosen = GENES[100:140].tolist()
    assert names_on(drawn(volcano(), label=chosen)) == set(chosen)
    assert names_on(drawn(heat_map(400), label=chosen)).intersection(GENES) == set(chosen)


@pytest.mark.parametrize(("genes", "named"), [(1, 1), (70, 70), (400, 20)])
def test_a_heat_map_names_the_genes_that_fit(genes, named):
    assert names_on(drawn(heat_map(genes))).intersection(GENES) == set(GENES[:named])


def test_long_names_break_between_words():
    assert LONG_NAME in {name.replace("\n", "") for name in names_on(drawn(dots()))}
    assert wrapped("one two three four five", 9) == "one two\nthree …"
    assert shortened(LONG_NAME, 36) == "GOBP_NEGATIVE_REGULATION_OF_…PATHWAY"
    assert shortened("ENSG00000141510.17", 8) == "ENSG00000141510.17"


def test_a_running_sum_reaches_its_enrichment_score():
    weights, members = np.abs(np.linspace(3, -2, 400)), np.array([390, 5, 300, 350, 399, 380])
    score = enrichment_score(np.sort(members), weights[np.sort(members)], 400)
    table = pd.DataFrame({"set": ["other", "chosen"], "es": score, "nes": -1.0, "padj": 0.1})
    data = {"table": table, "weights": pd.Series(weights, GENES), "starts": [0, 2, 8], "members": np.r_[1, 2, members]}
    [axes] = drawn(Figure("sums", "gene_sets.running_sums", "", data), sets=[1], label=["GENE5", "GENE6"]).axes
    assert axes.lines[0].get_ydata().min() == pytest.approx(score)
    assert axes.get_title().startswith("chosen") and names_on(axes.figure) == {"GENE5"}


def test_the_methods_of_tss_say_what_each_marks_files_measure():
    values, formats = np.ones((3, 2)), {"A": "narrowPeak", "B": "bigWig", "C": "BAM", "D": "bedGraph"}
    series = [Series(mark, "g", "", {kind}, values, pd.Series([1.0, 2, 3])) for mark, kind in formats.items()]
    tables = {"profile": pd.DataFrame({"mark": []}), "genes": pd.DataFrame()}

    def methods(series):
        return tss_report(TssOptions(name="a"), series, {"all genes": np.ones(3, bool)}, tables, {}).methods

    assert all(part in methods(series) for part in ("For A, peak coverage", "For B, D, the values", "For C, reads"))
    assert "reads" not in methods(series[:2]).lower()


@pytest.mark.parametrize(
    ("method", "run", "tables", "figures", "text"),
    [
        ("de", "changed", ["genes"], ["volcano", "p_values"], "G000"),
        ("associate", "ties", ["sets", "targets"], ["targets"], "G029"),
        ("modules", "programs", ["genes", "modules", "interactions"], ["network"], "G019, G030, G018"),
    ],
)
def test_figures_of_format_1_follow_from_its_tables(tmp_path, method, run, tables, figures, text):
    with ZipFile(Path(__file__).parents[1] / "stored" / "format_1.zip") as backup:
        tables = {name: from_tsv(backup.extract(f"files/results/{run}/{name}.tsv", tmp_path)) for name in tables}
    found = figures_from_tables(method, {"gene": "G001"}, tables, {"up": ["G000"]})
    assert [figure.name for figure in found] == figures
    assert text in names_on(drawn(found[0]))


def test_reports_are_made_without_matplotlib():
    modules = [f"{analyses.__name__}.{module.name}" for module in pkgutil.iter_modules(analyses.__path__)]
    code = f"import sys, genetrellis.workflows.store.runs, {', '.join(modules)}; sys.exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
