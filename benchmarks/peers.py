"""The peers as whole processes, from files to files. Each script prints the seconds of its computation last."""

import os
import sys

# deepTools 4 needs a later Python than 3, so each may have an environment of its own.
COMPUTE_MATRIX = list(filter(None, os.environ.get("COMPUTE_MATRIX", "computeMatrix").split(os.pathsep)))


def python(setup, call, save, *arguments):
    timing = f"start = time.perf_counter()\n{call}\nseconds = time.perf_counter() - start"
    return [sys.executable, "-c", f"import os, sys, time\n{setup}\n{timing}\n{save}\nprint(seconds)", *arguments]


def r(libraries, setup, call, save, *arguments):
    loads = "; ".join(f"library({name})" for name in libraries)
    timing = f'seconds <- system.time({{ {call} }})[["elapsed"]]'
    script = f'suppressMessages({{ {loads} }}); files <- commandArgs(TRUE); {setup}; {timing}; {save}; cat("", seconds)'
    return ["Rscript", "-e", script, *arguments]


def merge(links, uri, password_file):
    """The usual load: rows of maps in batches of 10,000, on an index."""
    setup = """import neo4j, pandas
edges = pandas.read_csv(sys.argv[1], sep=" ").set_axis(["a", "b", "score"], axis=1)
driver = neo4j.GraphDatabase.driver(sys.argv[2], auth=("neo4j", open(sys.argv[3]).read().strip()))
cypher = '''UNWIND $rows AS row MERGE (a:Gene {symbol: row.a}) MERGE (b:Gene {symbol: row.b})
MERGE (a)-[edge:INTERACTS]->(b) SET edge.score = row.score'''"""
    call = """for at in range(0, len(edges), 10_000):
    driver.execute_query(cypher, rows=edges[at : at + 10_000].to_dict("records"))"""
    return python(setup, call, "driver.close()", links, uri, password_file)


def igraph(links, seeds, out):
    setup = """import igraph, numpy, pandas
graph = igraph.Graph.DataFrame(pandas.read_csv(sys.argv[1], sep=" ", usecols=[0, 1]), directed=False, use_vids=False)
seeds = [vertex.index for vertex in graph.vs.select(name_in=set(sys.argv[2].split(",")))]"""
    call = """scores = 0
for part in numpy.array_split(seeds, 1 + graph.vcount() * len(seeds) // 7_000_000):
    pairs = [(seed, gene) for seed in part.tolist() for gene in range(graph.vcount())]
    scores += numpy.reshape(graph.similarity_jaccard(pairs=pairs, loops=False), (len(part), -1)).sum(axis=0)"""
    return python(setup, call, 'pandas.Series(scores, graph.vs["name"]).to_csv(sys.argv[3])', links, seeds, out)


def gds(uri, password_file, edges, seeds, genes, out):
    """Neo4j's Graph Data Science library, on the stored network. The computation is without its projection."""
    setup = """import json, neo4j
driver = neo4j.GraphDatabase.driver(sys.argv[1], auth=("neo4j", open(sys.argv[2]).read().strip()))
settings = {"concurrency": min(os.cpu_count(), 4), "topK": int(sys.argv[5]), "sudo": True}
edges = {sys.argv[3]: {"orientation": "UNDIRECTED"}}
driver.execute_query("CALL gds.graph.project('net', 'Gene', $edges)", edges=edges)
cypher = '''MATCH (seed:Gene) WHERE seed.symbol IN $seeds WITH collect(seed) AS seeds, $settings AS settings
CALL gds.nodeSimilarity.filtered.stream('net', settings {.*, sourceNodeFilter: seeds}) YIELD node2, similarity
WITH node2, sum(similarity) AS score RETURN gds.util.asNode(node2).symbol, score'''"""
    call = 'rows = driver.execute_query(cypher, seeds=sys.argv[4].split(","), settings=settings).records'
    save = """json.dump(dict(map(tuple, rows)), open(sys.argv[6], "w"))
driver.execute_query("CALL gds.graph.drop('net') YIELD graphName")
driver.close()"""
    return python(setup, call, save, uri, password_file, edges, seeds, genes, out)


def gseapy_enrich(genes, gmt, out):
    call = "gseapy.enrich(sys.argv[1].split(','), sys.argv[2], outdir=sys.argv[3], cutoff=1)"
    return python("import gseapy", call, "", genes, gmt, out)


_RANKS = """import pandas
ranks = pandas.read_csv(sys.argv[1], sep="\\t", header=None, keep_default_na=False)
sets = {cells[0]: cells[2:] for cells in (line.rstrip().split("\\t") for line in open(sys.argv[2]))}"""


def gseapy_prerank(*files):
    call = 'found = gseapy.prerank(ranks, sets, min_size=15, max_size=500, method="multilevel", threads=os.cpu_count())'
    return python(f"{_RANKS}\nimport gseapy", call, "found.res2d.to_csv(sys.argv[3])", *files)


def blitzgsea(*files):
    call = "found = blitzgsea.gsea(ranks, sets, min_size=15, max_size=500, processes=os.cpu_count())"
    return python(f"{_RANKS}\nimport blitzgsea", call, "found.to_csv(sys.argv[3])", *files)


def limma(counts, sheet, out):
    setup = (
        "group <- factor(read.delim(files[2])$group); design <- model.matrix(~group); counts <- as.matrix(read.delim("
        'files[1], row.names = 1, colClasses = c("character", rep("integer", length(group)))))'
    )
    call = (
        "kept <- calcNormFactors(DGEList(counts[rowSums(cpm(counts) > 1) >= min(table(group)), ])); "
        "found <- topTable(eBayes(lmFit(voom(kept, design), design)), 2, number = Inf)"
    )
    return r(["limma", "edgeR"], setup, call, "write.table(found, files[3])", counts, sheet, out)


def limma_on_logs(values, sheet, out):
    setup = (
        "design <- model.matrix(~factor(read.delim(files[2])$group)); "
        "values <- as.matrix(read.delim(files[1], row.names = 1))"
    )
    call = "found <- topTable(eBayes(lmFit(values, design)), 2, number = Inf)"
    return r(["limma"], setup, call, "write.table(found, files[3])", values, sheet, out)


def wgcna(matrix, out):
    """Signed networks at the power that its authors advise, with its other defaults."""
    setup = (
        "values <- t(read.delim(files[1], row.names = 1)); "
        "power <- c(18, 16, 14, 12)[findInterval(nrow(values), c(20, 30, 40)) + 1]"
    )
    call = (
        'found <- blockwiseModules(values, power = power, networkType = "signed", numericLabels = TRUE, '
        "nThreads = parallel::detectCores())"
    )
    return r(["WGCNA"], setup, call, "writeLines(as.character(found$colors), files[2])", matrix, out)


def compute_matrix(program, bigwig, bed, out):
    window = ["-a", 5000, "-b", 5000, "--binSize", 100, "--missingDataAsZero", "-p", os.cpu_count()]
    return [program, "reference-point", "-S", bigwig, "-R", bed, *window, "-o", out]


def bedtools(peaks, folder):
    script = f"""cd {folder}
zcat {peaks}/*27ac.bed.gz | sort -k1,1 -k2,2n | bedtools merge | bedtools intersect -v -a - -b {peaks}/*me3.bed.gz |
  bedtools window -u -w 200000 -a - -b tss.bed > putative.bed
for cell in PU1 NeuN; do bedtools intersect -u -a putative.bed -b {peaks}/${{cell}}_H3K27ac.bed.gz > $cell.bed; done
bedtools intersect -v -a PU1.bed -b NeuN.bed > case.bed
bedtools intersect -v -a NeuN.bed -b PU1.bed > control.bed
bedtools window -w 200000 -a putative.bed -b tss.bed > links.tsv
for set in putative PU1 NeuN case control; do bedtools window -c -w 200000 -a tss.bed -b $set.bed > $set.tsv; done"""
    return ["bash", "-ec", script]


def memelite(pickled):
    """The bare scan of sequences and motifs that are ready in memory."""
    setup = 'import pickle\nfrom memelite import fimo\narguments = pickle.load(open(sys.argv[1], "rb"))'
    return python(setup, "fimo(*arguments)", "", pickled)
