"""`analyze de`."""
