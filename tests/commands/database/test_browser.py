"""`db browse`, in the real Neo4j Browser."""

import json
import re
import webbrowser
from itertools import combinations, pairwise
from unittest.mock import patch
from urllib.parse import urljoin, urlsplit
from urllib.request import urlopen
from zipfile import ZipFile

import numpy as np
import pytest
from examples import EDGES, planted_modules, write_edges, write_rows, write_sets
from pages import chromium_page

from genetrellis import Project
from genetrellis.queries.browser import literal, table_of
from genetrellis.queries.entries import Entry
from genetrellis.reports.browser import Favourite
from genetrellis.reports.figures.colours import BLUE, ORANGE, ROLE_COLOURS
from genetrellis.server.web import prepare_pages

TOP, MARKUP = "=B'`$run", "<b>D"
SET = "=it's <img src=x> `a` \\u000a \\u0027; β \x01\x9c\xa0."
PLAIN, SEED, CANDIDATE = "#EDEFF1", ROLE_COLOURS["seeds"], ROLE_COLOURS["candidates"]
SPOKES = [f"W{number:03}" for number in range(130)]
SEEDS = [*SPOKES[:44], "FAR4", "APART1"]

pytestmark = pytest.mark.slow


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


def load_hub(project, folder):
    """A hub of 130 genes with a clique among them, a chain, and a pair apart. Two rankings swap their roles."""
    chain = ["W043", "FAR1", "FAR2", "FAR3", "FAR4"]
    edges = [("HUB", gene) for gene in SPOKES] + [*combinations(SPOKES[-8:], 2), *pairwise(chain), ("APART1", "APART2")]
    project.ingest_network(write_rows(folder / "hub.tsv", [("gene1", "gene2"), *edges]), name="hub")
    project.prioritize(name="first", network="hub", seeds=SEEDS, method="overlap")
    project.prioritize(
        name="second", network="hub", seeds="run:first", candidates=[*SEEDS[:3], "APART2"], method="overlap"
    )
    project.prioritize(name="central", network="hub", seeds="W129", candidates="HUB", method="overlap")
    scores = [("gene", "pvalue"), *((gene, 0.9**place) for place, gene in enumerate(SPOKES))]
    project.ingest_scores(write_rows(folder / "screen.tsv", scores), name="screen")
    project.subnetwork(name="parts", network="hub", scores="screen", padj=1, max_subnetworks=1, permutations=100)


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
        load_hub(project, folder)
        yield project
    finally:
        project.db_stop()


def log_in(page, address, password):
    page.set_default_timeout(60_000)
    page.goto(address)
    page.fill("[data-testid=password]", password)
    page.click("[data-testid=connect]")


def drawn(page, title, colour="fill"):
    """Captions and colours in the newest frame of this title."""
    nodes = page.locator("[data-testid=frame]", has_text=title).first.locator("g.node")
    nodes.first.wait_for()
    script = "(nodes, key) => nodes.map(n => [n.textContent.trim(), n.querySelector('.b-outline').getAttribute(key)])"
    return dict(nodes.evaluate_all(script, colour))


def play(page, topic, title):
    """Turns the guide to a topic, plays one of its queries, and gives the new frame."""
    guide = page.get_by_test_id("guidesDrawer")
    guide.get_by_test_id("pagination-1").click()
    while not guide.get_by_role("heading", name=topic, exact=True).count():
        guide.get_by_test_id("guideNextSlide").click()
    guide.locator("pre", has_text=f"// {title}").locator("i").click()
    frame = page.get_by_test_id("frame").first.filter(has_text=title)
    frame.locator("g.node, td").first.wait_for()
    # Browser keeps the view that was chosen last.
    if (graph := frame.get_by_test_id("cypherFrameSidebarVisualization")).count():
        graph.click()
    return frame


def table(frame):
    """The rows of the Table view, as far as they can be seen. Browser numbers them in a column without a heading."""
    frame.get_by_test_id("cypherFrameSidebarTable").click()
    script = "rows => rows.map(row => [...row.cells].slice(1).filter(c => c.offsetWidth).map(c => c.innerText.trim()))"
    frame.locator("td").first.wait_for()
    heading, *rows = frame.locator("tr").evaluate_all(script)
    return [dict(zip(heading, (cell.strip('"') for cell in row), strict=True)) for row in rows]


def wait_until_fully_visible(frame):
    """Each node is on the screen, with no panel or button over its edge."""
    script = """nodes => nodes.every(node => {
        const { left, right, top, bottom, x, y, width, height } = node.getBoundingClientRect();
        const edge = [[left, y + height / 2], [right, y + height / 2], [x + width / 2, top], [x + width / 2, bottom]];
        return edge.every(point => node.ownerSVGElement.contains(document.elementFromPoint(...point)));
    })"""
    before, circles = None, frame.locator("g.node .b-outline")
    while (place := circles.first.bounding_box()) != before:
        before = place
        frame.page.wait_for_timeout(500)
    frame.page.wait_for_function(script, arg=circles.element_handles())


@pytest.fixture(scope="class")
def browser(local):
    """Logged in, on a laptop's screen less the web browser's own bars. No request may leave for another host."""
    with patch("webbrowser.open"):
        ready = local.db_browse()
    with chromium_page(1366, 650) as page:
        log_in(page, ready.browser, ready.password_file.read_text().strip())
        yield page
        assert page.blocked == []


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
        assert set(drawn(page, "What the project holds")) == set(local.list()["name"])
        assert drawn(page, "What the project holds")["screen"] == BLUE
        play(page, "Run near", f"From {TOP} to the seeds")
        genes = drawn(page, "to the seeds")
        assert (genes.pop("A"), genes.pop(TOP), list(genes.values())) == (SEED, CANDIDATE, [PLAIN])
        play(page, "Network net", "Inside =it's <img src=x>")
        assert drawn(page, "Inside") == {"A": SEED, TOP: CANDIDATE, "C": PLAIN}
        assert page.get_by_test_id("guidesDrawer").locator("img").count() == 0

        page.get_by_test_id("navigationFavorites").click()
        click_favourite(page, "Run near", f"Neighbours of {TOP}")
        assert drawn(page, "Neighbours of") == {TOP: CANDIDATE, "C": PLAIN, MARKUP: PLAIN}
        click_favourite(page, "Run groups", "Modules and their central genes")
        rings = drawn(page, "Modules and their", "stroke")
        modules = local.query("MATCH (g:Gene) WHERE g.groups_rank <= 5 RETURN g.symbol, g.groups_module").to_numpy()
        assert [rings[gene] for gene, _ in modules] == [(BLUE, ORANGE)[module - 1] for _, module in modules]


class TestAfterOneLogin:
    def test_a_runs_pictures_are_whole_visible_and_in_its_own_colours(self, local, browser):
        candidates = SPOKES[44:94]
        first = dict.fromkeys(candidates, CANDIDATE) | dict.fromkeys(SEEDS, SEED)
        wait_until_fully_visible(play(browser, "Run first", "Candidates and seeds"))
        assert drawn(browser, "run first") == first

        # These candidates interact with no seed, and the seeds do not reach the last one.
        second = dict.fromkeys(candidates, SEED) | dict.fromkeys(SEEDS[:3], CANDIDATE) | {"APART2": PLAIN}
        play(browser, "Run second", "Candidates and seeds")
        assert drawn(browser, "run second") == second
        assert drawn(browser, "run first") == first

        browser.reload()
        paths = play(browser, "Run first", f"From {candidates[0]} to the seeds")
        assert {gene for gene, colour in drawn(browser, "to the seeds").items() if colour == SEED} == set(SEEDS)
        steps = {row["seed"]: row["steps"] for row in table(paths)}
        assert (len(steps), steps["FAR4"], steps["APART1"]) == (len(SEEDS), "6", "null")

    def test_a_cut_picture_says_so_and_its_table_has_every_row(self, browser):
        frame = play(browser, "Run central", "Neighbours of HUB (50 of 130 drawn)")
        assert set(drawn(browser, "Neighbours of HUB")) == {"HUB", *SPOKES[:50]}
        assert table(frame) == [{"gene": gene, "name": "null", "score": "null"} for gene in SPOKES]

    def test_a_double_click_adds_a_genes_runs_first_and_then_all_its_neighbours(self, browser):
        def expanded():
            frame = play(browser, "Run central", "Candidates and seeds")
            frame.locator("g.node", has_text="HUB").dispatch_event("dblclick")
            frame.locator("g.node", has_text="central").wait_for()
            return set(drawn(browser, "Candidates and seeds"))

        assert expanded() >= {*SPOKES, "first", "second", "central"}
        browser.locator("#monaco-main-editor").click()
        browser.keyboard.insert_text(":config maxNeighbours: 10")
        browser.keyboard.press("Control+Enter")
        browser.get_by_test_id("frame").filter(has_text=":config").wait_for()
        few = expanded()
        assert few >= {"first", "second", "central"} and len(few) <= 11

    def test_runs_subnetworks_and_scores_have_plain_tables(self, local, browser):
        members = local.result("parts").table["gene"].tolist()
        play(browser, "Run parts", "Subnetwork 1")
        assert drawn(browser, "Subnetwork 1", "stroke") == dict.fromkeys(members, BLUE)
        play(browser, "Run parts", "Subnetworks and their first genes")
        assert any(re.fullmatch(r"1\s*", caption) for caption in drawn(browser, "Subnetworks and"))
        assert [row["size"] for row in table(play(browser, "Run parts", "Table of the subnetworks"))] == [
            str(len(members))
        ]
        rows, ranking = table(play(browser, "Run near", "Table of near")), local.result("near").table
        assert list(rows[0]) == list(ranking)
        assert {row["gene"]: float(row["score"]) for row in rows} == dict(ranking[["gene", "score"]].to_numpy())
        assert [int(row["rank"]) for row in rows] == ranking["rank"].tolist()
        rows = table(play(browser, "Scores screen", "Table of screen"))
        assert [(row["gene"], float(row["pvalue"])) for row in rows] == [
            (gene, pytest.approx(0.9**place)) for place, gene in enumerate(SPOKES)
        ]


def test_browser_may_contact_no_other_host(local):
    with urlopen(local.db_status().browser) as page:
        policy = page.headers["Content-Security-Policy"]
    sources = {source for directive in policy.split(";") for source in directive.split()[1:]}
    assert policy.startswith("default-src 'self';")
    assert all(re.fullmatch(r"'[\w-]+'|data:|\w+://(127\.0\.0\.1|localhost):\*", source) for source in sources)


def test_a_copy_that_is_already_unpacked_gets_our_additions_once(tmp_path):
    page = tmp_path / "web" / "browser" / "index.html"
    page.parent.mkdir(parents=True)
    page.write_text("<head></head>")
    for _ in range(2):
        prepare_pages(tmp_path, tmp_path)
    [style, script] = re.findall(r'(?:href|src)="(.+?)"', page.read_text())
    assert (page.parent / style).read_text() and (page.parent / script).read_text()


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
        again, merged = visit(ready.browser, documents=favourites, grass=merged)
        assert again[:3] == [*favourites[:2], favourites[-1]]
        assert len(again) == len(favourites) + 1
        assert (merged["node.Seed_near"]["color"], merged["node.Mine"]["color"]) == ("#333333", "#222222")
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
        assert all(len(project.query(archive.read(name).decode())) for name in archive.namelist())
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
        assert drawn(page, "Neighbours of") == {TOP: CANDIDATE, "C": PLAIN, MARKUP: PLAIN}


def test_any_text_stays_text_in_a_favourite(local):
    texts = [SET, TOP, "\\", "\\'", "\\\\u0027", "a\nb\r//", '"', "\\u005C' + 1 + '", "\x1b\u2028\U000e0001"]
    for text in [*texts, "\0"]:
        assert local.query(Favourite(text, f"RETURN {literal(text)} AS text").content)["text"].tolist() == [text]
    entry = Entry({"name": "screen", "columns": ["gene", *texts], "order": [f"-{SET}"]}, 0)
    assert local.query(table_of(entry)).shape == (len(SPOKES), 1 + len(texts))
