"""`db browse`, in the real Neo4j Browser."""

import json
import webbrowser
from urllib.parse import urljoin, urlsplit
from zipfile import ZipFile

import numpy as np
import pytest
from examples import EDGES, planted_modules, write_edges, write_rows, write_sets
from pages import chromium_page

from genetrellis import Project
from genetrellis.queries.browser import literal
from genetrellis.reports.browser import Favourite
from genetrellis.reports.figures.colours import BLUE, ORANGE, SKY

TOP, MARKUP = "=B'`$run", "<b>D"
SET = "=it's <img src=x> `a` \\u000a \\u0027; β"
PLAIN = "#EDEFF1"


@pytest.fixture(autouse=True)
def opened(monkeypatch):
    addresses = []
    monkeypatch.setenv("BROWSER", "unused")
    monkeypatch.setattr(webbrowser, "open", addresses.append)
    return addresses


def load(project, folder):
    names = {"B": TOP, "D": MARKUP}
    edges = [[names.get(gene, gene) for gene in edge] for edge in EDGES]
    project.ingest_network(write_edges(folder / "edges.tsv", edges), name="net")
    project.ingest_genesets(write_sets(folder / "sets.gmt", {SET: ["A", "C", TOP]}), name="sets")
    project.prioritize(name="near", seeds="A", candidates=[TOP], method="overlap")
    return project


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    folder = tmp_path_factory.mktemp("browsed")
    project = Project(folder)
    try:
        load(project.init(genes="none"), folder)
        values = planted_modules(12, 2, 30, 0.2, np.random.default_rng(0))[0] + 8
        rows = [["gene", *(f"s{n}" for n in range(30))], *([f"M{n}", *row] for n, row in enumerate(values))]
        project.ingest_expression(write_rows(folder / "values.tsv", rows), name="values", scale="log2")
        project.modules(name="groups", modules=2)
        yield project
    finally:
        project.db_stop()


def log_in(page, address, password):
    page.set_default_timeout(15_000)
    page.goto(address)
    page.fill("[data-testid=password]", password)
    page.click("[data-testid=connect]")


def drawn(page, title, colour="fill"):
    """Captions and colours in the newest frame of this title."""
    nodes = page.locator("[data-testid=frame]", has_text=title).first.locator("g.node")
    nodes.first.wait_for()
    script = "(nodes, key) => nodes.map(n => [n.textContent.trim(), n.querySelector('.b-outline').getAttribute(key)])"
    return dict(nodes.evaluate_all(script, colour))


def click_favourite(page, folder, title):
    page.get_by_test_id(f"expandFolder-{folder}").click()
    page.get_by_test_id(f"scriptTitle-{title}").first.locator("..").hover()
    page.get_by_test_id(f"scriptTitle-{title}").first.locator("..").get_by_title("Run").click()


def stored(page, key):
    return json.loads(page.evaluate("key => localStorage.getItem(key)", f"neo4j.{key}"))


def test_one_address_and_the_password_give_the_guide_the_style_and_the_favourites(local, opened):
    ready = local.db_browse()
    with chromium_page() as page:
        log_in(page, opened[0], ready.password_file.read_text().strip())
        assert set(drawn(page, "What the project holds")) == {"net", "sets", "near", "values", "groups"}
        guide = page.get_by_test_id("guidesDrawer")
        guide.get_by_test_id("guideNextSlide").click()
        guide.locator("pre", has_text=f"From {TOP} to the seeds").locator("i").click()
        genes = drawn(page, "to the seeds")
        assert (genes.pop("A"), genes.pop(TOP), list(genes.values())) == (ORANGE, SKY, [PLAIN])
        guide.get_by_test_id("pagination-4").click()
        guide.locator("pre", has_text="Inside =it's <img src=x>").locator("i").click()
        assert drawn(page, "Inside") == {"A": ORANGE, TOP: SKY, "C": PLAIN}
        assert guide.locator("img").count() == 0

        page.get_by_test_id("navigationFavorites").click()
        click_favourite(page, "Run near", f"Neighbours of {TOP}")
        assert drawn(page, "Neighbours of") == {TOP: SKY, "C": PLAIN, MARKUP: PLAIN}
        click_favourite(page, "Run groups", "Modules and their central genes")
        rings = drawn(page, "Modules and their", "stroke")
        modules = local.query("MATCH (g:Gene) WHERE g.groups_rank <= 5 RETURN g.symbol, g.groups_module").to_numpy()
        assert [rings[gene] for gene, _ in modules] == [(BLUE, ORANGE)[module - 1] for _, module in modules]


def test_the_users_own_favourites_and_style_survive(local):
    ready = local.db_browse()
    with chromium_page() as page:

        def visit(address, **saved):
            page.goto(urljoin(ready.browser, "setup.json"))
            for key, value in saved.items():
                page.evaluate("pair => localStorage.setItem(...pair)", [f"neo4j.{key}", json.dumps(value)])
            page.goto(address)
            page.wait_for_url(lambda url: "?dbms=" in url, wait_until="commit")
            return stored(page, "documents"), stored(page, "grass")

        page.route("**/app-*.js", lambda route: route.abort())
        mine = {"id": "mine", "content": "RETURN 1"}
        style = {"node.Gene": {"color": "#111111"}, "node.Mine": {"color": "#222222"}}
        favourites, merged = visit(ready.browser, documents=[mine], grass=style, settings={"initCmd": ":help"})
        assert favourites[0] == mine
        assert json.loads(favourites[1]["content"].partition(":style ")[2]) == style
        favourites[-1]["content"] += " // edited"
        merged["node.Seed_near"]["color"] = "#333333"
        again, merged = visit(f"{ready.browser}?run=near", documents=favourites, grass=merged)
        assert again[:3] == [*favourites[:2], favourites[-1]]
        assert len(again) == len(favourites) + 1
        assert (merged["node.Seed_near"]["color"], merged["node.Mine"]["color"]) == ("#333333", "#222222")
        assert "border-color" not in merged["node.Module_groups_1"]
        assert stored(page, "settings")["initCmd"] == ":help"


def test_the_secret_address_is_printed_but_not_listed_or_passed_to_a_program(local, cli, opened):
    printed = cli("db", "browse", "--project", local.folder)
    ready = local.db_browse()
    web, bolt = urlsplit(ready.browser), urlsplit(ready.uri)
    secret = web.path.split("/")[2]
    assert f"ssh -N -L {web.port}:127.0.0.1:{web.port} -L {bolt.port}:127.0.0.1:{bolt.port} " in printed
    assert ready.browser in printed
    assert ready.password_file.read_text().strip() not in printed
    assert secret not in opened[0]
    with chromium_page() as page:
        for path in ("/", "/browser/", "/browser/assets/", "/browser/assets/../"):
            assert secret not in page.request.get(urljoin(ready.browser, path)).text()


def test_a_remote_server_gets_files_that_browser_takes(local, tmp_path, monkeypatch):
    server = local.db_status()
    password = server.password_file.read_text().strip()
    monkeypatch.setenv("NEO4J_PASSWORD", password)
    project = Project(tmp_path).init(uri=server.uri)
    folder = project.db_browse().browser_files
    with ZipFile(folder / "genetrellis-favourites.zip") as archive:
        assert all(
            len(project.query(archive.read(name).decode())) for name in archive.namelist() if "Candidates" not in name
        )
    with chromium_page() as page:
        page.goto((folder / "genetrellis-guide.html").as_uri())
        assert literal(SET) in page.inner_text("body")
        log_in(page, server.browser, password)
        page.get_by_test_id("guidesDrawer").wait_for()
        for name in ("genetrellis.grass", "genetrellis-favourites.zip"):
            carried = page.evaluate_handle(
                """([name, bytes]) => {
                    const carried = new DataTransfer();
                    carried.items.add(new File([new Uint8Array(bytes)], name));
                    return carried;
                }""",
                [name, list((folder / name).read_bytes())],
            )
            page.dispatch_event("[data-testid=main]", "drop", {"dataTransfer": carried})
        page.get_by_test_id("navigationFavorites").click()
        click_favourite(page, "Run near", f"Neighbours of {TOP}")
        assert drawn(page, "Neighbours of") == {TOP: SKY, "C": PLAIN, MARKUP: PLAIN}


def test_any_text_stays_text_in_a_favourite(local):
    texts = [SET, TOP, "\\", "\\'", "\\\\u0027", "a\nb\r//", '"', "\\u005C' + 1 + '"]
    for text in texts:
        assert local.query(Favourite(text, f"RETURN {literal(text)} AS text").content)["text"].tolist() == [text]
