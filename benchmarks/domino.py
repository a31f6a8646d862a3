"""Runs DOMINO, which needs NumPy 1 and so an environment of its own, and keeps its answers.

python -m venv DIR
DIR/bin/pip install --no-deps domino-python
DIR/bin/pip install "numpy<2" "pandas<2" "scipy<1.12" networkx==2.8.8 statsmodels==0.14.1 python-louvain pcst-fast
export GENETRELLIS_DOMINO=DIR
"""

import hashlib
import os
import re
import subprocess
from pathlib import Path

# As the `domino` command, but without its pages, whose code needs older libraries.
_RUN = """
import sys
from src import constants
from src.core.domino import main
constants.N_OF_THREADS, constants.USE_CACHE = 1, True
for file in sys.argv[3:]:
    modules = main(file, sys.argv[1], sys.argv[2], slice_threshold=0.3, module_threshold=0.05)
    open(file + ".found", "w").write(" ".join(gene for module in modules for gene in module.nodes))
"""
_SLICE = "import sys; from src.core.preprocess_slices import create_slices; create_slices(*sys.argv[1:])"


def is_installed():
    return "GENETRELLIS_DOMINO" in os.environ


def command(edges, active_lists):
    """The command for these lists of active genes, and their files. The network is sliced beforehand, once."""
    home = Path(os.environ["GENETRELLIS_DOMINO"])
    pairs = edges.iloc[:, :2].to_numpy()
    network = _kept(home, "a\tkind\tb\n" + "".join(f"{gene}\tppi\t{partner}\n" for gene, partner in pairs), ".sif")
    if not (slices := network.with_suffix(".slices")).exists():
        subprocess.run([home / "bin/python", "-c", _SLICE, network, slices], check=True)
    files = [_kept(home, "\n".join(genes), f".{network.stem}.txt") for genes in active_lists]
    return [home / "bin/python", "-c", _RUN, network, slices], files


def members(edges, active_lists):
    """For each list, the genes of all its modules."""
    program, files = command(edges, active_lists)
    if missing := [file for file in files if not Path(f"{file}.found").exists()]:
        subprocess.run([*program, *missing], check=True, stdout=subprocess.DEVNULL)
    return [re.findall(r"\S+", Path(f"{file}.found").read_text()) for file in files]


def _kept(home, text, ending):
    path = home / "answers" / (hashlib.sha256(text.encode()).hexdigest()[:16] + ending)
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return path
