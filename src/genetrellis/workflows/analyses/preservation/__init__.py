"""`analyze preservation`."""
