"""Every kind of source, by the name of its command and of its module in `workflows.ingest`."""

from genetrellis.options.base import SourceOptions
from genetrellis.options.epigenome import AnnotationOptions, TrackOptions
from genetrellis.options.expression import ExpressionOptions, ScoresOptions
from genetrellis.options.genesets import GeneSetOptions
from genetrellis.options.go import GoOptions
from genetrellis.options.init import BuiltinOptions
from genetrellis.options.network import NetworkOptions

SOURCES: dict[str, type[SourceOptions]] = {
    "builtin": BuiltinOptions,
    "network": NetworkOptions,
    "genesets": GeneSetOptions,
    "go": GoOptions,
    "expression": ExpressionOptions,
    "scores": ScoresOptions,
    "annotation": AnnotationOptions,
    "tracks": TrackOptions,
}
