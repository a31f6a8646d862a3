"""The question of `--design`, `--test` and `--contrast`, and that of a numeric `--by`."""

from collections.abc import Sequence

import pandas as pd

from genetrellis.analytics.expression.terms import Model, Term
from genetrellis.errors import InputError
from genetrellis.options.de import ComparisonOptions
from genetrellis.workflows.analyses.de.formula import terms_of
from genetrellis.workflows.analyses.de.question import Question, halves
from genetrellis.workflows.analyses.de.term_tests import partners_of, term_test
from genetrellis.workflows.analyses.de.written_contrasts import Cell, level_named, written_contrast
from genetrellis.workflows.selection.samples import is_split
from genetrellis.workflows.selection.subjects import complete_with_subjects, require_two_subjects
from genetrellis.workflows.selection.trait_types import refuse_censored, stated_type, typed
from genetrellis.workflows.wording import listing

_MOST_COLUMNS = 5000


def question_of_formula(
    options: ComparisonOptions, traits: pd.DataFrame, chosen: pd.DataFrame, notes: list[str]
) -> Question:
    if options.by and is_split(traits, options.by):
        raise InputError(f"--by {options.by} gives two groups, which need no --test or --contrast. Leave that out.")
    written = terms_of(options.design, "--design") if options.design else [(str(options.by),)]
    written += [(covariate,) for covariate in options.covariate]
    terms, table = _typed_terms(traits, written)
    table, subjects = complete_with_subjects(chosen, table.loc[chosen.index], options.subject, None, notes)
    model = Model.of(terms, table)
    if sum(map(model.width, terms)) > _MOST_COLUMNS:
        widest = ":".join(max(terms, key=model.width))
        raise InputError(f"The term {widest} has too many groups to be fitted. Leave it out of --design.")
    tests = [_term_named(traits, model, text) for text in options.test]
    if not tests and not options.contrast:
        if options.design:
            raise InputError(f"Say what to test with --test or --contrast. The terms are: {_listed(terms)}.")
        tests = terms[:1]
    contrasts = [written_contrast(model, text) for text in options.contrast]
    named = [set(term) for term in tests] + [{name for cell in cells for name in cell} for _, cells in contrasts]
    tested = [name for name in table if any(name in names or name in partners_of(model, names) for names in named)]
    stated = dict(stated_type(traits, text) for term in written for text in term if stated_type(traits, text)[1])
    for name in tested:
        refuse_censored(traits, name, stated.get(name))
        _check_tested(table[name], subjects)
    controls = _controls(model, options.control)
    hypotheses = [term_test(model, term, controls, notes) for term in dict.fromkeys(tests)]
    involved = [table.index] * len(hypotheses) + [_samples_in(table, cells) for _, cells in contrasts]
    hypotheses += [hypothesis for hypothesis, _ in contrasts]
    if options.lfc and (unsigned := [one.name for one in hypotheses if not one.is_signed]):
        raise InputError(f"The test of {unsigned[0]} has no fold change. Leave --lfc out, or use --contrast.")
    sides = [table[name] if name in model.levels else halves(table[name]) for name in tested]
    groups = pd.concat(sides, axis=1).agg(":".join, axis=1).rename(":".join(tested))
    return Question(table, model, hypotheses, [one.name for one in hypotheses], involved, tested, groups, subjects)


def _typed_terms(traits: pd.DataFrame, written: Sequence[Term]) -> tuple[list[Term], pd.DataFrame]:
    """The terms by the traits' own names, and those traits. A type that is stated once holds in every term."""
    names = {text: stated_type(traits, text) for term in written for text in term}
    stated = {(name, kind) for name, kind in names.values() if kind}
    if twice := [name for name, kind in stated if (name, "factor") in stated and kind == "number"]:
        raise InputError(f"{twice[0]} is given both as a factor and as a number. Choose one.")
    kinds = dict(stated)
    table = {name: typed(traits, f"{name}:{kinds[name]}" if name in kinds else name) for name, _ in names.values()}
    terms: dict[frozenset[str], Term] = {}
    for term in written:
        own = tuple(dict.fromkeys(names[text][0] for text in term))
        terms.setdefault(frozenset(own), own)
    return list(terms.values()), pd.DataFrame(table)


def _term_named(traits: pd.DataFrame, model: Model, text: str) -> Term:
    held = {frozenset(term): term for term in model.terms[1:]}
    written = [(text,)] if text in traits else terms_of(text, "--test")
    try:
        [term] = written
        return held[frozenset(stated_type(traits, name)[0] for name in term)]
    except (InputError, KeyError, ValueError):
        raise InputError(
            f"--test {text} is not one term of the design. The terms are: {_listed(model.terms[1:])}. To compare "
            "levels, use --contrast."
        ) from None


def _listed(terms: Sequence[Term]) -> str:
    return listing([":".join(term) for term in terms], 20)


def _check_tested(values: pd.Series, subjects: pd.Series | None) -> None:
    if values.nunique() < 2:
        raise InputError(f"All chosen samples have the same {values.name}, so it cannot be tested. Check --where.")
    if values.dtype != float:
        for level in values.unique():
            require_two_subjects(values.index[values == level], level, subjects)


def _controls(model: Model, texts: Sequence[str]) -> dict[str, str]:
    controls: dict[str, str] = {}
    for text in texts:
        name, level = level_named(model, text, "--control")
        if level is None or controls.setdefault(name, level) != level:
            raise InputError(f"--control {text} does not fit: give at most one level of each factor of the design.")
    return controls


def _samples_in(table: pd.DataFrame, cells: Sequence[Cell]) -> pd.Index:
    levels = [pd.Series(cell, dtype=object).dropna() for cell in cells]
    return table.index[pd.concat([table[one.index].eq(one).all(axis=1) for one in levels], axis=1).any(axis=1)]
