"""Designs beyond two groups, against limma and on planted signals, without a database."""

from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from genetrellis.analytics.expression import differential
from genetrellis.analytics.expression.effects import gene_effects
from genetrellis.errors import InputError
from genetrellis.loaders import shipped
from genetrellis.options.de import ComparisonOptions
from genetrellis.workflows.analyses.de.core import Measured, compare

PLACE = np.arange(36)
TRAITS = pd.DataFrame(
    {
        "day": [f"Day{4 * (place % 3)}" for place in PLACE],
        "sex": np.where(PLACE < 15, "Female", "Male"),
        "age": PLACE * 7 % 23 + 0.5,
        "owner": PLACE // 3,
        "partly": np.where(PLACE < 21, PLACE // 3, PLACE),
        "lane": PLACE // 6,
    },
    pd.Index([f"s{place:02}" for place in PLACE], name="sample"),
).convert_dtypes()
DAY8 = {"by": "day", "case": "Day8", "control": "Day0"}
DESIGNS = {
    "interaction": {"design": "~ sex * day", "contrast": "(Male:Day8 - Male:Day0) - (Female:Day8 - Female:Day0)"},
    "interaction F": {"design": "~ sex * day", "test": "day:sex"},
    "groups F": {"by": "day", "test": "day", "covariate": "age"},
    "slope": {"by": "age", "covariate": "sex"},
    "slopes": {"design": "sex * age", "test": "sex:age", "control": "Female"},
    "paired": DAY8 | {"subject": "owner"},
    "nested": {"by": "sex", "case": "Male", "covariate": "age", "subject": "owner"},
    "partly paired": {"design": "~ day", "contrast": "Day8 - Day0", "subject": "partly"},
    "time course": {"design": "~ sex * day", "test": "sex:day", "subject": "owner"},
}
LIMMA = pd.read_csv(Path(__file__).parents[2] / "reference/designs.tsv", sep="\t", comment="#", dtype=str)


@cache
def values_of(kind):
    """The inputs of scripts/designs_reference.R."""
    values = pd.read_csv(shipped.EXPRESSION, sep="\t", index_col=0).to_numpy()[::100, :36]
    values = values + values[::-1, 3 * (PLACE // 3)] / 2
    row, column = np.indices(values.shape) + 1
    if kind == "counts":
        return np.floor(2 ** (values - 3) * (0.2 + PLACE / 50))
    return np.where((row * 7 + column * 3) % 11 == 0, np.nan, values) if kind == "gaps" else values


def comparison_of(traits=TRAITS, notes=None, **options):
    return compare(ComparisonOptions.checked(min_cpm=0, **options), traits, traits, [] if notes is None else notes)


def fit(kind="array", traits=TRAITS, values=None, **options):
    comparison = comparison_of(traits, **options)
    values = (values_of(kind) if values is None else values)[:, TRAITS.index.get_indexer(comparison.groups.index)]
    return comparison.fit(Measured(pd.RangeIndex(len(values)), "counts" if kind == "counts" else "log2"), values, [])[1]


def p_of(kind="array", traits=TRAITS, **options):
    return fit(kind, traits, **options).tables[0]["p"]


@pytest.mark.parametrize("kind", ["array", "gaps", "counts"])
@pytest.mark.parametrize("design", DESIGNS)
def test_equals_limma(design, kind, monkeypatch):
    expected = LIMMA[(LIMMA["design"] == design) & (LIMMA["kind"] == kind)]
    correlations = [float(text) for text in expected["correlations"].dropna()[:1].str.split(",").explode()]
    estimate = differential.consensus_correlation

    def checked(*arguments):
        """Goes on with limma's correlation, so that the tests can be compared more closely than it."""
        assert estimate(*arguments) == pytest.approx(correlations[0], abs=1e-3)
        return correlations.pop(0)

    monkeypatch.setattr(differential, "consensus_correlation", checked)
    table = fit(kind, **DESIGNS[design]).tables[0][::10]
    assert not correlations
    np.testing.assert_allclose(table.get("f", table.get("t")), expected["statistic"].astype(float), rtol=1e-6)
    np.testing.assert_allclose(table["p"], expected["p"].astype(float), rtol=1e-6)


@pytest.mark.parametrize("design", DESIGNS)
def test_no_result_depends_on_the_order_of_samples(design):
    shuffled = TRAITS.sample(frac=1, random_state=0)
    np.testing.assert_allclose(p_of("counts", shuffled, **DESIGNS[design]), p_of("counts", **DESIGNS[design]), 1e-4)


@pytest.mark.parametrize("kind", ["gaps", "counts"])
def test_no_f_depends_on_the_names_of_levels(kind):
    renamed, options = TRAITS.replace({"Day0": "start", "Female": "Women"}), DESIGNS["interaction F"]
    np.testing.assert_allclose(p_of(kind, renamed, **options), p_of(kind, **options), 1e-7)


@pytest.mark.parametrize("design", DESIGNS)
def test_effects_are_independent_under_the_null_and_give_the_statistic(design):
    random, comparison = np.random.default_rng(0), comparison_of(**DESIGNS[design])
    values = random.normal(size=(4000, 36))
    for labels in (comparison.measures.absorbed, comparison.measures.correlated):
        values += 0 if labels is None else random.normal(size=values.shape)[:, pd.factorize(labels)[0]]
    result = fit(values=values, **DESIGNS[design])
    table, effects = result.tables[0], gene_effects(result, 0, np.arange(4000))
    assert 0.035 < (table["p"] < 0.05).mean() < 0.065
    assert effects.residual.shape[1] == result.fit.freedom[0]
    correlations = np.corrcoef(np.hstack([effects.tested, effects.residual]).T)
    assert np.abs(np.triu(correlations, 1)).max() < 0.08
    variances = effects.prior.shrink((effects.residual**2).mean(axis=1), result.fit.freedom)
    np.testing.assert_allclose(
        (effects.tested**2).mean(axis=1) / variances, table["f"] if "f" in table else table["t"] ** 2
    )


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (DAY8, {"design": "~ 0 + day", "contrast": "dayDay8 - dayDay0"}),
        (DAY8, {"by": "day", "contrast": "-2 * day=day0 + `Day8` / (1/2)"}),
        (DAY8 | {"subject": "owner"}, {"design": "~ owner:factor + day", "contrast": "Day8 - Day0"}),
        (
            DESIGNS["interaction"],
            {"design": "sex:day", "contrast": "Male.Day8 - Male.Day0 - Female.Day8 + Female.Day0"},
        ),
        (DESIGNS["slopes"], {"design": "sex / age", "contrast": "Male:age - Female:age"}),
        (DESIGNS["interaction F"], {"design": "(SEX + `day`)^2", "test": "sex:day"}),
        (
            {"design": "sex * age", "test": "age", "control": "Male"},
            {"design": "sex * age", "contrast": "age:Male"},
        ),
        (
            {"design": "sex * day", "test": "sex"},
            {"design": "sex * day", "contrast": "(Male:Day0+Male:Day4+Male:Day8)/3 - Female"},
        ),
    ],
)
def test_two_ways_to_ask_give_one_answer(one, other):
    np.testing.assert_allclose(p_of(**one), p_of(**other), 1e-7)


@pytest.mark.parametrize(("kind", "merge"), [("gaps", "mean"), ("counts", "sum")])
def test_repeats_within_pairs_equal_the_test_of_their_merged_samples(kind, merge):
    options, keys = DAY8 | {"subject": "lane", "covariate": "age"}, ["lane", "day"]
    traits = TRAITS.groupby(keys, as_index=False)["age"].mean().set_axis(TRAITS.index[:18])
    values = pd.DataFrame(values_of(kind).T, TRAITS.index).groupby([TRAITS[key] for key in keys]).agg(merge)
    np.testing.assert_allclose(p_of(kind, **options), p_of(kind, traits, values=values.to_numpy().T, **options), 1e-7)


def test_a_direction_needs_a_named_control():
    notes, options = [], {"design": "~ sex * day", "test": "sex:day", "traits": TRAITS[TRAITS["day"] != "Day4"]}
    assert comparison_of(notes=notes, **options).question.titles == ["any effect of sex:day"]
    assert "control of sex and day" in notes[0]
    options["control"] = ["Female", "day=Day0"]
    assert comparison_of(**options).question.titles == ["(Male against Female) by (Day8 against Day0)"]
    planted = values_of("array") + 9 * ((TRAITS["sex"] == "Male") & (TRAITS["day"] == "Day8")).to_numpy(float)
    assert fit(values=planted, **options).tables[0]["log2fc"].median() == pytest.approx(9, abs=0.5)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"design": "~ sex + owner:factor + day", "test": "sex"}, "told apart from owner\\."),
        ({"design": "~ sex * lane:factor", "test": "sex:lane"}, "no sample has sex Female with lane 3"),
        ({"design": "~ sex + day"}, "The terms are: sex, day"),
        ({"design": "~ sex + day", "test": "sex:day"}, "not one term"),
        ({"design": "~ sex + weight", "test": "sex"}, "no trait 'weight'"),
        ({"design": "~ partly:factor + partly:number", "test": "partly"}, "both as a factor"),
        ({"design": "~ day", "test": "day", "lfc": 1}, "no fold change"),
        ({"design": "~ day", "contrast": "Day8"}, "add up to 1"),
        ({"design": "~ day", "contrast": "Day8 - Day8"}, "compares nothing"),
        ({"design": "~ day", "contrast": "Day8 - Day2"}, "day has: Day0, Day4, Day8"),
        ({"design": "~ sex * day", "contrast": "sexMale:dayDay8 - sexMale:dayDay4"}, "not a level"),
        ({"design": "~ lane:factor + owner:factor", "contrast": "1 - 0"}, "lane=1 or owner=1"),
        ({"design": "~ day", "by": "day"}, "either --by"),
        ({"design": "~ day", "case": "Day8"}, "--contrast"),
        ({"by": "day"}, "--test day"),
    ],
)
def test_what_cannot_be_answered_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        comparison_of(**options).design()


HOSTILE = [
    "open('ran', 'w')",
    "day + __import__('pathlib').Path('ran').touch()",
    "day + {open('ran', 'w')}",
    "day + I(open('ran', 'w'))",
    "day + `open('ran', 'w')`",
    "day + `a`(open('ran', 'w'))",
    "C(day, open('ran', 'w'))",
    "Day8 - Day0 if open('ran', 'w') else 0",
    "(day + sex)**999999999",
    "((day + sex)^3)^3",
    "day | sex",
    "age ~ day",
    "~ .",
    "day +",
    "(day",
    "`day",
    "``",
    "()",
    "1:0",
    "day sex",
    "day\0",
    "(" * 450 + "Day8" + ")" * 450,
    "-" * 990 + "Day8",
    "day + " * 5000 + "day",
]


@pytest.mark.parametrize("option", ["design", "test", "contrast"])
def test_no_text_is_run(option, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for text in HOSTILE:
        with pytest.raises(InputError):
            comparison_of(**{"design": "~ day + sex", "test": "day", option: text})
    assert not list(tmp_path.iterdir())
