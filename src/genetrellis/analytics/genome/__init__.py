"""Intervals, enhancers and motifs."""
