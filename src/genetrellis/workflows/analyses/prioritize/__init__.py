"""`analyze prioritize`."""
