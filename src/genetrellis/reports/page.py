"""Pages as single HTML files that need no network."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from functools import cache
from importlib.metadata import version
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from genetrellis.options.analyses import ANALYSES
from genetrellis.options.base import RunOptions
from genetrellis.reports.blocks import NetworkPicture, Report, Section
from genetrellis.reports.figures.colours import BLACK, BLUE, GREEN, GREY, ORANGE, PURPLE, SKY, VERMILION, YELLOW
from genetrellis.reports.numbers import is_number_column, readable

_GROUP_COLOURS = (ORANGE, SKY, GREY, GREEN, PURPLE, BLUE, VERMILION, YELLOW, BLACK)
_LIBRARIES = {"biomarkers": ["ortools", "scikit-learn"], "motifs": ["memelite"]}


def render_report(
    report: Report,
    run: Mapping[str, Any],
    sources: Mapping[str, str],
    notes: Sequence[str],
    tables: Sequence[str],
    pictures: Mapping[str, Any],
) -> str:
    model = ANALYSES.get(run["method"], RunOptions)
    parameters = {
        model.spelling(name): ", ".join(map(str, value)) if isinstance(value, list) else readable(value)
        for name, value in run["parameters"].items()
        if value not in (None, []) and name != "out"
    }
    libraries = [f"{name} {version(name)}" for name in ("numpy", "scipy", *_LIBRARIES.get(run["method"], ()))]
    details: dict[str, Any] = {"sources": sources, "tables": tables, "parameters": parameters, "libraries": libraries}
    details["pictures"] = pictures
    heading = (run["method"], f"{run['name']}: {report.title}", run["summary"], report.sections)
    return render_page(*heading, "report.html", date=run["created"], notes=notes, report=report, run=run, **details)


def render_page(
    kind: str, title: str, summary: str, sections: Sequence[Section], template: str = "page.html", **more: Any
) -> str:
    values = {"date": datetime.now(UTC).isoformat(), "notes": (), **more}
    return (
        _environment().get_template(template).render(values, kind=kind, title=title, summary=summary, sections=sections)
    )


def _drawing_data(network: NetworkPicture) -> dict[str, Any]:
    """What network.js takes. A node stands in the first group that has it."""
    groups = [(name, nodes) for name, nodes in network.groups.items() if len(nodes)]
    group_of = {node: number for number, (_, nodes) in reversed([*enumerate(groups)]) for node in nodes}
    place = {node: number for number, node in enumerate(group_of)}
    weights = network.edges.iloc[:, 2].abs() if network.edges.shape[1] > 2 else None
    widths = [0.2] * len(network.edges) if weights is None else (weights / (weights.max() or 1)).fillna(0).round(2)
    ends = zip(network.edges.iloc[:, 0], network.edges.iloc[:, 1], widths, strict=True)
    return {
        "groups": [
            {"name": name, "colour": _GROUP_COLOURS[at % len(_GROUP_COLOURS)]} for at, (name, _) in enumerate(groups)
        ],
        "nodes": [
            {"name": node, "group": group, "note": network.notes.get(node, "")} for node, group in group_of.items()
        ],
        "edges": [
            [place[first], place[second], width] for first, second, width in ends if {first, second} <= place.keys()
        ],
    }


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    environment.filters |= {
        "readable": readable,
        "base64": lambda text: b64encode(text.encode()).decode(),
        "drawing_data": _drawing_data,
    }
    environment.tests["number_column"] = is_number_column
    return environment
