import numpy as np
import pytest

from genetrellis.errors import FileError
from genetrellis.loaders import shipped
from genetrellis.loaders.genome.motifs import read_motifs

ROWS = "0.7 0.1 0.1 0.1\n0 1 0 0\n0.2 0.2 0.2 0.4\n0 0 0.5 0.5\n"
FORMS = {
    "jaspar": ">M1 Gata1\nA [70 0 20 0]\nC [10 100 20 0]\nG [10 0 20 50]\nT [10 0 40 50]\n",
    "pfm": ">M1\tGata1\r\n70 0 20 0\r\n10 100 20 0\r\n10 0 20 50\r\n10 0 40 50\r\n",
    "meme": f"MEME version 4\n\nMOTIF M1 Gata1\nletter-probability matrix: alength= 4 w= 4 nsites= 100\n{ROWS}URL x\n",
    "homer": f">ACTK\tGata1(Zf)/K562/Homer\t6.0\n{ROWS}",
}


@pytest.mark.parametrize("form", FORMS)
def test_a_square_matrix_is_read_the_right_way_round(tmp_path, form):
    (tmp_path / "m").write_bytes(FORMS[form].encode())
    [motif] = read_motifs(tmp_path / "m")
    assert (motif.name, motif.family) == ("Gata1", "Zf" if form == "homer" else None)
    np.testing.assert_allclose(motif.frequencies, (100 * np.loadtxt(ROWS.splitlines()).T + 0.25) / 101)


@pytest.mark.parametrize("text", ["", "gene\tscore\n", ">chr1\nACGT\n", FORMS["jaspar"][:-12], ">\n1 2\n1 2\n1 2\n1 2"])
def test_other_text_is_refused(tmp_path, text):
    (tmp_path / "m").write_text(text)
    with pytest.raises(FileError):
        read_motifs(tmp_path / "m")


def test_real_files(real_data):
    names = ("JASPAR2024_CORE_vertebrates.jaspar.gz", "homer_vertebrates_known.motifs", "meme_minimal.txt")
    jaspar, homer, meme = (read_motifs(real_data / "epigenome/motifs" / name) for name in names)
    assert [len(jaspar), len(homer), len(meme)] == [879, 364, 5]
    ours = {motif.id: motif.frequencies for motif in read_motifs(shipped.MOTIFS)}
    for motif in jaspar:
        np.testing.assert_allclose(ours[motif.id], motif.frequencies, atol=1e-3)
