"""Valid files at the edges of their formats' specifications."""

import pytest

from genetrellis.errors import FileError
from genetrellis.loaders.genesets.obo import read_obo
from genetrellis.loaders.genesets.read import read_gene_sets
from genetrellis.loaders.genome.gene_positions import one_place_each, read_positions
from genetrellis.loaders.genome.motifs import read_motifs
from genetrellis.loaders.networks.interactions import RecordFilter
from genetrellis.loaders.networks.mitab import read_mitab
from genetrellis.loaders.networks.sif import read_sif
from genetrellis.loaders.samples.sheet import read_samples
from genetrellis.loaders.text.rows import read_head


@pytest.fixture
def saved(tmp_path):
    def save(name, text):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return save


def members(path):
    read = read_gene_sets([path])
    pairs = zip(read.set_index, read.member_index, strict=True)
    return sorted((read.sets["name"][row], read.identifiers[gene]) for row, gene in pairs)


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        ("TP53\tActivation\tMDM2\nTP53\tInhibition\tEP300\nATM\tInhibition\tCHEK2\n", 3),
        ("node1 typeA node2\nnode2 typeB node3 node4 node5\nnode0\n", 4),
    ],
)
def test_a_rare_relation_is_no_title(saved, text, edges):
    dialect, head = read_head(saved("a.sif", text))
    assert len(read_sif(dialect, list(dialect.split(head))).first) == edges


def test_gene_sets(saved):
    quoted = 'S1\t"cut off\tTP53\nS2\tna\tMDM2\nS3\tsubunit B"\tKRAS\n'
    assert members(saved("a.gmt", quoted)) == [("S1", "TP53"), ("S2", "MDM2"), ("S3", "KRAS")]
    assert members(saved("a.gmx", "S1\tS2\nGSE123\tPMID1234\nTP53\tATM\n")) == [("S1", "TP53"), ("S2", "ATM")]
    assert len(members(saved("b.gmt", "T\tTP53\tTP53\tATM\tMDM2\nM\tMYC\tMYC\tEGFR\n"))) == 5


@pytest.mark.parametrize(
    "text",
    [
        "chr1 999 2000 A 960 + 999 2000 0 2 567,488, 0,513\n" * 2,
        "##gff-version 3\nchr1\t.\tregion\t1\t9000\t.\t+\t.\t.\n"
        "chr1\t.\tgene\t1000\t2000\t.\t+\t.\tID=A\n>chr1\nACGT\n",
        'chr1\t.\texon\t1000\t2000\t.\t+\t.\tgene_id "A"; transcript_id "t";\n'
        'chr1\t.\texon\t90001000\t90001900\t.\t+\t.\tgene_id "A"; transcript_id "t_2";\n',
    ],
)
def test_positions(saved, text):
    rows = read_positions(saved("genes", text), None).rows
    assert one_place_each(rows.assign(gene=rows["name"], by_name=True))[0].to_numpy().tolist() == [
        ["A", "chr1", 999, 2000, "+"]
    ]


def test_a_meme_motif_that_is_cut_off_is_refused(saved):
    with pytest.raises(FileError, match="2 of its 6"):
        read_motifs(saved("m", "MOTIF a\nletter-probability matrix: alength= 4 w= 6\n1 0 0 0\n0 1 0 0\n"))


def test_classes_named_by_numbers(saved):
    sheet = read_samples(saved("a.cls", "4 2 1\n# 1 2\n0 0 1 1\n"), [*"abcd"], None)
    assert sheet.traits["group"].astype(int).tolist() == [1, 1, 2, 2]


def test_obo_comments_modifiers_and_escapes(saved):
    text = r"""
[Term] ! the root
id: GO:0000001!root
name: cell\Wgrowth\! {source="x"} ! checked
namespace: biological_process

[Term] ! old
id: GO:0000002
is_obsolete: true!x

[Term]
id: GO:0000003
name: 2-{methyl} transport
namespace: biological_process
is_a: GO:0000001{source="x"}!root
"""
    read = read_obo(saved("go.obo", text))
    assert read.terms["name"].tolist() == ["cell growth!", "2-{methyl} transport"]
    assert (read.obsolete, read.links.to_numpy().tolist()) == ({"GO:0000002"}, [[1, 0, "IS_A"]])
    with pytest.raises(FileError, match="has no name"):
        read_obo(saved("go.obo", text.replace("true!x", "false")))


def test_mitab_keeps_physical_types_only(saved):
    def row(first, kind, others="-"):
        cells = [first, "uniprotkb:P04637", others, *"------", *["taxid:9606"] * 2, f'psi-mi:"MI:{kind}"', *"---"]
        return "\t".join(cells) + "\n"

    rows = [row("uniprotkb:P38936", kind) for kind in ("2286", "1110", "2373", "0915")]
    rows.append(row("biogrid:1", "0915", "entrez gene/locuslink:14-3-3epsilon|entrez gene/locuslink:7531"))
    assert read_mitab(saved("a.mitab", "".join(rows)), RecordFilter((9606,))).first.to_pylist() == ["P38936", "7531"]
