"""Studies: many sources and runs in one command."""
