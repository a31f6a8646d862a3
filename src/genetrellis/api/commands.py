"""The calls of `Project` whose parameters come from a command's model. `commands.pyi` is written from this file.

Workflows are imported when they are called, so that `import genetrellis` and `--help` stay quick.
"""

from __future__ import annotations

from collections.abc import Mapping
from inspect import cleandoc
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

from genetrellis.api.signatures import describe_options, takes
from genetrellis.errors import InputError
from genetrellis.options.analyses import ANALYSES
from genetrellis.options.associate import AssociateOptions
from genetrellis.options.base import Options, RunOptions, SourceOptions
from genetrellis.options.biomarkers import BiomarkerOptions, PredictOptions
from genetrellis.options.de import DeOptions
from genetrellis.options.enrich import EnrichOptions
from genetrellis.options.epigenome import AnnotationOptions, EnhancerOptions, MotifOptions, TrackOptions, TssOptions
from genetrellis.options.export import ExportOptions, SubgraphOptions
from genetrellis.options.expression import ExpressionOptions, SampleOptions, ScoresOptions
from genetrellis.options.fetch import PUBLISHERS
from genetrellis.options.genesets import GeneSetOptions
from genetrellis.options.go import GoOptions
from genetrellis.options.gsea import GseaOptions
from genetrellis.options.init import BuiltinOptions, InitOptions
from genetrellis.options.keywords import worded_errors
from genetrellis.options.modules import ModuleOptions
from genetrellis.options.network import NetworkOptions
from genetrellis.options.preservation import PreservationOptions
from genetrellis.options.prioritize import PrioritizeOptions
from genetrellis.options.qc import QcOptions
from genetrellis.options.sources import SOURCES
from genetrellis.options.subnetwork import SubnetworkOptions

if TYPE_CHECKING:
    from networkx import Graph
    from pandas import DataFrame

    from genetrellis.results import RunResult, SourceResult
    from genetrellis.workflows.store.workspace import Workspace

_Options = TypeVar("_Options", bound=Options)


class Commands:
    folder: Path

    @takes(InitOptions)
    def init(self, options: InitOptions) -> Self:
        """
        Returns
        -------
        Project
            The project, so that you can write `Project(folder).init()`.
        """
        from genetrellis.workflows.database.init import init

        init(self._workspace, options)
        return self

    @takes(BuiltinOptions)
    def ingest_builtin(self, options: BuiltinOptions) -> SourceResult:
        """
        Returns
        -------
        SourceResult
            What was loaded, with its release and its credit.
        """
        return self._ingest("builtin", options)

    @takes(NetworkOptions)
    def ingest_network(self, options: NetworkOptions) -> SourceResult:
        """
        Returns
        -------
        SourceResult
            What was loaded, and what was left out.
        """
        return self._ingest("network", options)

    @takes(GeneSetOptions)
    def ingest_genesets(self, options: GeneSetOptions) -> SourceResult:
        """
        Returns
        -------
        SourceResult
            What was loaded, and what was left out.
        """
        return self._ingest("genesets", options)

    @takes(GoOptions)
    def ingest_go(self, options: GoOptions) -> SourceResult:
        """
        Returns
        -------
        SourceResult
            What was loaded, and what was left out.
        """
        return self._ingest("go", options)

    @takes(ExpressionOptions)
    def ingest_expression(self, options: ExpressionOptions) -> SourceResult:
        """
        Returns
        -------
        SourceResult
            What was loaded, and what was left out.
        """
        return self._ingest("expression", options)

    @takes(AnnotationOptions)
    def ingest_annotation(self, options: AnnotationOptions) -> SourceResult:
        """
        Returns
        -------
        SourceResult
            What was loaded, and what was left out.
        """
        return self._ingest("annotation", options)

    @takes(TrackOptions)
    def ingest_tracks(self, options: TrackOptions) -> SourceResult:
        """
        Returns
        -------
        SourceResult
            What was loaded, and what was left out.
        """
        return self._ingest("tracks", options)

    @takes(ScoresOptions)
    def ingest_scores(self, options: ScoresOptions) -> SourceResult:
        """
        Returns
        -------
        SourceResult
            What was loaded, and what was left out.
        """
        return self._ingest("scores", options)

    @takes(SampleOptions)
    def ingest_samples(self, options: SampleOptions) -> DataFrame:
        """
        Returns
        -------
        DataFrame
            The samples, with all the traits that they now have.
        """
        from genetrellis.workflows.ingest.samples import ingest_samples

        return ingest_samples(self._workspace, options)

    @takes(PrioritizeOptions)
    def prioritize(self, options: PrioritizeOptions) -> RunResult:
        """
        Returns
        -------
        RunResult
            The main table has every gene's score and rank.
        """
        return self._analyze("prioritize", options)

    @takes(EnrichOptions)
    def enrich(self, options: EnrichOptions) -> RunResult:
        """
        Returns
        -------
        RunResult
            The main table has every tested set, with its p-value.
        """
        return self._analyze("enrich", options)

    @takes(AssociateOptions)
    def associate(self, options: AssociateOptions) -> RunResult:
        """
        Returns
        -------
        RunResult
            The main table has every tested set, with its p-value.
        """
        return self._analyze("associate", options)

    @takes(QcOptions)
    def qc(self, options: QcOptions) -> RunResult:
        """
        Returns
        -------
        RunResult
            The main table has a row for each sample, and the table `components` tests the components against traits.
        """
        return self._analyze("qc", options)

    @takes(DeOptions)
    def de(self, options: DeOptions) -> RunResult:
        """
        Returns
        -------
        RunResult
            The main table has every tested gene's fold change and p-value.
        """
        return self._analyze("de", options)

    @takes(GseaOptions)
    def gsea(self, options: GseaOptions) -> RunResult:
        """
        Returns
        -------
        RunResult
            The main table has every tested set's enrichment score and p-value.
        """
        return self._analyze("gsea", options)

    @takes(SubnetworkOptions)
    def subnetwork(self, options: SubnetworkOptions) -> RunResult:
        """
        Returns
        -------
        RunResult
            The main table has a row for each member, and the table `subnetworks` their sizes, p-values and names.
        """
        return self._analyze("subnetwork", options)

    @takes(BiomarkerOptions)
    def biomarkers(self, options: BiomarkerOptions) -> RunResult:
        """
        Returns
        -------
        RunResult
            The main table is the panel.
        """
        return self._analyze("biomarkers", options)

    @takes(PredictOptions)
    def predict(self, options: PredictOptions) -> RunResult:
        """
        Returns
        -------
        RunResult
            The main table has a row for each sample.
        """
        return self._analyze("predict", options)

    @takes(ModuleOptions)
    def modules(self, options: ModuleOptions) -> RunResult:
        """
        Returns
        -------
        RunResult
            The main table gives each gene's main module, or 0 for none. The table `members` has all its modules.
        """
        return self._analyze("modules", options)

    @takes(PreservationOptions)
    def preservation(self, options: PreservationOptions) -> RunResult:
        """
        Returns
        -------
        RunResult
            The main table has a row for each module, and the table `samples` their scores in these samples.
        """
        return self._analyze("preservation", options)

    @takes(TssOptions)
    def tss(self, options: TssOptions) -> RunResult:
        """
        Returns
        -------
        RunResult
            Its tables have the signal of each gene and of each list.
        """
        return self._analyze("tss", options)

    @takes(EnhancerOptions)
    def enhancers(self, options: EnhancerOptions) -> RunResult:
        """
        Returns
        -------
        RunResult
            The main table has a row for each enhancer.
        """
        return self._analyze("enhancers", options)

    @takes(MotifOptions)
    def motifs(self, options: MotifOptions) -> RunResult:
        """
        Returns
        -------
        RunResult
            The main table has every tested motif, with its p-value.
        """
        return self._analyze("motifs", options)

    @takes(SubgraphOptions)
    def subgraph(self, options: SubgraphOptions) -> Graph:
        """Get a run's hits and seeds with their scores, a network, or the edges among some genes.

        Returns
        -------
        networkx.Graph
            Its nodes are gene symbols.
        """
        from genetrellis.workflows.explore.export import subgraph

        return subgraph(self._workspace, options)

    @takes(ExportOptions)
    def export(self, options: ExportOptions) -> Path:
        """
        Returns
        -------
        Path
            The file that was written.
        """
        from genetrellis.workflows.explore.export import export

        return export(self._workspace, options)

    @worded_errors()
    def fetch(self, publisher: str, /, **options: Any) -> SourceResult | str:
        """Download a publisher's files and load them. For a gene catalogue, the result is a sentence.

        The keywords depend on the publisher.
        """
        from genetrellis.workflows.fetch.run import fetch

        return fetch(self._workspace, publisher, _checked(PUBLISHERS, publisher, options))

    fetch.__doc__ = f"{cleandoc(fetch.__doc__ or '')}\n" + "".join(
        f"\n{name}\n{'-' * len(name)}\n{model.__doc__}\n\n{describe_options(model)}"
        for name, model in PUBLISHERS.items()
    )

    @worded_errors()
    def ingest(self, kind: str, /, **options: Any) -> SourceResult:
        """Load a source by the name of its command. `ingest("go", ...)` takes the keywords of `ingest_go`."""
        return self._ingest(kind, _checked(SOURCES, kind, options))

    @worded_errors()
    def analyze(self, analysis: str, /, **options: Any) -> RunResult:
        """Run an analysis by the name of its command. `analyze("de", ...)` takes the keywords of `de`."""
        return self._analyze(analysis, _checked(ANALYSES, analysis, options))

    def _ingest(self, kind: str, options: SourceOptions) -> SourceResult:
        from genetrellis.workflows.store.sources import ingest

        return ingest(self._workspace, kind, options)

    def _analyze(self, analysis: str, options: RunOptions) -> RunResult:
        from genetrellis.workflows.store.runs import analyze

        return analyze(self._workspace, analysis, options)

    @property
    def _workspace(self) -> Workspace:
        from genetrellis.workflows.store.workspace import Workspace

        return Workspace(self.folder)


def _checked(models: Mapping[str, type[_Options]], command: str, options: Mapping[str, Any]) -> _Options:
    if command not in models:
        raise InputError(f"There is no command {command!r} here. Choose from: {', '.join(models)}.")
    return models[command].checked(**options)
