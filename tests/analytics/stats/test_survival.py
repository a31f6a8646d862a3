"""Against scikit-survival 0.28.0 and R's survival 3.5.3, whose answers on these inputs are written out."""

import numpy as np
import pytest

from genetrellis.analytics.stats.survival import FollowUp

INDEX = np.arange(1, 41)
TIMES = FollowUp(INDEX * 7 % 13 + 1.0, INDEX % 3 != 0)
COVARIATE = np.sin(INDEX)
GENES = np.array([np.cos(INDEX**2) - TIMES.times / 10, np.sin(3 * INDEX) + COVARIATE])


@pytest.mark.parametrize(
    ("seed", "longest", "digits", "expected"),
    [
        (0, 4, 0, 0.8108782435129741),
        (1, 12, 1, 0.7892976588628763),
        (2, 50, 1, 0.8001968503937008),
        (3, 10**6, 6, 0.7207505518763797),
    ],
)
def test_concordance_equals_scikit_survivals_with_tied_times_and_risks(seed, longest, digits, expected):
    random = np.random.default_rng(seed)
    times, events = random.integers(0, longest, 60).astype(float), random.random(60) < 0.6
    risks, counts = (random.normal(size=60) - times / times.std()).round(digits), random.integers(0, 3, 60)
    plain, weighted = FollowUp(times, events).concordance(risks, np.array([np.ones(60), counts]))
    assert plain == pytest.approx(expected, abs=1e-12)
    repeated = FollowUp(times.repeat(counts), events.repeat(counts))
    assert weighted == pytest.approx(repeated.concordance(risks.repeat(counts), np.ones((1, counts.sum())))[0])


def test_coxs_model_and_score_tests_equal_rs():
    np.testing.assert_allclose(TIMES.cox(np.c_[GENES[0], COVARIATE]), [0.773952108117, 0.406238821313], rtol=1e-5)
    alone, adjusted = (TIMES.score_tests(GENES, columns)["z"] for columns in (np.empty((40, 0)), COVARIATE[:, None]))
    np.testing.assert_allclose(alone**2, [5.64883477833, 1.83780112845], rtol=1e-9)
    np.testing.assert_allclose(adjusted**2, [5.66063182782, 0.374801115812], rtol=1e-5)
    assert alone[0] > 0


def test_a_perfect_predictor_gives_a_finite_fit():
    assert 1 < TIMES.cox(-TIMES.times[:, None])[0] < 1000


def test_kaplan_meier_equals_rs():
    curve = TIMES.kaplan_meier().set_index("time")
    np.testing.assert_allclose(curve["survival"][[0, 1, 5, 12]], [1, 0.95, 0.734704343813, 0.193780133228])
    assert curve["at_risk"][0] == 40
