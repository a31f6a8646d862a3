"""`analyze motifs`."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

from genetrellis.analytics.genome.motif_enrichment import enrichment
from genetrellis.analytics.genome.motif_similarity import leaders
from genetrellis.analytics.stats.significance import benjamini_hochberg
from genetrellis.errors import InputError
from genetrellis.loaders import shipped
from genetrellis.loaders.genome.motifs import read_motifs
from genetrellis.options.epigenome import MotifOptions
from genetrellis.queries.genome import load_motifs
from genetrellis.reports.analyses.motifs import motifs_report
from genetrellis.workflows.analyses.motifs.factors import factors_of, families_of
from genetrellis.workflows.analyses.motifs.regions import Regions, read_regions, window_size
from genetrellis.workflows.analyses.motifs.sequences import SHUFFLE, gather
from genetrellis.workflows.selection.gene_notation import resolve_genes
from genetrellis.workflows.store.findings import Findings
from genetrellis.workflows.store.inputs import Inputs
from genetrellis.workflows.wording import listing

_COLUMNS = ["motif", "name", "p", "padj", "regions", "expected", "fold", "family", "like", "genes", "consensus"]


def plan(inputs: Inputs, options: MotifOptions) -> Callable[[], Findings]:
    regions, others = read_regions(inputs, options.regions, options.size), None
    inputs.provenance.options["background"] = SHUFFLE if options.background == SHUFFLE else None
    if options.background and options.background != SHUFFLE:
        others = read_regions(inputs, options.background, 0 if options.size == 0 else window_size(regions))
    placed = [one.title for one in (regions, others) if one and one.layout]
    if options.genome and not placed:
        inputs.notes.append("--genome is not used, since the regions are sequences. For its background, give BED.")
    if placed and not options.genome:
        raise InputError(f"{placed[0]} gives positions, not sequences. Add --genome with the genome's FASTA file.")
    motifs = _motifs(inputs, options)
    inputs.provenance.add_files([options.motifs or shipped.MOTIFS, *filter(None, [options.genome if placed else None])])
    return partial(_test, inputs, options, motifs, regions, others)


def _motifs(inputs: Inputs, options: MotifOptions) -> pd.DataFrame:
    motifs = read_motifs(options.motifs or shipped.MOTIFS)
    table = pd.DataFrame(
        {
            "motif": [motif.id for motif in motifs],
            "name": [motif.name for motif in motifs],
            "family": families_of(motifs),
            "factors": factors_of(inputs, motifs),
            "frequencies": pd.Series([motif.frequencies for motif in motifs], dtype=object),
        }
    )
    if options.factors:
        wanted = set(resolve_genes(inputs, "factors", options.factors))
        table = table[[not wanted.isdisjoint(factors) for factors in table["factors"]]].reset_index(drop=True)
        if table.empty:
            raise InputError(
                f"No motif is named after a gene of {listing(options.factors)}. Give more genes in --factors."
            )
    inputs.provenance.add_content("the genes of the motifs", [table["factors"].tolist()])
    return table


def _test(
    inputs: Inputs, options: MotifOptions, motifs: pd.DataFrame, regions: Regions, others: Regions | None
) -> Findings:
    scanned = gather(inputs, options, regions, others)
    tests, held, compared = enrichment(
        motifs["frequencies"].tolist(), scanned.regions, scanned.background, scanned.description, options.match_p
    )
    if unmatched := len(scanned.regions) - compared:
        inputs.notes.append(
            f"{unmatched:,} regions have no background of their GC content and length, and are not counted."
        )
    p = np.exp(tests["log_p"]).clip(np.finfo(float).tiny, 1).to_numpy()
    table = motifs.join(tests).assign(p=p, padj=benjamini_hochberg(p)).sort_values(["log_p", "motif"])
    held, table = held[table.index], table.reset_index(drop=True)
    enriched = table[table["padj"] < options.padj]
    table["like"] = enriched["name"].iloc[leaders(enriched["frequencies"].tolist())].set_axis(enriched.index)
    table["genes"] = table["factors"].str.join(",")
    table["consensus"] = ["".join("ACGT"[base] for base in matrix.argmax(axis=0)) for matrix in table["frequencies"]]
    if enriched.empty:
        inputs.notes.append(f"No motif is enriched: the lowest adjusted p is {table['padj'].min():.2g}.")
    sites = _sites(inputs, options, held[: len(enriched)], scanned.nodes)
    stored = table[["motif", "name", "family"]].assign(factors=enriched["factors"])
    return Findings(
        tables={"motifs": table[_COLUMNS]},
        summary=f"{len(enriched):,} of {len(table):,} motifs are enriched in {compared:,} regions "
        f"(background: {scanned.description})",
        report=motifs_report(options, table, _COLUMNS, compared, scanned.description),
        preview=table[["motif", "name", "regions", "expected", "p", "padj", "family"]].head(10),
        scored=table[_COLUMNS],
        order=["p", "-fold"],
        lists={"hits": _genes(enriched), "ranking": _genes(table), "tested": _genes(table)},
        counts={"regions": compared, "background sequences": len(scanned.background)},
        parts=partial(load_motifs, motifs=stored, sites=sites),
    )


def _sites(inputs: Inputs, options: MotifOptions, held: np.ndarray, nodes: np.ndarray | None) -> pd.DataFrame:
    if nodes is None:
        return pd.DataFrame({"motif": [], "enhancer": []}, dtype=np.int64)
    if len(held) > options.linked:
        inputs.notes.append(
            f"The best {options.linked} motifs are linked to their enhancers. Raise --linked to link more."
        )
    motif, region = np.nonzero(held[: options.linked])
    return pd.DataFrame({"motif": motif, "enhancer": nodes[region]})


def _genes(motifs: pd.DataFrame) -> list[str]:
    return list(dict.fromkeys(gene for factors in motifs["factors"] for gene in factors))
