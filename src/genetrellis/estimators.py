"""The methods as scikit-learn estimators, which need no database."""

import inspect
from collections.abc import Callable, Iterable
from typing import Any, Self, TypeVar

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import softmax
from sklearn.base import (
    BaseEstimator,
    ClassifierMixin,
    ClassNamePrefixFeaturesOutMixin,
    RegressorMixin,
    TransformerMixin,
)
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from genetrellis.analytics.biomarkers.features import ALONE
from genetrellis.analytics.biomarkers.outcomes import Amounts, Classes, Outcome, Survival
from genetrellis.analytics.biomarkers.ppia_coexp import fit_panel
from genetrellis.analytics.expression.adjustment import Adjustment
from genetrellis.analytics.expression.linear_reference import LinearReference
from genetrellis.analytics.expression.measurements import logged
from genetrellis.analytics.modules.find import find_modules, score_weights
from genetrellis.analytics.modules.gene_prior import nearest_relations
from genetrellis.api.signatures import describe_options
from genetrellis.errors import InputError
from genetrellis.options.base import Options
from genetrellis.options.biomarkers import PanelOptions
from genetrellis.options.keywords import worded_errors
from genetrellis.options.modules import KmfOptions

_Class = TypeVar("_Class", bound=type)
_USUAL = PanelOptions.checked()
_USUAL_KMF = KmfOptions.checked()
_PANEL_DOCSTRING = """

`transform` gives the standardised values of the panel's features.

Parameters
----------
pairs
    Interacting genes, by column name or position. Pairs with a gene that X lacks are ignored.
scale
    What X holds: "log2", "linear" or "counts". Linear values may have any unit, because each sample is
    scaled by its median ratio to the average training sample. Counts become counts per million.
{options}

Attributes
----------
panel_
    A table of the features, best first: gene, partner (None for a single gene) and weight.
n_features_in_
    The number of genes in X.
feature_names_in_
    Their names, if X had any.
"""


def _documented(model: type[Options], ending: str = "") -> Callable[[_Class], _Class]:
    """Puts the model's descriptions in the place of {options} in the docstring."""

    def decorate(estimator: _Class) -> _Class:
        docstring = inspect.cleandoc(estimator.__doc__ or "") + ending.rstrip()
        estimator.__doc__ = docstring.format(options=describe_options(model).rstrip())
        return estimator

    return decorate


class _PanelEstimator(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """What the panels for all kinds of outcome share."""

    def __init__(
        self,
        pairs: Iterable[tuple[Any, Any]] | np.ndarray | pd.DataFrame | None = None,
        *,
        scale: str = "log2",
        size: int | None = _USUAL.size,
        nu: float = _USUAL.nu,
        min_entropy: float = _USUAL.min_entropy,
        min_correlation: float = _USUAL.min_correlation,
        single_solve: bool = _USUAL.single_solve,
        alpha: float | None = _USUAL.alpha,
        slack_cost: float | None = _USUAL.slack_cost,
        gene_cost: float = _USUAL.gene_cost,
        literal: bool = _USUAL.literal,
        grid: bool = _USUAL.grid,
    ) -> None:
        self.pairs, self.scale, self.size, self.nu = pairs, scale, size, nu
        self.min_entropy, self.min_correlation = min_entropy, min_correlation
        self.alpha, self.slack_cost, self.gene_cost = alpha, slack_cost, gene_cost
        self.single_solve, self.literal, self.grid = single_solve, literal, grid

    def _fit(self, values: np.ndarray, outcome: Outcome) -> Self:
        if self.scale not in ("log2", "linear", "counts"):
            raise InputError(f"scale cannot be {self.scale!r}. Give 'log2', 'linear' or 'counts'.")
        options = PanelOptions.checked(**{name: getattr(self, name) for name in PanelOptions.model_fields})
        names = pd.Index(getattr(self, "feature_names_in_", range(values.shape[1])))
        self._reference = LinearReference.fit(values.T) if self.scale == "linear" else None
        self._adjustment = Adjustment.fit(self._logged(values), np.empty((len(values), 0)))
        usable, pairs = self._adjustment.usable, self._pair_positions(names)
        panel = fit_panel(
            self._prepared(values), outcome, np.flatnonzero(usable), pairs[usable[pairs].all(axis=1)], options
        )
        if not len(panel.weights):
            raise InputError("No panel can be picked: no gene has four fifths of its values and follows y.")
        self._model = model = panel.model
        partners = [None if gene == ALONE else names[gene] for gene in model.second]
        self.panel_ = pd.DataFrame(
            {"gene": names[model.first], "partner": pd.Series(partners, dtype=object), "weight": panel.weights}
        )
        return self

    def _scores(self, samples: Any) -> np.ndarray:
        expression = self._checked(samples)
        return self._model.scores(expression)

    def _validated(self, samples: Any, y: Any, **checks: Any) -> Any:
        return validate_data(
            self, samples, y, dtype=float, ensure_all_finite="allow-nan", ensure_min_samples=2, **checks
        )

    def transform(self, X: Any) -> np.ndarray:  # noqa: N803
        expression = self._checked(X)
        return self._model.standardised(expression)

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        check_is_fitted(self)
        ends = zip(self.panel_["gene"], self.panel_["partner"], strict=True)
        return np.array([f"{gene}" if partner is None else f"{gene}*{partner}" for gene, partner in ends], dtype=object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.target_tags.required = True
        return tags

    def _checked(self, samples: Any) -> np.ndarray:
        check_is_fitted(self)
        return self._prepared(validate_data(self, samples, reset=False, dtype=float, ensure_all_finite="allow-nan"))

    def _prepared(self, values: np.ndarray) -> np.ndarray:
        return self._adjustment.apply(self._logged(values), np.empty((len(values), 0)))

    def _logged(self, values: np.ndarray) -> np.ndarray:
        return self._reference.logged(values.T) if self._reference else logged(values.T, self.scale)

    def _pair_positions(self, names: pd.Index) -> np.ndarray:
        ends = pd.DataFrame(self.pairs).iloc[:, :2].to_numpy().ravel()
        known = pd.RangeIndex(len(names)) if np.issubdtype(ends.dtype, np.integer) else names
        pairs = np.sort(known.get_indexer(ends).reshape(-1, 2), axis=1)
        pairs = np.unique(pairs[(pairs[:, 0] >= 0) & (pairs[:, 0] != pairs[:, 1])], axis=0)
        if len(ends) and not len(pairs):
            raise InputError(
                "No pair names two columns of X. Pass a DataFrame with genes as columns, or give positions."
            )
        return pairs


@_documented(
    PanelOptions, _PANEL_DOCSTRING + "classes_\n    The classes, in the order of the columns of `predict_proba`."
)
class PpiaCoexp(ClassifierMixin, _PanelEstimator):  # type: ignore[misc]
    """Picks a panel of genes and interacting pairs from samples by genes, and classifies by it."""

    @worded_errors()
    def fit(self, X: Any, y: Any) -> Self:  # noqa: N803
        values, labels = self._validated(X, y)
        check_classification_targets(labels)
        self.classes_, classes = np.unique(labels, return_inverse=True)
        if len(self.classes_) < 2:
            raise InputError("y has only one class. Give samples of at least two classes.")
        return self._fit(values, Classes(classes))

    def predict_proba(self, X: Any) -> np.ndarray:  # noqa: N803
        return softmax(self._scores(X), axis=1)

    def predict(self, X: Any) -> np.ndarray:  # noqa: N803
        likeliest = self._scores(X).argmax(axis=1)
        return self.classes_[likeliest]


@_documented(PanelOptions, _PANEL_DOCSTRING)
class PpiaCoexpRegressor(RegressorMixin, _PanelEstimator):  # type: ignore[misc]
    """Picks a panel of genes and interacting pairs from samples by genes, and predicts a number by it."""

    @worded_errors()
    def fit(self, X: Any, y: Any) -> Self:  # noqa: N803
        values, amounts = self._validated(X, y, y_numeric=True)
        if not np.ptp(amounts := amounts.astype(float)):
            raise InputError("All values of y are equal, so there is nothing to predict.")
        return self._fit(values, Amounts(amounts))

    def predict(self, X: Any) -> np.ndarray:  # noqa: N803
        return self._scores(X)[:, 0]


@_documented(PanelOptions, _PANEL_DOCSTRING)
class PpiaCoexpSurvival(_PanelEstimator):
    """Picks a panel of genes and interacting pairs from samples by genes, and predicts the risk of an event by it.

    y is scikit-survival's structured array of event and time, or a table with the columns `time` and `event`.
    `predict` gives the log hazard ratio, and `score` Harrell's concordance.
    """

    @worded_errors()
    def fit(self, X: Any, y: Any) -> Self:  # noqa: N803
        outcome = _survival(y)
        return self._fit(self._validated(X, outcome.times)[0], outcome)

    def predict(self, X: Any) -> np.ndarray:  # noqa: N803
        return self._scores(X)[:, 0]

    def score(self, X: Any, y: Any) -> float:  # noqa: N803
        return _survival(y).measures(self._scores(X))["concordance"]


def _survival(y: Any) -> Survival:
    table = pd.DataFrame(y)
    if table.shape[1] == 2 and len(flags := table.select_dtypes(bool).columns) == 1:
        table = pd.DataFrame({"event": table[flags[0]], "time": table.drop(columns=flags).iloc[:, 0]})
    if not {"time", "event"} <= set(table.columns):
        raise InputError("y needs the columns time and event, or two columns of which only the event is boolean.")
    times = table["time"].to_numpy(float)
    if not table["event"].isin([0, 1]).all() or not table["event"].any():
        raise InputError("The event in y must be 1 or True where it was seen, else 0 or False, and some must be seen.")
    if not (times >= 0).all():
        raise InputError("A time in y is negative or missing. Correct it, or leave that sample out.")
    return Survival(times, table["event"].to_numpy(bool))


@_documented(KmfOptions)
class Kmf(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Finds modules of genes, and their interactions, in logged samples by genes.

    `transform` gives each sample's score for each module.

    Parameters
    ----------
    {options}
    prior
        Any similarity between the genes, with a row and a column for each column of X.
    random_state
        The seed of the random starts and of the splits of the samples.

    Attributes
    ----------
    labels_
        Each gene's main module, counted from 0, or -1 for a gene in no module.
    memberships_
        The matrix M, genes by modules: 1 for a module's hub and 0 outside it. A gene may be in several.
    interactions_
        The matrix C, modules by modules.
    stability_
        How well each module recurs in halves of the samples, from 0 to 1.
    alpha_
        The weight of the prior that was used.
    beta_
        The penalty on interactions that was used.
    objectives_
        The objective after each step of the factorisation.
    n_features_in_
        The number of genes in X.
    feature_names_in_
        Their names, if X had any.
    """

    def __init__(
        self,
        modules: int | None = _USUAL_KMF.modules,
        *,
        prior: np.ndarray | None = None,
        max_modules: int | None = _USUAL_KMF.max_modules,
        similarity: str = _USUAL_KMF.similarity,
        alpha: float | None = _USUAL_KMF.alpha,
        beta: float | None = _USUAL_KMF.beta,
        restarts: int = _USUAL_KMF.restarts,
        random_state: int = 0,
    ) -> None:
        self.modules, self.prior, self.max_modules = modules, prior, max_modules
        self.similarity = similarity
        self.alpha, self.beta, self.restarts, self.random_state = alpha, beta, restarts, random_state

    @worded_errors()
    def fit(self, X: Any, y: Any = None) -> Self:  # noqa: N803
        values = validate_data(self, X, dtype=float, ensure_min_samples=2, ensure_min_features=2)
        options = KmfOptions.checked(**{name: getattr(self, name) for name in KmfOptions.model_fields})
        if self.prior is not None and np.shape(self.prior) != (values.shape[1],) * 2:
            raise InputError("The prior must have a row and a column for each gene, which are the columns of X.")
        # Genes are fitted in the order of their values, so that the order of the columns changes nothing.
        order = np.lexsort(values)

        def relations(rows: np.ndarray) -> sparse.csr_array | None:
            among = np.ix_(order[rows], order[rows])
            return None if self.prior is None else nearest_relations(np.asarray(self.prior)[among])

        # As in scikit-learn's clustering, there may be as many modules as genes.
        units = np.arange(len(values))
        fit = find_modules(values.T[order], relations, units, options, self.random_state, least_size=1)
        back = np.argsort(order)
        self.memberships_, self.labels_ = fit.memberships[back], fit.labels[back]
        self.interactions_, self.objectives_ = fit.couplings, np.array(fit.objectives)
        self._n_features_out = len(self.interactions_)
        self.stability_, self.alpha_, self.beta_ = fit.stability, fit.alpha, fit.beta
        self._means, deviations = values.mean(axis=0), values.std(axis=0)
        self._weights = score_weights(fit)[back] / np.where(deviations > 0, deviations, np.inf)[:, None]
        return self

    def transform(self, X: Any) -> np.ndarray:  # noqa: N803
        check_is_fitted(self)
        return (validate_data(self, X, reset=False, dtype=float) - self._means) @ self._weights
