"""The check of sample quality on data in memory, and its findings in words. `de` repeats the headline."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from genetrellis.analytics.expression.component_tests import component_tests
from genetrellis.analytics.expression.normalisation import normalises, varies
from genetrellis.analytics.expression.quality import LEAST_SAMPLES, Quality, quality
from genetrellis.analytics.expression.sample_checks import broken_samples, unequal_levels
from genetrellis.errors import InputError
from genetrellis.workflows.selection.comparable import named_faults
from genetrellis.workflows.selection.trait_types import all_typed
from genetrellis.workflows.wording import listing

_LEVEL = 0.05
_LEAST_R2 = 0.5
_LEAST_SHARE = 0.1
_UNEQUAL_DEPTH = 10
_DEPTH_THAT_MATTERS = 3


@dataclass(frozen=True)
class Headline:
    summary: str
    """A clause for a command's summary: the troubles in a few words. It is empty if there are none."""
    notes: list[str]
    """A sentence for each trouble, with its remedy."""
    text: str
    """A paragraph for a report, also where nothing is wrong."""


@dataclass(frozen=True)
class SampleCheck:
    quality: Quality
    samples: pd.DataFrame
    """In the order of the values."""
    components: pd.DataFrame
    traits: pd.DataFrame
    """Each with its type."""
    depth: str
    """The name of the samples' depth among the traits of `components`."""
    has_unequal_levels: bool
    scale: str

    @property
    def followed(self) -> pd.DataFrame:
        """The rows of `components` in which a trait explains most of a large component."""
        table = self.components
        return table[(table["padj"] < _LEVEL) & (table["r2"] >= _LEAST_R2) & (table["share"] >= _LEAST_SHARE)]

    def headline(self) -> Headline:
        troubles = self._outliers() | self._depth() | self._levels()
        summary = "; ".join(troubles)
        found = (
            f"The check of {len(self.samples):,} samples found: {summary}." if summary else "No sample is an outlier."
        )
        following = [
            f"{self._component(number).capitalize()} follows {listing(rows['trait'], 6)}."
            for number, rows in self.followed.groupby("component")
        ]
        return Headline(summary, list(troubles.values()), " ".join([found, *following]))

    def _component(self, number: int) -> str:
        return f"component {number} ({self.quality.shares[number - 1]:.0%} of the variance)"

    def _outliers(self) -> dict[str, str]:
        outliers = self.samples[self.samples["outlier"]]
        if outliers.empty:
            return {}
        named = "; ".join(f"{listing(rows['sample'])} ({why})" for why, rows in outliers.groupby("reason", sort=False))
        count = "1 outlier" if len(outliers) == 1 else f"{len(outliers):,} outliers"
        remedy = f"If a sample is faulty, leave it out, as with --where 'sample!={outliers['sample'].iloc[0]}'."
        return {f"{count} ({listing(outliers['sample'], 6)})": f"The samples include {count}: {named}. {remedy}"}

    def _depth(self) -> dict[str, str]:
        if self.scale != "counts":
            return {}
        totals = self.samples.set_index("sample")["total"]
        totals, troubles = totals[totals > 0], {}
        # The extremes of a large cohort lie far apart even when nearly all its libraries are alike.
        spread = totals.quantile(0.95, "higher") / totals.quantile(0.05, "lower")
        if spread > _UNEQUAL_DEPTH:
            fold = f"{totals.max() / totals.min():,.0f}-fold"
            troubles[f"depth differs {fold}"] = (
                f"The libraries differ {fold} in depth, from {totals.min():,.0f} counts in {totals.idxmin()} to "
                f"{totals.max():,.0f} in {totals.idxmax()}. Normalisation cannot restore the genes that a small "
                "library did not detect."
            )
        followed = self.followed
        if spread > _DEPTH_THAT_MATTERS and len(numbers := followed["component"][followed["trait"] == self.depth]):
            number = int(numbers.iloc[0])
            names = listing(followed["trait"][followed["component"] == number], 6)
            troubles[f"component {number} follows {names}"] = (
                f"A main difference between the samples may be technical: {self._component(number)} goes with {names}. "
                "Compare libraries of one kind, with --where, or adjust for their kind, with --covariate."
            )
        return troubles

    def _levels(self) -> dict[str, str]:
        if not self.has_unequal_levels:
            return {}
        levels = self.samples.set_index("sample")["level"]
        return {
            "the samples sit at different levels": f"Most genes are {levels.max() - levels.min():.1f} higher on the "
            f"log2 scale in {levels.idxmax()} than in {levels.idxmin()}. Unless that is real, load the data set again "
            "with --normalise median."
        }


def check_samples(values: np.ndarray, scale: str, traits: pd.DataFrame, normalise: str = "auto") -> SampleCheck:
    """`values` is genes by samples, on any scale. `traits` has a row for each sample, as `all_typed` gives them."""
    names, broken = traits.index, broken_samples(values)
    sound = np.delete(values, list(broken), axis=1) if broken else values
    if sound.shape[1] < LEAST_SAMPLES:
        faults = f" These are broken: {named_faults(names.tolist(), broken)}." if broken else ""
        raise _TooLittleError(
            f"The check compares samples with each other, so it needs {LEAST_SAMPLES} usable ones, and there are "
            f"{sound.shape[1]}.{faults} Select more samples with --where, or choose another --dataset."
        )
    if varies(sound).sum() < LEAST_SAMPLES:
        raise _TooLittleError(f"Fewer than {LEAST_SAMPLES} genes differ between these samples. Check the data.")
    is_normalised = normalises(scale, normalise)
    measured = quality(values, scale, broken, normalise=is_normalised)
    samples = measured.samples.assign(nearest=measured.samples["nearest"].map(dict(enumerate(names))).astype("str"))
    samples.insert(0, "sample", names)
    samples[[f"pc{number + 1}" for number in range(len(measured.shares))]] = measured.places
    depth = "depth" if scale == "counts" else "total signal"
    while depth in traits:
        depth += " (measured)"
    log_totals = np.log2(samples["total"].where(samples["total"].between(0, np.inf, "neither"))).to_numpy()
    components = component_tests(measured.places, measured.shares, traits.assign(**{depth: log_totals.round(9)}))
    unequal = scale == "log2" and not is_normalised and unequal_levels(sound) is not None
    return SampleCheck(measured, samples, components, traits, depth, unequal, scale)


def quality_headline(values: np.ndarray, scale: str, traits: pd.DataFrame) -> Headline:
    """For other analyses, whose `values` are raw counts or normalised logs. It never refuses."""
    try:
        return check_samples(values, scale, all_typed(traits, traits[[]])).headline()
    except _TooLittleError:
        return Headline("", [], "There are too few samples or genes to check the samples' quality.")


class _TooLittleError(InputError):
    pass
