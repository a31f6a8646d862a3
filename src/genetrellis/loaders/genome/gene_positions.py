"""Read where genes lie, from GTF, GFF3 or BED, and give each gene one place."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from genetrellis.errors import FileError
from genetrellis.loaders.genome.bed import open_intervals, read_intervals
from genetrellis.loaders.genome.chromosomes import keyed
from genetrellis.loaders.genome.gff import gff_format, read_gff, stated_build
from genetrellis.loaders.text.files import read_start

_STRANDS = {"+": "+", "1": "+", "+1": "+", "-": "-", "-1": "-", "\N{MINUS SIGN}": "-"}
# Longer than any intron, so that a gene's exons or transcripts join, and its distant copies do not.
_LONGEST_GAP = 1_200_000


@dataclass(frozen=True)
class Positions:
    format: str
    rows: pd.DataFrame
    """chrom, start, end, strand (empty if unknown), id and name."""
    build: str | None


def read_positions(path: Path, attribute: str | None) -> Positions:
    start = read_start(path)
    if file_format := gff_format(start):
        rows = read_gff(path, file_format, attribute)
    else:
        rows = read_intervals(open_intervals(path))
        if "name" not in rows:
            raise FileError(path, "the rows have no names", "Give BED with six columns, GTF or GFF3.")
        rows = rows.assign(id=rows["name"], strand=rows.get("strand", ""))
    rows = rows.assign(strand=rows["strand"].map(_STRANDS).fillna("")).reset_index(drop=True)
    if not rows["strand"].ne("").any():
        problem = "no gene has a strand, and a TSS needs one"
        raise FileError(path, problem, "Give BED with + or - in its sixth column, GTF or GFF3.")
    return Positions(file_format or "BED", rows, stated_build(start))


def one_place_each(rows: pd.DataFrame) -> tuple[pd.DataFrame, int]:
    """Joins the rows of each `gene` into places, and keeps its best. Also returns how many places are left out.

    Best is one with a strand, then on a main chromosome, not on Y, named by an accession, and the longest.
    """
    rows = rows.sort_values(["gene", "chrom", "strand", "start"])
    copy = rows.groupby(["gene", "chrom", "strand"], sort=False).ngroup()
    reach = rows["end"].groupby(copy).cummax().shift()
    place = ((copy != copy.shift()) | (rows["start"] > reach + _LONGEST_GAP)).cumsum()
    joined = {"gene": "first", "chrom": "first", "start": "min", "end": "max", "strand": "first", "by_name": "min"}
    places = rows.groupby(place).agg(joined)
    key = keyed(places["chrom"])
    faults = {
        "unstranded": places["strand"] == "",
        "scaffold": key.str.len() > 4,
        "y": key == "Y",
        "named": places["by_name"],
        "short": places["start"] - places["end"],
    }
    best = places.assign(**faults).sort_values(["gene", *faults, "chrom", "start"]).drop_duplicates("gene")
    return best[["gene", "chrom", "start", "end", "strand"]].reset_index(drop=True), len(places) - len(best)
