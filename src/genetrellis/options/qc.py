"""Parameters of `analyze qc`."""

from genetrellis.options.samples import DatasetRunOptions


class QcOptions(DatasetRunOptions):
    """Check the samples for outliers and unequal depth, and test which traits explain their main differences."""
