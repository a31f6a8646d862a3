"""What `help`, type checkers and Jupyter see of the Python API."""

import inspect
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import genetrellis
from genetrellis import InputError, Project, RunResult
from genetrellis.options.analyses import ANALYSES
from genetrellis.options.keywords import as_keywords
from genetrellis.options.sources import SOURCES

CALLS = {**ANALYSES, **{f"ingest_{kind}": model for kind, model in SOURCES.items()}}
SCRIPT = """
from genetrellis import Project, methods
project = Project().init()
hits: list[str] = project.de(name="a", by="group", covariate=["age", "sex"], lfc=1).hits
project.fetch("string", min_score=0.7).summary
project.de(name="a", by="group", covariates="age")
project.prioritize(name="a", seeds="TP53", method="walk")
project.fetch("string", minscore=0.7)
methods.enrich(["TP53"], {"a": ["TP53"]}, minsize=3)
"""


@pytest.mark.parametrize("name", CALLS)
def test_a_call_shows_and_explains_each_option_with_its_default(name):
    call = getattr(Project(), name)
    parameters = inspect.signature(call).parameters
    assert parameters.keys() == CALLS[name].fields().keys()
    for key, field in CALLS[name].fields().items():
        assert f"\n{key}\n    " in call.__doc__
        assert field.is_required() or parameters[key].default == (None if field.default == [] else field.default)
    assert " --" not in call.__doc__


def test_every_public_call_and_class_has_documentation():
    calls = [getattr(Project, name) for name in dir(Project) if not name.startswith("_")]
    classes = [getattr(genetrellis, name) for name in genetrellis.__all__ if name[0].isupper()]
    assert [thing for thing in calls + classes if len(inspect.getdoc(thing) or "") < 20] == []


def test_mypy_rejects_just_the_misspelt_lines_of_a_users_script(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(SCRIPT)
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent", script]
    found = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[1]).stdout
    assert {line.split(":")[1] for line in found.splitlines() if ": error" in line} == {"6", "7", "8", "9"}, found
    assert 'did you mean "covariate"' in found


@pytest.mark.parametrize(
    ("flags", "keywords"),
    [
        ("Choose another name, or add --replace.", "Choose another name, or add replace=True."),
        ("Give --scale counts or --scale log2.", 'Give scale="counts" or scale="log2".'),
        ("--min-size 5 and --no-validate", "min_size=5 and validate=False"),
        ("Split as in --by 'age>70', or add --by TRAIT.", "Split as in by='age>70', or add by=TRAIT."),
        ("--random-seed was 0", "`random_seed` was 0"),
        ("Run `genetrellis init --organism 10090`.", "Run `genetrellis init --organism 10090`."),
        ("the level A--case and --unknown", "the level A--case and --unknown"),
    ],
)
def test_flags_become_keywords(flags, keywords):
    assert as_keywords(flags) == keywords


def test_an_error_names_the_keyword_in_python_and_the_flag_in_the_terminal(cli):
    with pytest.raises(InputError, match="`min_size` cannot be 0"):
        Project().enrich(name="a", genes="TP53", min_size=0)
    assert "--min-size cannot be 0" in cli.refuses("analyze", "enrich", "--name", "a", "--genes", "A", "--min-size", 0)


def test_a_result_displays_its_text_as_text():
    table = pd.DataFrame({"set": ["<script>"], "p": [1.23456e-9]})
    html = RunResult("a", "<i>", {"sets": table}, table, [], ["<img>"], Path("r.html"), False, None)._repr_html_()
    assert "1.23e-09" in html and not any(tag in html for tag in ("<script>", "<i>", "<img>"))
