"""`gsea` after `de`: its power, its level with shuffled labels, and the ranks of known disease pathways."""

from functools import cache

import numpy as np
import pandas as pd

from benchmarks import peers
from benchmarks.harness import Row, real_data, scratch_project, timed_command, timed_process
from benchmarks.study import read_sets, write_gmt
from genetrellis import methods
from genetrellis.analytics.expression.effects import gene_effects
from genetrellis.analytics.genesets.sample_tests import mixed_p, shift_p
from genetrellis.analytics.stats.significance import benjamini_hochberg
from genetrellis.workflows.analyses.origin import origin_of
from genetrellis.workflows.selection.given import given_sets

LEVEL = 0.05
COLLECTIONS = {
    "hallmarks": "genesets/h.all.v7.4.symbols.gmt",
    "GO": "genesets/c5.go.bp.v7.4.symbols.export.gmt.gz",
    "KEGG": "gold/pathways/kegg_2016.gmt.gz",
}
TUMOURS = {
    "expression/bladder": ("Cancer", "Normal"),
    "expression/GSE42568": ("tumor", "normal"),
    "expression/tcga_brca_rnaseq": ("tumor", "normal"),
}
SMALL_TUMOUR_STUDIES = ("GSE14762", "GSE19728", "GSE21354", "GSE3467", "GSE3678", "GSE4183", "GSE781")
SPLITS = 100
SPLITS_OF_A_DISEASE = 10


def run():
    yield speed_row()
    yield "\n".join(power_table())
    yield "\n".join(level_table())
    yield "\n".join(disease_table("tuning", "test"))


@cache
def study(name):
    samples = pd.read_csv(real_data() / f"{name}.samples.tsv", sep="\t", dtype=str)
    values = pd.read_csv(real_data() / f"{name}.tsv.gz", sep="\t", index_col=0, keep_default_na=False, na_values="NA")
    return values, samples


@cache
def collection(name):
    return read_sets(real_data() / COLLECTIONS[name])


@cache
def listed(name):
    return given_sets(collection(name))


def differential(values, samples, case="case", control="control", normalise="none", **design):
    if "block" in samples and samples["block"].notna().all():
        design["subject"] = "block"
    chosen = values[samples["sample"]]
    return methods.de(chosen, samples, normalise=normalise, by="group", case=case, control=control, **design)


def speed_row():
    folder = real_data() / "expression"
    with scratch_project() as project:
        gmt, ranks = write_gmt(project.folder / "sets.gmt", collection("GO")), project.folder / "ranks.rnk"
        project.ingest_genesets(gmt, name="processes")
        project.ingest_expression(folder / "bladder.tsv.gz", samples=folder / "bladder.samples.tsv", name="bladder")
        genes = project.de(name="cancer", by="group", case="Cancer", control="Normal").table
        genes[["gene", "t"]].to_csv(ranks, sep="\t", header=False, index=False)
        ours = timed_command(project, "analyze", "gsea", "--ranks", "cancer", "--name", "sets_{}", repeats=3)
        theirs = timed_process(peers.blitzgsea(ranks, gmt, project.folder / "peer.csv"), repeats=1)
    return Row("`gsea` on a `de` run of bladder, GO processes: command", ours, "blitzgsea", theirs)


def power_table():
    yield "| Tumours against normal tissue | Samples | Changed genes | Preranked | `padj` | Share | `padj_mixed` |"
    yield "|---|" + "--:|" * 6
    small = {f"gold/pathways/{name}": ("case", "control") for name in SMALL_TUMOUR_STUDIES}
    for name, groups in (TUMOURS | small).items():
        values, samples = study(name)
        genes = differential(values, samples, *groups)
        table = methods.gsea(genes, collection("GO"))
        preranked, found, mixed = (table[["padj_preranked", "padj", "padj_mixed"]] < LEVEL).sum()
        counts = samples["group"].isin(groups).sum(), (genes["padj"] < LEVEL).sum(), preranked, found
        cells = " | ".join(f"{count:,}" for count in counts)
        yield f"| {name.rpartition('/')[2]} | {cells} | {found / max(preranked, 1):.0%} | {mixed:,} |"


def finds_any(genes, name):
    """Whether `padj` and `padj_mixed` find a set. The slow preranked test runs only where it could matter."""
    index, result = origin_of(genes).fit()
    tested = np.flatnonzero(result.tables[0]["p"].notna())
    sets = listed(name).within(index[tested]).sized(15, 500, "the data").members
    effects = gene_effects(result, 0, tested)
    shift = np.minimum(*(shift_p(effects, sets, np.full(len(sets), upward)) for upward in (True, False)))
    could_find = benjamini_hochberg(shift).min() < LEVEL
    mixed = np.maximum(*map(benjamini_hochberg, mixed_p(effects, sets))).min() < LEVEL
    return could_find and methods.gsea(genes, collection(name))["padj"].min() < LEVEL, mixed


def split(samples, cases, controls, random):
    return samples.sample(cases + controls, random_state=random).assign(group=["case"] * cases + ["control"] * controls)


def shuffled(samples, random):
    """Within pairs, if there are any."""
    blocks = samples.get("block", pd.Series(0, samples.index)).fillna(0)
    return samples.assign(group=samples.groupby(blocks)["group"].transform(random.permutation))


def null_designs():
    bladder, breast = study("expression/bladder"), study("expression/GSE42568")
    pairs = study("gold/pathways/GSE3467")
    counts = pd.read_csv(real_data() / "expression/GSE153873_summary_count.star.txt.gz", sep="\t", index_col=0)
    brain = counts, pd.DataFrame({"sample": counts.columns})
    for name, (values, samples), cases, controls, design in (
        ("bladder, 3 against 3", bladder, 3, 3, {}),
        ("GSE42568, 3 against 3", breast, 3, 3, {}),
        ("GSE153873 counts, 3 against 3", brain, 3, 3, {"normalise": "auto"}),
        ("GSE42568, 5 against 20", breast, 5, 20, {}),
        ("bladder, 10 against 10, batch as a covariate", bladder, 10, 10, {"covariate": "batch:factor"}),
        ("GSE42568, 50 against 50", breast, 50, 50, {}),
    ):
        random = np.random.default_rng(0)
        yield name, (differential(values, split(samples, cases, controls, random), **design) for _ in range(SPLITS))
    random = np.random.default_rng(0)
    yield "GSE3467, 9 pairs", (differential(pairs[0], shuffled(pairs[1], random)) for _ in range(SPLITS))


def level_table():
    yield "| Splits that find any set | Hallmarks: `padj` | `padj_mixed` | GO: `padj` | `padj_mixed` |"
    yield "|---|" + "--:|" * 4
    for name, tables in null_designs():
        shares = np.mean([[*finds_any(genes, "hallmarks"), *finds_any(genes, "GO")] for genes in tables], axis=0)
        yield f"| {name} | " + " | ".join(f"{share:.0%}" for share in shares) + " |"


def disease_table(*sides):
    yield "| Side | Studies | `p_mixed`: median | mean | PADOG: median | mean | Shuffles that find any set |"
    yield "|---|" + "--:|" * 6
    folder, random = real_data() / "gold/pathways", np.random.default_rng(0)
    datasets = pd.read_csv(folder / "datasets.tsv", sep="\t")
    padog = pd.read_csv(folder / "peer_pvalues_geo_kegg.tsv.gz", sep="\t").query("method == 'padog'")
    for side in sides:
        ranks, found = [], []
        for row in datasets[datasets["side"] == side].itertuples():
            values, samples = study(f"gold/pathways/{row.dataset}")
            ours = methods.gsea(differential(values, samples), collection("KEGG"), min_size=5).set_index("set")
            theirs = padog[padog["dataset"] == row.dataset].set_index("set")
            ranks.append([p.rank(pct=True)[row.target] for p in (ours["p_mixed"], theirs["p"])])
            tables = (differential(values, shuffled(samples, random)) for _ in range(SPLITS_OF_A_DISEASE))
            found += [finds_any(genes, "KEGG")[1] for genes in tables]
        figures = [summary(method) for method in np.transpose(ranks) for summary in (np.median, np.mean)]
        yield f"| {side} | {len(ranks)} | " + " | ".join(f"{share:.1%}" for share in (*figures, np.mean(found))) + " |"
