"""`analyze tss`."""
