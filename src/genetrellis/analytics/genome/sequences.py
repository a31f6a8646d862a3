"""DNA as arrays of codes, the strata in which sequences are compared, and shuffles."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from genetrellis.analytics.compute.kernels import kernel, random_below, random_state

UNKNOWN = 4
_GC_STEPS, _LENGTH_STEP = 50, 1.1
_CODES = bytes("ACGT".find(letter) % 5 for letter in bytes(range(256)).decode("latin-1"))
_CODES_OF_ANY_CASE = bytes(range(256)).upper().replace(b"U", b"T").translate(_CODES)


def encoded(text: bytes, *, mask: bool = False) -> bytes:
    """A, C, G and T become 0 to 3. All else, and with `mask` lower case, becomes UNKNOWN."""
    return text.translate(_CODES if mask else _CODES_OF_ANY_CASE)


def known_bases(codes: bytes) -> int:
    return len(codes) - codes.count(UNKNOWN)


def stratum_of(gc: np.ndarray, known: np.ndarray) -> np.ndarray:
    """Sequences of one stratum agree in GC content to 2%, and in their number of known bases to 10%."""
    size = (np.log(np.maximum(known, 1)) / np.log(_LENGTH_STEP)).astype(np.int64)
    return size * (_GC_STEPS + 1) + _GC_STEPS * gc // np.maximum(known, 1)


@dataclass(frozen=True)
class Sequences:
    """End to end, each followed by an UNKNOWN."""

    codes: np.ndarray
    starts: np.ndarray
    """With the end of the last."""

    @classmethod
    def of(cls, sequences: Sequence[bytes]) -> "Sequences":
        codes = np.frombuffer(bytes([UNKNOWN]).join([*sequences, b""]), np.uint8)
        return cls(codes, np.cumsum([0, *(len(sequence) + 1 for sequence in sequences)]))

    def __len__(self) -> int:
        return len(self.starts) - 1

    @cached_property
    def composition(self) -> tuple[np.ndarray, np.ndarray]:
        """Each sequence's number of G and C, and of known bases."""
        return _composition(self.codes, self.starts)

    @property
    def strata(self) -> np.ndarray:
        return stratum_of(*self.composition)

    def part(self, first: int, beyond: int) -> "Sequences":
        starts = self.starts[first : beyond + 1]
        return Sequences(self.codes[starts[0] : starts[-1]], starts - starts[0])

    def shuffled(self, copies: int, seed: int) -> "Sequences":
        """Copies that keep each sequence's count of every dinucleotide (Altschul and Erickson, 1985)."""
        codes = np.tile(self.codes, copies)
        starts = np.cumsum([0, *np.tile(np.diff(self.starts), copies)])
        _shuffle(codes, starts, random_state(seed))
        return Sequences(codes, starts)


@kernel
def _composition(codes: np.ndarray, starts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    gc, known = np.zeros(len(starts) - 1, np.int64), np.zeros(len(starts) - 1, np.int64)
    for row in range(len(gc)):
        for code in codes[starts[row] : starts[row + 1]]:
            gc[row] += (code == 1) | (code == 2)
            known[row] += code != UNKNOWN
    return gc, known


@kernel
def _shuffle(codes: np.ndarray, starts: np.ndarray, state: np.ndarray) -> None:
    """Each run of known bases becomes a random walk that uses each of its own steps once."""
    following = np.empty((4, np.diff(starts).max()), np.uint8)
    left, exits, joined = np.zeros(4, np.int64), np.zeros(4, np.int64), np.zeros(4, np.bool_)
    first = 0
    for beyond in range(len(codes)):
        if codes[beyond] != UNKNOWN:
            continue
        if beyond - first > 3:
            for at in range(first, beyond - 1):
                following[codes[at], left[codes[at]]] = codes[at + 1]
                left[codes[at]] += 1
            last = codes[beyond - 1]
            _put_last_steps_first(following, left, last, exits, joined, state)
            for at in range(first + 1, beyond):
                base = codes[at - 1]
                kept = 1 if base != last and left[base] > 1 else 0
                step = kept + random_below(state, left[base] - kept)
                left[base] -= 1
                codes[at], following[base, step] = following[base, step], following[base, left[base]]
        first = beyond + 1


@kernel
def _put_last_steps_first(
    following: np.ndarray, left: np.ndarray, last: int, exits: np.ndarray, joined: np.ndarray, state: np.ndarray
) -> None:
    """A walk uses every step only if the bases' last steps form a tree to the last base. Wilson's walk draws one."""
    for base in range(4):
        joined[base] = base == last or left[base] == 0
    for origin in range(4):
        base = origin
        while not joined[base]:
            exits[base] = random_below(state, left[base])
            base = following[base, exits[base]]
        base = origin
        while not joined[base]:
            joined[base] = True
            onward = following[base, exits[base]]
            following[base, exits[base]], following[base, 0] = following[base, 0], onward
            base = onward
