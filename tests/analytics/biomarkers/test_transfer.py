import numpy as np
import pytest

from genetrellis.analytics.biomarkers.features import genes_and_pairs
from genetrellis.analytics.biomarkers.model import PanelModel
from genetrellis.analytics.biomarkers.transfer import Profile, neutral_values, score_gradients, transfer

RANDOM = np.random.default_rng(0)
LEVELS, OFFSETS = RANDOM.uniform(5, 12, (400, 1)), RANDOM.normal(0, 4, (400, 1))
EFFECTS = np.r_[RANDOM.choice([-1.5, 1.5], 40), np.zeros(360)]
PLATFORMS = {
    "same": lambda values: values,
    "brighter": lambda values: 1.4 * values + 3,
    "other": lambda values: 0.6 * values + OFFSETS,
    "level": lambda values: values - LEVELS + 8,
    "centred": lambda values: values - values.mean(axis=1, keepdims=True),
}


def cohort(share, size, seed):
    classes = (np.arange(size) < share * size).astype(int)
    return LEVELS + np.outer(EFFECTS, classes) + np.random.default_rng(seed).normal(size=(400, size)), classes


def predicted(values, trained_on="same"):
    training, classes = cohort(0.8, 100, 1)
    training = PLATFORMS[trained_on](training)
    model = PanelModel.fit(genes_and_pairs(training, np.arange(15), np.empty((0, 2), int)), classes)
    profile = Profile.of(training, classes)
    moved = transfer(values, profile, score_gradients(model, profile.middle))
    return model.scores(moved.values).argmax(axis=1) if moved.places_classes else None


@pytest.mark.parametrize("platform", ["same", "brighter"])
@pytest.mark.parametrize(("share", "size"), [(0, 60), (0.5, 60), (1, 60), (0, 1), (1, 3)])
def test_on_the_training_scale_any_mix_gets_its_classes(platform, share, size):
    values, classes = cohort(share, size, 2)
    assert (predicted(PLATFORMS[platform](values)) == classes).mean() > 0.95


@pytest.mark.parametrize("platform", ["other", "centred"])
@pytest.mark.parametrize("share", [0.1, 0.5, 0.9])
def test_on_another_scale_two_groups_place_the_classes(platform, share):
    values, classes = cohort(share, 80, 3)
    assert (predicted(PLATFORMS[platform](values)) == classes).mean() > 0.95


@pytest.mark.parametrize(
    ("platform", "trained_on"), [("other", "same"), ("other", "level"), ("centred", "same"), ("centred", "centred")]
)
@pytest.mark.parametrize("share", [0, 1])
def test_one_class_on_another_scale_gets_no_class(platform, trained_on, share):
    assert predicted(PLATFORMS[platform](cohort(share, 60, 4)[0]), trained_on) is None


@pytest.mark.parametrize("count", [2, 3])
def test_missing_genes_speak_for_no_class(count):
    random, classes = np.random.default_rng(6), np.minimum(np.arange(90) // 15, count - 1)
    values = random.normal(0, 2, (8, count))[:, classes] + random.normal(size=(8, 90)) * np.where(classes, 0.3, 2)
    model = PanelModel.fit(genes_and_pairs(values, np.arange(8), np.array([[0, 1]])), classes)
    neutral = neutral_values(model, Profile.of(values, classes))
    np.testing.assert_allclose(model.probabilities(neutral[:, None]), 1 / count)


def test_two_batches_of_one_class_are_not_the_classes():
    random, values = np.random.default_rng(5), cohort(0, 60, 5)[0]
    values[:, :30] += random.normal(0, 2, (400, 1))
    assert predicted(PLATFORMS["other"](values)) is None
