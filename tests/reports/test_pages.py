"""Reports in Chromium: reading, searching, pointing, saving and printing."""

import shutil
import subprocess
from itertools import combinations
from urllib.parse import quote
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from pages import chromium_page, write_report

from genetrellis.reports.analyses.de import contrast_figures
from genetrellis.reports.blocks import Figure, NetworkPicture, Table
from genetrellis.reports.figures.colours import BLUE, ROLE_COLOURS, VERMILION
from genetrellis.reports.text import Bookkeeping

HOSTILE = "</script><img src=x onerror=alert(1)>\x01&#%"
SHOWN = HOSTILE.replace("\x01", "\\x01")
LONG_NAME = "negative regulation of transmembrane receptor protein serine/threonine kinase signaling pathway"


@pytest.fixture(scope="module")
def browser():
    with chromium_page() as page:
        yield page


@pytest.fixture
def page(browser):
    browser.set_viewport_size({"width": 1400, "height": 900})
    requests = []
    browser.on("request", listener := lambda request: requests.append(request.url))
    yield browser
    browser.remove_listener("request", listener)
    assert browser.errors == browser.blocked == []
    assert all(url.startswith("data:") or url.endswith(".html") for url in requests)


def genes_table(count):
    random = np.random.default_rng(0)
    columns = {"log2fc": random.normal(size=count), "t": 1.0, "p": np.sort(random.uniform(size=count) ** 9)}
    return pd.DataFrame({"gene": [f"G{number}" for number in range(count)][::-1], **columns})


def first_column(page):
    return page.locator("tbody td:first-child").all_inner_texts()


def boxes(page, selector):
    return page.eval_on_selector_all(selector, "all => all.map((one) => one.getBoundingClientRect().toJSON())")


def test_a_table_of_50000_rows_is_searched_sorted_and_paged_as_a_whole(page, tmp_path):
    genes = genes_table(50_000)
    genes.loc[[30_000, 40_000, 45_000], "log2fc"] = [np.inf, -12, np.nan]
    page.goto(write_report(tmp_path, Table(genes, genes=["gene"])))
    assert (tmp_path / "report.html").stat().st_size < 2e6
    assert page.inner_text(".count") == "50,000 rows. These are rows 1 to 25."
    page.get_by_role("button", name="Next").click()
    assert first_column(page) == genes["gene"][25:50].tolist()
    page.get_by_role("searchbox").fill("g123")
    assert page.inner_text(".count").startswith("111 of 50,000 rows match")
    assert first_column(page)[0] == "G123"
    page.get_by_role("searchbox").fill("")
    for row in (40_000, 30_000):
        page.get_by_role("button", name="log2fc").click()
        assert first_column(page)[0] == genes["gene"][row]
    assert page.locator("tr").count() == 26


def test_numbers_have_three_digits_and_counts_are_whole(page, tmp_path):
    rows = pd.DataFrame({"value": [1.23456e-12, 0.05, 99.96, 12345.6], "rank": [1, np.nan, 30, 12345]})
    page.goto(write_report(tmp_path, Table(rows)))
    assert page.locator("td").all_inner_texts() == ["1.23e-12", "1", "0.0500", "", "100", "30", "12346", "12345"]


def test_genes_and_the_page_lead_to_the_projects_pages(page, tmp_path):
    many = ",".join(f"M{number}" for number in range(11))
    rows = pd.DataFrame({"set": ["A", "B", "C"], "genes": [HOSTILE, "X\N{NO-BREAK SPACE}12%, Y", many]})
    network = NetworkPicture({"all": ["A/B", "a set"]}, pd.DataFrame(), "", not_genes=["a set"])
    page.goto(write_report(tmp_path, Table(rows, genes=["genes"]), network, index="../my%20project/index.html"))
    page.get_by_role("button", name="and 3 more").click()
    links = page.eval_on_selector_all("td a, svg a", "all => all.map((link) => link.getAttribute('href'))")
    symbols = [quote(HOSTILE, safe="()"), "X", "Y", *many.split(","), "A%2FB"]
    assert links == [f"../my%20project/genes.html#{symbol}" for symbol in symbols]
    assert page.get_by_role("link", name="All results").get_attribute("href") == "../my%20project/index.html"
    assert page.locator("td:last-child").all_inner_texts()[:2] == [SHOWN, "X\N{NO-BREAK SPACE}12%, Y"]


def test_warnings_come_before_the_finding_and_bookkeeping_after_it(page, tmp_path):
    page.goto(write_report(tmp_path, "The result.", notes=[Bookkeeping("Absent seeds."), HOSTILE]))
    text = page.inner_text("body")
    assert text.index(SHOWN) < text.index("The result.") < text.index("Absent seeds.")


def test_a_printed_table_has_all_its_columns_and_states_its_cut(page, tmp_path):
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not installed")
    wide = pd.DataFrame({f"heading{column}": [f"r{row}c{column}x" for row in range(90)] for column in range(16)})
    page.goto(write_report(tmp_path, Table(wide), Table(genes_table(1000))))
    page.pdf(path=tmp_path / "report.pdf", format="A4")
    text = subprocess.run(["pdftotext", tmp_path / "report.pdf", "-"], capture_output=True, text=True).stdout
    assert set(wide.to_numpy().ravel()) <= set(text.split())
    assert "1,000 rows. These are rows 1 to 100. The others are not printed." in text
    assert "G900" in text and "G899" not in text
    assert text.count("log2fc") > 1, "later pages repeat the headings"


def test_pointing_names_a_gene_and_a_sample(page, tmp_path):
    genes = genes_table(3000)
    genes.loc[0, ["gene", "log2fc", "p"]] = [HOSTILE, 9, 1e-60]
    groups = pd.Series(["a", "a", "b"], ["low", "middle", "high"], name="group")
    places = np.array([[0.0, 0], [1, 1], [2, 2]])
    pca = Figure("pca", "samples.pca", "", {"places": places, "shares": [0.5, 0.2], "groups": groups})
    page.goto(write_report(tmp_path, contrast_figures(genes, np.zeros(3000), "")[0], pca))
    # In inches from the top left: the plots' corners, less their margins of 10% and 7% or 8%.
    for name, x, y, expected in (
        ("volcano", 4.0, 0.35, SHOWN),
        ("pca", 0.95, 2.94, "low"),
        ("pca", 2.2, 1.65, "middle"),
    ):
        figure = page.locator(f"#{name}")
        scale = figure.locator("img").bounding_box()["width"] / float(figure.get_attribute("style").split(":")[1])
        figure.locator("img").hover(position={"x": scale * x, "y": scale * y})
        assert figure.get_by_role("tooltip").inner_text() == expected
    figure.locator("img").hover(position={"x": 5, "y": 5})
    assert figure.get_by_role("tooltip").is_hidden()


def ranking_network(**more):
    groups = {"candidates": [f"CAND{number}" for number in range(30)], "seeds": [HOSTILE, LONG_NAME]}
    lines = pd.DataFrame({"gene": groups["candidates"], "seed": groups["seeds"] * 15})
    return NetworkPicture(groups, lines[:10], "", other_lines={"no interaction": lines[10:]}, **more)


def test_a_phone_shows_readable_figures_and_names_that_do_not_overlap(page, tmp_path):
    page.set_viewport_size({"width": 390, "height": 800})
    counts = {"shares": dict.fromkeys("abc", pd.DataFrame({"all": [1, 0.5]}))}
    wide = Figure("counts", "genome.enhancer_shares", "", counts)
    volcano = contrast_figures(genes_table(50), np.zeros(50), "")[0]
    page.goto(write_report(tmp_path, volcano, wide, ranking_network(), Table(pd.DataFrame({"set": [LONG_NAME * 2]}))))
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    # A point is 4/3 of a pixel, and the smallest letters have 8 points.
    letters = page.evaluate("[...document.images].map((image) => (8 * 4 / 3) * image.width / image.naturalWidth)")
    assert min(letters) > 8.9
    assert page.locator("#volcano .sideways").is_hidden() and page.locator("#counts .sideways").is_visible()
    nodes = boxes(page, ".node")
    assert all(box["left"] >= 0 and box["right"] <= 390 and box["height"] > 25 for box in nodes)
    for one, other in combinations(nodes, 2):
        across = min(one["right"], other["right"]) - max(one["left"], other["left"])
        assert across < 1 or min(one["bottom"], other["bottom"]) - max(one["top"], other["top"]) < 1


def test_a_saved_network_is_the_whole_picture_with_its_legend(page, tmp_path):
    page.goto(write_report(tmp_path, ranking_network()))
    page.locator(".node", has_text="CAND0").locator("circle").click()
    assert page.locator(".node[opacity='0.15']").count() == 30
    page.locator(".node circle").nth(1).hover()
    page.mouse.down()
    page.mouse.move(1000, 400, steps=3)
    page.mouse.up()
    with page.expect_download() as download:
        page.get_by_role("link", name="Save as SVG").click()
    saved = ElementTree.parse(download.value.path()).getroot()
    text = "".join(saved.itertext()).replace(" ", "")
    assert all(name.replace(" ", "") in text for name in (LONG_NAME, SHOWN, "candidates", "seeds", "no interaction"))
    assert not saved.findall(".//*[@opacity]")
    dashes = [line.get("stroke-dasharray") for line in saved.findall(".//{*}line")]
    assert (dashes.count("none"), len(dashes)) == (10, 30)
    fills = [node[0].get("fill") for node in saved.findall(".//*[@class='node']")]
    assert (fills.count(ROLE_COLOURS["seeds"]), fills.count(ROLE_COLOURS["candidates"])) == (2, 30)
    page.set_content(download.value.path().read_text("utf-8"))
    [frame] = boxes(page, "svg")
    for box in boxes(page, "text, circle"):
        assert frame["left"] <= box["left"] and box["right"] <= frame["right"]
        assert frame["top"] <= box["top"] and box["bottom"] <= frame["bottom"]


def test_signed_values_colour_a_network(page, tmp_path):
    values = pd.Series({"CAND0": -2.5, "CAND1": 0, "CAND2": 2.5}, name="log2 fold change")
    page.goto(write_report(tmp_path, ranking_network(values=values)))
    marks = [page.locator(".node", has=page.get_by_text(gene, exact=True)).locator("circle") for gene in values.index]
    assert [mark.get_attribute("fill").upper() for mark in marks] == [BLUE, "#FFFFFF", VERMILION]
    assert page.locator(".legend text").all_text_contents()[-3:] == ["-2.50", "2.50,", "log2 fold change"]
