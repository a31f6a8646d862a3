import gzip
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from examples import graph_content, write_edges, write_rows

LOGGED = [("gene", "s1", "s2", "s3"), ("TP53", 7.5, 8.25, "NA"), ("MDM2", 3.5, 4.5, 5.5), ("NA", 9.5, 6.5, 11.25)]
COUNTS = [("gene", "s1", "s2", "s3"), ("TP53", 900, 0, 12000), ("MDM2", 0, 0, 0), ("ATM", 3, 1, 70), ("ATM", 1, 2, 3)]


def scale_of(project, name="data"):
    return project.show(name).set_index("field")["value"]["scale"]


def test_values_and_samples_land_as_designed(project, cli):
    sheet = [("id", "group", "age"), ("s3", "=b <i>", 70), ("other", "a", 1), ("s1", "a", 61)]
    cli(
        "ingest",
        "expression",
        write_rows("m.tsv", LOGGED),
        "--name",
        "data",
        "--samples",
        write_rows("s.csv", sheet, ","),
    )
    assert "log2" in cli.out
    assert "no row for these samples: s2" in cli.err
    assert "match no sample: other" in cli.err
    cypher = """MATCH (:Gene {symbol: 'NA'})-[m:MEASURED_IN]->(:Dataset)<-[:IN_DATASET]-(s:Sample)
                RETURN s.sample, s.group, s.age, m.values[s.sample_index] ORDER BY s.sample"""
    rows = [list(row.values()) for row in json.loads(cli("query", cypher, "--format", "json"))]
    assert rows == [["s1", "a", 61, 9.5], ["s2", None, None, 6.5], ["s3", "=b <i>", 70, 11.25]]
    np.testing.assert_array_equal(project.expression().loc["TP53"], [7.5, 8.25, np.nan])


def test_counts_of_one_gene_add_up_and_silent_genes_are_not_expressed(project):
    project.ingest_expression(write_rows("m.tsv", COUNTS), name="data", scale="counts")
    assert project.expression().loc["ATM"].tolist() == [4, 3, 73]
    project.ingest_network(write_edges("edges.tsv", [("TP53", "MDM2"), ("ATM", "MDM2")]), name="net")
    assert set(project.prioritize(name="run", seeds="dataset:data").table.query("seed")["gene"]) == {"ATM", "TP53"}


def test_probes_collapse_by_mean_and_then_name_their_genes(human, cli):
    matrix = [("probe", "s1", "s2"), ("1_at", 5.5, 6.5), ("2_at", 9.5, 3.5), ("3_at", 12.5, 12.5), ("4_at", 7.5, 7.25)]
    probes = [("ID", "Gene Symbol"), ("1_at", "TP53"), ("2_at", "P53"), ("3_at", "MDM2 /// ATM"), ("4_at", "MDM2")]
    command = ("ingest", "expression", write_rows("m.tsv", matrix), "--name", "data")
    assert "--probes" in cli.refuses(*command)
    assert "1  further rows of a gene" in cli(*command, "--probes", write_rows("probes.tsv", probes))
    assert human.expression().T.to_dict("list") == {"MDM2": [7.5, 7.25], "TP53": [9.5, 3.5]}
    assert "3_at" in Path("results/data/unmatched.tsv").read_text()
    human.ingest_network(write_edges("edges.tsv", [("TP53", "ATM"), ("ATM", "MDM2")]), name="net")
    assert human.overlap("1_at")["gene"].tolist() == ["TP53"]


def test_the_scale_can_be_overridden_but_not_to_the_impossible(project, cli):
    cli("ingest", "expression", write_rows("m.tsv", LOGGED), "--name", "data", "--scale", "linear")
    assert scale_of(project) == "linear"
    assert "cannot be logs" in cli.refuses(
        "ingest", "expression", write_rows("c.tsv", COUNTS), "--name", "c", "--scale", "log2"
    )


def test_a_later_sheet_adds_traits_and_changes_none(project, cli):
    project.ingest_expression(write_rows("m.tsv", LOGGED), name="data")
    cli("ingest", "samples", write_rows("a.tsv", [("sample", "group"), ("s2", "b"), ("s1", "a")]))
    cli("ingest", "samples", write_rows("b.tsv", [("sample", "group", "age"), ("s1", "a", 5), ("s3", "b", 7.5)]))
    assert project.samples()["group"].tolist() == ["a", "b", "b"]
    before = graph_content(project)
    message = cli.refuses("ingest", "samples", write_rows("c.tsv", [("sample", "group"), ("s1", "b"), ("s2", "b")]))
    assert "group of s1 is b here, but a" in message
    assert str(graph_content(project)) == str(before)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffMy results;;;\r\n\r\ngene;s1;s2;s3\r\nTP53;7,5;8,25;\r\n;;;\r\nMDM2;3,5;4,5;5,5\r\nNA;9,5;6,5;11,25\r\n",
        '"s1"\t"s2"\t"s3"\n"TP53"\t7.5\t8.25\tNA\n"MDM2"\t3.5\t4.5\t5.5\n"NA"\t9.5\t6.5\t11.25\n',
        "#1.2\n3\t3\nName\tDescription\ts1\ts2\ts3\nTP53\t1\t7.5\t8.25\t\nMDM2\t2\t3.5\t4.5\t5.5\nNA\t3\t9.5\t6.5\t11.25\n",
    ],
)
def test_files_as_saved_equal_the_clean_one(project, text):
    Path("saved.gz").write_bytes(gzip.compress(text.encode()))
    project.ingest_expression("saved.gz", name="saved")
    project.ingest_expression(write_rows("clean.tsv", LOGGED), name="clean")
    pd.testing.assert_frame_equal(project.expression("saved"), project.expression("clean"))


def test_summary_rows_and_length_columns_are_neither_gene_nor_sample(project):
    htseq = [write_rows(f"{name}.txt", [("A", 5), ("B", 70), ("__no_feature", 9)]) for name in ("s1", "s2")]
    summary = [(f"N_{kind}", 9, 9, 9) for kind in ("unmapped", "multimapping", "noFeature", "ambiguous")]
    star = [
        write_rows(f"{name}_ReadsPerGene.out.tab", [*summary, ("A", 5, 2, 3), ("B", 70, 36, 34)])
        for name in ("s1", "s2")
    ]
    header = ("Geneid", "Chr", "Start", "End", "Strand", "Length", "bam/s1.bam", "bam/s2.bam")
    features = write_rows("counts.txt", [header, ("A", 1, 1, 9, "+", 9, 5, 5), ("B", 1, 11, 19, "-", 9, 70, 70)])
    for name, files in {"htseq": htseq, "star": star, "features": features}.items():
        project.ingest_expression(files, name=name)
        assert project.expression(name).to_dict() == {sample: {"A": 5, "B": 70} for sample in ("s1", "s2")}
        assert scale_of(project, name) == "counts"


def series_matrix(table):
    return [
        ("!Series_title", '"A series"'),
        ("!Series_platform_id", '"GPL1"'),
        ("!Sample_geo_accession", '"GSM1"', '"GSM2"'),
        ("!Sample_characteristics_ch1", '"sex: F"', '"age: 40"'),
        ("!Sample_characteristics_ch1", '"age: 50"', '""'),
        ("!series_matrix_table_begin",),
        ('"ID_REF"', '"GSM1"', '"GSM2"'),
        *table,
    ]


def test_geo_traits_go_by_key_and_numbered_probes_are_no_entrez_ids(human, cli):
    table = [("7157", 5.5, 6.5), ("4193", 7.5, 8.5), ("!series_matrix_table_end",)]
    command = ("ingest", "expression", write_rows("series.txt", series_matrix(table)), "--name", "data")
    assert "--probes" in cli.refuses(*command)
    cli(*command, "--probes", write_rows("probes.tsv", [("ID", "Gene symbol"), ("7157", "ATM"), ("4193", "CHEK2")]))
    assert human.expression().index.tolist() == ["ATM", "CHEK2"]
    assert human.samples()["age"].tolist() == [50, 40]


def test_bad_files_and_a_drop_leave_the_graph_as_it_was(project, cli):
    before = graph_content(project)
    clean = write_rows("m.tsv", LOGGED)
    Path("cut.gz").write_bytes(gzip.compress(clean.read_bytes())[:-12])
    Path("page.txt").write_text("<html><body>Sign in</body></html>")
    for path, cause in {
        "cut.gz": "cut off",
        "page.txt": "web page",
        write_rows("ragged.tsv", [*LOGGED, ("ATM", 1.5)]): "line 5",
        write_edges("edges.tsv", [("A", "B"), ("B", "C")]): "edges.tsv",
        write_rows("none.txt", series_matrix([("!series_matrix_table_end",)])): "ownload",
        write_rows("half.txt", series_matrix([("1_at", 5.5, 6.5)])): "cut off",
    }.items():
        assert cause in cli.refuses("ingest", "expression", path, "--name", "data")
    assert graph_content(project) == before
    cli("ingest", "expression", clean, "--name", "data")
    cli("drop", "data")
    assert graph_content(project) == before


def test_probe_numbers_may_be_written_as_floats(human, cli):
    values = write_rows("values.tsv", [("ID_REF", "a", "b"), ("7157.0", 5.1, 6.2), ("4193.0", 7.3, 8.4)])
    command = ("ingest", "expression", values, "--scale", "log2", "--name")
    assert "--probes" in cli.refuses(*command, "plain")
    cli(*command, "array", "--probes", write_rows("probes.tsv", [("ID", "symbol"), ("7157", "ATM"), ("4193.0", "MYC")]))
    assert human.expression("array")["a"].to_dict() == pytest.approx({"ATM": 5.1, "MYC": 7.3})
