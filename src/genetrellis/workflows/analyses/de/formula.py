"""The terms of `--design` and `--test`. formulaic only parses them: a formula may be a stranger's, and is never run."""

import re

from genetrellis.analytics.expression.terms import Term
from genetrellis.errors import InputError

_TYPED = re.compile(r"`([^`]*)`(?::(factor|number)\b)?|([\w.]+):(factor|number)\b")
_OPERATORS = re.compile(r"[-+*/:^~]+|in|[()]")
_POWER = re.compile(r"\^|\*\*")
# Each product can double the number of terms.
_MOST_PRODUCTS = 6
_LONGEST = 1000
_GRAMMAR = (
    "A formula holds only names of traits, brackets and the operators + - * : / ^, as in '~ batch + sex * day'. "
    "Write a name with spaces or symbols in backticks, as in `cell type`, and a trait's type as stage:factor or "
    "stage:number."
)


def terms_of(formula: str, option: str) -> list[Term]:
    """Traits are as written, with their :factor or :number. The intercept is left out."""
    from formulaic.errors import FormulaicError
    from formulaic.parser import DefaultFormulaParser
    from formulaic.parser.algos.tokenize import tokenize

    def refusal(cause: str) -> InputError:
        return InputError(f"{option} {formula[:200]!r} {cause}. {_GRAMMAR}")

    if len(formula) > _LONGEST:
        raise refusal("is too long")
    text = _TYPED.sub(_as_one_name, formula).strip().removeprefix("~")
    try:
        tokens = [(token.kind.value, token.token) for token in tokenize(text)]
        if cause := _fault_of(tokens):
            raise refusal(cause)
        parsed = DefaultFormulaParser().get_terms(text).root
    except (FormulaicError, RecursionError):
        raise refusal("cannot be read") from None
    terms = [tuple(factor.expr for factor in term.factors if factor.eval_method.value == "lookup") for term in parsed]
    if not any(terms):
        raise refusal("names no trait")
    return sorted(filter(None, terms), key=len)


def _as_one_name(found: re.Match[str]) -> str:
    name, kind = found[1] or found[3] or "", found[2] or found[4]
    return f"`{name}:{kind}`" if kind else found[0]


def _fault_of(tokens: list[tuple[str, str]]) -> str | None:
    """Anything but names, operators, the intercept's 0 or 1, and a small power of a bracket."""
    for place, (kind, text) in enumerate(tokens):
        before = [token for _, token in tokens[max(place - 2, 0) : place]]
        if before and _POWER.fullmatch(before[-1]):
            if before[0] != ")" or text not in ("2", "3"):
                return "has a power, which is allowed only as in (a + b + c)^2. For a square, add it as a trait"
        elif kind == "operator" and "~" in text:
            return "has something before its ~, where nothing belongs"
        elif kind != "name" and not (text in ("0", "1") if kind == "value" else _OPERATORS.fullmatch(text)):
            return f"holds {text[:60]!r}, which is neither a trait nor an operator"
        elif kind == "python":
            return "holds code"
    operators = "".join(f"{text} " for kind, text in tokens if kind == "operator")
    if operators.count("*") > _MOST_PRODUCTS or len(_POWER.findall(operators)) > 1:
        return "has too many interactions"
    return None
