"""`analyze enrich`."""
