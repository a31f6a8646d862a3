"""Association, many seed sets and the other ranking methods, on the real STRING network and MSigDB."""

import numpy as np
import pandas as pd

from benchmarks.harness import Row, Timing, real_data, scratch_project, timed_command
from genetrellis.loaders.genesets.read import read_gene_sets


def run():
    data = real_data()
    with scratch_project() as project:
        project.ingest_network(data / "networks/string_human_top10pct.symbols.tsv.gz", name="string")
        project.ingest_genesets(data / "genesets/c2.cp.v7.4.symbols.gmt.gz", name="pathways")
        project.ingest_genesets(processes := data / "genesets/c5.go.bp.v7.4.symbols.export.gmt.gz", name="bp")
        sets = read_sets(processes)
        overlap = ("analyze", "prioritize", "--method", "overlap")
        one = timed_command(project, *overlap, "--keyword", "osteoblast", "--name", "p_{}")
        ties = timed_command(project, "analyze", "associate", "FOXA1", "--collection", "pathways", "--name", "a_{}")
        yield Row(
            "`associate` command, 10,000 draws, 2,900 pathways",
            ties,
            "two `prioritize --method overlap`",
            Timing(2 * one.seconds),
        )
        sized = [name for name, genes in sets.items() if 20 <= len(genes) <= 500]
        chosen = {name: sets[name] for name in np.random.default_rng(0).choice(sized, 500, replace=False)}
        project.ingest_genesets(write_gmt(project.folder / "many.gmt", chosen), name="many")
        many = timed_command(project, *overlap, "--each-set", "--collection", "many", "--name", "m_{}", repeats=3)
        yield Row(
            "`prioritize --each-set --method overlap` command, 500 sets",
            many,
            "ten of one set",
            Timing(10 * one.seconds),
        )
        for option in ("--method=diffusion", "--method=supervised", "--method=consensus", "--validate"):
            command = ("analyze", "prioritize", "--keyword", "osteoblast", option, "--name", "other", "--replace")
            yield Row(f"`prioritize {option}` command", timed_command(project, *command, repeats=1))


def read_sets(path):
    listed = read_gene_sets([path])
    genes = pd.Series(np.array(listed.identifiers)[listed.member_index]).groupby(listed.set_index).agg(list)
    return dict(zip(listed.sets["name"], genes, strict=True))


def write_gmt(path, sets):
    path.write_text("".join("\t".join([name, "na", *genes]) + "\n" for name, genes in sets.items()))
    return path
