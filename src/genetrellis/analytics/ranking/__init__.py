"""Ranking the genes of a network by their closeness to seeds."""
