"""`--test`: the hypothesis that a term of the model has no effect."""

from collections.abc import Mapping
from itertools import product

import numpy as np

from genetrellis.analytics.expression.terms import Hypothesis, Model, Term
from genetrellis.workflows.selection.samples import known_control

_Shares = dict[str, float]


def partners_of(model: Model, names: set[str]) -> list[str]:
    """The other traits that interact with all of these."""
    return list(dict.fromkeys(name for term in model.terms if names < set(term) for name in term if name not in names))


def term_test(model: Model, term: Term, controls: Mapping[str, str], notes: list[str]) -> Hypothesis:
    """As in R, a factor's levels are compared if the term without it is in the model, and else each is tested.

    A trait that interacts with the term is at the control that was named, or else averaged.
    """
    factors, slopes = [name for name in term if name in model.levels], [name for name in term if name in model.means]
    held = [set(other) for other in model.terms]
    compared = [name for name in factors if set(term) - {name} in held]
    references = {name: controls.get(name) or known_control(model.levels[name]) for name in compared}
    partners = partners_of(model, set(term))
    fixed = {name: {controls[name]: 1.0} for name in partners if name in controls}
    choices = [
        _differences(model.levels[name], references[name])
        if name in compared
        else [{level: 1.0} for level in model.levels[name]]
        for name in factors
    ]
    weights = np.column_stack(
        [model.prediction(fixed | dict(zip(factors, shares, strict=True)), slopes) for shares in product(*choices)]
    )
    if not compared and not slopes:
        weights = weights[:, 1:] - weights[:, :1]
    where = "".join(_setting(model, name, controls) for name in partners)
    unnamed = [name for name, reference in references.items() if reference is None]
    if weights.shape[1] > 1 or unnamed:
        if weights.shape[1] == 1:
            notes.append(
                f"The test of {':'.join(term)} has no direction. For fold changes, name the control of "
                f"{' and '.join(unnamed)} with --control."
            )
        return Hypothesis(f"any effect of {':'.join(term)}{where}", weights, is_signed=False)
    parts = [" against ".join(shares) for [shares] in choices] + [f"slope of {name}" for name in slopes]
    return Hypothesis((parts[0] if len(parts) == 1 else " by ".join(f"({part})" for part in parts)) + where, weights)


def _differences(levels: list[str], reference: str | None) -> list[_Shares]:
    """Without a reference the test is an F, which is the same for any."""
    reference = reference or levels[0]
    return [{level: 1.0, reference: -1.0} for level in levels if level != reference]


def _setting(model: Model, name: str, controls: Mapping[str, str]) -> str:
    if name in controls:
        return f", in {name} {controls[name]}"
    return f", averaged over {name}" if name in model.levels else f", at the mean {name}"
