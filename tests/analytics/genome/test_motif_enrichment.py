from collections import Counter
from functools import reduce
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare, hypergeom

from genetrellis.analytics.genome.motif_enrichment import holders, stratified_test
from genetrellis.analytics.genome.sequences import Sequences, encoded


@pytest.mark.parametrize(("strata", "size"), [(1, 300), (8, 60), (40, 4)])
def test_the_tail_is_close_to_the_exact_one(strata, size):
    random = np.random.default_rng(strata)
    sizes, others = random.integers(1, size + 1, strata), random.integers(1, 5 * size, strata)
    rates = random.uniform(0.005, 0.4, (200, 1)) * random.uniform(0.5, 1.5, strata)
    hits = random.binomial(sizes, (rates * random.uniform(0.5, 4, (200, 1))).clip(max=1))
    other_hits = random.binomial(others, rates)
    exact = []
    for row, total in zip(hits, hits + other_hits, strict=True):
        tables = zip(sizes, others, total, strict=True)
        chances = reduce(np.convolve, (hypergeom.pmf(np.arange(a + 1), a + b, held, a) for a, b, held in tables))
        exact.append(np.log(chances[row.sum() :].sum()))
    np.testing.assert_allclose(stratified_test(hits, sizes, other_hits, others)["log_p"], exact, atol=0.15, rtol=0.01)


@given(st.lists(st.text("ACGTN", max_size=40), min_size=1, max_size=5))
def test_a_shuffle_keeps_the_dinucleotides(texts):
    sequences = Sequences.of([encoded(text.encode()) for text in texts])
    shuffled = sequences.shuffled(2, 0)
    for row in range(len(shuffled)):
        own = sequences.part(row % len(texts), row % len(texts) + 1)
        assert Counter(pairwise(shuffled.part(row, row + 1).codes)) == Counter(pairwise(own.codes))


def test_all_shuffles_are_equally_likely():
    seen = Counter(map(bytes, Sequences.of([encoded(b"ACAGTCATGCA")]).shuffled(6000, 1).codes.reshape(6000, -1)))
    assert len(seen) > 10
    assert chisquare(list(seen.values())).pvalue > 0.001


def test_a_site_is_found_on_either_strand_but_not_across_a_gap():
    motif = np.eye(4)[list(encoded(b"GGATCAATGC"))].T * 0.96 + 0.01
    texts = [b"GGATCAATGC", b"AAGCATTGATCCAA", b"AAAAGGATC", b"ATGCAAAA", b"GGATCNATGC", b"ACACACACACAC", b"GGATCAATGC"]
    found = holders([motif], Sequences.of([encoded(text) for text in texts]), 1e-4)
    assert found[0].tolist() == [True, True, False, False, False, False, True]
