import subprocess
import sys

import numpy as np

from genetrellis.reports.blocks import Figure
from genetrellis.reports.figures.rendering import picture

START = """
import sys, numpy, psutil
from genetrellis.reports.blocks import Figure
from genetrellis.reports.figures.painter import painter_waiting, pictures
figures = [Figure("p", "differences.p_values", "", {"counts": numpy.arange(5)})]
"""
SVG = picture(Figure("p", "differences.p_values", "", {"counts": np.arange(5)})).svg


def printed(script, folder):
    command = [sys.executable, "-P", "-X", "utf8", "-c", START + script]
    return subprocess.check_output(command, cwd=folder, encoding="utf-8")


def test_the_second_process_draws_the_same_and_ignores_scripts_in_the_folder(tmp_path):
    (tmp_path / "matplotlib.py").write_text("raise SystemExit(1)")
    script = """
with painter_waiting():
    print(pictures(figures)["p"].svg, end="")
assert "matplotlib" not in sys.modules
"""
    assert printed(script, tmp_path) == SVG


def test_it_ends_with_the_command_and_its_death_costs_no_figure(tmp_path):
    script = """
with painter_waiting():
    assert psutil.Process().children()
assert not psutil.Process().children()
with painter_waiting():
    psutil.Process().children()[0].kill()
    print(pictures(figures)["p"].svg, end="")
"""
    assert printed(script, tmp_path) == SVG


def test_no_drawing_keeps_the_command_waiting_for_scipy(tmp_path):
    script = """
import importlib, pkgutil
from genetrellis.reports import drawings
for module in pkgutil.iter_modules(drawings.__path__):
    importlib.import_module(f"{drawings.__name__}.{module.name}")
print("scipy" in sys.modules)
"""
    assert printed(script, tmp_path).strip() == "False"
