"""`analyze qc`."""
