"""`analyze de` for each kind of design, as a whole command beside limma. Needs R with limma and edgeR."""

import numpy as np
import pandas as pd

from benchmarks import peers
from benchmarks.harness import Row, scratch_project, timed, timed_command, timed_process
from benchmarks.synthetic import random_counts
from genetrellis import methods

SEED = 2027
INTERACTION = "(b:Day8 - b:Day0) - (a:Day8 - a:Day0)"
# Our options; limma's formula, coefficients and block.
DESIGNS = {
    "two groups": (["--by", "group", "--case", "b"], "~group", "2", "NULL"),
    "interaction": (["--design", "~ group * day", "--contrast", INTERACTION], "~group * day", "8", "NULL"),
    "F of four days": (["--design", "~ day + group", "--test", "day"], "~day + group", "2:4", "NULL"),
    "slope": (["--by", "age"], "~age", "2", "NULL"),
    "paired": (["--by", "group", "--case", "b", "--subject", "couple"], "~group + couple", "2", "NULL"),
    "nested": (["--by", "group", "--case", "b", "--subject", "owner"], "~group", "2", "owner"),
    "partly paired": (["--by", "group", "--case", "b", "--subject", "partly"], "~group", "2", "partly"),
}
# limma's consensus correlation would take most of an hour on all genes.
CORRELATED_GENES = 1000


def study(samples):
    counts, groups = random_counts(samples, SEED)
    place = np.arange(samples)
    labels = {"couple": place // 2, "owner": place // 8 * 2 + place % 2, "partly": np.maximum(place // 2, place - 70)}
    traits = {name: [f"p{label}" for label in values] for name, values in labels.items()}
    traits |= {"day": [f"Day{day}" for day in np.array([0, 2, 4, 8])[place // 2 % 4]], "age": 20.5 + place * 7 % 53}
    return counts, pd.DataFrame({"group": groups, **traits})


def limma(formula, coefficients, block, *files):
    setup = (
        "traits <- read.delim(files[2]); counts <- as.matrix(read.delim(files[1], row.names = 1, "
        'colClasses = c("character", rep("integer", nrow(traits))))); '
        f"design <- model.matrix({formula}, traits); block <- with(traits, {block})"
    )
    call = (
        "kept <- calcNormFactors(DGEList(counts[rowSums(cpm(counts) > 1) >= min(table(traits$group)), ])); "
        "logged <- voom(kept, design); r <- NULL; "
        "correlate <- function(logged) duplicateCorrelation(logged, design, block = block)$consensus; "
        "if (!is.null(block)) { logged <- voom(kept, design, block = block, correlation = correlate(logged)); "
        "r <- correlate(logged) }; "
        f"found <- topTable(eBayes(lmFit(logged, design, block = block, correlation = r)), {coefficients}, Inf)"
    )
    return peers.r(["limma", "edgeR"], setup, call, "write.table(found, files[3])", *files)


def commands():
    counts, traits = study(200)
    with scratch_project(genes="none") as project:
        traits.to_csv(sheet := project.folder / "samples.tsv", sep="\t", index_label="sample")
        for genes in (len(counts), CORRELATED_GENES):
            counts[-genes:].to_csv(matrix := project.folder / f"top{genes}.tsv", sep="\t", index_label="gene")
            project.ingest_expression(matrix, samples=sheet, name=f"top{genes}")
        for number, (name, (options, formula, coefficients, block)) in enumerate(DESIGNS.items()):
            for genes in [len(counts)] if block == "NULL" else [CORRELATED_GENES, len(counts)]:
                run = ["--dataset", f"top{genes}", "--name", f"de{number}of{genes}_{{}}"]
                ours = timed_command(project, "analyze", "de", *options, *run, repeats=1, warm_up=number == 0)
                job = f"`de`, {name}, {genes:,} x 200"
                if block != "NULL" and genes > CORRELATED_GENES:
                    yield Row(job, ours)
                    continue
                files = project.folder / f"top{genes}.tsv", sheet, project.folder / "peer.tsv"
                yield Row(job, ours, "limma", timed_process(limma(formula, coefficients, block, *files), 1, False))


def pairs():
    counts, traits = study(600)
    for name, values in (("counts", counts), ("log values", np.log2(counts / counts.median() * 250 + 1))):
        paired, unpaired = (
            timed(
                lambda values=values, subject=subject: methods.de(
                    values, traits, by="group", case="b", subject=subject
                ),
                1,
            )
            for subject in ("couple", "sample")
        )
        yield Row(f"`methods.de`, {name}, 300 pairs", paired, "unpaired", unpaired)


PARTS = (commands, pairs)


def run():
    for part in PARTS:
        yield from part()
