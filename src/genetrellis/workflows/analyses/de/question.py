"""What the options ask of the samples: the model, and the hypotheses to test in it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from genetrellis.analytics.expression.terms import Hypothesis, Model


@dataclass(frozen=True)
class Question:
    traits: pd.DataFrame
    """Those of the model, each with its type, for the samples that are used."""
    model: Model
    hypotheses: list[Hypothesis]
    titles: list[str]
    """The hypotheses' names, with the sizes of the groups where two are compared."""
    involved: list[pd.Index]
    """The samples whose groups each hypothesis compares. The others only lend their variance."""
    tested: list[str]
    """The traits that are tested, and those that interact with them."""
    groups: pd.Series
    """The samples by the tested traits, with each number cut at its median. For figures, filters and confounders."""
    subjects: pd.Series | None
    follow_up: pd.DataFrame | None = None
    """The time and the event, where survival is tested."""

    @property
    def cells(self) -> pd.Series:
        """The samples by the exact values of the tested traits."""
        return self.traits.groupby(self.tested).ngroup()

    @property
    def outcomes(self) -> list[str]:
        """The samples' own traits that are tested."""
        return self.tested if self.follow_up is None else self.follow_up.columns.tolist()

    @property
    def covariates(self) -> pd.DataFrame:
        return self.traits.drop(columns=self.tested)


def halves(numbers: pd.Series) -> pd.Series:
    """Names each number's side of the median."""
    cut = numbers.median() if numbers.median() < numbers.max() else numbers[numbers < numbers.max()].max()
    return pd.Series(np.where(numbers > cut, f"{numbers.name}>{cut:g}", f"{numbers.name}<={cut:g}"), numbers.index)
