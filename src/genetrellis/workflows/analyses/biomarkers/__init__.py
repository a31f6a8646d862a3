"""`analyze biomarkers`."""
