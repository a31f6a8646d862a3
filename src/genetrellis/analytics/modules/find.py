"""A whole KMF analysis of one matrix: its fit, the modules' stability, and what they say of samples."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import chdtrc, stdtr

from genetrellis.analytics.compute.jobs import spread
from genetrellis.analytics.expression.pca_and_clustering import standardised
from genetrellis.analytics.modules.couplings import excess_couplings
from genetrellis.analytics.modules.gene_prior import RelationsOfRows
from genetrellis.analytics.modules.rbf_fit import fit_rbf
from genetrellis.analytics.modules.result import Modules
from genetrellis.analytics.modules.tuning import random_part
from genetrellis.analytics.modules.whitened_fit import fit_whitened
from genetrellis.errors import InputError
from genetrellis.options.modules import KmfOptions

LEAST_SAMPLES = 8


def find_modules(
    expression: np.ndarray,
    relations: RelationsOfRows | None,
    units: np.ndarray,
    options: KmfOptions,
    random_seed: int,
    *,
    least_size: int = 2,
) -> Modules:
    """`expression` is genes by samples, and samples of one unit are held out together.

    There must be `least_size` genes for each module.
    """
    genes, least = len(expression), least_size * (options.modules or options.min_modules)
    if genes < least:
        raise InputError(f"This fit takes at least {least} genes, not {genes:,}. Change the genes or the modules.")
    if (subjects := len(np.unique(units))) < LEAST_SAMPLES:
        raise InputError(
            f"Correlations over {subjects} samples or subjects are noise. Modules need at least {LEAST_SAMPLES}."
        )

    def fit(columns: np.ndarray | slice, prior: RelationsOfRows | None, given: KmfOptions) -> Modules:
        if given.similarity == "rbf":
            return fit_rbf(expression[:, columns], prior, units[columns], given, random_seed)
        return fit_whitened(expression[:, columns], prior, given)

    found = fit(slice(None), relations, options).by_size()
    if not found.count:
        return found
    if options.similarity == "rbf":
        options = options.model_copy(update={"modules": found.count, "beta": found.beta})
    # The halves have no prior, which would make them agree.
    first = random_part(units, 1 / 2, np.random.default_rng(random_seed))
    halves = spread(lambda half: fit(half, None, options).memberships, [first, ~first], "Measuring stability")
    return replace(found, stability=np.mean([_best_overlaps(found.memberships, half) for half in halves], axis=0))


def _best_overlaps(memberships: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Each module's highest Jaccard index with one of the others."""
    first, second = (sparse.csc_array(part > 0, dtype=float) for part in (memberships, others))
    shared = (first.T @ second).toarray()
    return (shared / (first.sum(axis=0)[:, None] + second.sum(axis=0) - shared)).max(axis=1, initial=0)


def score_weights(found: Modules) -> np.ndarray:
    """Genes by modules: the genes whose main module it is, weighted by their membership and summing to 1."""
    weights = found.main_memberships
    return weights / np.maximum(weights.sum(axis=0), 1e-12)


def sample_scores(found: Modules, expression: np.ndarray) -> np.ndarray:
    """Samples by modules: the weighted mean of each module's standardised genes."""
    return standardised(expression).T @ score_weights(found)


def interactions(couplings: np.ndarray) -> pd.DataFrame:
    """module_a, module_b, strength and excess for every pair, with modules counted from 1."""
    first, second = np.triu_indices(len(couplings), 1)
    columns = {"strength": couplings[first, second], "excess": excess_couplings(couplings)[first, second]}
    return pd.DataFrame({"module_a": first + 1, "module_b": second + 1, **columns})


def trait_test(scores: np.ndarray, trait: pd.Series, subjects: np.ndarray) -> tuple[np.ndarray, np.ndarray] | None:
    """An effect and a p-value for each module, or None where the trait cannot be tested.

    A number gets Spearman's correlation. Levels get the Kruskal-Wallis test, whose effect is the share of the ranks'
    variance that they explain. A subject's samples of one value are averaged first, as they are not independent.
    """
    table = pd.DataFrame(scores).groupby([subjects, trait.to_numpy()]).mean()
    values = table.index.get_level_values(1)
    numeric, levels = pd.api.types.is_numeric_dtype(trait), values.nunique()
    if levels < 2 or len(table) < LEAST_SAMPLES or (not numeric and levels > len(table) / 3):
        return None
    ranks = standardised(table.rank().to_numpy().T)
    if numeric:
        trait_ranks = standardised(values.to_series().rank().to_numpy()[None])[0]
        effect = (ranks @ trait_ranks / len(table)).clip(-1 + 1e-12, 1 - 1e-12)
        return effect, 2 * stdtr(len(table) - 2, -np.abs(effect) * np.sqrt((len(table) - 2) / (1 - effect**2)))
    members = pd.get_dummies(values).to_numpy(float)
    effect = ((ranks @ members) ** 2 / members.sum(axis=0)).sum(axis=1) / len(table)
    return effect, chdtrc(levels - 1, effect * (len(table) - 1))
