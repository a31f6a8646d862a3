"""Gene catalogues: the shipped ones, HGNC's tables and NCBI's gene_info.

A catalogue has a row for each gene, with a unique `symbol`. `name`, `entrez` and `ensembl` may be missing.
`previous`, `aliases` and `accessions` are each one text, joined by `|`.
"""

import re
from pathlib import Path

import pandas as pd

from genetrellis.errors import FileError
from genetrellis.loaders import shipped
from genetrellis.loaders.genes.organisms import taxa_of
from genetrellis.loaders.text.columns import read_text
from genetrellis.loaders.text.tables import FileTable, names_any, open_table
from genetrellis.options.init import HUMAN

COLUMNS = ["symbol", "name", "entrez", "ensembl", "previous", "aliases", "accessions"]

# Each field as the complete set names it, then as custom downloads do.
_HGNC_FIELDS = {
    "symbol": ["symbol", "Approved symbol"],
    "hgnc": ["hgnc_id"],
    "name": ["name", "Approved name"],
    "status": ["status"],
    "entrez": ["entrez_id", "NCBI Gene ID(supplied by NCBI)", "NCBI Gene ID"],
    "ensembl": ["ensembl_gene_id", "Ensembl ID(supplied by Ensembl)"],
    "previous": ["prev_symbol", "Previous symbols"],
    "aliases": ["alias_symbol", "Alias symbols", "Synonyms"],
    "uniprot": ["uniprot_ids", "UniProt ID(supplied by UniProt)"],
}
_NCBI_FIELDS = {
    "taxon": ["tax_id"],
    "entrez": ["GeneID"],
    "symbol": ["Symbol"],
    "official": ["Symbol_from_nomenclature_authority"],
    "name": ["description"],
    "locus": ["LocusTag"],
    "aliases": ["Synonyms"],
    "links": ["dbXrefs"],
    "kind": ["type_of_gene"],
}
# MIM's and miRBase's links are left out: they do not name the gene alone.
_GENE_LINK = re.compile(
    r"(?:^|\|)(?:(?:Ensembl|HGNC|MGI|VGNC|SGD|FLYBASE|WormBase|ZFIN|TAIR|Araport):([^|]+)|(RGD:\d+))"
)


def shipped_catalogue(organism: int = HUMAN) -> pd.DataFrame:
    """The approved human genes of HGNC, or the mouse genes of MGI."""
    return pd.read_parquet(shipped.CATALOGUES[organism])


def read_catalogue(path: Path, organism: int) -> pd.DataFrame:
    """Read the organism's genes from HGNC's complete set, an HGNC custom download or NCBI's gene_info."""
    table = open_table(path, is_header=lambda rows: names_any(rows[0], ("symbol", "Approved symbol")))
    if all(table.find(name) is not None for name in ("tax_id", "GeneID", "Symbol")):
        genes = _ncbi_genes(table, organism)
    elif table.find("Approved symbol") is not None or None not in (table.find("hgnc_id"), table.find("symbol")):
        genes = _hgnc_genes(table, organism)
    else:
        remedy = "Give HGNC's hgnc_complete_set.txt or NCBI's gene_info for the organism, with its header."
        raise FileError(path, "this is not a gene catalogue", remedy)
    single = ["name", "entrez", "ensembl"]
    genes[single] = genes[single].mask(genes[single] == "")
    return genes[COLUMNS].astype("str").sort_values("symbol", ignore_index=True)


def _read_fields(table: FileTable, fields: dict[str, list[str]]) -> pd.DataFrame:
    """The fields as text, indexed by line. What is missing, a cell or a whole column, is empty."""
    found = {field: column for field, names in fields.items() if (column := table.find(*names)) is not None}
    rows = read_text(table, found)
    return rows.mask(rows == "-", "").reindex(columns=list(fields), fill_value="").astype("str")


def _hgnc_genes(table: FileTable, organism: int) -> pd.DataFrame:
    if organism != HUMAN:
        problem = f"HGNC names human genes, and the project's organism is {organism}"
        raise FileError(table.path, problem, "Give NCBI's gene_info for this organism.")
    rows = _read_fields(table, _HGNC_FIELDS).drop_duplicates()
    withdrawn = (rows["status"] + rows["symbol"]).str.contains("withdrawn", case=False)
    rows = rows[~withdrawn & (rows["symbol"] != "")]
    if rows.empty:
        raise FileError(table.path, "there is no approved gene", "Download HGNC's complete set.")
    if len(repeats := rows["symbol"][rows["symbol"].duplicated()]):
        problem = f"the symbol {repeats.iloc[0]} is on an earlier line too"
        raise FileError(table.path, problem, "Keep one row for each gene.", int(repeats.index[0]))
    return rows.assign(
        previous=_joined(rows["previous"].str.replace(", ", "|")),
        aliases=_joined(rows["aliases"].str.replace(", ", "|")),
        accessions=_joined(rows["hgnc"], rows["uniprot"].str.replace(", ", "|")),
    )


def _ncbi_genes(table: FileTable, organism: int) -> pd.DataFrame:
    everything = _read_fields(table, _NCBI_FIELDS)
    for number in ("taxon", "entrez"):  # pandas saves them as floats
        everything[number] = everything[number].str.removesuffix(".0")
    own = everything["taxon"].isin([str(taxon) for taxon in taxa_of(organism)])
    rows = everything[own & ~everything["symbol"].isin(["", "NEWENTRY"])].drop_duplicates("entrez")
    if rows.empty:
        taxa = ", ".join(everything["taxon"].value_counts().index[:3])
        problem = f"there is no gene of organism {organism}; the commonest taxa here are {taxa}"
        raise FileError(table.path, problem, "Give this organism's gene_info, or change --organism.")
    symbols = _unique_symbols(rows)
    links = rows["links"].map(lambda text: "|".join(map("".join, _GENE_LINK.findall(text))))
    ensembl = rows["links"].str.extract(r"Ensembl:([^|]+)", expand=False).fillna("")
    return rows.assign(
        symbol=symbols,
        ensembl=ensembl,
        previous="",
        aliases=_joined(rows["symbol"].mask(rows["symbol"] == symbols, ""), rows["aliases"]),
        accessions=_joined(links, rows["locus"]),
    )


def _unique_symbols(rows: pd.DataFrame) -> pd.Series:
    """The official symbol, else NCBI's. Of genes that share one, all but the best known become LOC<Entrez>."""
    unofficial = rows["official"] == ""
    symbols = rows["official"].mask(unofficial, rows["symbol"])
    claims = rows.assign(unofficial=unofficial, noncoding=rows["kind"] != "protein-coding")
    order = claims.sort_values(["unofficial", "noncoding", "entrez"]).index
    return symbols.mask(symbols.loc[order].duplicated(), "LOC" + rows["entrez"])


def _joined(first: pd.Series, second: pd.Series | str = "") -> pd.Series:
    return (first + "|" + second).str.strip("|")
