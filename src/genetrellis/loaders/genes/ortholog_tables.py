"""Moved."""

from genetrellis.loaders.genes.orthologs import read_orthologs

__all__ = ["read_orthologs"]
