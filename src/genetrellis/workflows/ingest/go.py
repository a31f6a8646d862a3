"""`ingest go`."""

from pathlib import Path

import numpy as np
import pandas as pd

from genetrellis.errors import FileError
from genetrellis.loaders.genes.identifiers import Catalogue
from genetrellis.loaders.genes.orthologs import ortholog_pairs, read_orthologs
from genetrellis.loaders.genesets.gaf import Annotations, read_annotations
from genetrellis.loaders.genesets.obo import read_obo
from genetrellis.options.go import GoOptions
from genetrellis.options.init import HUMAN
from genetrellis.queries.ontology import load_ontology
from genetrellis.workflows.store.gene_facts import set_facts
from genetrellis.workflows.store.sources import Source, project_catalogue
from genetrellis.workflows.store.workspace import Workspace


def prepare(workspace: Workspace, options: GoOptions) -> Source:
    return ontology_source(options, project_catalogue(workspace))


def ontology_source(options: GoOptions, catalogue: Catalogue, orthologs: Path | None = None) -> Source:
    """With `orthologs`, the annotations are of human genes, and go to their orthologs."""
    ontology = read_obo(options.obo)
    organism = HUMAN if orthologs else catalogue.organism
    listed = read_annotations(options.gaf, ontology, organism, options.evidence, options.exclude_evidence)
    lost: list[str] = []
    if orthologs:
        listed, lost = _carry_over(listed, orthologs, catalogue.organism)
    resolution = catalogue.resolve(listed.identifiers, listed.names).with_no_ortholog(lost)
    position, genes = pd.factorize(resolution.symbols, sort=True)
    if not len(genes):
        problem = f"none of its identifiers, such as {listed.identifiers[0]!r}, is in the project's catalogue"
        raise FileError(options.gaf, problem, "Use a GAF, which also gives symbols.")
    mapped = listed.rows.assign(gene=position[listed.rows["gene"]]).query("gene >= 0")
    rows = mapped.drop_duplicates()
    annotated = rows.drop_duplicates(["term", "gene"])
    counts = {
        "rows with an unmapped identifier, left out": len(listed.rows) - len(mapped),
        "repeated annotations, merged": len(mapped) - len(rows),
        "annotations kept": len(rows),
        "obsolete terms, left out": len(ontology.obsolete),
    }
    return Source(
        kind="Ontology",
        format=f"OBO and {listed.format}",
        files=[options.obo, options.gaf, *filter(None, [orthologs])],
        summary=f"{len(ontology.terms):,} terms, {len(rows):,} annotations of {len(genes):,} genes",
        counts={**listed.counts, **counts},
        resolution=resolution,
        genes=genes.tolist(),
        load=lambda graph, entry, nodes: load_ontology(
            graph, entry, ontology.terms, ontology.links, rows.assign(gene=nodes[rows["gene"]])
        ),
        facts=lambda graph, entry: set_facts(
            ontology.terms["name"], annotated["term"], genes.tolist(), annotated["gene"]
        ),
        properties={"genes": len(genes), "terms": len(ontology.terms), "release": ontology.release},
    )


def _carry_over(listed: Annotations, table: Path, organism: int) -> tuple[Annotations, list[str]]:
    """The annotations of the orthologs, and the genes that have none."""
    symbols = [listed.names.get(identifier, identifier) for identifier in listed.identifiers]
    pairs, counts = ortholog_pairs(symbols, read_orthologs(table), organism)
    codes, orthologs = pd.factorize(pairs["ortholog"])
    rows = listed.rows.join(pd.Series(codes, pairs["member"].to_numpy(), name="ortholog"), on="gene", how="inner")
    counts["rows of a gene that has no ortholog, left out"] = len(listed.rows) - rows.index.nunique()
    # The experiment was not done on the ortholog, so its evidence is ISO: inferred from sequence orthology.
    evidence = rows["evidence"].where(rows["evidence"].isin(["IEA", "ND"]), "ISO")
    rows = pd.DataFrame({"gene": rows["ortholog"], "term": rows["term"], "evidence": evidence}).reset_index(drop=True)
    carried = Annotations(listed.format, rows, orthologs.tolist(), {}, listed.counts | counts)
    return carried, np.delete(np.array(symbols), pairs["member"]).tolist()
