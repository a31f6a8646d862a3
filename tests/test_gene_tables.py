import numpy as np
import pandas as pd
import pytest

from genetrellis.errors import InputError
from genetrellis.options.enrich import EnrichOptions
from genetrellis.workflows.selection.gene_tables import listed_genes

GENES = [f"G{number}" for number in range(1200)]
P = np.r_[np.full(20, 1e-8), np.linspace(0.01, 1, 1180)]
WHOLE = pd.DataFrame(
    {"log2fc": np.linspace(3, -3, 1200), "p": P, "padj": np.r_[P[:20] * 60, np.full(1080, 0.9), np.full(100, np.nan)]},
    GENES,
)


@pytest.fixture(params=["file", "semicolons", "frame"])
def listed(request, tmp_path):
    def read(table, option="genes"):
        given = tmp_path / "table.csv"
        table.to_csv(given, **({"sep": ";", "decimal": ","} if request.param == "semicolons" else {}))
        [term] = EnrichOptions.checked(name="run", genes=table if request.param == "frame" else given).genes
        return listed_genes(term, option, None)

    return read


@pytest.mark.parametrize(
    "names",
    [
        ["log2FoldChange", "pvalue", "padj"],
        ["logFC", "P.Value", "adj.P.Val"],
        ["logFC", "PValue", "FDR"],
        ["avg_log2FC", "p_val", "p_val_adj"],
    ],
)
def test_a_whole_table_gives_its_significant_and_its_tested_rows(listed, names):
    table = WHOLE.set_axis(names, axis=1)
    assert (listed(table).genes, listed(table).tested) == (GENES[:20], GENES[:1100])
    assert listed(table, "background").genes == GENES[:1100]


def test_raw_p_values_are_adjusted_and_later_contrasts_count(listed):
    assert listed(WHOLE.drop(columns="padj")).genes == GENES[:20]
    assert listed(WHOLE.assign(padj_2=np.r_[np.ones(1199), 0])).genes == [*GENES[:20], GENES[-1]]


@pytest.mark.parametrize(
    "table",
    [WHOLE.head(20), WHOLE.head(30), WHOLE[20:50], WHOLE.query("p < 0.05"), WHOLE.query("abs(log2fc) > 1"), WHOLE[[]]],
)
def test_a_cut_table_is_a_list(listed, table):
    assert (listed(table).genes, listed(table).rule) == (table.index.tolist(), "")


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (WHOLE[20:], "no row of this table of results has padj below 0.05"),
        (WHOLE.replace({"padj": {WHOLE["padj"].iloc[0]: "6 x 10-7"}}), "is not a number"),
        (WHOLE[["log2fc"]], "log2fc for 1,200 genes"),
        (WHOLE[["padj"]].add_prefix("treated_"), "treated_padj for 1,200 genes"),
        (WHOLE[::2].add_prefix("treated_"), "treated_padj for 600 genes"),
        (WHOLE[::40], "its 30 rows come from a larger table"),
        (pd.concat([WHOLE.assign(cluster=0), WHOLE.assign(cluster=1)]), "column 'cluster'"),
    ],
)
def test_a_whole_table_never_becomes_all_its_rows(listed, table, cause):
    with pytest.raises(InputError, match=cause):
        listed(table)


def test_a_small_panel_is_a_whole_table(listed):
    panel = pd.DataFrame({"p": [0.001, 0.2, 0.6, 0.9], "padj": [0.004, 0.4, 0.8, 0.9]}, GENES[:4])
    assert (listed(panel).genes, listed(panel).tested) == (GENES[:1], GENES[:4])
