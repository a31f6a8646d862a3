"""Every analysis, by the name of its command and of its module in `workflows.analyses`."""

from genetrellis.options.associate import AssociateOptions
from genetrellis.options.base import RunOptions
from genetrellis.options.biomarkers import BiomarkerOptions, PredictOptions
from genetrellis.options.de import DeOptions
from genetrellis.options.enrich import EnrichOptions
from genetrellis.options.epigenome import EnhancerOptions, MotifOptions, TssOptions
from genetrellis.options.gsea import GseaOptions
from genetrellis.options.modules import ModuleOptions
from genetrellis.options.preservation import PreservationOptions
from genetrellis.options.prioritize import PrioritizeOptions
from genetrellis.options.qc import QcOptions
from genetrellis.options.subnetwork import SubnetworkOptions

ANALYSES: dict[str, type[RunOptions]] = {
    "prioritize": PrioritizeOptions,
    "enrich": EnrichOptions,
    "associate": AssociateOptions,
    "qc": QcOptions,
    "de": DeOptions,
    "gsea": GseaOptions,
    "subnetwork": SubnetworkOptions,
    "biomarkers": BiomarkerOptions,
    "predict": PredictOptions,
    "modules": ModuleOptions,
    "preservation": PreservationOptions,
    "tss": TssOptions,
    "enhancers": EnhancerOptions,
    "motifs": MotifOptions,
}
