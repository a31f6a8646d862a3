"""`--contrast`: a sum of groups' means, such as `(Male:Day8 - Male:Day0) - (Female:Day8 - Female:Day0)`.

The text is never run. Its names are taken out, and what is left, which is only arithmetic, is parsed into a tree.
"""

import ast
import re
from dataclasses import dataclass

import numpy as np

from genetrellis.analytics.expression.terms import Hypothesis, Model
from genetrellis.errors import InputError
from genetrellis.workflows.selection.trait_types import NUMBER
from genetrellis.workflows.wording import listing

Cell = dict[str, str | None]
"""The level of each factor that is named. A number, whose slope is meant, has None."""

_NAME = re.compile(r"(?:`[^`]*`|[^-+*/()`\s])(?:`[^`]*`|[^-+*/()`])*")
_LONGEST = 1000
_GRAMMAR = (
    "Write it as 'B - A', '(B + C)/2 - A' or '(Male:B - Male:A) - (Female:B - Female:A)'. Put a level that holds one "
    "of + - * / ( ) in backticks."
)


def written_contrast(model: Model, text: str) -> tuple[Hypothesis, list[Cell]]:
    """Also returns the groups that it names."""
    names = [name.strip() for name in _NAME.findall(text)]
    places = iter(range(len(names)))
    arithmetic = " ".join(_NAME.sub(lambda _: f" n{next(places)} ", text).split())
    reader = _Reader(model, text, names, [])
    if len(text) > _LONGEST:
        raise reader.refusal("is too long")
    try:
        tree = ast.parse(arithmetic, mode="eval").body
        weights = reader.weights(tree)
    except (SyntaxError, RecursionError):
        raise reader.refusal("cannot be read") from None
    if not np.isfinite(weights).all() or np.abs(weights).max() < 1e-12:
        raise reader.refusal("compares nothing")
    if abs(weights[0]) > 1e-9 * np.abs(weights).max():
        raise reader.refusal(f"is not a comparison, since its groups' weights add up to {weights[0]:.3g} and not to 0")
    is_plain = arithmetic == "n0 - n1"
    name = " against ".join(names) if is_plain else " ".join(text.split())
    return Hypothesis(name.replace("`", ""), weights[:, None]), reader.cells


def level_named(model: Model, text: str, option: str) -> tuple[str, str | None]:
    """The trait and level of `LEVEL` or `TRAIT=LEVEL`, in any letter case."""
    fitting = _fitting(model, text)
    if len(fitting) > 1:
        choices = " or ".join(name if level is None else f"{name}={level}" for name, level in fitting)
        raise InputError(f"In {option}, {text!r} has several meanings. Write {choices}.")
    if not fitting:
        held = "".join(f" {name} has: {listing(levels, 12)}." for name, levels in model.levels.items())
        hint = f" {_GRAMMAR}" if option == "--contrast" else ""
        raise InputError(f"In {option}, {text[:60]!r} is not a level of a trait of the design.{held}{hint}")
    return fitting[0]


def _fitting(model: Model, text: str) -> list[tuple[str, str | None]]:
    spellings: list[tuple[str, str, str | None]] = [(name, name, None) for name in model.means]
    for name, levels in model.levels.items():
        # R joins a trait and a level. With an interaction, that names a coefficient and not a group's mean.
        interacts = any(name in term and len(term) > 1 for term in model.terms)
        prefixes = ["", f"{name}="] if interacts else ["", f"{name}=", name]
        spellings += [(prefix + level, name, level) for level in levels for prefix in prefixes]
    text = text.strip().replace("`", "")
    exact = [(name, level) for spelling, name, level in spellings if spelling == text]
    return exact or [(name, level) for spelling, name, level in spellings if spelling.casefold() == text.casefold()]


@dataclass(frozen=True)
class _Reader:
    model: Model
    text: str
    names: list[str]
    cells: list[Cell]

    def refusal(self, cause: str) -> InputError:
        return InputError(f"--contrast {self.text[:200]!r} {cause}. {_GRAMMAR}")

    def weights(self, node: ast.expr) -> np.ndarray:
        match node:
            case ast.Name():
                return self._of_cell(self._text_of(node))
            case ast.UnaryOp(ast.USub(), operand):
                return -self.weights(operand)
            case ast.BinOp(left, ast.Add(), right):
                return self.weights(left) + self.weights(right)
            case ast.BinOp(left, ast.Sub(), right):
                return self.weights(left) - self.weights(right)
            case ast.BinOp(left, ast.Div(), right) if divisor := self._number(right):
                return self.weights(left) / divisor
            case ast.BinOp(left, ast.Mult(), right):
                first, second = self._number(left), self._number(right)
                if first is not None and second is None:
                    return first * self.weights(right)
                if first is None and second is not None:
                    return second * self.weights(left)
                raise self.refusal("must have a number on just one side of each *. For a level, write TRAIT=LEVEL")
        raise self.refusal("cannot be read")

    def _text_of(self, node: ast.Name) -> str:
        return self.names[int(node.id.removeprefix("n"))]

    def _number(self, node: ast.expr) -> float | None:
        match node:
            case ast.Name() if re.fullmatch(NUMBER, text := self._text_of(node)):
                return float(text)
            case ast.UnaryOp(ast.USub(), operand) if (number := self._number(operand)) is not None:
                return -number
            case ast.BinOp(left, ast.Div(), right) if (top := self._number(left)) and (bottom := self._number(right)):
                return top / bottom
        return None

    def _of_cell(self, text: str) -> np.ndarray:
        """Levels of several traits are joined by a colon or, as is usual with limma, by a full stop."""
        splits = [[text], *(re.findall(rf"(?:`[^`]*`|[^`{mark}])+", text) or [text] for mark in ":.")]
        parts = next((split for split in splits if all(_fitting(self.model, part) for part in split)), splits[1])
        cell = dict(level_named(self.model, part, "--contrast") for part in parts)
        if len(cell) < len(parts):
            raise self.refusal(f"names one trait twice in {text!r}")
        self.cells.append(cell)
        shares = {name: {level: 1.0} for name, level in cell.items() if level is not None}
        return self.model.prediction(shares, cell.keys() - shares.keys())
