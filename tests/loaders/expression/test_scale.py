import numpy as np
import pytest

from genetrellis.errors import InputError
from genetrellis.loaders.expression.read import read_expression
from genetrellis.loaders.expression.scale import check_scale, recognise_scale

RANDOM = np.random.default_rng(0)
LEVELS = RANDOM.lognormal(0, 2.5, (3000, 1)) * RANDOM.lognormal(0, 0.4, (3000, 8))
COUNTS = RANDOM.poisson(LEVELS * 20).astype(float)
TPM = COUNTS / RANDOM.uniform(20, 200, (3000, 1))
INTENSITIES = np.round(2 ** (RANDOM.normal(8, 1.5, (3000, 1)) + RANDOM.normal(0, 0.3, (3000, 8))))


@pytest.mark.parametrize(
    ("values", "scale"),
    [
        (COUNTS, "counts"),
        (COUNTS[COUNTS.min(axis=1) > 10] * [1, 1, 2, 2, 3, 1, 1, 1], "counts"),
        (COUNTS + RANDOM.random(COUNTS.shape) * (RANDOM.random((3000, 1)) < 0.3), "counts"),
        (COUNTS / RANDOM.uniform(0.7, 1.4, 8), "linear"),
        (TPM, "linear"),
        (TPM.round(1), "linear"),
        (INTENSITIES, "linear"),
        (INTENSITIES * 1e5 * (COUNTS > 0), "intensity"),
        (INTENSITIES * 1e5, "intensity"),
        (TPM / TPM.sum(axis=0), "linear"),
        (np.log2(INTENSITIES), "log2"),
        (np.log2(COUNTS + 1), "log2"),
        (np.log2(TPM + 1), "log2"),
        (np.log2(TPM + 0.01), "log2"),
    ],
)
def test_scales(values, scale):
    assert recognise_scale(values)[0] == scale
    check_scale(values, scale)


@pytest.mark.parametrize(
    "values",
    [
        TPM[TPM.max(axis=1) < 20],
        RANDOM.exponential(2, (500, 6)),
        RANDOM.random((500, 6)),
        INTENSITIES / 7 * (COUNTS > 0),
        np.vstack([np.log2(INTENSITIES), [9999] * 8]),
    ],
)
def test_values_that_fit_several_scales_need_the_option(values):
    with pytest.raises(InputError, match="--scale"):
        recognise_scale(values)


@pytest.mark.parametrize(("values", "scale"), [(COUNTS - 1, "counts"), (COUNTS, "log2"), (COUNTS * np.nan, "linear")])
def test_impossible_scales(values, scale):
    with pytest.raises(InputError):
        check_scale(values, scale)


REAL = {
    "counts": ["GSE153873_summary_count.star.txt.gz", "airway_rawcounts.csv.gz"],
    "linear": ["tcga_brca_rnaseq.tsv.gz", "Leukemia_hgu95av2.gct.gz", "P53.txt.gz", "native/GDS507.soft.gz"],
    "log2": [
        "tcga_brca_array.tsv.gz",
        "GSE42568.tsv.gz",
        "imvigor210.tsv.gz",
        "bladder.tsv.gz",
        "GSE14520-GPL571_series_matrix.txt.gz",
        "native/GSE51280_series_matrix.txt.gz",
        "native/10x_pbmc68k_reduced.h5ad",
    ],
}


@pytest.mark.parametrize(("name", "scale"), [(name, scale) for scale, names in REAL.items() for name in names])
def test_real_scales(real_data, name, scale):
    if name.endswith("h5ad"):
        pytest.importorskip("anndata")
    values = read_expression([real_data / "expression" / name]).values
    assert recognise_scale(values)[0] == scale
    if scale == "counts":
        per_million = values / values.sum(axis=0) * 1e6
        assert recognise_scale(per_million)[0] == "linear"
        assert recognise_scale(np.log2(per_million + 1))[0] == "log2"
        with pytest.raises(InputError, match="--scale"):
            recognise_scale(per_million[per_million.max(axis=1) < 20])
