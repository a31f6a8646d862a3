"""Moved."""

from genetrellis.loaders.text.columns import read_text

__all__ = ["read_text"]
