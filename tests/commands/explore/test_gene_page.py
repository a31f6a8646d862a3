"""The index and the gene page, in Chromium."""

import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from examples import EDGES, read_result, write_edges, write_rows, write_sets
from gene_page import assert_page_agrees, shown_tables, wait_for_gene
from pages import chromium_page
from stored_project import GENES, write_inputs

from genetrellis.reports import gene_scripts
from genetrellis.workflows.store import gene_data

MARKUP = "</script><img/src=x/onerror=alert(1)>"
DATA = Path("results/_gene_data")


@pytest.fixture(scope="module")
def browser():
    with chromium_page() as page:
        yield page


@pytest.fixture
def page(browser):
    browser.errors.clear()
    return browser


@pytest.fixture
def ranked(project):
    project.ingest_network(write_edges("edges.tsv", EDGES), name="net")
    project.prioritize(name="near", seeds="A", method="overlap")
    return project


def open_file(page, name):
    page.goto(Path(name).absolute().as_uri())


def search(page, text, title=None):
    page.get_by_label("Find a gene").fill(text)
    with page.expect_navigation():
        page.keyboard.press("Enter")
    wait_for_gene(page, title or text)
    return page.inner_text(".summary")


def data_files():
    return {path.name: path.stat().st_mtime_ns for path in DATA.glob("*of*.js")}


@pytest.mark.slow
def test_the_page_shows_what_the_command_does_from_new_tables_and_from_the_graph(project, page, monkeypatch):
    monkeypatch.setattr(gene_scripts, "_CELLS_IN_A_PART", 100)
    write_inputs()
    project.ingest_network("edges.tsv", name="net")
    project.ingest_genesets("sets.gmt", name="sets")
    project.ingest_go("go.obo", "go.gaf", name="go")
    project.ingest_expression("values.tsv", samples="samples.tsv", name="values")
    project.ingest_annotation(write_rows("g.bed", [("chr1", 202_999, 204_000, "G001", 0, "+")]), name="genes")
    screen = [("gene", "drug", "dose", "p"), ("G001", "x", 3, 1e-300), ("G001", "y", "", 2.5e-5), ("G002", "", 1, 0.5)]
    project.ingest_scores(write_rows("screen.tsv", screen), name="screen")
    project.de(name="changed", by="group", case="sick")
    project.enrich(name="functions", genes=GENES[:12], collection="sets", background=GENES)
    project.modules(name="programs", modules=3, prior="none", restarts=2)
    results = [project.gene(gene) for gene in ("G001", "G002", "G059")]
    tables = results[0].tables
    assert list(tables) == ["runs", "scores", "expression", "neighbours", "modules", "sets", "places"]
    change = read_result("changed").set_index("gene")["log2fc"]["G001"]
    assert tables["runs"]["scores"][0].startswith(f"sick against control: log2fc {change:.3f}")
    assert tables["sets"].to_numpy().tolist() == [["sets", "FIRST", "functions"], ["go", "part", ""]]
    values = pd.read_csv("values.tsv", sep="\t", index_col=0).loc["G001"].to_numpy().reshape(2, 8)[::-1]
    np.testing.assert_allclose(tables["expression"].iloc[:, 4:], np.quantile(values, [0.5, 0.25, 0.75], axis=1).T)
    for _ in ("as stored", "after the folder was deleted"):
        for result in results:
            assert_page_agrees(page, result)
        shutil.rmtree("results")
        project.gene("G003")


def test_reports_genes_and_the_index_lead_to_each_other(ranked, page):
    open_file(page, "results/index.html")
    page.get_by_role("link", name="near").click()
    page.locator("table").get_by_role("link", name="B", exact=True).first.click()
    wait_for_gene(page, "B")
    assert page.locator("g.node").all_text_contents() == ["B", "C", "D"] and page.locator(".drawing line").count() == 3
    fills = [page.locator(f"{part} circle").first.get_attribute("fill") for part in (".legend", "g.node")]
    assert fills[0] == fills[1]
    page.locator("g.node a", has_text="D").click()
    wait_for_gene(page, "D")
    page.locator("table").get_by_role("link", name="E", exact=True).click()
    wait_for_gene(page, "E")
    page.go_back()
    wait_for_gene(page, "D")
    page.get_by_role("link", name="near").click()
    page.get_by_role("link", name="All results").click()
    search(page, " x ", "X")
    page.get_by_role("link", name="All results").click()
    assert page.url.endswith("results/index.html") and page.errors == page.blocked == []


def test_replacing_or_dropping_changes_a_page_that_is_open(ranked, page):
    assert shown_tables(page, "B")["runs"][2] == ["hits"]
    before = data_files()
    ranked.prioritize(name="near", seeds="B", method="overlap", replace=True)
    page.locator("table").get_by_role("link", name="C", exact=True).click()
    wait_for_gene(page, "C")
    page.go_back()
    wait_for_gene(page, "B")
    assert "seeds" in page.inner_text("#topic-runs") and len(data_files()) == len(before)
    ranked.drop("near")
    assert list(shown_tables(page, "B")) == ["neighbours"]
    ranked.drop("net")
    assert shown_tables(page, "B") == {} and "No gene of the project" in page.inner_text(".summary")
    assert not list(DATA.glob("*of1.js"))
    assert page.errors == []


def test_a_new_run_neither_reads_nor_writes_the_other_entries_values(ranked, monkeypatch):
    before = data_files()
    for name in ("stored_facts", "_catalogue", "_other_names"):
        monkeypatch.setattr(gene_data, name, None)
    ranked.prioritize(name="more", seeds="B", method="overlap")
    assert before.items() < data_files().items()


def test_the_search_takes_any_name_of_a_gene(human, page):
    human.ingest_network(write_edges("e.tsv", [("TP53", "MDM2"), ("MDM2", "ATM"), ("ATM", "myOwn")]), name="net")
    human.prioritize(name="near", seeds="TP53", method="overlap")
    open_file(page, "results/index.html")
    for text in ("tp53", "7157", "ensg00000141510.18", "P53", "lfs1"):
        assert search(page, text, "TP53").startswith("tumor protein p53; entrez: 7157")
    assert search(page, "MYOWN", "myOwn") == "A gene outside the catalogue."
    search(page, "madh9", "SMAD9")
    assert page.inner_text("main") == "No source or run of this project has this gene."
    assert search(page, "p40") == "Several genes have this name." and "IL9" in page.inner_text("main")
    assert search(page, "tp53b").startswith("No gene") and "TP53BP1" in page.inner_text("main")
    assert search(page, "no%such").startswith("No gene") and page.inner_text("main") == ""
    assert_page_agrees(page, human.gene("MDM2"))


def test_the_index_shows_warnings_beside_the_headline_but_no_bookkeeping(ranked, page):
    notes = {"notes": [f"Few samples {MARKUP}.", "One seed is absent."], "bookkeeping": ["One seed is absent."]}
    ranked.query("MATCH (run:Run) SET run += $notes", {"notes": notes}, write=True)
    headline = ranked.prioritize(name="near", seeds="A", method="overlap").summary
    open_file(page, "results/index.html")
    assert page.locator(".run p").all_inner_texts() == [f"{headline}.", notes["notes"][0]]


def test_names_stay_text(project, page):
    genes = [MARKUP, "__proto__", "constructor", "../a/b", "50%+x&y#z", "Noë😀"]
    edges = [(gene, other, 0.5) for gene in genes for other in ("A", "B")]
    project.ingest_network(write_edges("edges.tsv", edges), name="constructor")
    project.ingest_genesets(write_sets("sets.gmt", {MARKUP: genes, "__proto__": genes, "a\x07b": genes}), name="sets")
    for gene in genes:
        result = project.gene(gene)
        assert_page_agrees(page, result)
        assert result.page.parent == Path("results/_genes").absolute()
        page.goto(result.page.as_uri())
        wait_for_gene(page, gene)
    assert "a\\x07b" in page.inner_text("#topic-sets")
    assert page.locator("img").count() == 0 and page.errors == []


def test_added_traits_regroup_the_page_which_holds_no_single_sample(ranked, page):
    rows = [("gene", *"abcde"), ("A", 1.5, 2.5, 9, 7.25, "NA"), ("B", 3, 4, 5, 6, 7)]
    ranked.ingest_expression(write_rows("x.tsv", rows), name="x", scale="log2")
    assert shown_tables(page, "A")["expression"][2:5] == [["all"], ["4"], ["4.88"]]
    ranked.ingest_samples(write_rows("s.tsv", [("sample", "group"), *zip("abcde", "uuuvv", strict=True)]))
    assert shown_tables(page, "A")["expression"][2:5] == [["group: u", "group: v"], ["3", "1"], ["2.50", ""]]


def test_an_edit_in_cypher_is_announced_and_then_taken_in(ranked, page):
    ranked.query("MATCH (:Gene {symbol: 'B'})-[edge:INTERACTS_NET]-({symbol: 'C'}) DELETE edge", write=True)
    shown_tables(page, "B")
    assert "edited in Cypher" in page.inner_text(".note")
    ranked.gene("A")
    assert shown_tables(page, "B")["neighbours"][1] == ["D"] and not page.locator(".note").count()


def test_old_pages_lead_to_the_new_one_and_other_files_are_kept(ranked, page, cli):
    Path("results/_genes").mkdir()
    Path("results/_genes/B.html").write_bytes(Path("results/near/report.html").read_bytes())
    mine = [Path("results/_genes/C.html"), DATA / "notes.js"]
    for path in mine:
        path.write_text("mine" * 2000)
    next(DATA.glob("*.1of1.js")).unlink()
    shown_tables(page, "B")
    assert "are missing here" in page.inner_text(".note")
    ranked.drop("near")
    open_file(page, "results/_genes/B.html")
    wait_for_gene(page, "B")
    assert page.locator("h2").all_inner_texts() == ["Neighbours"]
    mine.append(Path("results/genes.html"))
    mine[-1].write_text("mine" * 2000)
    cli("drop", "net")
    assert "gene page is not written" in cli.err and {path.read_text() for path in mine} == {"mine" * 2000}


def test_the_pages_fit_a_phone_and_print_without_the_search(ranked, page):
    page.set_viewport_size({"width": 390, "height": 800})
    for show in (lambda: open_file(page, "results/index.html"), lambda: shown_tables(page, "D")):
        show()
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        page.emulate_media(media="print")
        assert page.get_by_label("Find a gene").is_hidden()
        page.emulate_media(media="screen")
