"""`analyze modules`."""
