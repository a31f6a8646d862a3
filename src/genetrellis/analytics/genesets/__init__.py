"""Tests and similarities of gene sets."""
