from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from examples import write_rows

from genetrellis.errors import InputError

SAMPLES = ["c1", "c2", "c3", "t1", "t2", "t3"]
# Transcript, gene, then effective length and reads in each of two samples.
TRANSCRIPTS = [
    ("ENST00000000001.2", "TP53", 900, 300, 950, 20),
    ("ENST00000000002.1", "TP53", 2500, 40, 2400, 700),
    ("ENST00000000003.1", "MYC", 1200, 0, 1300, 150),
    ("ENST00000000004.7", "ATM", 5000, 800, 5100, 650),
    ("ENST00000000005.1", "EGFR", 700, 0, 720, 0),
    ("ENST00000000006.1", None, 400, 90, 420, 60),
]
# tximport 1.26.1 with countsFromAbundance = "lengthScaledTPM" and ignoreTxVersion = TRUE.
TXIMPORT = {
    "ATM": [667.4058185, 749.2009258],
    "EGFR": [0, 0],
    "MYC": [0, 174.6043285],
    "TP53": [472.5941815, 596.1947457],
}


def planted_logs():
    """The first five of 60 genes are four times higher in t1 to t3."""
    random = np.random.default_rng(3)
    logs = random.normal(8, 1.5, (60, 1)) + random.normal(0, 0.1, (60, 6))
    logs[:5, 3:] += 2
    return pd.DataFrame(logs, pd.Index([f"G{number:02}" for number in range(60)], name="gene"), SAMPLES)


def ingest(table, name):
    table.to_csv(f"{name}.csv")
    sheet = write_rows("sheet.tsv", [("sample", "group"), *((sample, sample[0]) for sample in SAMPLES)])
    return "ingest", "expression", f"{name}.csv", "--name", name, "--samples", sheet


def assert_planted(project, dataset, **options):
    run = project.de(name=f"de_{dataset}", dataset=dataset, by="group", case="t", control="c", **options)
    table = run.table.set_index("gene").sort_index()
    np.testing.assert_allclose(table["log2fc"], [2] * 5 + [0] * 55, atol=0.35)
    return table["log2fc"]


def test_linear_values_and_intensities_are_normalised_in_any_unit(project, cli):
    linear = 2 ** planted_logs() * [1, 1.2, 0.9, 2, 2.4, 1.9]
    intensities = (linear * 1e5).round()
    intensities.iloc[0, 0] = intensities.iloc[1, 4] = intensities.iloc[9, 2] = 0
    assert "linear scale, normalised" in cli(*ingest(linear, "linear"))
    cli(*ingest(linear / 1e7, "small"), "--scale", "linear")
    assert "intensity scale" in cli(*ingest(intensities, "proteins"))
    np.testing.assert_allclose(assert_planted(project, "small"), assert_planted(project, "linear"), atol=1e-6)
    assert_planted(project, "proteins")
    np.testing.assert_allclose(project.expression("linear"), linear)


def test_logs_at_different_levels_ask_and_a_broken_sample_is_left_out(project, cli):
    command = ingest(planted_logs() + np.repeat([0, 1], 3), "shifted")
    assert "--normalise median" in cli.refuses(*command)
    cli(*command, "--normalise", "median")
    assert_planted(project, "shifted")
    assert "log2 scale" in cli(*ingest(planted_logs().assign(c2=lambda logs: 2 ** logs["c2"]), "mixed"))
    assert "c2 (it is not logged" in cli.err
    assert_planted(project, "mixed")
    cli(*ingest(planted_logs().assign(c2=0), "kept"), "--keep-samples", "c2", "--normalise", "none")
    assert project.expression("kept").columns.tolist() == SAMPLES


def test_a_deleted_sample_is_as_one_left_out(project, cli):
    cli(*ingest(2 ** planted_logs(), "whole"))
    cli(*ingest(2 ** planted_logs(), "cut"))
    cli("query", "MATCH (s:Sample {sample: 'c1'})-->(:Dataset {name: 'cut'}) DETACH DELETE s", "--write")
    np.testing.assert_allclose(assert_planted(project, "cut"), assert_planted(project, "whole", where="sample!=c1"))
    pd.testing.assert_frame_equal(project.expression("cut"), project.expression("whole").drop(columns="c1"))
    cli("ingest", "samples", write_rows("age.tsv", [("sample", "age"), ("c2", 5), ("t3", 9)]), "--dataset", "cut")
    assert project.samples("cut").set_index("sample")["age"].dropna().to_dict() == {"c2": 5, "t3": 9}


def test_data_sets_of_earlier_releases_are_checked_when_they_are_used(project, cli):
    intensities = (2 ** planted_logs() * [1, 1, 1, 2, 2, 2] * 1e5).round()
    intensities.iloc[0, 0] = 0
    cli(*ingest(intensities, "proteins"), "--scale", "counts")
    cli(*ingest(planted_logs().assign(c2=0), "zero"), "--keep-samples", "c2", "--normalise", "none")
    cli("query", "MATCH (d:Dataset) REMOVE d.normalise", "--write")
    assert_planted(project, "proteins")
    with pytest.raises(InputError, match=r"c2 \(all its values are 0"):
        assert_planted(project, "zero")
    assert_planted(project, "zero", where="sample!=c2")


def write_transcripts(program):
    files = []
    for sample, place in (("a", 2), ("b", 4)):
        Path(sample).mkdir(exist_ok=True)
        reads = [(row[0], *row[place : place + 2]) for row in TRANSCRIPTS]
        total = sum(count / length for _, length, count in reads)
        rows = [(name, length + 200, length, count, count / length / total * 1e6) for name, length, count in reads]
        if program == "salmon":
            header, name = ("Name", "Length", "EffectiveLength", "NumReads", "TPM"), "quant.sf"
        else:
            header, name = ("target_id", "length", "eff_length", "est_counts", "tpm"), "abundance.tsv"
        files.append(write_rows(f"{sample}/{name}", [header, *rows]))
    return files


def test_transcripts_become_length_scaled_counts_of_genes(project, cli):
    owners = [(row[0].split(".")[0], row[1]) for row in TRANSCRIPTS if row[1]]
    for program, header in (("salmon", [("TXNAME", "GENEID")]), ("kallisto", [])):
        command = ("ingest", "expression", *write_transcripts(program), "--name", program)
        assert "--probes" in cli.refuses(*command)
        assert "counts scale" in cli(*command, "--probes", write_rows("tx2gene.csv", header + owners, ","))
        assert project.expression(program).T.to_dict("list") == {
            gene: pytest.approx(counts) for gene, counts in TXIMPORT.items()
        }


def test_edits_that_break_a_data_set_are_named(project, cli):
    sample, link = "MATCH (s:Sample {sample: 'c1'})", "MATCH ()-[m:MEASURED_IN]->() WITH m LIMIT 1"
    for edit, cause in (
        (f"{sample} SET s.sample = 'c2'", "a name of its own"),
        (f"{sample} REMOVE s.sample", "a name of its own"),
        (f"{sample} SET s.sample_index = 4", "sample_index"),
        ("MATCH (s:Sample) DETACH DELETE s", "no Sample node"),
        (f"{link} SET m.values = m.values[1..]", "a list of 6 numbers"),
        (f"{link} REMOVE m.values", "a list of 6 numbers"),
    ):
        cli(*ingest(planted_logs(), "data"))
        cli("query", edit, "--write")
        assert cause in cli.refuses("analyze", "de", "--name", "run", "--by", "group", "--control", "c")
        cli("drop", "data")
