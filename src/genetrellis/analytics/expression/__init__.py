"""Expression data: normalisation, structure and differential expression."""
