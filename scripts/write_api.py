"""Writes the API reference and the stub files from the signatures and docstrings. With --check, only compares them."""

import inspect
import re
import subprocess
import sys
import textwrap
from inspect import Parameter, Signature
from pathlib import Path

import genetrellis
from genetrellis import Project, estimators, methods
from genetrellis.api.commands import Commands
from genetrellis.api.signatures import option_parameters
from genetrellis.options.fetch import PUBLISHERS, SourceFetchOptions

ROOT = Path(__file__).parents[1]
NOTICE = "Written by scripts/write_api.py from the signatures and docstrings. Do not edit it."
IMPORTS = """
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, Self, overload
from anndata import AnnData
from networkx import Graph
from pandas import DataFrame, Series
from genetrellis.api.types import AnyPath
from genetrellis.results import RunResult, SourceResult
from genetrellis.workflows.store.workspace import Workspace
"""


def public_functions(owner):
    home = owner.__name__ if inspect.ismodule(owner) else owner.__module__
    return {
        name: value
        for name, value in vars(owner).items()
        if inspect.isfunction(value) and not name.startswith("_") and value.__module__ == home
    }


def signature_text(signature):
    """Annotations that a module wrote as text lose their quotes."""
    return re.sub(r"(: |-> )'([^']*)'", r"\1\2", str(signature))


def definition(name, signature, documentation):
    body = textwrap.indent(f'"""{documentation.strip()}\n"""', "    ")
    return f"def {name}{signature_text(signature)}:\n{body}\n"


def definitions(functions):
    return "".join(definition(name, inspect.signature(call), inspect.getdoc(call)) for name, call in functions.items())


def fetch_signature(publisher, model):
    """`fetch` takes all options as keywords."""
    own = [Parameter("self", Parameter.POSITIONAL_ONLY)]
    own += [Parameter("publisher", Parameter.POSITIONAL_ONLY, annotation=f'Literal["{publisher}"]')]
    keywords = [parameter.replace(kind=Parameter.KEYWORD_ONLY) for parameter in option_parameters(model)]
    return Signature(
        [*own, *keywords], return_annotation="SourceResult" if issubclass(model, SourceFetchOptions) else "str"
    )


def commands_stub():
    calls = public_functions(Commands)
    del calls["fetch"]
    overloads = "".join(
        "@overload\n" + definition("fetch", fetch_signature(publisher, model), model.__doc__)
        for publisher, model in PUBLISHERS.items()
    )
    body = f"folder: Path\n@property\ndef _workspace(self) -> Workspace: ...\n{definitions(calls)}{overloads}"
    return "class Commands:\n" + textwrap.indent(body, "    ")


def tidied(code, path):
    code = f"# {NOTICE}\n{IMPORTS}\n{code}"
    for action in (["check", "--fix-only", "--select", "F401,I"], ["format"]):
        command = [sys.executable, "-m", "ruff", *action, "--quiet", "--stdin-filename", path, "-"]
        code = subprocess.run(command, input=code, capture_output=True, encoding="utf-8", check=True, cwd=ROOT).stdout
    return code


def described_names(section):
    """The names and texts of a section in NumPy's style."""
    entries = re.findall(r"^(\S.*)\n((?: +.*\n?)+)", section, re.MULTILINE)
    return [(name, " ".join(text.split())) for name, text in entries]


def table(heading, rows):
    lines = [heading, ["---"] * len(heading), *([cell.replace("|", "\\|") for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def parameter_row(name, text, signature):
    parameter = signature.parameters.get(name)
    if parameter is None:
        return [f"`{name}`", "", "", text]
    annotation = parameter.annotation
    kind = annotation if isinstance(annotation, str) else inspect.formatannotation(annotation)
    default = "required" if parameter.default is Parameter.empty else f"`{parameter.default!r}`"
    return [f"`{name}`", f"`{kind}`", default, text]


def reference_entry(title, thing):
    summary, *parts = re.split(r"^(\w+)\n-+\n", inspect.getdoc(thing) + "\n", flags=re.MULTILINE)
    blocks = [f"### {title}", summary.strip()]
    for section, text in zip(parts[::2], parts[1::2], strict=True):
        entries = described_names(text)
        if section == "Returns":
            blocks += [f"Returns `{kind}`. {meaning}" for kind, meaning in entries]
        elif section == "Attributes":
            blocks.append(table(["Attribute", "Meaning"], [[f"`{name}`", meaning] for name, meaning in entries]))
        else:
            is_publisher = section in PUBLISHERS
            signature = fetch_signature(section, PUBLISHERS[section]) if is_publisher else inspect.signature(thing)
            blocks += [f'`fetch("{section}")`: {PUBLISHERS[section].__doc__}'] if is_publisher else []
            rows = [parameter_row(name, meaning, signature) for name, meaning in entries]
            blocks.append(table(["Parameter", "Type", "Default", "Meaning"], rows))
    return "\n\n".join(blocks)


def reference():
    calls = public_functions(Commands) | public_functions(Project)
    classes = {name: getattr(genetrellis, name) for name in genetrellis.__all__ if name[0].isupper()}
    chapters = {
        "The project": {"Project": classes.pop("Project"), **{f"Project.{name}": call for name, call in calls.items()}},
        "Methods without a project": {f"methods.{name}": call for name, call in public_functions(methods).items()},
        "Estimators": {
            f"estimators.{name}": getattr(estimators, name)
            for name in ("PpiaCoexp", "PpiaCoexpRegressor", "PpiaCoexpSurvival", "Kmf")
        },
        "Results and errors": classes,
    }
    blocks = [
        f"# API reference\n\n<!-- {NOTICE} -->",
        "[Python](python.md) introduces these calls. `AnyPath` is a `str` or a `Path`.",
    ]
    for chapter, things in chapters.items():
        blocks += [f"## {chapter}", *(reference_entry(title, thing) for title, thing in things.items())]
    return "\n\n".join(blocks) + "\n"


def main(check):
    stubs = {
        "src/genetrellis/api/commands.pyi": commands_stub(),
        "src/genetrellis/methods.pyi": definitions(public_functions(methods)),
    }
    files = {path: tidied(code, path) for path, code in stubs.items()} | {"docs/api.md": reference()}
    for path, text in files.items():
        if not check:
            (ROOT / path).write_text(text, encoding="utf-8")
        elif (ROOT / path).read_text(encoding="utf-8") != text:
            sys.exit(f"{path} is out of date. Run `python dev.py api`.")


if __name__ == "__main__":
    main(check="--check" in sys.argv)
