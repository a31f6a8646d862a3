"""Parameters of `analyze qc`."""

from genetrellis.options.samples import DatasetRunOptions


class QcOptions(DatasetRunOptions):
    """Check the samples: their depth, outliers, and which traits the main differences between them follow."""
