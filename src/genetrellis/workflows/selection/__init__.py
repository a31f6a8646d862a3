"""What the analyses take from a project: genes, gene sets, samples, values and tracks."""
