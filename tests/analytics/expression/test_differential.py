import numpy as np
import pandas as pd
import pytest
from statsmodels.nonparametric.smoothers_lowess import lowess as reference_lowess

from genetrellis.analytics.expression.design import Design
from genetrellis.analytics.expression.differential import differential_expression
from genetrellis.analytics.stats.lowess import lowess

GROUPS = pd.Series([*"aaaaabbbbb"])


def counts(random):
    means = np.exp(random.normal(5, 1.2, (3000, 1))) * random.uniform(0.5, 2, 10)
    means[:100, :5] *= 5
    return random.negative_binomial(15, 15 / (15 + means)).astype(float)


def compare(values, scale, groups=GROUPS):
    design = Design.of(groups, pd.DataFrame(index=groups.index), [("a", "b")])
    return differential_expression(values, scale, design, trend=False).tables[0]


@pytest.mark.parametrize("scale", ["counts", "log2"])
def test_finds_planted_genes_and_holds_its_level_in_any_order(scale):
    random = np.random.default_rng(0)
    values = counts(random)
    values = values if scale == "counts" else np.log2((values + 1) / np.median(values, axis=0))
    table = compare(values, scale)
    assert (table["padj"][:100] < 0.05).mean() > 0.95
    assert 0.03 < (table["p"][100:] < 0.05).mean() < 0.08
    genes, samples = random.permutation(3000), random.permutation(10)
    np.testing.assert_allclose(compare(values[genes][:, samples], scale, GROUPS[samples]), table.loc[genes], rtol=1e-7)


def test_a_gene_missing_in_one_group_is_not_tested():
    values = np.random.default_rng(1).normal(size=(50, 10))
    values[0, :5] = values[1, 1:-1] = np.nan
    assert compare(values, "log2")["p"].isna().tolist() == [True] + [False] * 49


def test_lowess_equals_statsmodels():
    random = np.random.default_rng(2)
    x = np.sort(random.gamma(2, size=800))
    y = np.sin(x) + random.standard_t(3, 800) / 4
    expected = reference_lowess(y, x, 0.5, delta=0.01 * np.ptp(x), return_sorted=False)
    np.testing.assert_allclose(np.interp(x, *lowess(x, y, 0.5)), expected, atol=2e-3)
