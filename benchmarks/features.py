"""Every feature through the command line and through Python, small and large, beside its fastest peer.

The seeds of the synthetic inputs are used nowhere else. Needs R with limma, edgeR and WGCNA, bedtools and deepTools.
"""

import subprocess
import sys
from itertools import count

import numpy as np
import pandas as pd
import pybigtools

from benchmarks import peers
from benchmarks.harness import (
    Row,
    real_data,
    scratch_project,
    timed,
    timed_command,
    timed_process,
    timed_without_storing,
)
from benchmarks.study import read_sets, write_gmt
from benchmarks.synthetic import gene_names, random_counts, random_edges, write_network
from genetrellis.loaders import shipped
from genetrellis.loaders.genome.motifs import read_motifs
from genetrellis.loaders.genome.tracks import read_tracks
from genetrellis.options.base import flag
from genetrellis.options.epigenome import TssOptions
from genetrellis.queries.networks import edge_type
from genetrellis.workflows.analyses.tss.plan import read_series
from genetrellis.workflows.selection.genome import Genome

SEED = 2027
_numbers = count()


def both(project, job, command, positional, options, rivals=(), repeats=1, *, only_prints=False):
    """Rows for one job. `rivals` are a name and a timed process. If they only print, a row skips storing."""
    group, method = command.split()
    words = [word for key, value in options.items() for word in (flag(key), value) if word is not True]
    name = f"{method}{next(_numbers)}_"
    timings = {"repeats": repeats, "warm_up": repeats > 1}
    whole = timed_command(project, group, method, *positional.values(), *words, "--name", name + "{}", **timings)
    for rival in rivals or [()]:
        yield Row(f"`{method if group == 'analyze' else command}`, {job}: command", whole, *rival)
    if only_prints:
        unstored = timed_without_storing(project, method, options, **timings)
        yield from (Row("without storing or drawing", unstored, *rival) for rival in rivals)
    call = timed(
        lambda: getattr(project, group)(method, name=f"{name}p{next(_numbers)}", **positional, **options), **timings
    )
    peer, theirs = rivals[0] if rivals else ("", None)
    peer += ", in memory" if theirs and theirs.printed else ""
    yield Row("from Python", call, peer, theirs and theirs.computation)
    return name, whole


def rival(name, command, repeats=1):
    return name, timed_process(command, repeats=repeats, warm_up=repeats > 1)


def dropped(project, name, load, what):
    timing = timed_command(project, "drop", name, repeats=1, warm_up=False)
    return Row(f"`drop` of {what}: command", timing, "its load", load)


def network(genes, edges):
    job, names, repeats = f"{genes:,} genes, {edges:,} edges", gene_names(genes), 3 if genes < 100_000 else 1
    seeds = ",".join(np.random.default_rng(SEED).choice(names, 337, replace=False))
    with scratch_project(genes="none") as project:
        links = write_network(project.folder / "links.txt", names, random_edges(genes, edges, SEED))
        with scratch_project(genes="none") as other:
            status = other.db_status()
            merge = rival("batched MERGE", peers.merge(links, status.uri, status.password_file))
        name, load = yield from both(project, job, "ingest network", {"file": links}, {}, [merge])
        igraph = rival("igraph", peers.igraph(links, seeds, project.folder / "peer.csv"), 3 if edges < 1e6 else 1)
        options = {"seeds": seeds, "network": f"{name}0"}
        overlap, consensus = ({**options, "method": method} for method in ("overlap", "consensus"))
        yield from both(
            project, f"overlap, {job}", "analyze prioritize", {}, overlap, [igraph], repeats, only_prints=True
        )
        yield from both(project, f"consensus, {job}", "analyze prioritize", {}, consensus, repeats=repeats)
        if edges >= 2_000_000:
            cypher = f"MATCH (a)-[e:{edge_type(name + '0')}]->(b) RETURN a.symbol, b.symbol, e.score LIMIT 2000000"
            rows = timed_command(project, "query", cypher, "--format", "tsv", repeats=1, warm_up=False)
            yield Row("`query` of 2,000,000 rows: command", rows)
        # The copy that the Python call loaded has no runs, which would be dropped with it.
        [copy] = [loaded for loaded in project.list()["name"] if loaded.startswith(f"{name}p")]
        yield dropped(project, copy, load, "the network")


def small_network():
    yield from network(3000, 30_000)


def sparse_network():
    yield from network(200_000, 2_000_000)


def dense_network():
    yield from network(19_000, 5_900_000)


def gene_sets():
    data = real_data()
    table = pd.read_csv(data / "reference/limma_voom_GSE153873_old_vs_young.tsv.gz", sep="\t", keep_default_na=False)
    with scratch_project() as project:
        project.ingest_network(data / "networks/string_human_top10pct.symbols.tsv.gz", name="string")
        table[["id", "t"]].to_csv(ranks := project.folder / "ranks.rnk", sep="\t", header=False, index=False)
        genes, out = ",".join(table.nlargest(100, "t")["id"]), project.folder / "peer"
        for file in ("h.all.v7.4.symbols.gmt", "c5.go.bp.v7.4.symbols.export.gmt.gz"):
            sets = read_sets(data / "genesets" / file)
            job, gmt = f"{len(sets):,} sets", write_gmt(project.folder / "sets.gmt", sets)
            collection, _ = yield from both(project, job, "ingest genesets", {"files": gmt}, {})
            chosen = {"collection": f"{collection}0"}
            gseapy = rival("GSEApy", peers.gseapy_enrich(genes, gmt, out), repeats=3)
            yield from both(project, job, "analyze enrich", {}, {"genes": genes, **chosen}, [gseapy], 3)
            blitz = rival("blitzgsea", peers.blitzgsea(ranks, gmt, f"{out}.csv"))
            prerank = rival("GSEApy", peers.gseapy_prerank(ranks, gmt, f"{out}.csv"))
            rivals = [blitz, prerank] if blitz[1].seconds < prerank[1].seconds else [prerank, blitz]
            yield from both(project, job, "analyze gsea", {}, {"ranks": str(ranks), **chosen}, rivals, 3)
            yield from both(project, job, "analyze associate", {"gene": "RUNX2"}, chosen, repeats=3)
        yield from both(project, "all of GO", "ingest go", {"obo": shipped.GO_TERMS, "gaf": shipped.GO_ANNOTATIONS}, {})


def exploring():
    """The shipped sources, a table of scores and its subnetworks, and the commands that only read."""
    scores = real_data() / "reference/limma_voom_GSE153873_old_vs_young.tsv.gz"
    with scratch_project() as project:
        for resource in ("string", "reactome"):
            load = timed_command(project, "ingest", "builtin", resource, repeats=1, warm_up=False)
            yield Row(f"`ingest builtin {resource}`: command", load)
        name, _ = yield from both(project, "limma's table", "ingest scores", {"file": scores}, {})
        options = {"scores": f"{name}0", "column": "t"}
        yield from both(project, "the shipped STRING", "analyze subnetwork", {}, options, repeats=2)
        yield from reading(project)
        project.ingest_expression(shipped.EXPRESSION, samples=shipped.SAMPLES, name="bladder")
        project.de(name="tumour", by="group", case="Cancer", control="Normal")
        out = project.folder / "volcano.pdf"
        yield Row("`plot`: command", timed_command(project, "plot", "tumour", "volcano", "--out", out, "--replace"))
        yield Row("from Python", timed(lambda: project.plot("tumour", "volcano", out=out, replace=True)))


def reading(project):
    project.prioritize(name="near", seeds="RUNX2,SP7,BMP2", method="overlap")
    imports = timed_process([sys.executable, "-c", "import typer, neo4j"])
    peer = "importing typer and the driver"
    yield Row("`--help`", timed_command(project, "--help"), peer, imports)
    yield Row("`query`", timed_command(project, "query", "RETURN 1"), peer, imports)
    yield Row("from Python", timed(lambda: project.query("RETURN 1")))
    for words, call in (
        (["overlap", "TP53"], lambda: project.overlap("TP53")),
        (["gene", "TP53"], lambda: project.gene("TP53")),
        (
            ["export", "near", "--replace", "--out", out := project.folder / "near.xlsx"],
            lambda: project.export("near", out=out, replace=True),
        ),
    ):
        yield Row(f"`{words[0]}`: command", timed_command(project, *words, repeats=1))
        yield Row("from Python", timed(call, repeats=1))


def loaded_counts(project, samples):
    """Rows for the load. Returns the job, the data set's name and its files."""
    job, (counts, groups) = f"20,000 x {samples:,}", random_counts(samples, SEED)
    counts.to_csv(matrix := project.folder / "counts.tsv", sep="\t", index_label="gene")
    groups.to_csv(sheet := project.folder / "samples.tsv", sep="\t", index_label="sample")
    name, _ = yield from both(project, job, "ingest expression", {"files": matrix}, {"samples": sheet})
    return job, f"{name}0", (matrix, sheet)


def expression():
    with scratch_project(genes="none") as project:
        for samples, repeats in ((12, 3), (1000, 1)):
            job, dataset, files = yield from loaded_counts(project, samples)
            limma = rival("limma", peers.limma(*files, project.folder / "peer.tsv"), repeats)
            options = {"dataset": dataset, "by": "group", "case": "b"}
            yield from both(project, job, "analyze de", {}, options, [limma], repeats, only_prints=True)
            yield from both(project, job, "analyze qc", {}, {"dataset": dataset})


def panels():
    with scratch_project(genes="none") as project:
        project.ingest_network(
            write_network(project.folder / "links.txt", gene_names(20_000), random_edges(20_000, 250_000, SEED)),
            name="net",
        )
        for samples in (12, 1000):
            job, dataset, _ = yield from loaded_counts(project, samples)
            options = {"dataset": dataset, "by": "group"}
            panel, _ = yield from both(project, f"{job}, validated", "analyze biomarkers", {}, {**options, "case": "b"})
            yield from both(project, job, "analyze predict", {}, {**options, "panel": f"{panel}0"})


def modules():
    data = real_data() / "expression"
    values = pd.read_csv(data / "GSE42568.tsv.gz", sep="\t", index_col=0)
    with scratch_project(genes="none") as project:
        for genes in (500, 5000):
            values.loc[values.var(axis=1).nlargest(genes).index].to_csv(matrix := project.folder / "x.tsv", sep="\t")
            project.ingest_expression(matrix, name=f"top{genes}")
            wgcna = rival("WGCNA", peers.wgcna(matrix, out := project.folder / "peer.txt"))
            options, found = {"dataset": f"top{genes}", "top": genes}, max(2, int(np.loadtxt(out).max()))
            job = f"{genes:,} x {values.shape[1]}"
            yield from both(
                project, f"{job}, {found} modules", "analyze modules", {}, {**options, "modules": found}, [wgcna]
            )
            run, _ = yield from both(project, f"{job}, choosing their number", "analyze modules", {}, options, [wgcna])
            yield from both(project, job, "analyze preservation", {}, {"dataset": f"top{genes}", "modules": f"{run}0"})


def write_signal(path, lengths):
    """A bigWig of the whole genome, in steps of 100 bases."""
    random = np.random.default_rng(SEED)
    steps = (
        (name, 100 * step, 100 * step + 100, value)
        for name, length in sorted(lengths.items())
        for step, value in enumerate(random.gamma(2, 1, length // 100).round(1).tolist())
    )
    pybigtools.open(str(path), "w").write(lengths, steps)
    return path


def version(program):
    return subprocess.check_output([program, "--version"], text=True).strip()


def register(project, name, rows):
    pd.DataFrame(rows, columns=["file", "mark", "group"]).to_csv(sheet := project.folder / f"{name}.csv", index=False)
    project.ingest_tracks(sheet, name=name)
    return sheet


def epigenome():
    data = real_data() / "epigenome"
    lengths = pd.read_csv(data / "annotation/hg19.chrom.sizes", sep="\t", header=None, index_col=0)[1].to_dict()
    every = pd.read_csv(data / "annotation/CollapsedGeneBounds.hg19.bed.gz", sep="\t").iloc[:, :6]
    marks = [(cell, mark) for cell in ("PU1", "NeuN") for mark in ("H3K27ac", "H3K4me3")]
    with scratch_project() as project:
        folder, peaks = project.folder, data / "brain_nott_hg19"
        sheet = register(project, "peaks", [(peaks / f"{cell}_{mark}.bed.gz", mark, cell) for cell, mark in marks])
        register(project, "signal", [(bigwig := write_signal(folder / "signal.bw", lengths), "H3K4me3", "x")])
        yield from both(project, "240,000 peaks", "ingest tracks", {"sheet": sheet}, {})
        for genes, repeats in ((every[every["#chr"] == "chr21"], 3), (every, 1)):
            genes.to_csv(bed := folder / "genes.bed", sep="\t", header=False, index=False)
            tss = genes["start"].where(genes["strand"] == "+", genes["end"] - 1)
            genes.assign(start=tss, end=tss + 1).to_csv(folder / "tss.bed", sep="\t", header=False, index=False)
            job = f"{len(genes):,} genes"
            annotation, _ = yield from both(project, job, "ingest annotation", {"file": bed}, {})
            options = {"annotation": f"{annotation}0"}
            deeptools = [
                rival(version(program), peers.compute_matrix(program, bigwig, bed, folder / "peer.gz"))
                for program in peers.COMPUTE_MATRIX
            ]
            yield from both(
                project, job, "analyze tss", {}, {**options, "tracks": "signal"}, deeptools, 3, only_prints=True
            )
            places = genes.assign(gene=genes["name"], chrom=genes["#chr"].str[3:], tss=tss)
            genome = Genome(places, tracks := read_tracks(folder / "signal.csv"), tracks[0].layout.ends, None, {})
            binning = timed(lambda genome=genome: read_series(genome, TssOptions(name="t")), 3)
            yield from (Row("its computation alone", binning, *rival) for rival in deeptools)
            bedtools = rival("bedtools", peers.bedtools(peaks, folder), repeats)
            options |= {"tracks": "peaks", "case": "PU1"}
            name, load = yield from both(
                project, job, "analyze enhancers", {}, options, [bedtools], repeats, only_prints=True
            )
        yield dropped(project, f"{name}0", load, "the enhancers")


def motifs():
    with scratch_project() as project:
        for regions in (1700, 8000):
            yield from scanned(project, regions)


def scanned(project, regions):
    """Regions of 1,000 bases, and twice as many for the background. The bare scan takes both."""
    bases = np.frombuffer(b"ACGT", np.uint8)
    letters = np.random.default_rng(SEED).choice(bases, (3 * regions, 1000))
    files = [project.folder / name for name in ("regions.fa", "others.fa", "scan")]
    for path, rows in zip(files, np.split(letters, [regions]), strict=False):
        path.write_bytes(b"".join(b">s\n%b\n" % row.tobytes() for row in rows))
    known = {motif.id: motif.frequencies for motif in read_motifs(shipped.MOTIFS)}
    pd.to_pickle((known, (letters[:, None] == bases[:, None]).view(np.int8)), files[2])
    repeats = 3 if regions < 5000 else 1
    scan = rival("memelite's scan", peers.memelite(files[2]), repeats)
    options = {"regions": files[0], "background": files[1]}
    yield from both(
        project, f"{len(known)} in {letters.size / 1e6:.0f} Mb", "analyze motifs", {}, options, [scan], repeats
    )


PARTS = (
    *(gene_sets, exploring, expression, panels, modules, epigenome, motifs),
    *(small_network, sparse_network, dense_network),
)


def run():
    for part in PARTS:
        yield from part()
