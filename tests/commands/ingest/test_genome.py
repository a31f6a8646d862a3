"""`ingest annotation` and `ingest tracks`."""

import os
import shutil
import sys
from pathlib import Path

import pytest
from examples import graph_content, read_result, write_rows
from genomes import stored_genes, write_bam, write_sheet

BED = [("chr1", 100, 500, "A", 0, "+"), ("chr1", 2000, 3000, "B", 0, "-"), ("chr2", 0, 50, "C;1", 0, "+")]
PLACES = [("chr1", 100, 500, "A", "+", 100), ("chr1", 2000, 3000, "B", "-", 2999)]
GTF = """#!genome-build GRCh38.p14
chr1\tx\texon\t101\t200\t.\t+\t.\tgene_id "a"; transcript_id "t"; gene_name "A";
chr1\tx\texon\t401\t500\t.\t+\t.\tgene_id "a"; transcript_id "t"; gene_name "A";

chr1\tx\tgene\t2001\t3000\t.\t-\t.\tref_gene_id "z"; gene_id "b"; gene_name "B";
chr2\tx\tgene\t1\t50\t.\t+\t.\tgene_id "C";
"""
GFF3 = """##gff-version 3
chr1\tx\tchromosome\t1\t9000\t.\t.\t.\tID=chromosome:1
chr1\tx\tgene\t101\t500\t.\t+\t.\tID=gene:a;Name=A
chr1\tx\tmRNA\t101\t400\t.\t+\t.\tID=t;Parent=gene:a;Name=A-201
chr1\tx\tncRNA_gene\t2001\t3000\t.\t-\t.\tID=gene-B
chr2\tx\tpseudogene\t1\t50\t.\t+\t.\tID=c;Name=C%3B1
##FASTA
>chr1
ACGT
"""
FORMS = {
    "bed": "".join("\t".join(map(str, row)) + "\n" for row in BED),
    "gtf": GTF,
    "gff3": GFF3,
    "track line": "track name=genes\n" + "".join(" ".join(map(str, row)) + "\r\n" for row in BED[:2]),
    "granges": "seqnames,start,end,width,strand,symbol\nchr1,101,500,400,+,A\nchr1,2001,3000,1000,-,B\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_each_format_gives_the_same_places(project, cli, form):
    Path("genes").write_bytes(FORMS[form].encode())
    cli("ingest", "annotation", "genes", "--name", "genes")
    places = stored_genes(project)[1].drop(columns="score")
    assert list(places.itertuples(index=False, name=None))[:2] == PLACES
    assert places["gene"].tolist()[2:] == {"gtf": ["C"], "granges": [], "track line": []}.get(form, ["C;1"])


def test_transcripts_join_and_a_gene_keeps_its_main_place(project):
    rows = [("chrY", 5, 900, "A"), ("chrX", 10, 50, "A"), ("chrX", 30, 80, "A"), ("chr6_cox_hap2", 0, 9000, "A")]
    result = project.ingest_annotation(write_rows("a.bed", [(*row, 0, "-") for row in rows]), name="genes")
    assert stored_genes(project)[1][["chrom", "start", "end", "tss"]].to_numpy().tolist() == [["chrX", 10, 80, 79]]
    assert result.counts.set_index("what")["count"]["further places of a gene, left out"] == 2


def test_an_accession_outlasts_a_symbol(human):
    row = 'chr17\tx\tgene\t101\t500\t.\t-\t.\tgene_id "ENSG00000141510.18"; gene_name "OLDNAME";\n'
    Path("a.gtf").write_text(row + row.replace("ENSG00000141510.18", "XLOC_1").replace("OLDNAME", "mdm2"))
    human.ingest_annotation("a.gtf", name="genes")
    assert stored_genes(human)[1]["gene"].tolist() == ["MDM2", "TP53"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("chr1\t1\t9\tA\t0\t.\n", "a TSS needs one"),
        ("chr1\t1\t9\tA\n", "a TSS needs one"),
        ("chr1\t1\t9\n", "no names"),
        ("chr1\t1\t9\tA\t0\t+\nchr1\t90\t9\tB\t0\t-\n", "line 2: 90 to 9 is not an interval"),
        (GTF + "chr2\tx\tgene\t1", "line 7: the row lacks"),
        ("gene\tscore\nA\t1\n", "not BED"),
    ],
)
def test_a_bad_annotation_is_refused(project, cli, text, cause):
    Path("genes").write_text(text)
    before = graph_content(project)
    assert cause in cli.refuses("ingest", "annotation", "genes", "--name", "genes")
    assert graph_content(project) == before


def test_a_moved_or_changed_track_is_noticed(project, cli):
    project.ingest_annotation(write_rows("genes.bed", BED), name="genes")
    track = write_rows("a.bedGraph", [("chr1", 0, 5000, 2)])
    cli("ingest", "tracks", write_sheet("sheet.tsv", (track, "H3", "x")), "--name", "chip")
    track.rename("b.bedGraph")
    assert "a.bedGraph has moved" in cli.refuses("analyze", "tss", "--name", "t")
    assert "a.bedGraph has moved" in cli("show", "chip")
    assert "already loaded" in cli(
        "ingest", "tracks", write_sheet("sheet.tsv", ("b.bedGraph", "H3", "x")), "--name", "chip"
    )
    cli("analyze", "tss", "--name", "t", "--flank", 50)
    assert read_result("t")["signal"].tolist() == [2, 2]
    before = Path("b.bedGraph").stat()
    write_rows("b.bedGraph", [("chr1", 0, 5000, 3)])
    os.utime("b.bedGraph", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert "b.bedGraph has changed" in cli.refuses("analyze", "tss", "--name", "u")
    assert "name chip is taken" in cli.refuses("ingest", "tracks", "sheet.tsv", "--name", "chip")
    project.drop("chip", cascade=True)
    assert project.query("MATCH (n:Track) RETURN n").empty


def test_a_bad_sheet_is_refused(project, cli):
    peaks = write_rows("a.bed", [("chr1", 0, 50)])
    write_bam("a.bam", {"chr1": 1000}, [(0, 5, "50M")])
    Path("a.bam.bai").unlink()
    for rows, cause in [
        ([("none.bed", "H3", "x")], "line 2: there is no file none.bed"),
        ([(peaks, "H3", "x"), (peaks, "H3", "y")], "line 3: a.bed is listed twice"),
        ([(peaks, "", "x")], "has no mark"),
        ([("a.bam", "H3", "x")], "samtools index"),
        ([(write_rows("a.txt", [("chr1", 0, 50, 3), ("chr1", 90, 99, 3)]), "H3", "x")], "signal or peaks"),
    ]:
        assert cause in cli.refuses("ingest", "tracks", write_sheet("sheet.tsv", *rows), "--name", "chip")


def test_a_missing_extra_is_named(project, cli, monkeypatch):
    sheet = write_sheet("sheet.tsv", (write_bam("a.bam", {"chr1": 1000}, [(0, 5, "50M")]), "H3", "x"))
    monkeypatch.setitem(sys.modules, "pysam", None)
    assert '".[epigenome]"' in cli.refuses("ingest", "tracks", sheet, "--name", "chip")


def test_every_real_track_is_recognised(project, real_data):
    formats = {
        "k562_chr1_hg19/K562_H3K4me3.bam": "BAM",
        "k562_chr9_hg19/K562_H3K27ac.bigwig": "bigWig",
        "brain_nott_hg19/PU1_enhancers.bigwig": "bigBed",
        "brain_nott_hg19/PU1_H3K27ac.bed.gz": "BED",
        "roadmap_chr21_hg19/lung_H3K4me3.bedGraph.gz": "bedGraph",
        "ctcf_chr22_hg19/CTCF_chr22.narrowPeak": "narrowPeak",
        "other/GM12878_SP1_rep1.broadPeak.gz": "broadPeak",
    }
    rows = [(real_data / "epigenome" / file, mark, "x") for file, mark in formats.items()]
    project.ingest_tracks(write_sheet("sheet.tsv", *rows), name="chip")
    stored = project.query("MATCH (t:Track) RETURN t.mark AS mark, t.format AS format")
    assert len(stored) == len(formats)
    assert stored["mark"].equals(stored["format"])


def test_two_builds_are_refused(project, cli, real_data):
    data = real_data / "epigenome"
    hg19, hg38 = data / "k562_chr9_hg19/K562_H3K27ac.bigwig", data / "other/K562_H3K4me3.chr9.hg38.bigwig"
    message = cli.refuses(
        "ingest", "tracks", write_sheet("s.tsv", (hg19, "a", "x"), (hg38, "b", "x")), "--name", "both"
    )
    assert "141,213,431" in message and "138,394,717" in message
    assert "of hg38" in cli(
        "ingest", "annotation", data / "annotation/CollapsedGeneBounds.hg38.bed.gz", "--name", "genes"
    )
    # Neither of these states a length, and the bigWig's chromosome is the longer one.
    for name, track in (("peaks", data / "brain_nott_hg19/PU1_H3K27ac.bed.gz"), ("signal", hg19)):
        project.ingest_tracks(write_sheet("s.tsv", (track, "H3K27ac", "x")), name=name)
        assert "different genome builds" in cli.refuses("analyze", "tss", "--name", "t", "--tracks", name)
    cut = shutil.copyfile(hg19, "cut.bigwig")
    os.truncate(cut, 50_000)
    assert "cut off" in cli.refuses("ingest", "tracks", write_sheet("s.tsv", (cut, "a", "x")), "--name", "cut")
