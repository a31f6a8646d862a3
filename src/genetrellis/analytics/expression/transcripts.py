"""Genes' counts from transcripts' abundances: tximport's lengthScaledTPM (Soneson, Love and Robinson 2015).

A gene's TPM is multiplied by its length, averaged over the samples, and each sample is scaled to its number of reads.
A change of isoform then does not pass for a change of expression.
"""

import numpy as np

from genetrellis.analytics.expression.measurements import row_means


def length_scaled_counts(counts: np.ndarray, tpm: np.ndarray, lengths: np.ndarray, gene: np.ndarray) -> np.ndarray:
    """The matrices are transcripts by samples, and `gene` numbers each transcript's gene from 0."""
    abundance, weighted = np.zeros((2, gene.max() + 1, counts.shape[1]))
    np.add.at(abundance, gene, tpm)
    np.add.at(weighted, gene, tpm * lengths)
    length = weighted / np.where(weighted > 0, abundance, np.nan)
    typical = np.exp(row_means(np.log(length)))
    scaled = abundance * np.where(np.isnan(length), typical[:, None], length).mean(axis=1, keepdims=True)
    totals = scaled.sum(axis=0)
    return scaled * counts.sum(axis=0) / np.where(totals > 0, totals, 1)
