"""`analyze motifs`."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from examples import read_result, write_rows
from gene_page import assert_page_agrees
from genomes import random_dna, write_fasta, write_sheet
from pages import chromium_page

GATA, OTHER = "TCTTATCTGC", "GGACCATTCA"


def jaspar(name, word):
    counts = np.random.default_rng(0).integers(0, 6, (4, len(word))) + 90 * np.equal.outer([*"ACGT"], [*word])
    rows = [f"{base} {row}" for base, row in zip("ACGT", counts, strict=True)]
    return "\n".join([f">M{word} {name}", *rows, ""])


def motifs(cli, name, *options):
    cli("analyze", "motifs", "--name", name, *options)
    return read_result(name, "motifs")


@pytest.mark.slow
def test_ctcf_and_the_p53_family_come_first_in_their_own_peaks(human, cli, real_data):
    data = real_data / "epigenome/motifs"
    ctcf = motifs(cli, "ctcf", "--regions", data / "Gm12878.CTCF.top500.w200.fa")
    assert ctcf["name"][0] == ctcf["genes"][0] == "CTCF"
    p73 = motifs(
        cli, "p73", "--regions", data / "TAp73alpha.fa.gz", "--motifs", data / "JASPAR2024_CORE_vertebrates.jaspar.gz"
    )
    assert set(p73["name"][:3]) == {"TP53", "TP63", "TP73"}
    assert p73["family"][:3].nunique() == p73["like"][:3].nunique() == 1
    homer = ["--motifs", data / "homer_vertebrates_known.motifs", "--background", data / "promoters.fa"]
    p73 = motifs(cli, "homer", "--regions", data / "TAp73alpha.fa.gz", *homer)
    assert p73["family"][0] == "p53"
    assert p73.drop_duplicates("name").set_index("name")["genes"][["p53", "PU.1"]].tolist() == ["TP53", "SPI1"]
    assert "TP63" in human.query("MATCH (g:Gene)-[:BINDS]->(:Motif {run: 'p73'}) RETURN g.symbol AS g")["g"].tolist()


def test_ctcf_comes_first_in_peaks_on_a_genome(project, cli, real_data):
    data = real_data / "epigenome/ctcf_chr22_hg19"
    genome = ["--genome", data / "chr22_padded.fa.gz"]
    assert "ends at 21,000,000" in cli.refuses(
        "analyze", "motifs", "--name", "m", "--regions", data / "CTCF_chr22.narrowPeak", *genome
    )
    peaks = pd.read_csv(data / "CTCF_chr22.narrowPeak", sep="\t", header=None)
    peaks[peaks[2] < 21_000_000].to_csv("peaks.narrowPeak", sep="\t", header=False, index=False)
    assert motifs(cli, "m", "--regions", "peaks.narrowPeak", *genome)["name"][0] == "CTCF"


@pytest.mark.parametrize("background", ["shuffle", "genome", "others"])
def test_gc_rich_random_sequence_enriches_nothing(project, cli, background):
    random = np.random.default_rng(2)
    shares = np.r_[random.uniform(0.62, 0.75, 300), random.uniform(0.3, 0.75, 3000)]
    tiles = [random_dna(200, random, gc) for gc in shares]
    regions = write_rows("rich.bed", [("1", 200 * at, 200 * at + 200) for at in range(300)])
    options = ["--regions", regions, "--genome", write_fasta("genome.fa", {"chr1": "".join(tiles)}), "--size", 200]
    others = write_fasta("others.fa", dict(enumerate(tiles[300:])))
    chosen = {"shuffle": ["--background", "shuffle"], "others": ["--background", others]}.get(background, [])
    table = motifs(cli, "m", *options, *chosen)
    assert table["padj"].min() > 0.05
    assert (table["p"] < 0.05).mean() < 0.08


def test_one_query_goes_from_a_factor_through_enhancers_to_genes(human, cli):
    random = np.random.default_rng(3)
    tiles = [random_dna(1000, random) for _ in range(900)]
    for at in range(0, 160, 4):
        tiles[at] = tiles[at][:500] + GATA + tiles[at][510:]
        # Only a masked copy of the other motif, which does not count.
        tiles[at] = tiles[at][:100] + OTHER.lower() + tiles[at][110:]
    for name, first in (("case", 0), ("control", 200)):
        write_rows(f"{name}.bed", [("chr1", 1000 * at + 300, 1000 * at + 700) for at in range(first, first + 200, 4)])
    human.ingest_annotation(write_rows("g.bed", [("chr1", 202_999, 204_000, "TP53", 0, "+")]), name="genes")
    sheet = write_sheet("s.tsv", ("case.bed", "H3K27ac", "case"), ("control.bed", "H3K27ac", "control"))
    human.ingest_tracks(sheet, name="chip")
    human.enhancers(name="e", case="case", distance=500_000)
    Path("known.txt").write_text(jaspar("Gata1::Tal1", GATA) + jaspar("MYC", OTHER))
    options = ["--motifs", "known.txt", "--regions", "e"]
    assert "--genome" in cli.refuses("analyze", "motifs", "--name", "m", *options)
    options += ["--genome", write_fasta("genome.fa", {"1": "".join(tiles)})]
    for name, background in (("m", []), ("against", ["--background", "run:e:control"])):
        table = motifs(cli, name, *options, *background)
        assert table["genes"].tolist() == ["GATA1,TAL1", "MYC"]
        assert table["padj"][0] < 1e-6 < 0.05 < table["padj"][1]
    found = human.query(
        "MATCH (:Gene {symbol: 'GATA1'})-[:BINDS]->(:Motif {run: 'm'})-[:FOUND_IN]->(e)-[:NEAR]->(g) "
        "RETURN e.start AS start, g.symbol AS gene"
    )
    assert set(found["start"]) >= set(range(300, 160_000, 4000)) and set(found["gene"]) == {"TP53"}
    target, factor = human.gene("TP53"), human.gene("GATA1")
    assert (target.tables["enhancers"]["motifs"] == "Gata1::Tal1").sum() >= 40
    assert set(factor.tables["motifs"]["run"]) == {"m", "against"}
    with chromium_page() as page:
        assert_page_agrees(page, target)
        assert_page_agrees(page, factor)
    assert motifs(cli, "unmasked", *options, "--no-mask")["padj"].max() < 1e-6
    assert motifs(cli, "narrow", *options, "--factors", "MYC,TP53")["name"].tolist() == ["MYC"]
    motifs(cli, "shuffled", *options, "--background", "shuffle")
    assert "--background was shuffle" in cli.refuses("analyze", "motifs", "--name", "shuffled", *options)
    assert "already stored" in cli("analyze", "motifs", "--name", "m", *options)
    assert human.scores("m")["motif"].tolist() == [f"M{GATA}", f"M{OTHER}"]
    human.drop("e", cascade=True)
    assert human.query("MATCH (n:Motif|Enhancer) RETURN n").empty


def test_the_order_and_letter_case_of_sequences_do_not_matter(project, cli):
    random = np.random.default_rng(4)
    sequences = [random_dna(90, random) + GATA * (at % 2) + random_dna(at, random) for at in range(60)]
    Path("known.txt").write_text(jaspar("<b>`'", GATA) + jaspar("short", "CACGT"))
    tables = [
        motifs(cli, name, "--motifs", "known.txt", "--regions", write_fasta(f"{name}.fa", dict(enumerate(rows))))
        for name, rows in (("a", sequences), ("b", [text.lower() for text in sequences[::-1]]))
    ]
    pd.testing.assert_frame_equal(*tables)
    assert tables[0]["regions"][0] >= 30 and tables[0]["regions"][1] > 0
    assert "<b>" not in Path("results/a/logos.svg").read_text(encoding="utf-8")
