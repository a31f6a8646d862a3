"""What every reader of expression data returns."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd

Scale = Literal["counts", "linear", "intensity", "log2"]


@dataclass(frozen=True)
class Matrix:
    format: str
    identifiers: list[str]  # one for each row, as written; they may repeat
    samples: list[str]  # distinct
    values: np.ndarray  # float64, rows by samples; NaN where missing
    files: list[Path]
    counts: dict[str, int] = field(default_factory=dict)  # what was read and left out, in plain words
    names: dict[str, str] = field(default_factory=dict)  # identifier to symbol, where the file gives both
    traits: pd.DataFrame | None = None  # a row for each sample, where the file describes them
    organism: int | None = None
    scale: Scale | None = None  # where the format fixes it
    probes: bool = False  # the identifiers are a platform's own, so a number is no Entrez identifier
    transcripts: np.ndarray | None = None  # rows by samples by TPM and effective length, where the rows are transcripts

    def of_samples(self, columns: list[int]) -> "Matrix":
        return replace(
            self,
            samples=[self.samples[column] for column in columns],
            values=self.values[:, columns],
            traits=None if self.traits is None else self.traits.iloc[columns],
            transcripts=None if self.transcripts is None else self.transcripts[:, columns],
        )
