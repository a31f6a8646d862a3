"""Pages as single HTML files that need no network."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from functools import cache
from importlib.metadata import version
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from genetrellis.options.analyses import ANALYSES
from genetrellis.options.base import RunOptions
from genetrellis.reports.blocks import Picture, Report, Section
from genetrellis.reports.numbers import readable
from genetrellis.reports.page_data import network_data, table_data
from genetrellis.reports.text import Bookkeeping, visible

_LIBRARIES = {"biomarkers": ["ortools", "scikit-learn"], "motifs": ["memelite"]}


def render_report(
    report: Report,
    pictures: Mapping[str, Picture],
    run: Mapping[str, Any],
    *,
    sources: Mapping[str, str],
    notes: Sequence[str],
    tables: Sequence[str],
    index: str,
) -> str:
    model = ANALYSES.get(run["method"], RunOptions)
    parameters = {
        model.spelling(name): ", ".join(map(_as_given, value if isinstance(value, list) else [value]))
        for name, value in run["parameters"].items()
        if value not in (None, []) and name != "out"
    }
    return render_page(
        run["method"],
        f"{run['name']}: {report.title}",
        run["summary"],
        report.sections,
        "report.html",
        index=index,
        date=run["created"],
        notes=[note for note in notes if not isinstance(note, Bookkeeping)],
        bookkeeping=[note for note in notes if isinstance(note, Bookkeeping)],
        report=report,
        pictures=pictures,
        run=run,
        sources=sources,
        tables=tables,
        parameters=parameters,
        libraries=[f"{name} {version(name)}" for name in ("numpy", "scipy", *_LIBRARIES.get(run["method"], ()))],
    )


def render_page(
    kind: str,
    title: str,
    summary: str,
    sections: Sequence[Section],
    template: str = "page.html",
    *,
    index: str = "index.html",
    **more: Any,
) -> str:
    """`index` is the link from this page to the project's index, beside which the genes' page lies."""
    values = {"date": datetime.now(UTC).isoformat(), "notes": (), "index": index, **more}
    return (
        _environment().get_template(template).render(values, kind=kind, title=title, summary=summary, sections=sections)
    )


def _as_given(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else readable(value)


def _printable(value: object) -> object:
    return visible(value) if isinstance(value, str) and not isinstance(value, Markup) else value


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        finalize=_printable,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters |= {
        "readable": readable,
        "base64": lambda text: Markup(b64encode(text.encode()).decode()),
        "network_data": network_data,
        "table_data": table_data,
    }
    return environment
