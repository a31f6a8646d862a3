"""Groups motifs that look alike, since one family's motifs all match the same sites."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

_ALIKE = 0.7


def leaders(motifs: Sequence[np.ndarray]) -> np.ndarray:
    """For motifs in order of merit, the position of the first leader that each resembles.

    Likeness is the cosine of the frequencies less 1/4, at the best shift and strand.
    """
    width = max((motif.shape[1] for motif in motifs), default=1)
    padded = np.zeros((len(motifs), 4, width), np.float32)
    for row, motif in enumerate(motifs):
        padded[row, :, : motif.shape[1]] = (motif - 0.25) / max(np.linalg.norm(motif - 0.25), 1e-9)
    leader = np.full(len(motifs), -1)
    for row in range(len(motifs)):
        if leader[row] < 0:
            strands = np.pad([padded[row], padded[row, ::-1, ::-1]], ((0, 0), (0, 0), (width, width)))
            shifts = sliding_window_view(strands, width, axis=2).transpose(0, 2, 1, 3).reshape(-1, 4 * width)
            likeness = (padded.reshape(len(motifs), -1) @ shifts.T).max(axis=1)
            leader[(leader < 0) & (likeness >= _ALIKE)] = leader[row] = row
    return leader
