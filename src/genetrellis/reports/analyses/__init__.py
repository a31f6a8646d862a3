"""The report of each analysis."""
