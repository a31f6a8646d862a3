"""`demo`: the shipped data through the ordinary commands."""

import logging
from importlib.util import find_spec
from typing import Any

from genetrellis.loaders import shipped
from genetrellis.options.analyses import ANALYSES
from genetrellis.options.init import InitOptions
from genetrellis.options.sources import SOURCES
from genetrellis.results import RunResult
from genetrellis.workflows.database.init import init
from genetrellis.workflows.store.runs import analyze
from genetrellis.workflows.store.sources import ingest
from genetrellis.workflows.store.workspace import Workspace

log = logging.getLogger(__name__)

_Step = tuple[str, str, dict[str, Any]]
"""What to say, the command and its options."""

_ON_STRING = {"network": "string", "collection": "go.bp"}
_SOURCES: list[_Step] = [
    ("STRING's physical interactions", "network", {"name": "string", "file": shipped.NETWORK}),
    ("the Gene Ontology", "go", {"name": "go", "obo": shipped.GO_TERMS, "gaf": shipped.GO_ANNOTATIONS}),
    ("bladder samples", "expression", {"name": "bladder", "files": shipped.EXPRESSION, "samples": shipped.SAMPLES}),
]
_ANALYSES: list[_Step] = [
    (
        "Ranking genes by the neighbours that they share with osteoblast genes",
        "prioritize",
        {"name": "bone", "keyword": "osteoblast", "validate": True, **_ON_STRING},
    ),
    ("Asking what the top 50 do", "enrich", {"name": "bone_functions", "genes": "run:bone", "collection": "go.bp"}),
    ("Tying SMAD9, one of them, to processes", "associate", {"name": "smad9", "gene": "SMAD9", **_ON_STRING}),
    ("Checking the bladder samples", "qc", {"name": "quality"}),
    (
        "Comparing bladder cancer with normal tissue",
        "de",
        {"name": "cancer", "by": "group", "case": "Cancer", "control": "Normal", "covariate": "batch", "lfc": 1},
    ),
    ("Seeking processes that change", "gsea", {"name": "cancer_processes", "ranks": "cancer", "collection": "go.bp"}),
    (
        "Picking a panel that tells cancer from normal tissue",
        "biomarkers",
        {"name": "panel", "by": "group", "case": "Cancer", "control": "Normal", "size": 10},
    ),
    ("Finding modules among the most variable genes", "modules", {"name": "programs"}),
]
_CHANGED = ["run:cancer:up", "run:cancer:down"]
_EPIGENOME_SOURCES: list[_Step] = [
    ("the genes of chromosome 11", "annotation", {"name": "hg18", "file": shipped.GENE_POSITIONS}),
    ("histone marks of two cell lines", "tracks", {"name": "histones", "sheet": shipped.TRACKS}),
]
_EPIGENOME_ANALYSES: list[_Step] = [
    ("Profiling H3K4me3 at the changed genes", "tss", {"name": "promoters", "mark": "H3K4me3", "genes": _CHANGED}),
    ("Finding K562's own enhancers", "enhancers", {"name": "k562", "case": "K562", "genes": _CHANGED}),
    ("Seeking motifs in CTCF's peaks", "motifs", {"name": "ctcf", "regions": shipped.PEAK_SEQUENCES}),
]


def demo(workspace: Workspace) -> list[RunResult]:
    init(workspace, InitOptions.checked())
    has_epigenome = all(map(find_spec, ("bioframe", "memelite", "pysam")))
    if not has_epigenome:
        log.info("With the extra epigenome, the demo also runs tss, enhancers and motifs.")
    for what, kind, options in _SOURCES + _EPIGENOME_SOURCES * has_epigenome:
        log.info("Loading %s.", what)
        ingest(workspace, kind, SOURCES[kind].checked(**options))
    results = []
    for what, method, options in _ANALYSES + _EPIGENOME_ANALYSES * has_epigenome:
        log.info("%s.", what)
        results.append(analyze(workspace, method, ANALYSES[method].checked(**options)))
    return results
