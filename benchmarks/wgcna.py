"""WGCNA's modules, for the comparison of quality."""

import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd


def wgcna(values):
    """For each setting, which genes (rows) are in which modules (columns)."""
    with tempfile.TemporaryDirectory() as folder:
        file, out = Path(folder, "values.tsv"), Path(folder, "modules.tsv")
        pd.DataFrame(values).to_csv(file, sep="\t", float_format="%.5g")
        subprocess.run(["Rscript", Path(__file__).with_suffix(".R"), file, out], check=True, capture_output=True)
        found = pd.read_csv(out, sep="\t")
    return {name: labels.to_numpy()[:, None] == np.unique(labels[labels > 0]) for name, labels in found.items()}
