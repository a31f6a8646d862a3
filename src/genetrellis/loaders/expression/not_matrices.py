"""Moved."""

from genetrellis.loaders.expression.matrix_columns import AS_SAMPLES, other_table, refuse_mixed_columns

__all__ = ["AS_SAMPLES", "other_table", "refuse_mixed_columns"]
