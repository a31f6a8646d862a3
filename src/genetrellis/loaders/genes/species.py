"""Moved."""

from genetrellis.loaders.genes.organisms import is_other_organism

__all__ = ["is_other_organism"]
