import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.decomposition import PCA

from genetrellis.errors import InputError
from genetrellis.workflows.analyses.qc.core import check_samples, quality_headline

GENES = 1500
SCALES = ["counts", "log2", "intensity"]


def logs_of(samples, random):
    return random.normal(8, 2, (GENES, 1)) + random.normal(0, 0.3, (GENES, samples))


def on_scale(logs, scale, random):
    if scale == "counts":
        return random.poisson(2**logs).astype(float)
    if scale == "log2":
        return logs
    return np.where(logs + random.normal(0, 1, logs.shape) < 5, np.nan, 1e4 * 2**logs)


def check(values, scale, normalise="auto", **traits):
    return check_samples(values, scale, pd.DataFrame(traits, [f"s{at}" for at in range(values.shape[1])]), normalise)


def outliers(checked):
    return checked.samples["sample"][checked.samples["outlier"]].tolist()


def test_measures_and_tests_equal_pandas_scikit_learn_and_scipy():
    random = np.random.default_rng(0)
    counts = on_scale(logs_of(12, random) - 3, "counts", random)
    age, kind = random.normal(size=12), np.repeat(list("abc"), 4)
    checked = check(counts, "counts", age=age, kind=kind)
    cpm = pd.DataFrame(counts / counts.sum(axis=0) * 1e6)
    logs = np.log2(cpm[(cpm >= 1).mean(axis=1) >= 0.2] + 1)
    assert checked.samples["total"].tolist() == counts.sum(axis=0).tolist()
    assert checked.samples["detected"].tolist() == np.count_nonzero(counts, axis=0).tolist()
    np.testing.assert_allclose(checked.samples["correlation"], logs.corr().mask(np.eye(12, dtype=bool)).median())
    pca = PCA(5, svd_solver="full")
    places = pca.fit_transform(logs.loc[logs.var(axis=1).nlargest(500).index].T)
    np.testing.assert_allclose(checked.quality.shares, pca.explained_variance_ratio_)
    p = checked.components.set_index(["trait", "component"])["p"]
    for number, scores in enumerate(places.T, 1):
        assert p["age", number] == pytest.approx(stats.pearsonr(age, scores).pvalue)
        assert p["depth", number] == pytest.approx(stats.pearsonr(np.log(counts.sum(axis=0)), scores).pvalue, rel=1e-5)
        assert p["kind", number] == pytest.approx(stats.f_oneway(*scores.reshape(3, 4)).pvalue)


def test_a_pair_is_correlated_over_the_genes_that_both_have():
    random = np.random.default_rng(1)
    values = on_scale(logs_of(6, random), "intensity", random)
    expected = pd.DataFrame(np.log2(values)).corr().mask(np.eye(6, dtype=bool))
    np.testing.assert_allclose(check(values, "intensity").quality.correlations, expected, atol=1e-4)


@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize("samples", [4, 9, 200])
def test_noise_is_quiet_and_a_noisy_sample_is_named_in_any_order(scale, samples):
    random = np.random.default_rng(samples)
    logs = logs_of(samples, random)
    assert check(on_scale(logs, scale, random), scale).headline().notes == []
    logs[:, 1] += random.normal(0, 1.2, GENES)
    values = on_scale(logs, scale, random)
    checked = check(values, scale)
    assert outliers(checked) == ["s1"]
    turned = check(values[::-1, ::-1], scale).samples[::-1]
    for column in ("outlier", "correlation", "pc1"):
        np.testing.assert_allclose(turned[column], checked.samples[column], atol=1e-6)


@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize(("samples", "members"), [(4, 2), (30, 2), (30, 3)])
def test_a_small_true_group_is_no_outlier_even_if_it_varies_more(scale, samples, members):
    random = np.random.default_rng(members)
    logs = logs_of(samples, random)
    logs[:, :members] += random.normal(0, 1.2, (GENES, 1)) + random.normal(0, 0.7, (GENES, members))
    assert outliers(check(on_scale(logs, scale, random), scale)) == []


def test_a_sample_without_a_technical_replicate_is_no_outlier():
    random = np.random.default_rng(2)
    logs = np.repeat(logs_of(8, random), 2, axis=1)[:, 1:] + random.normal(0, 0.03, (GENES, 15))
    assert outliers(check(logs, "log2")) == []


def test_shallow_libraries_of_another_kind_make_the_headline():
    random = np.random.default_rng(3)
    kind = np.repeat(["deep", "shallow"], [8, 4])
    counts = on_scale(logs_of(12, random) - 8 * (kind == "shallow"), "counts", random)
    headline = check(counts, "counts", kind=kind, depth=random.normal(size=12)).headline()
    assert headline.summary.startswith("4 outliers (s8, s9, s10, s11); depth differs 2")
    assert all(name in headline.summary.split("component 1 follows")[1] for name in ("kind", "depth (measured)"))


@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize("fault", [0, np.nan, "shuffled"])
def test_a_broken_sample_is_named_and_changes_no_other(scale, fault):
    random = np.random.default_rng(4)
    values = on_scale(logs_of(6, random), scale, random)
    values[:, 5] = random.permutation(values[:, 5]) if fault == "shuffled" else fault
    checked, without = check(values, scale), check(values[:, :5], scale)
    assert outliers(checked) == ["s5"]
    pd.testing.assert_frame_equal(checked.samples[:5], without.samples)


def test_unequal_levels_are_reported_unless_they_are_normalised():
    logs = logs_of(8, np.random.default_rng(5))
    logs[:, 7] += 2
    assert check(logs, "log2").headline().summary == "1 outlier (s7); the samples sit at different levels"
    assert check(logs, "log2", "median").headline().summary == ""


def test_too_few_samples_are_refused_but_never_by_the_headline():
    logs = logs_of(2, np.random.default_rng(6))
    with pytest.raises(InputError, match="needs 3 usable ones, and there are 2"):
        check(logs, "log2")
    assert quality_headline(logs, "log2", pd.DataFrame(index=["a", "b"])).notes == []
