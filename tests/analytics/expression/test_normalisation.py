import numpy as np
import pytest

from genetrellis.analytics.expression.normalisation import normalised_logs, sample_levels
from genetrellis.analytics.expression.sample_checks import broken_samples, unequal_levels, zeros_stand_apart

DEPTHS = np.log2([1, 1.3, 0.8, 2.5, 2, 3])


def simulated_logs(genes, noise=0.2):
    random = np.random.default_rng(genes)
    return random.normal(8, 2, (genes, 1)) + random.normal(0, noise, (genes, 6))


def changes(logs):
    return np.nanmean(logs[:, 3:], axis=1) - np.nanmean(logs[:, :3], axis=1)


@pytest.mark.parametrize("genes", [30, 3000])
@pytest.mark.parametrize("scale", ["linear", "intensity"])
def test_a_third_of_genes_going_up_does_not_move_the_rest(genes, scale):
    logs = simulated_logs(genes) + DEPTHS
    logs[: genes // 3, 3:] += 2
    found = changes(normalised_logs(2**logs, scale, between_samples=True))
    np.testing.assert_allclose(found, changes(logs - DEPTHS), atol=0.1)


@pytest.mark.parametrize("scale", ["linear", "intensity"])
@pytest.mark.parametrize("between_samples", [True, False])
def test_neither_unit_nor_order_of_rows_matters(scale, between_samples):
    values = 2 ** (simulated_logs(200) + DEPTHS)
    values[::7, 1] = 0
    usual = normalised_logs(values, scale, between_samples=between_samples)
    assert np.isnan(usual[0, 1]) == (scale == "intensity")
    np.testing.assert_allclose(normalised_logs(values[::-1] / 1e9, scale, between_samples=between_samples)[::-1], usual)


def test_a_sample_alone_gets_the_values_that_it_has_among_others():
    values = 2 ** (simulated_logs(3000) + DEPTHS)
    together, alone = (normalised_logs(part, "linear", between_samples=True) for part in (values, values[:, 5:]))
    np.testing.assert_allclose(alone[:, 0], together[:, 5], atol=0.1)


def test_a_gene_at_the_floor_stays_constant():
    values = 2 ** (simulated_logs(200) + DEPTHS)
    values[0] = 20
    assert np.ptp(normalised_logs(values, "linear", between_samples=True)[0]) == 0


def test_levels_are_found_although_weak_values_are_missing():
    logs = simulated_logs(3000) + DEPTHS
    np.testing.assert_allclose(sample_levels(np.where(logs > 8, logs, np.nan)), DEPTHS - DEPTHS.mean(), atol=0.03)


@pytest.mark.parametrize("genes", [70, 3000])
def test_unequal_levels_are_told_from_changed_genes(genes):
    logs = simulated_logs(genes)
    logs[: genes // 4, 3:] += 2
    assert unequal_levels(logs) is None
    for shift in (DEPTHS, [0, 0, 0, 0.5, 0.5, 0.5], [0, 0, 1, 0, 0, 0]):
        assert unequal_levels(logs + shift) is not None


@pytest.mark.parametrize(
    ("stored", "damage", "why"),
    [
        (np.array, np.zeros_like, "are 0"),
        (np.array, np.ones_like, "the same"),
        (np.array, lambda column: column * np.nan, "no values"),
        (np.array, np.exp2, "not logged"),
        (lambda logs: logs / 4 - 2, np.exp2, "not logged"),
        (np.array, np.sort, "another order"),
        (np.exp2, np.log2, "it is logged"),
        (np.exp2, lambda column: column * (np.arange(len(column)) < 9), "a tenth"),
    ],
)
def test_a_broken_sample_is_named(stored, damage, why):
    values = stored(simulated_logs(500))
    assert not broken_samples(values)
    values[:, 4] = damage(values[:, 4])
    [(column, found)] = broken_samples(values).items()
    assert column == 4
    assert why in found


@pytest.mark.parametrize("unit", [1e-6, 1e-3, 1, 1e3])
def test_a_deep_sample_is_not_broken(unit):
    assert not broken_samples(2 ** simulated_logs(500) * [1, 1, 50, 1, 0.02, 1] * unit)


def test_zeros_among_logs_are_missing_only_far_below_the_rest():
    logs = simulated_logs(500)
    assert zeros_stand_apart((logs + 15) * (logs > 6))
    assert not zeros_stand_apart(np.maximum(logs - 6, 0))
