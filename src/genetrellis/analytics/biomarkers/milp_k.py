"""MILP_k as a baseline: exactly k genes with the fewest nearest-centroid errors.

With z_f in {0, 1} and sum z = k, sample j is right if, for every other class c, sum_f z_f (D[j,c,f] - D[j,own,f]) > 0.
Errors are weighted so that the classes count equally. The search is among the best-separating genes, starts from the
top k, and returns its best when time is up, so its answer can differ between machines.
"""

import numpy as np
from ortools.linear_solver.python import model_builder_helper as solver_api
from scipy import sparse

from genetrellis.analytics.biomarkers.baselines import Prediction, by_separation, regression
from genetrellis.analytics.biomarkers.outcomes import Outcome

_CANDIDATES_A_PLACE = 4
_MARGIN = 1e-3


def milp_k(train: np.ndarray, outcome: Outcome, test: np.ndarray, size: int, seconds: float) -> Prediction:
    genes = by_separation(train, outcome)[: max(40, _CANDIDATES_A_PLACE * size)]
    genes = genes[fewest_errors(train[:, genes], outcome.sides()[0], min(size, len(genes)), seconds)]
    return regression(train[:, genes], outcome, test[:, genes])


def fewest_errors(values: np.ndarray, classes: np.ndarray, size: int, seconds: float) -> np.ndarray:
    """A mask of `size` columns. Variables are z, then an error flag for each sample."""
    samples, width = values.shape
    distances = np.array([(values - values[classes == label].mean(axis=0)) ** 2 for label in np.unique(classes)])
    others, sample = np.nonzero(np.unique(classes)[:, None] != classes)
    leads = distances[others, sample] - distances[classes[sample], sample]
    worst = _MARGIN - np.minimum(np.sort(leads, axis=1)[:, :size].sum(axis=1), 0)
    flags = sparse.csr_matrix((worst, (np.arange(len(sample)), sample)), (len(sample), samples))
    matrix = sparse.block_array([[leads, flags], [np.ones((1, width)), None]])
    costs = np.append(np.zeros(width), 1 / np.bincount(classes)[classes])
    lower, upper = np.append(np.full(len(sample), _MARGIN), size), np.append(np.full(len(sample), np.inf), size)
    model, solver = solver_api.ModelBuilderHelper(), solver_api.ModelSolverHelper("scip")
    model.fill_model_from_sparse_data(
        np.zeros(len(costs)), np.ones(len(costs)), costs, lower, upper, sparse.csr_matrix(matrix)
    )
    start = np.arange(width) < size
    for variable, value in enumerate(np.append(start, np.bincount(sample, leads @ start < _MARGIN, samples) > 0)):
        model.set_var_integrality(variable, True)
        model.add_hint(variable, float(value))
    solver.set_time_limit_in_seconds(seconds)
    # SCIP would take Ctrl-C for itself, and return as if time were up.
    solver.set_solver_specific_parameters("misc/catchctrlc = FALSE")
    solver.solve(model)
    return solver.variable_values()[:width] > 0.5 if solver.has_solution() else start
