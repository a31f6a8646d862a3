"""Commands at a usual size and at ten times that, on a server with a heap of 1 GB."""

from unittest.mock import patch

import numpy as np
import pandas as pd
import pysam

from benchmarks.features import register
from benchmarks.harness import scratch_project, timed_command
from benchmarks.synthetic import gene_names, random_edges, write_network
from genetrellis.server.memory import MemoryPlan

GENES, EDGES, SAMPLES, READS = 20_000, 400_000, 100, 1_000_000


def write_bam(path, starts, reads):
    """Reads that all lie near TSSs, and a tenth of them at one."""
    random = np.random.default_rng(0)
    centres = np.where(random.random(reads) < 0.1, starts[5], random.choice(starts, reads))
    with pysam.AlignmentFile(path, "wb", reference_names=["chr1"], reference_lengths=[250_000_000]) as bam:
        read = pysam.AlignedSegment()
        read.query_name, read.reference_id, read.cigarstring = "r", 0, "50M"
        for read.reference_start in np.sort(centres + random.integers(-5000, 5000, reads)).tolist():
            bam.write(read)
    pysam.index(str(path))
    return path


def measured(project, times):
    names, random = gene_names(GENES), np.random.default_rng(0)
    network = write_network(project.folder / "links.txt", names, random_edges(GENES, times * EDGES))
    counts = pd.DataFrame(random.poisson(random.lognormal(4, 1, (GENES, 1)), (GENES, times * SAMPLES)), names)
    counts.add_prefix("s").to_csv(matrix := project.folder / "counts.tsv", sep="\t", index_label="gene")
    sheet = pd.DataFrame({"sample": counts.add_prefix("s").columns, "group": np.resize(["a", "b"], times * SAMPLES)})
    sheet.to_csv(samples := project.folder / "samples.tsv", sep="\t", index=False)
    commands = {
        "ingest network": [network, "--name", "net"],
        "analyze prioritize --method consensus": ["--name", "near", "--seeds", ",".join(names[:300])],
        "ingest expression": [matrix, "--samples", samples, "--name", "values"],
        "analyze de": ["--name", "changed", "--by", "group", "--case", "a"],
        "drop": ["net", "--cascade"],
    }
    starts = np.arange(2000) * 100_000 + 10_000
    genes = pd.DataFrame({"chrom": "chr1", "start": starts, "end": starts + 9, "name": names[:2000], "score": 0})
    genes.assign(strand="+").to_csv(bed := project.folder / "genes.bed", sep="\t", header=False, index=False)
    project.ingest_annotation(bed, name="genes")
    register(project, "chip", [(write_bam(project.folder / "reads.bam", starts, times * READS), "H3K4me3", "x")])
    commands = {"analyze tss": ["--name", "signal"], **commands}
    once = {"repeats": 1, "warm_up": False}
    return {job: timed_command(project, *job.split(), *arguments, **once) for job, arguments in commands.items()}


def run():
    sizes = []
    for times in (1, 10):
        with (
            patch("genetrellis.server.launch.plan_memory", lambda _: MemoryPlan(1024, 512)),
            scratch_project(genes="none") as project,
        ):
            sizes.append(measured(project, times))
    rows = [
        f"| `{job}` | " + " | ".join(f"{size[job].seconds:.3g} | {size[job].megabytes:.0f}" for size in sizes) + " |"
        for job in sizes[0]
    ]
    yield "\n".join(["| Command | Usual (s) | Peak (MB) | Ten times (s) | Peak (MB) |", "|---|--:|--:|--:|--:|", *rows])
