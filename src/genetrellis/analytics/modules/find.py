"""A whole KMF analysis of one matrix: its tuning, its fit, and what the fit says of genes and samples."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import chdtrc, stdtr

from genetrellis.analytics.expression.pca_and_clustering import standardised
from genetrellis.analytics.modules.conditions import PooledFit
from genetrellis.analytics.modules.couplings import excess_couplings
from genetrellis.analytics.modules.kmf import Factors, Problem, factorise
from genetrellis.analytics.modules.tuning import ALPHAS, BETAS, held_out_scores, most_stable, stability
from genetrellis.errors import InputError
from genetrellis.options.modules import MOST_GENES, KmfOptions

LEAST_SAMPLES = 8


@dataclass(frozen=True)
class Modules:
    fit: PooledFit
    similarity: np.ndarray
    stability: pd.DataFrame | None
    held_out: pd.DataFrame | None


def find_modules(
    expression: np.ndarray,
    prior: sparse.csr_array | None,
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
    if not least <= genes <= MOST_GENES:
        raise InputError(
            f"This fit takes {least} to {MOST_GENES:,} genes, not {genes:,}. Change the genes or the modules."
        )
    if (subjects := len(np.unique(units))) < LEAST_SAMPLES:
        raise InputError(f"Correlations over {subjects} samples or subjects are noise. Modules need {LEAST_SAMPLES}.")
    count, curve, scores = options.modules, None, None
    if count is None:
        count = most_stable(
            curve := stability(expression, units, options.min_modules, options.max_modules, random_seed)
        )
    alphas = (0.0,) if prior is None else ALPHAS if options.alpha is None else (options.alpha,)
    betas = BETAS if options.beta is None else (options.beta,)
    alpha, beta = alphas[0], betas[0]
    if len(alphas) * len(betas) > 1:
        scores = held_out_scores(expression, prior, units, count, (alphas, betas), random_seed)
        alpha, beta = float(scores["alpha"][0]), float(scores["beta"][0])
    problem = Problem.of(expression, prior)
    factors = factorise(problem, count, alpha, beta, options.restarts, random_seed)
    return Modules(PooledFit(factors, problem.width, prior, alpha, beta), problem.similarity, curve, scores)


def score_weights(factors: Factors) -> np.ndarray:
    """Genes by modules: each module's own genes, weighted by their membership and summing to 1."""
    weights = np.eye(len(factors.couplings))[factors.labels] * factors.memberships
    return weights / np.maximum(weights.sum(axis=0), 1e-12)


def sample_scores(factors: Factors, expression: np.ndarray) -> np.ndarray:
    """Samples by modules: the weighted mean of each module's standardised genes."""
    return standardised(expression).T @ score_weights(factors)


def interactions(couplings: np.ndarray) -> pd.DataFrame:
    """module_a, module_b, strength and excess for every pair, with modules counted from 1."""
    first, second = np.transpose(list(combinations(range(len(couplings)), 2)))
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
