"""How gene identifiers are written: prefixes, versions, isoforms and a spreadsheet's dates.

The patterns run on whole upper-cased columns, so they keep to the syntax of Arrow's RE2.
"""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

NUMBER = r"\d+(?:\.0+)?"
ENSEMBL = r"ENS[A-Z]*[GTP]\d{11}"
UNIPROT = r"(?:[OPQ]\d[A-Z0-9]{3}\d|[A-NR-Z]\d(?:[A-Z][A-Z0-9]{2}\d){1,2})"
STRING = r"\d{3,}\.[A-Z].*"
OPEN_READING_FRAME = r"C[0-9XY]+ORF\d.*"
# What stands for "no value" is text, but never the old name of a gene (NA was XK's, NaN is SCN11A's).
PLACEHOLDER = r"NA|NAN|N/A|NULL|NONE"
BLANK = r"[-.?]*"
PROBE = r".*_[AS]T|AFFX.*|ILMN_\d+|A_\d+_P\d+|CG\d{8}"
RNA_ACCESSION = r"URS[0-9A-F]{10}(?:_\d+)?"
_NAME = r"[\w.:@?-]+"
GROUP = rf"{_NAME}(?: *[;,|] *{_NAME})*(?: *[;,|] *{_NAME}|;)"
"""Several identifiers in one cell: a protein group, or names of one gene between bars."""
# These are no symbols, so they never become genes of their own.
ACCESSION = "|".join(
    [
        r"[-+]?\d*[.,]?\d+(?:E[-+]\d+)?|#[A-Z/0]+[!?]?",
        f"(?:.*[_ (])?{ENSEMBL}.*",
        RNA_ACCESSION,
        r"(?:CPX|EBI|R-[A-Z]{3})-\d+|GO:\d+|(?:CON|REV)__.*|(?:SP|TR)\|.*",
        rf"{UNIPROT}(?:-.+)?",
        STRING,
        PROBE,
        r"(?:[NX][MRP]|LRG)_\d.*|\w+_(?:HUMAN|MOUSE)",
        r"[A-Z /]{3,}:\S+",
    ]
)

_DATABASES = "UNIPROTKB|UNIPROT|ENSEMBL|ENTREZ|ENTREZGENE|ENTREZ GENE/LOCUSLINK|NCBIGENE|NCBI-GENEID|GENEID"
_KEGG_ORGANISMS = "HSA|MMU|RNO|DRE|DME|CEL|SCE|ATH|BTA|SSC|GGA"
_PREFIX = rf"(?:(?:{_DATABASES}|{_KEGG_ORGANISMS}):)"

_MONTHS = ["JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC"]
_LONGER_STEMS = {"MAR": ["MARC", "MARCH"], "APR": ["APRIL"], "SEP": ["SEPT"]}
_MONTH = f"({'|'.join(_MONTHS)})[A-Z]*"
_DAY_FIRST = rf"X?(\d\d?)[-. ]+{_MONTH}(?:-\d+)?"
_MONTH_FIRST = rf"{_MONTH}[- ](\d\d?)"
_ISO_DATE = r"(\d{4})-(0[1-9]|1[0-2])-(\d\d)(?:[ T]00:00:00)?"
DATE = f"{_DAY_FIRST}|{_MONTH_FIRST}|{_ISO_DATE}"


def has_form(texts: pa.Array, pattern: str) -> np.ndarray:
    """Which texts match the pattern from end to end."""
    return pc.match_substring_regex(texts, f"^(?:{pattern})$").to_numpy(zero_copy_only=False)


def bare_accessions(texts: pa.Array) -> pa.Array:
    """Upper-case identifiers without their database, taxon, Ensembl version or UniProt isoform."""
    texts = _rewrite(texts, rf"{_PREFIX}.*|{STRING}", rf"^(?:{_PREFIX}|\d+\.)", "")
    texts = _rewrite(texts, rf"(?:[^;,|/]+[_ (])?{ENSEMBL}(?:[._|)][^;,/]*)?", rf"^.*?({ENSEMBL}).*", r"\1")
    texts = _rewrite(texts, r"(?:SP|TR)\|[^;]*", r"^..\|([^|]*).*", r"\1")
    texts = _rewrite(texts, rf"{UNIPROT}-(?:\d+|PRO_\d+)", "-.*", "")
    # Entrez as a float, in NCBI's LOC7157, in TCGA's TP53|7157 and in DepMap's TP53 (7157).
    entrez = r"^(?:(\d+)\.0+|LOC(\d+)|[^|;]+\|(\d+)|\S+ \((\d+)\))$"
    return _rewrite(texts, entrez, entrez, r"\1\2\3\4")


def as_r_names(texts: pa.Array) -> pa.Array:
    """As R's make.names writes them: HLA-DRA becomes HLA.DRA."""
    return pc.replace_substring_regex(texts, r"[^\w.]", ".")


def _rewrite(texts: pa.Array, form: str, part: str, replacement: str) -> pa.Array:
    # Matching is several times faster than replacing, and most columns hold only one form.
    chosen = pa.array(has_form(texts, form))
    rewritten = pc.replace_substring_regex(texts.filter(chosen), part, replacement, max_replacements=1)
    return pc.replace_with_mask(texts, chosen, rewritten)


def symbols_behind_date(date: str) -> list[str]:
    """The symbols that a spreadsheet turns into this upper-case text, which has the form `DATE`."""
    if parts := re.fullmatch(_DAY_FIRST, date):
        month, numbers = parts[2], [int(parts[1])]
    elif parts := re.fullmatch(_MONTH_FIRST, date):
        month, numbers = parts[1], [int(parts[2])]
    else:
        year, month_number, day = map(int, date[:10].split("-"))
        # Some locales read SEPT6 as September 2006, which is stored as the first of that month.
        month, numbers = _MONTHS[month_number - 1], [day, year % 100] if day == 1 else [day]
    return [f"{stem}{number}" for stem in [month, *_LONGER_STEMS.get(month, [])] for number in numbers]
