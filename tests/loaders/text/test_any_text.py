"""Whatever a file holds, a reader gives a sound result or raises FileError."""

from contextlib import suppress

from examples import read_ranks
from hypothesis import given, settings
from hypothesis import strategies as st

from genetrellis.errors import FileError, InputError
from genetrellis.loaders.genes.lists import read_gene_list
from genetrellis.loaders.genesets.read import read_gene_sets
from genetrellis.loaders.networks.read import read_network

CELLS = ["", " ", "TP53", "MYC", "NA", "gene", "gene1", "gene2", "score", "x", "TF", "1", "2", "0.5", "0,5"]
CELLS += ["1e999", '"', '"a b"', '""', "#", "#N/A", "sep=;", "9606.P1", "é", "\x0c", "\ufeff", ",", ";", "\r"]
TABLES = st.builds(
    lambda rows, separator: "\n".join(map(separator.join, rows)),
    st.lists(st.lists(st.sampled_from(CELLS), max_size=5), max_size=6),
    st.sampled_from("\t,; "),
)


@settings(max_examples=400)
@given(TABLES | st.text())
def test_any_text_loads_or_is_refused(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "any.txt"
    path.write_bytes(text.encode())
    with suppress(FileError):
        network = read_network(path)
        assert all(network.identifiers)
        assert {*network.first, *network.second, *network.lone} == set(range(len(set(network.identifiers))))
    with suppress(FileError):
        sets = read_gene_sets([path])
        assert all(sets.identifiers)
        assert set(sets.set_index) == set(range(len(sets.sets)))
    with suppress(FileError):
        genes = read_gene_list(path)
        assert genes and all(genes)


@settings(max_examples=400)
@given(TABLES | st.text(), st.sampled_from([None, "score"]))
def test_any_text_gives_ranks_or_is_refused(tmp_path_factory, text, column):
    path = tmp_path_factory.getbasetemp() / "any.rnk"
    path.write_bytes(text.encode())
    with suppress(InputError):
        ranks = read_ranks(path, column)
        assert all(ranks.index)
        assert ranks.dtype == float
        assert not (ranks.abs() == float("inf")).any()
