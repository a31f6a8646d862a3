"""`analyze enhancers`, against bedtools."""

from pathlib import Path

import numpy as np
import pandas as pd
from examples import graph_content, read_result, write_rows
from genomes import bedtools, stored_genes, write_sheet

SORTED = "sort -k1,1 -k2,2n"


def write_tss(project):
    genes = stored_genes(project)[1].assign(beyond=lambda rows: rows["tss"] + 1).sort_values(["chrom", "tss"])
    genes[["chrom", "tss", "beyond", "gene"]].to_csv("tss.bed", sep="\t", header=False, index=False)


def rows_of(table):
    return sorted(map(tuple, table.to_numpy().tolist()))


def assert_sets_equal_bedtools(case, control):
    pipelines = {
        "putative": "cat putative.bed",
        "active": f"bedtools intersect -u -a putative.bed -b {case}",
        "specific": f"bedtools intersect -u -a putative.bed -b {case} | bedtools intersect -v -a - -b {control}",
        "control": f"bedtools intersect -u -a putative.bed -b {control} | bedtools intersect -v -a - -b {case}",
    }
    for name, pipeline in pipelines.items():
        assert rows_of(pd.read_csv(f"results/e/{name}.bed", sep="\t", header=None)) == rows_of(bedtools(pipeline)), name


def test_the_papers_enhancers_equal_bedtools(project, cli):
    random = np.random.default_rng(1)

    def intervals(count):
        places = zip(random.integers(1, 3, count), random.integers(0, 3000, count) * 100, strict=True)
        return [(f"chr{number}", start, start + 100 * random.integers(1, 20)) for number, start in places]

    genes = [(*place, f"G{number}", 0, random.choice(["+", "-"])) for number, place in enumerate(intervals(30))]
    project.ingest_annotation(write_rows("genes.bed", genes), name="genes")
    labels = [*[("H3K27ac", "AD")] * 3, *[("H3K27ac", "Old")] * 2, ("H3K4me1", "AD")]
    for number in range(len(labels)):
        rows = intervals(150)
        write_rows(f"{number}.bed", rows)
        write_rows(f"plain{number}.bed", [(chrom.removeprefix("chr"), *ends) for chrom, *ends in rows])
        bedtools(f"{SORTED} {number}.bed | bedtools merge | tee merged{number}.bed")
    project.ingest_tracks(
        write_sheet("s.tsv", *((f"plain{at}.bed", *row) for at, row in enumerate(labels))), name="chip"
    )
    assert "--case" in cli.refuses("analyze", "enhancers", "--name", "e")
    before = graph_content(project)
    cli("analyze", "enhancers", "--name", "e", "--case", "ad", "--distance", 9000, "--genes", "G1,G2,G3,G4")

    write_tss(project)
    for name, files in (("case", "merged[012].bed"), ("control", "merged[34].bed")):
        bedtools(f"bedtools multiinter -i {files} | awk '$4 >= 2' | bedtools merge | tee {name}.bed")
    both = f"cat case.bed control.bed | {SORTED} | bedtools merge | bedtools intersect -a - -b merged5.bed"
    bedtools(f"{both} | bedtools window -u -w 9000 -a - -b tss.bed | {SORTED} | tee putative.bed")
    assert_sets_equal_bedtools("case.bed", "control.bed")
    links = bedtools("bedtools window -w 9000 -a putative.bed -b tss.bed")[[0, 1, 2, 6]]
    stored = project.query("MATCH (e:Enhancer)-[:NEAR]->(g) RETURN e.chrom, e.start, e.end, g.symbol")
    assert rows_of(stored) == rows_of(links) == rows_of(read_result("e", "links").iloc[:, :4])
    nearest = bedtools("bedtools closest -d -t first -a putative.bed -b tss.bed")[[0, 1, 2, 7]]
    assert rows_of(read_result("e", "enhancers")[["chrom", "start", "end", "distance"]]) == rows_of(nearest)
    counts = bedtools("bedtools window -c -w 9000 -a tss.bed -b results/e/specific.bed")[[3, 4]]
    assert rows_of(project.query("MATCH (g:Gene) RETURN g.symbol, g.e_specific")) == rows_of(counts)
    assert set(read_result("e", "tests")["genes"]) == {4}

    cli(
        "analyze",
        "enhancers",
        "--name",
        "e",
        "--control",
        "Old",
        "--replace",
        "--putative",
        "5.bed",
        "--min-samples",
        1,
    )
    bedtools("sort -u 5.bed | bedtools window -u -w 200000 -a - -b tss.bed | tee putative.bed")
    assert_sets_equal_bedtools("merged[012].bed", "merged[34].bed")
    assert project.query("MATCH (e:Enhancer) RETURN count(e)").iloc[0, 0] == len(read_result("e", "enhancers"))
    project.drop("e")
    assert graph_content(project) == before
    assert not Path("results/e").exists()


def test_real_peaks_without_h3k4me1_equal_bedtools(project, cli, real_data):
    data = real_data / "epigenome/brain_nott_hg19"
    project.ingest_annotation(real_data / "epigenome/roadmap_chr21_hg19/genes.bed", name="genes")
    rows = [(data / f"{cell}_{mark}.bed.gz", mark, cell) for cell in ("PU1", "NeuN") for mark in ("H3K27ac", "H3K4me3")]
    project.ingest_tracks(write_sheet("s.tsv", *rows), name="chip")
    cli("analyze", "enhancers", "--name", "e", "--case", "PU1", "--control", "NeuN")
    assert "no H3K4me1 peaks" in cli.err
    write_tss(project)
    distal = f"zcat {data}/*27ac.bed.gz | {SORTED} | bedtools merge | bedtools intersect -v -a - -b {data}/*me3.bed.gz"
    bedtools(f"{distal} | bedtools window -u -w 200000 -a - -b tss.bed | tee putative.bed")
    assert_sets_equal_bedtools(data / "PU1_H3K27ac.bed.gz", data / "NeuN_H3K27ac.bed.gz")
