import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from genetrellis.analytics.genome.intervals import Intervals

starts_and_lengths = st.lists(st.tuples(st.integers(0, 30), st.integers(0, 8)), max_size=12)


def intervals(rows):
    starts, lengths = np.array(rows, np.int64).reshape(-1, 2).T
    return Intervals(starts, starts + lengths)


def bases(start, length):
    return set(range(start, start + max(length, 1)))


@given(starts_and_lengths, starts_and_lengths)
def test_pairs_are_those_that_share_a_base(first, second):
    expected = [(a, b) for a, one in enumerate(first) for b, other in enumerate(second) if bases(*one) & bases(*other)]
    assert sorted(zip(*intervals(first).pairs(intervals(second)), strict=True)) == expected


@given(starts_and_lengths)
def test_merging_keeps_the_bases_and_leaves_gaps(rows):
    merged = intervals(rows).merged()
    assert (merged.starts[1:] > merged.ends[:-1]).all()
    covered = {base for start, end in zip(merged.starts, merged.ends, strict=True) for base in range(start, end)}
    assert covered == {base for start, length in rows for base in range(start, start + length)}
