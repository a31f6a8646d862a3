"""Publishers' network files, and seeded corruptions of each format."""

from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from genetrellis.errors import FileError
from genetrellis.loaders.networks.read import read_network
from genetrellis.loaders.networks.sif import sif_dialect
from genetrellis.loaders.networks.string import CHANNELS, read_protein_names
from genetrellis.loaders.text.rows import read_head

PUBLISHED = {
    "4932.protein.physical.links.v12.0.txt.gz": ("STRING links", 352_606),
    "9606.protein.links.detailed.v12.0.excerpt.txt.gz": ("STRING links", 5000),
    "9606.protein.links.v12.0.excerpt.txt.gz": ("STRING links", 1000),
    "9606.protein.physical.links.v12.0.min900.onlyAB.csv.gz": ("STRING links", 44_931),
    "string_interactions.old_layout.tsv": ("STRING web export", 156),
    "string_interactions.tsv": ("STRING web export", 1782),
    "BIOGRID-GENE-109165-4.4.245.tab3.txt.gz": ("BioGRID TAB3", 1210),
    "biogrid_human.excerpt.tab2.txt": ("BioGRID TAB2", 50),
    "BIOGRID-ORGANISM-Bos_taurus-3.1.74.mitab": ("PSI-MITAB", 16),
    "intact_10075675.mitab.txt": ("PSI-MITAB", 3),
    "BioPlex.sif.gz": ("SIF", 56_553),
    "menche2015_interactome.entrez.sif.gz": ("SIF", 141_296),
    "HuRI.tsv.gz": ("edge list", 52_548),
    "biogrid_human_2024.symbols.tsv.gz": ("edge list", 908_467),
    "string_human_top10pct.symbols.tsv.gz": ("edge list", 400_576),
    "string_human_v11.5_gt700.symbols.tsv.gz": ("edge list", 249_816),
}
SIDED = [f"{name} Interactor {side}" for name in ("Entrez Gene", "Official Symbol", "Organism") for side in "AB"]
RECORD = ["uniprotkb:P04637", "entrezgene:1", *"-" * 7, "taxid:9606", "taxid:9606", *"-" * 3, "intact-miscore:0.5"]
EXPORT = ["#node1", "node2", "node1_string_id", "node2_string_id", "homology", "textmining", "combined_score"]
FORMATS = [
    [[*SIDED, "Experimental System Type"], *[["1", "2", "A", "B", "9606", "9606", "physical"]] * 3],
    [RECORD] * 3,
    [["A", "pp", "B", "C"], ["D"], ["A", "pp", "D"]],
    [["5", "1", "7157"]] * 3,
    [EXPORT, *[["A", "B", "9606.P1", "9606.P2", "0.1", "0.5", "0.5"]] * 3],
]
CELLS = ["", "-", "A", "pp", "1", "²", "0,5", "1e999", '"', "#", "#N/A", "taxid:", "9" * 30, "é", "\t", "\n", " "]
EDITS = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 14), st.none() | st.sampled_from(CELLS)), max_size=5)


@pytest.mark.parametrize("name", PUBLISHED)
def test_published_files_are_recognised_from_their_content(real_data, tmp_path, name):
    (tmp_path / "download").write_bytes((real_data / "networks" / name).read_bytes())
    network = read_network(tmp_path / "download", organism=9913 if "Bos" in name else 9606)
    assert (network.format, len(network.first)) == PUBLISHED[name]


@pytest.mark.parametrize("name", [name for name in PUBLISHED if "detailed" in name or "interactions" in name])
def test_all_channels_give_the_published_score(real_data, name):
    path = real_data / "networks" / name
    difference = read_network(path, channels=list(CHANNELS)).scores - read_network(path).scores
    assert np.abs(difference).max() < 0.0021  # each channel is itself cut to three decimals


def test_aliases_name_proteins_as_protein_info_does(real_data):
    folder = real_data / "networks"
    network = read_network(folder / "4932.protein.physical.links.v12.0.txt.gz")
    aliases = read_protein_names(folder / "4932.protein.aliases.v12.0.txt.gz", network.identifiers)
    assert len(aliases) == len(network.names)
    assert len(aliases.items() & network.names.items()) > 0.98 * len(aliases)


@settings(max_examples=500)
@given(st.sampled_from(FORMATS), EDITS, st.sampled_from("\t\t, "), st.booleans())
def test_any_corruption_loads_or_is_refused(tmp_path_factory, rows, edits, separator, by_channel):
    rows = [list(row) for row in rows]
    channels = ["textmining"] if by_channel and rows[0] == EXPORT else []
    for row, column, cell in edits:
        cells = rows[row % len(rows)]
        place = column % max(len(cells), 1)
        cells[place : place + 1] = [] if cell is None else [cell]
    path = tmp_path_factory.getbasetemp() / "corrupted.txt"
    path.write_bytes("\n".join(map(separator.join, rows)).encode())
    with suppress(FileError):
        network = read_network(path, channels=channels)
        assert all(network.identifiers)
        assert {*network.first, *network.second, *network.lone} == set(range(len(set(network.identifiers))))
        assert network.scores is None or np.isfinite(network.scores).sum() == len(network.first)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([*FORMATS[0], ["1", "2", "A", "B", "9,606", "9606", "physical"]], "line 5: .*'9,606', not a taxon number"),
        ([["psi-mi:two hybrid", *RECORD[::-1]]] * 3, "PSI-MITAB with columns moved"),
        ([["Host"] * 16, *[["psi-mi:two hybrid", *RECORD[::-1]]] * 3], "PSI-MITAB with columns moved"),
        ([["A", "pp"], ["B", "pp"], ["C", "pd"]], "line 1: this SIF row has a relation but no target"),
        ([["A", "pp", "D"], ["B", "pp", ""], ["C", "pp", ""]], "line 2: this SIF row has a relation but no target"),
    ],
)
def test_damage_that_would_give_another_network_is_refused(tmp_path, rows, message):
    (tmp_path / "network.txt").write_text("\n".join(map("\t".join, rows)))
    with pytest.raises(FileError, match=message):
        read_network(tmp_path / "network.txt")


def test_a_tab_far_down_still_separates_a_sif(tmp_path):
    lone = "".join(f"GENE{number}\n" for number in range(70_000))
    (tmp_path / "network.sif").write_text(f"{lone}A\tpp\tB\n")
    dialect, head = read_head(tmp_path / "network.sif")
    assert b"\t" not in head.data
    assert sif_dialect(dialect, head).separator == "\t"
