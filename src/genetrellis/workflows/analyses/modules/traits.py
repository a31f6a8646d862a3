"""How the modules' scores go with the samples' traits."""

import numpy as np
import pandas as pd

from genetrellis.analytics.expression.pca_and_clustering import standardised
from genetrellis.analytics.modules.find import trait_test
from genetrellis.analytics.stats.significance import benjamini_hochberg
from genetrellis.workflows.analyses.modules.inputs import ModuleSamples
from genetrellis.workflows.selection.trait_types import type_names
from genetrellis.workflows.wording import listing

_LEVEL = 0.05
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
    if phenotype is not None and following:
        notes.append(
            f"These traits go with {phenotype.name}, which picked the genes, so their p-values against the modules "
            f"are too small: {listing(following)}. Test them in other samples, with `analyze preservation`."
        )
    table = pd.concat(tests, ignore_index=True)
    table.insert(4, "padj", benjamini_hochberg(table["p"].to_numpy()))
    table.insert(5, "type", table["trait"].map(type_names(samples.traits)))
    return {
        "traits": table.sort_values("p", kind="stable", ignore_index=True),
        "directions": pd.concat(directions, ignore_index=True),
    }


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


def _go_together(phenotype: pd.Series, trait: pd.Series, subjects: np.ndarray) -> bool:
    columns = phenotype.to_frame() if phenotype.dtype == float else pd.get_dummies(phenotype)
    tested = trait_test(columns.to_numpy(float), trait, subjects)
    independent = max(1, columns.shape[1] - 1)
    return tested is not None and bool(tested[1].min() * independent < _LEVEL)
