"""`analyze associate`."""
