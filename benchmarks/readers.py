"""Each reader against Arrow only parsing the same table, at real size and at a quarter of it.

Every measurement is a process of its own, so that its peak memory is its own. Imports are not timed.
Arrow unpacks gzip both by itself and with the readers' library, and its better time counts.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
from isal import igzip

from benchmarks.harness import Row, Timing, timed_process
from benchmarks.synthetic import gene_names, random_edges
from genetrellis.loaders import shipped
from genetrellis.loaders.genesets.obo import read_obo

SAMPLES = 1200
_TIMED = """
import pathlib, sys, time
path = pathlib.Path(sys.argv[1])
{setup}
seconds = []
for _ in range({repeats}):
    start = time.perf_counter()
    {call}
    seconds.append(time.perf_counter() - start)
pathlib.Path(sys.argv[2]).write_text(str(min(seconds)))
"""
ARROW = (
    "from isal import igzip\nfrom pyarrow.csv import *",
    "read_csv({source}, ReadOptions(skip_rows={skipped}, block_size=2**23),"
    " ParseOptions(delimiter={separator!r}, invalid_row_handler=lambda row: 'skip'))",
)
EXPRESSION = ("from genetrellis.loaders.expression.read import read_expression", "read_expression([path])")
NETWORK = ("from genetrellis.loaders.networks.read import read_network", "read_network(path)")
GAF = (
    "from genetrellis.loaders import shipped\nfrom genetrellis.loaders.genesets import gaf, obo\n"
    "ontology = obo.read_obo(shipped.GO_TERMS)",
    "gaf.read_annotations(path, ontology, 9606)",
)
BIOGRID_COLUMNS = [
    "#BioGRID Interaction ID",
    *(f"{name} Interactor {side}" for name in ("Entrez Gene", "Official Symbol", "Organism ID") for side in "AB"),
    "Experimental System Type",
]


def run():
    for part in (matrices, string_links, annotations, biogrid, mitab):
        for share in (1, 0.25):
            with tempfile.TemporaryDirectory() as folder:
                yield from part(Path(folder), share)


def matrices(folder, share):
    genes, random = int(20_000 * share), np.random.default_rng(0)
    values = {f"GSM{100_000 + sample}": random.normal(8, 2, genes).round(4) for sample in range(SAMPLES)}
    names, size = gene_names(genes), f"{genes:,} x {SAMPLES:,}"
    yield compare(f"TSV, {size}", write(folder / "m.tsv", {"gene": names, **values}), EXPRESSION)
    gct = write(folder / "m.gct", {"Name": names, "Description": names, **values}, f"#1.2\n{genes}\t{SAMPLES}\n")
    yield compare(f"GCT, {size}", gct, EXPRESSION, skipped=2)
    fields = [
        '!Series_title\t"Benchmark"',
        "\t".join(["!Sample_geo_accession", *values]),
        "!Sample_platform_id" + '\t"GPL96"' * SAMPLES,
        "!Sample_characteristics_ch1" + '\t"tissue: liver"' * SAMPLES,
        "!series_matrix_table_begin\n",
    ]
    series = write(folder / "m.txt.gz", {"ID_REF": names, **values}, "\n".join(fields), "!series_matrix_table_end\n")
    yield compare(f"GEO series matrix, gzip, {size}", series, EXPRESSION, skipped=len(fields))


def string_links(folder, share):
    edges = random_edges(19_000, int(6_500_000 * share))
    scores = np.tile(np.random.default_rng(0).integers(150, 1000, len(edges)), 2)
    edges = np.vstack([edges, edges[:, ::-1]])
    order = np.argsort(edges[:, 0], kind="stable")
    proteins = pa.array([f"9606.ENSP{number:011}" for number in range(19_000)])
    first, second = (proteins.take(side) for side in edges[order].T)
    columns = {"protein1": first, "protein2": second, "combined_score": scores[order]}
    path = write(folder / "links.txt.gz", columns, separator=" ")
    yield compare(f"STRING links, gzip, {len(edges):,} lines", path, NETWORK, separator=" ")


def annotations(folder, share):
    size, random = int(900_000 * share), np.random.default_rng(0)
    symbols = pa.array(gene_names(19_000)).take(np.sort(random.integers(19_000, size=size)))
    # The human file uses about 18,000 terms, a few of them very often.
    used = random.choice(read_obo(shipped.GO_TERMS).terms["id"].to_numpy(), 18_000, replace=False)
    terms = used[(len(used) ** random.random(size)).astype(int)]
    papers, partners = numbered("PMID:", random, 50_000, size), numbered("UniProtKB:P", random, 19_000, size)
    cells = ["UniProtKB", pc.replace_substring(symbols, "G0", "P"), symbols, "enables", terms, papers]
    cells += [random.choice(["IDA", "IEA", "IPI"], size), partners, "F", "Cellular tumor antigen", symbols]
    cells += ["protein", "taxon:9606", "20240101", "UniProt", "", ""]
    path = write(folder / "go.gaf.gz", dict(enumerate(cells)), "!gaf-version: 2.2\n", header=False)
    yield compare(f"GAF, gzip, {size:,} rows", path, GAF, skipped=1)


def biogrid(folder, share):
    edges = random_edges(19_000, int(1_000_000 * share))
    symbols = pa.array(gene_names(19_000))
    cells = [np.arange(len(edges)), *(edges.T + 1), *map(symbols.take, edges.T), "9606", "9606", "physical"]
    # The other 29 columns are not used, but make up most of the bytes.
    others = {f"Note {number}": "NP_001018087|NP_001018086" if number % 2 else "-" for number in range(29)}
    path = write(folder / "biogrid.tab3.txt", dict(zip(BIOGRID_COLUMNS, cells, strict=True)) | others)
    yield compare(f"BioGRID TAB3, {len(edges):,} rows", path, NETWORK)


def mitab(folder, share):
    edges, random = random_edges(19_000, int(1_000_000 * share)), np.random.default_rng(0)
    forms = ("uniprotkb:P{:05}", "intact:EBI-{0}|ensembl:ENSP{0:011}", "psi-mi:g{0}(display_long)|hgnc:G{0}(gene name)")
    cells = [pa.array(map(form.format, range(19_000))).take(side) for form in forms for side in edges.T]
    cells += ["psi-mi:MI:0018(two hybrid)", "-", numbered("pubmed:", random, 50_000, len(edges))]
    cells += [*["taxid:9606(human)"] * 2, "psi-mi:MI:0915(physical association)", "psi-mi:MI:0469(IntAct)"]
    cells += [numbered("intact:EBI-", random, 10**6, len(edges)), numbered("intact-miscore:0.", random, 99, len(edges))]
    path = write(folder / "mitab.txt", dict(enumerate(cells)), header=False)
    yield compare(f"PSI-MITAB 2.5, {len(edges):,} rows", path, NETWORK)


def numbered(prefix, random, distinct, size):
    return pc.binary_join_element_wise(prefix, pa.array(random.integers(distinct, size=size)).cast(pa.string()), "")


def write(path, columns, above="", below="", separator="\t", header=True):
    """A column may be one text, which every row repeats."""
    size = max(len(cells) for cells in columns.values() if not isinstance(cells, str))
    table = pa.table({str(name): pa.repeat(c, size) if isinstance(c, str) else c for name, c in columns.items()})
    options = pyarrow.csv.WriteOptions(include_header=False, delimiter=separator, quoting_style="none")
    with igzip.open(path, "wb", compresslevel=1) if path.suffix == ".gz" else path.open("wb") as file:
        file.write((above + (separator.join(table.column_names) + "\n") * header).encode())
        pyarrow.csv.write_csv(table, file, options)
        file.write(below.encode())
    return path


def compare(job, path, reader, skipped=0, separator="\t"):
    sources = ["path", "igzip.open(path)"] if path.suffix == ".gz" else ["path"]
    calls = (ARROW[1].format(source=source, skipped=skipped, separator=separator) for source in sources)
    peer = min((measure(path, ARROW[0], call) for call in calls), key=lambda timing: timing.seconds)
    return Row(job, measure(path, *reader), "pyarrow.csv, parsing only", peer)


def measure(path, setup, call):
    """The better of two runs."""
    result = path.with_name("seconds")
    script = _TIMED.format(setup=setup, call=call, repeats=2)
    process = timed_process([sys.executable, "-c", script, path, result], repeats=1, warm_up=False)
    return Timing(float(result.read_text()), process.megabytes)
