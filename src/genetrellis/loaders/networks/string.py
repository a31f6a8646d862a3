"""STRING's proteins, the files that give their symbols, and its way to combine chosen evidence channels.

With the prior p = 0.041, each channel's score s becomes s' = max(s - p, 0) / (1 - p), and the combined
score is p + (1 - p) (1 - prod(1 - s')), cut to three decimals. Older releases also multiply s' of
co-occurrence and text mining by 1 - homology.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from genetrellis.errors import FileError, InputError
from genetrellis.loaders.networks.interactions import matches
from genetrellis.loaders.text.column_names import name_key
from genetrellis.loaders.text.columns import read_columns
from genetrellis.loaders.text.tables import FileTable, open_table

_PROTEIN = re.compile(r"(\d{1,9})\.[A-Za-z_]\S*|(\d{1,9})\.\d\S*[A-Za-z_]\S*")
_RELEASE = re.compile(r"\.v\d+(\.\d+)?(?=\.|$)")
# The sources in protein.aliases that name a gene, the best first.
_NAMING_SOURCES = (
    "Ensembl_HGNC_symbol|BioMart_HUGO",
    "SGD_NAME|Ensembl_MGI|Ensembl_RGD",
    "(?:BLAST_|Ensembl_)?UniProt_GN(?:_Name)?",
    "KEGG_NAME",
    "Ensembl_gene",
)

PRIOR = 0.041
STRING_SCALE = 1000
# Each channel's names in the download files, the web exports and the API.
CHANNELS = {
    "neighborhood": ("neighborhood_on_chromosome", "neighbourhood", "nscore"),
    "fusion": ("gene_fusion", "fscore"),
    "cooccurrence": ("cooccurence", "phylogenetic_cooccurrence", "pscore"),
    "coexpression": ("ascore",),
    "experimental": ("experiments", "experimentally_determined_interaction", "escore"),
    "database": ("databases", "database_annotated", "dscore"),
    "textmining": ("automated_textmining", "tscore"),
}

_BY_NAME = {name_key(name): channel for channel, names in CHANNELS.items() for name in (channel, *names)}
_HOMOLOGY_WEIGHTED = {"cooccurrence", "textmining"}
_COLUMNS_AT_ONCE = 4  # all of human STRING's at once would pass the limit on a table's values


def taxon_of(identifiers: list[str]) -> int | None:
    """Return the taxon that starts every identifier, as 9606 does `9606.ENSP00000269305`."""
    taxa = {found and (found[1] or found[2]) for found in map(_PROTEIN.fullmatch, identifiers)}
    taxon = taxa.pop() if len(taxa) == 1 else None
    return int(taxon) if taxon else None


def find_protein_info(links: Path, taxon: int) -> Path | None:
    """Find the protein.info file of the same organism and release beside a links file."""
    release = _RELEASE.search(links.name)
    found = sorted(links.parent.glob(f"{taxon}.protein.info{release[0] if release else ''}.*"))
    found = [path for path in found if path.suffix.lower() in (".txt", ".tsv", ".gz", ".zip")]
    releases = {match and match[0] for match in (_RELEASE.search(path.name) for path in found)}
    return found[0] if len(releases) == 1 else None


def read_protein_names(path: Path, identifiers: list[str]) -> dict[str, str]:
    """Return the symbols that a protein.info or protein.aliases file gives these identifiers."""
    table = open_table(path)
    protein, symbol = table.find("string_protein_id", "protein_external_id"), table.find("preferred_name")
    alias, source = table.find("alias"), table.find("source")
    remedy = "Give STRING's protein.info or protein.aliases of the same organism and release as the network."
    if protein is not None and symbol is not None:
        proteins, symbols = read_columns(table, text=[protein, symbol]).text
        known = dict(zip(proteins.to_pylist(), symbols.to_pylist(), strict=True))
    elif protein is not None and alias is not None and source is not None:
        known = _best_aliases(table, [protein, alias, source])
    else:
        raise FileError(path, "the columns string_protein_id and preferred_name are not both there", remedy)
    names = {identifier: known[identifier] for identifier in identifiers if known.get(identifier)}
    if not names:
        raise FileError(path, f"it names none of the network's proteins, such as {identifiers[0]}", remedy)
    return names


def _best_aliases(table: FileTable, columns: list[int]) -> dict[str, str]:
    """Each protein's alias from the best source; of several, the first in sort order."""
    proteins, aliases, sources = read_columns(table, text=columns).text
    known: dict[str, str] = {}
    for source in reversed(_NAMING_SOURCES):
        rows = np.flatnonzero(matches(sources, f"(?:^| )(?:{source})(?: |$)"))
        pairs = zip(proteins.take(rows).to_pylist(), aliases.take(rows).to_pylist(), strict=True)
        known.update(sorted(pairs, reverse=True))
    return known


def parse_channels(texts: Sequence[str]) -> list[str]:
    """Return the channels that these comma-separated names stand for, each once."""
    names = [name.strip() for text in texts for name in text.split(",") if name.strip()]
    for name in names:
        if name_key(name) not in _BY_NAME:
            raise InputError(f"STRING has no channel {name!r}. Choose from: {', '.join(CHANNELS)}.")
    return sorted({_BY_NAME[name_key(name)] for name in names})


def channel_columns(table: FileTable) -> dict[int, str]:
    """The channel of each evidence column. Evidence transferred from other organisms belongs to its channel."""
    keys = [name_key(name).removesuffix("transferred") for name in table.header]
    return {column: _BY_NAME[key] for column, key in enumerate(keys) if key in _BY_NAME}


def check_channels(table: FileTable, chosen: Sequence[str]) -> None:
    present = list(dict.fromkeys(channel_columns(table).values()))
    if missing := [channel for channel in chosen if channel not in present]:
        remedy = "Give STRING's protein.links.detailed file, or leave out --channel."
        remedy = f"Choose from: {', '.join(present)}." if present else remedy
        raise FileError(table.path, f"there is no column for the channel {missing[0]}", remedy)


def combine_channels(table: FileTable, chosen: Sequence[str], published: np.ndarray, scale: int) -> np.ndarray:
    """Score each row by the chosen channels, on 0-1 as `published` is. A row without such evidence gets 0."""
    columns, homology = channel_columns(table), table.find("homology")
    if homology is None or not _HOMOLOGY_WEIGHTED.intersection(chosen):
        doubt = np.ones(len(published))
        for _, evidence in _evidence(table, [column for column in columns if columns[column] in chosen], scale):
            doubt *= 1 - evidence
        return _score(doubt)

    # A file does not state its release, so the formula is the one that gives the file's own combined scores.
    unrelated = 1 - next(_fractions(table, [homology], scale))
    of_all, of_chosen = np.ones((2, 2, len(published)))
    for column, evidence in _evidence(table, list(columns), scale):
        for formula, weight in enumerate((1, unrelated if columns[column] in _HOMOLOGY_WEIGHTED else 1)):
            of_all[formula] *= 1 - evidence * weight
            if columns[column] in chosen:
                of_chosen[formula] *= 1 - evidence * weight
    return _score(of_chosen[np.argmin([np.abs(_score(doubt) - published).sum() for doubt in of_all])])


def _fractions(table: FileTable, columns: list[int], scale: int) -> Iterator[np.ndarray]:
    for start in range(0, len(columns), _COLUMNS_AT_ONCE):
        some = columns[start : start + _COLUMNS_AT_ONCE]
        read = read_columns(table, numbers=some)
        for column, values in zip(some, read.numbers.T, strict=True):
            if not (sound := (values >= 0) & (values <= scale)).all():
                problem = f"the score in {table.label(column)} is missing or not between 0 and {scale}"
                raise FileError(table.path, problem, "Correct it or remove the row.", int(read.lines[sound.argmin()]))
            yield values / scale


def _evidence(table: FileTable, columns: list[int], scale: int) -> Iterator[tuple[int, np.ndarray]]:
    for column, scores in zip(columns, _fractions(table, columns, scale), strict=True):
        yield column, np.maximum(scores - PRIOR, 0) / (1 - PRIOR)


def _score(doubt: np.ndarray) -> np.ndarray:
    # The margin keeps a lone channel's 700 from becoming 699.
    thousandths = np.floor((1 - doubt * (1 - PRIOR)) * STRING_SCALE + 1e-6)
    return np.where(doubt < 1, thousandths / STRING_SCALE, 0)
