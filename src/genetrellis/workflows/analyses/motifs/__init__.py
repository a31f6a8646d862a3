"""`analyze motifs`."""
