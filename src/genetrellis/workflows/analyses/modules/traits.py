"""How the modules' scores go with the samples' traits."""

import numpy as np
import pandas as pd

from genetrellis.analytics.expression.pca_and_clustering import standardised
from genetrellis.analytics.modules.find import trait_test
from genetrellis.analytics.stats.significance import benjamini_hochberg
from genetrellis.workflows.analyses.modules.inputs import ModuleSamples
from genetrellis.workflows.selection.follow_up import times_of
from genetrellis.workflows.selection.trait_types import type_names
from genetrellis.workflows.wording import listing

_LEVEL = 0.05
_EARLY = "early events"
_TRAITS = {"module": int, "trait": str, "effect": float, "p": float, "direction": str}
_DIRECTIONS = {"module": int, "trait": str, "level": str, "correlation": float}


def trait_tables(
    scores: np.ndarray, numbers: pd.Index, samples: ModuleSamples, notes: list[str]
) -> dict[str, pd.DataFrame]:
    """`traits` has a test for each module and trait, and `directions` a correlation for each of the trait's levels.

    The phenotype picked the genes, so no p-value against it would be valid.
    """
    tests, directions = ([pd.DataFrame(columns=[*types]).astype(types)] for types in (_TRAITS, _DIRECTIONS))
    phenotype, following = samples.phenotype, []
    for name, values in samples.traits.drop(columns=samples.batch.columns).items():
        if not len(numbers) or not (tested := trait_test(scores, values, samples.subjects)):
            continue
        effect, p = tested
        if phenotype is not None and name == phenotype.name:
            p = np.full(len(p), np.nan)
        elif phenotype is not None and _go_together(phenotype, values, samples.subjects):
            following.append(str(name))
        if values.dtype == float:
            correlations, direction = pd.DataFrame({"": effect}), np.where(effect > 0, "rises", "falls")
        else:
            correlations, highest = _by_level(scores, values, samples.subjects)
            direction = ("highest in " + highest).to_numpy()
        tests.append(pd.DataFrame({"module": numbers, "trait": name, "effect": effect, "p": p, "direction": direction}))
        directions.append(_long(correlations.set_axis(numbers.rename("module"))).assign(trait=name))
    if samples.follow_up is not None and len(numbers):
        tests.append(survival := _against_survival(scores, samples, samples.follow_up).assign(module=numbers))
        directions.append(survival[["module", "trait"]].assign(level=_EARLY, correlation=survival["effect"]))
        if phenotype is not None and _follows_survival(phenotype, samples, samples.follow_up):
            following.append(str(samples.follow_up.columns[0]))
    if phenotype is not None and following:
        notes.append(
            f"These traits correlate with {phenotype.name}, which was used to select the genes, so their p-values "
            f"against the modules are too small: {listing(following)}. Test them in other samples, with `analyze "
            "preservation`."
        )
    table = pd.concat(tests, ignore_index=True)
    table.insert(4, "padj", benjamini_hochberg(table["p"].to_numpy()))
    table.insert(5, "type", table["trait"].map(type_names(samples.traits)).fillna("survival"))
    return {
        "traits": table.sort_values("p", kind="stable", ignore_index=True),
        "directions": pd.concat(directions, ignore_index=True),
    }


def _against_survival(scores: np.ndarray, samples: ModuleSamples, followed: pd.DataFrame) -> pd.DataFrame:
    """Cox's score test of each subject's mean score. The effect is the correlation that has the same z."""
    subjects = samples.traits.index if samples.named_subjects is None else samples.named_subjects
    means = pd.DataFrame(scores).groupby(subjects.to_numpy()).mean().loc[followed.index]
    cox = times_of(followed).score_tests(means.to_numpy().T, np.empty((len(means), 0)))
    effect = cox["z"] / np.sqrt(cox["z"] ** 2 + len(means))
    direction = np.where(effect > 0, f"highest in {_EARLY}", f"lowest in {_EARLY}")
    return pd.DataFrame({"trait": followed.columns[0], "effect": effect, "p": cox["p"], "direction": direction})


def _long(correlations: pd.DataFrame) -> pd.DataFrame:
    return correlations.melt(var_name="level", value_name="correlation", ignore_index=False).reset_index()


def _by_level(scores: np.ndarray, trait: pd.Series, subjects: np.ndarray) -> tuple[pd.DataFrame, pd.Series]:
    """Spearman's correlation of each module with being of each level, and its level of the highest mean rank.

    A subject counts once, as in the test.
    """
    ranks = pd.DataFrame(scores).groupby([subjects, trait.to_numpy()]).mean().rank()
    is_level = pd.get_dummies(ranks.index.get_level_values(1))
    products = standardised(ranks.to_numpy().T) @ standardised(is_level.to_numpy(float).T).T
    return pd.DataFrame(products / len(ranks), columns=is_level.columns), ranks.groupby(level=1).mean().idxmax()


def _follows_survival(phenotype: pd.Series, samples: ModuleSamples, followed: pd.DataFrame) -> bool:
    columns = _as_columns(phenotype)
    return bool(_against_survival(columns, samples, followed)["p"].min() * max(1, columns.shape[1] - 1) < _LEVEL)


def _as_columns(phenotype: pd.Series) -> np.ndarray:
    return (phenotype.to_frame() if phenotype.dtype == float else pd.get_dummies(phenotype)).to_numpy(float)


def _go_together(phenotype: pd.Series, trait: pd.Series, subjects: np.ndarray) -> bool:
    columns = _as_columns(phenotype)
    tested = trait_test(columns, trait, subjects)
    independent = max(1, columns.shape[1] - 1)
    return tested is not None and bool(tested[1].min() * independent < _LEVEL)
