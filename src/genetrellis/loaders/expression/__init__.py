"""Files of expression data."""
