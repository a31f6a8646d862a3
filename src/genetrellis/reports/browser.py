"""What Neo4j Browser is given: a style, favourite queries and a guide."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from io import BytesIO
from zipfile import ZipFile

from jinja2 import Environment, PackageLoader

from genetrellis.reports.browser_style import LabelledRun, as_grass, legend, project_style, run_marks
from genetrellis.reports.text import visible

START_PAGE = "start.html"


@dataclass(frozen=True)
class Favourite:
    title: str
    cypher: str
    """Starts with a comment that says what it gives."""
    colours: str | None = None
    """Of a picture: `run NAME` or `all runs`. Our additions to Browser's page read this comment."""

    @property
    def description(self) -> str:
        return self.cypher.partition("\n")[0].removeprefix("// ")

    @property
    def content(self) -> str:
        """Browser takes the first comment as the name. A line break would end it, even one written as an escape."""
        title = "".join(letter if letter.isprintable() and letter != "\\" else " " for letter in self.title)
        colours = f"// Colours: {self.colours}\n" if self.colours else ""
        return f"// {title}\n{colours}{self.cypher}"


@dataclass(frozen=True)
class Topic:
    """A folder of favourites, and a section of the guide."""

    name: str
    summary: str
    favourites: Sequence[Favourite]
    run: LabelledRun | None = None


@dataclass(frozen=True)
class Tour:
    topics: Sequence[Topic]
    runs: Sequence[LabelledRun]
    edge_types: Sequence[str]


def served_files(tour: Tour, browser_url: str, guide_file: str) -> dict[str, bytes]:
    """The start page stores the style and the favourites where Browser keeps its own, and then opens it."""
    setup = {
        "browser": browser_url,
        "style": project_style(tour.runs, tour.edge_types),
        "marks": {run.name: [label for label, _, _ in run_marks(run, alone=True)] for run in tour.runs},
        "command": tour.topics[0].favourites[0].content,
        "folders": {topic.name: [each.content for each in topic.favourites] for topic in tour.topics},
    }
    templates = files(__package__) / "templates"
    return {
        START_PAGE: (templates / "browser_start.html").read_bytes(),
        "start.js": (templates / "browser_start.js").read_bytes(),
        "setup.json": json.dumps(setup).encode(),
        guide_file: _guide(tour, served=True),
    }


def loose_files(tour: Tour) -> dict[str, bytes]:
    """For a Browser on someone else's server, which takes files by drag and drop."""
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for topic in tour.topics:
            for number, favourite in enumerate(topic.favourites, 1):
                name = re.sub(r"\W+", "_", favourite.title, flags=re.ASCII)[:60]
                archive.writestr(f"{topic.name}/{number}_{name}.cypher", favourite.content)
    return {
        "genetrellis.grass": as_grass(project_style(tour.runs, tour.edge_types)).encode(),
        "genetrellis-favourites.zip": packed.getvalue(),
        "genetrellis-guide.html": _guide(tour, served=False),
    }


def _guide(tour: Tour, *, served: bool) -> bytes:
    environment = Environment(loader=PackageLoader(__package__), autoescape=True, trim_blocks=True)
    page = environment.get_template("guide.html").render(tour=tour, legend=legend, served=served)
    # The server names no encoding.
    return visible(page).encode("ascii", "xmlcharrefreplace")
