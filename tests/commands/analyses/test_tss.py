"""`analyze tss`, against deepTools and by hand."""

import numpy as np
import pandas as pd
import pytest
from examples import read_result, write_rows
from genomes import compute_matrix, deeptools, stored_genes, write_bam, write_sheet
from scipy.stats import mannwhitneyu


def load(project, genes, *tracks):
    project.ingest_annotation(write_rows("genes.bed", genes) if isinstance(genes, list) else genes, name="genes")
    project.ingest_tracks(write_sheet("sheet.tsv", *tracks), name="chip")


def profiles(cli, genes, *options):
    """Each gene as a list of its own, so that profile.tsv holds its bins."""
    cli("analyze", "tss", "--name", "t", "--replace", *options, *(f"--genes={gene}" for gene in genes))
    return read_result("t", "profile").pivot(index="list", columns="bin", values="signal")


def assert_equals_deeptools(cli, theirs, *options):
    strongest = theirs.mean(axis=1).nlargest(8).index
    ours = profiles(cli, strongest, *options)
    np.testing.assert_allclose(ours.loc[strongest], theirs.loc[strongest], rtol=1e-5, atol=1e-5)
    np.testing.assert_allclose(ours.loc["all genes"], theirs.mean(), rtol=1e-5, atol=1e-5)
    signal = read_result("t").set_index("gene")["signal"]
    np.testing.assert_allclose(signal[theirs.index], theirs.mean(axis=1), rtol=1e-5, atol=1e-5)


@pytest.mark.parametrize("mark", ["H3K27ac", "H3K27me3"])
def test_a_bigwig_equals_deeptools(project, cli, real_data, mark):
    data = real_data / "epigenome/k562_chr9_hg19"
    load(project, data / "genes.gtf.gz", (data / f"K562_{mark}.bigwig", mark, "K562"))
    assert_equals_deeptools(cli, compute_matrix(data / f"K562_{mark}.bigwig", stored_genes(project)[0], 5000, 100))


def test_a_bam_equals_deeptools(project, cli, real_data):
    data = real_data / "epigenome/k562_chr1_hg19"
    # bamCoverage's bins start at multiples of their size, so the genes are moved onto those.
    genes = pd.read_csv(data / "genes.bed", sep="\t", header=None).iloc[:, :6]
    genes[1], genes[2] = genes[1] // 100 * 100, genes[2] // 100 * 100 + 100
    load(project, genes.to_numpy().tolist(), (data / "K562_H3K4me3.bam", "H3K4me3", "K562"))
    scaled = ["--normalizeUsing", "RPKM", "--binSize", 100, "--region", "chr1:22400000:25100000"]
    deeptools("bamCoverage", "-b", data / "K562_H3K4me3.bam", *scaled, "-o", "reads.bw")
    assert_equals_deeptools(cli, compute_matrix("reads.bw", "genes.bed", 3000, 100), "--flank", 3000, "--bins", 60)


def test_the_lung_data_gives_its_known_correlation(project, cli, real_data):
    data = real_data / "epigenome/roadmap_chr21_hg19"
    load(project, data / "genes.bed", (data / "lung_H3K4me3.bedGraph.gz", "H3K4me3", "lung"))
    project.ingest_expression(data / "lung_rpkm.tsv", name="lung", scale="linear")
    assert "is 0.647" in cli("analyze", "tss", "--name", "t", "--flank", 1000)


@pytest.mark.parametrize("form", ["bedGraph", "bigWig"])
def test_strands_names_and_the_ends_of_a_chromosome(project, cli, form):
    steps = [("1", start, start + 100, start / 100 + 1) for start in range(0, 1000, 100)]
    write_rows("a.bedGraph", steps)
    pytest.importorskip("pybigtools").open("a.bigWig", "w").write({"1": 1000}, steps)
    places = {"PLUS": (400, 900, "+"), "MINUS": (100, 400, "-"), "FIRST": (50, 90, "+"), "LAST": (800, 950, "-")}
    genes = [("chr1", start, end, gene, 0, strand) for gene, (start, end, strand) in places.items()]
    load(project, [*genes, ("chr1", 5, 9, "NONE", 0, "."), ("chr2", 5, 9, "AWAY", 0, "+")], (f"a.{form}", "H3", "x"))
    found = profiles(cli, places, "--flank", 200, "--bins", 4)
    assert found.loc["PLUS"].tolist() == [3, 4, 5, 6]
    assert found.loc["MINUS"].tolist() == [6, 5, 4, 3]
    np.testing.assert_equal(found.loc["FIRST"].to_numpy(), [np.nan, 1, 1.5, 2.5])
    # A bedGraph does not say where its chromosome ends.
    np.testing.assert_equal(
        found.loc["LAST"].to_numpy(), [np.nan, 10, 9.5, 8.5] if form == "bigWig" else [0, 5, 9.5, 8.5]
    )
    assert "no strand, and so no TSS: NONE" in cli.err
    assert set(read_result("t")["gene"]) == set(places)


def test_a_read_counts_once_in_each_bin_that_it_touches(project, cli):
    reads = [(0, 10, "50M"), (0, 90, "20M"), (0, 110, "10M5D10M"), (0, 150, "10M180N10M"), (0, 420, "20M")]
    load(project, [("chr1", 200, 300, "A", 0, "+")], (write_bam("a.bam", {"chr1": 450}, reads), "H3", "x"))
    expected = np.array([np.nan, 2, 3, 0, 1, 2]) * 1e9 / (5 * 100)
    np.testing.assert_allclose(profiles(cli, ["A"], "--flank", 300, "--bins", 6).loc["A"], expected)


def test_no_shared_chromosome_and_no_overlap_are_errors(project, cli):
    load(project, [("chr1", 200, 300, "A", 0, "+")], (write_rows("a.bedGraph", [("I", 0, 500, 1)]), "H3", "x"))
    assert "share no chromosome" in cli.refuses("analyze", "tss", "--name", "t")
    project.ingest_tracks(
        write_sheet("s.tsv", (write_rows("b.bedGraph", [("1", 9000, 9500, 1)]), "H3", "x")), name="far"
    )
    assert "no data near any TSS" in cli.refuses("analyze", "tss", "--name", "t", "--tracks", "far")


def test_groups_are_averaged_and_a_planted_difference_is_found(project, cli):
    random = np.random.default_rng(0)
    genes = [("chr1", 20_000 * number + 9000, 20_000 * number + 9500, f"G{number:03}", 0, "+") for number in range(200)]
    heights = random.gamma(4, 1, (3, 200)) + [[4], [4], [0]] * (np.arange(200) < 30)
    for file, row in zip("abc", heights, strict=True):
        rows = [("chr1", 20_000 * at, 20_000 * at + 20_000, height) for at, height in enumerate(row)]
        write_rows(f"{file}.bedGraph", random.permutation(np.array(rows, object)).tolist())
    load(
        project,
        genes,
        ("a.bedGraph", "H3K27ac", "AD"),
        ("b.bedGraph", "h3k27ac", "ad"),
        ("c.bedGraph", "H3K27ac", "Old"),
    )
    up, panel = (write_rows(f"{size}.txt", [[gene[3]] for gene in genes[:size]]) for size in (30, 5))
    values = [["gene", "s1", "s2"], *([gene[3], value, value] for gene, value in zip(genes, heights[0], strict=True))]
    sheet = write_rows("sheet.tsv", [["sample", "group"], ["s1", "AD"], ["s2", "young"]])
    project.ingest_expression(
        write_rows("values.tsv", values), name="rna", scale="log2", normalise="none", samples=sheet
    )
    cli("analyze", "tss", "--name", "t", "--genes", up, "--genes", panel)
    assert read_result("t", "correlation")["group"].tolist() == ["AD"]  # no sample is Old
    tests = read_result("t", "tests").set_index(["group", "list", "against"]).sort_index()
    mean = heights[:2].mean(axis=0)
    assert tests["p"]["AD", "30.txt", "other genes"] == pytest.approx(mannwhitneyu(mean[:30], mean[30:]).pvalue)
    assert tests["p"]["AD", "5.txt", "30.txt"] == pytest.approx(mannwhitneyu(mean[:5], mean[5:30]).pvalue)
    assert tests["padj"]["AD", "30.txt", "other genes"] < 1e-9 < 0.05 < tests["padj"]["Old"].min()
    copied = project.query("MATCH (g:Gene) RETURN g.t_signal_h3k27ac_ad, g.t_signal_h3k27ac_old ORDER BY g.symbol")
    np.testing.assert_allclose(copied.T, [mean, heights[2]])
    assert len(project.scores("t")) == 400
    project.drop("t")
    project.drop("rna")
    assert project.query("MATCH (g:Gene) RETURN DISTINCT keys(g) AS keys")["keys"].tolist() == [["symbol"]]
