"""`analyze predict`."""
