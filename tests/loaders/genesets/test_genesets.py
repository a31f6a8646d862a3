import gzip
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from genetrellis.errors import FileError
from genetrellis.loaders.genes.orthologs import carry_over, read_orthologs
from genetrellis.loaders.genesets.read import read_gene_sets

GMT = "SET A\thttp://a\tTP53\tNA\tMYC\n3',5' b\t\tMYC\n"


def read(folder, text, name="sets.gmt"):
    (folder / name).write_text(text)
    return read_gene_sets([folder / name])


def members(result):
    return {
        name: [result.identifiers[member] for member in result.member_index[result.set_index == index]]
        for index, name in enumerate(result.sets.name)
    }


@pytest.mark.parametrize(
    "text",
    [
        GMT,
        GMT.replace("\n", "\t\t\n\n"),
        GMT.replace("NA", "NA\t\t TP53 "),
        GMT.replace("MYC", "MYC,"),
        GMT + "EMPTY\tna\t\n",
        "My own sets\nname\tdescription\tgenes\n" + GMT,
        GMT.replace("\t", ";"),
        'SET A,http://a,TP53,NA,MYC\n"3\',5\' b",,"MYC",,\n,,,,\n',
    ],
)
def test_a_gmt_reads_the_same_however_it_was_saved(tmp_path, text):
    result = read(tmp_path, text)
    assert members(result) == {"SET A": ["TP53", "NA", "MYC"], "3',5' b": ["MYC"]}
    assert result.sets.description.tolist() == ["http://a", ""]
    assert set(result.sets.file) == {"sets.gmt"}
    assert result.counts["sets read"] == 2


def test_a_name_twice_names_both_lines(tmp_path):
    with pytest.raises(FileError, match=r"line 4: the set 'SET A' is already in .*sets.gmt, line 1"):
        read(tmp_path, GMT + "\nSET A\tna\tATM\n")
    (tmp_path / "one.gmt").write_text(GMT)
    (tmp_path / "two.gmt").write_text("\n\n" + GMT)
    with pytest.raises(FileError, match=r"two.gmt, line 3: .*one.gmt, line 1"):
        read_gene_sets([tmp_path / "one.gmt", tmp_path / "two.gmt"])


@pytest.mark.parametrize(
    "text",
    [
        "TP53\tMDM2\nMYC\tMAX\n",
        "TP53\tMDM2\t900\nMYC\tMAX\t800\n",
        "gene\ts1\ts2\nTP53\t1\t2\nMYC\t3\t4\n",
        "S1\tTP53\tMYC\tATM\nS2\tMYC\tTP53\n",
        "S1\tna\tTP53, MYC\n",
        "S1 na TP53 MYC\n",
    ],
)
def test_other_kinds_of_file_are_refused(tmp_path, text):
    with pytest.raises(FileError, match=r"not a file of gene sets|neither column"):
        read(tmp_path, text, "sets.txt")


def test_hallmarks_equal_a_plain_split(real_data):
    path = real_data / "genesets" / "h.all.v7.4.symbols.gmt"
    rows = [line.split("\t") for line in path.read_text().splitlines()]
    assert members(read_gene_sets([path])) == {row[0]: row[2:] for row in rows}


def test_a_gene_catalogue_is_refused(real_data):
    with pytest.raises(FileError, match=r"not a file of gene sets|neither column"):
        read_gene_sets([real_data / "genes" / "hgnc_complete_set.txt.gz"])


def test_every_published_file_is_read(real_data):
    lists = {"randomSets.gmx": 11, "kegg_link_pathway_hsa.excerpt.txt": 2}
    for path in (real_data / "genesets").iterdir():
        if "kegg_list" not in path.name:
            with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
                expected = lists.get(path.name) or sum(len(line.rstrip().split("\t")) > 2 for line in lines)
            names = read_gene_sets([path]).sets["name"]
            assert (len(names), names.is_unique) == (expected, True), path


def test_no_published_network_passes_for_gene_sets(real_data):
    for path in (real_data / "networks").iterdir():
        with pytest.raises(FileError):
            read_gene_sets([path])


CELLS = ["", "TP53", "MYC", "Trp53", "7157", "0.5", "na", "NA", "set", "gene", "set_id", "a b", "A,B", '"', "#", "²"]
CELLS += ["hsa:1", "path:hsa00010", "mmu00010", "human", "mouse_symbol", "Symbol", "support", "ENSG00000141510"]
CELLS += ["DB Class Key", "NCBI Taxon ID", "9606", "10090", "x%WikiPathways_1%WP1%y"]
TABLES = st.builds(
    lambda rows, separator: "\n".join(map(separator.join, rows)),
    st.integers(1, 4).flatmap(
        lambda width: st.lists(st.lists(st.sampled_from(CELLS), min_size=width - 1, max_size=width), max_size=6)
    ),
    st.sampled_from("\t\t,; "),
)


@settings(max_examples=400)
@given(TABLES | st.text(), st.sampled_from(["any.txt", "any.gmx", "any.gmt"]))
def test_any_text_gives_sound_sets_or_is_refused(tmp_path_factory, text, name):
    folder = tmp_path_factory.getbasetemp()
    with suppress(FileError):
        result = read(folder, text, name)
        assert all(result.identifiers) and all(result.sets["name"])
        assert set(result.set_index) == set(range(len(result.sets)))
    with suppress(FileError):
        carried, lost = carry_over(read(folder, "S\tna\tTrp53\t7157\n"), read_orthologs(folder / name), 9606)
        assert all(carried.identifiers) and len(lost) < 2
