"""Chromosome names, and whether files are of one genome build.

A header gives lengths. A text file only shows how far its rows reach, which rules out each build that is shorter.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations

import pandas as pd

from genetrellis.errors import InputError

_HUMAN_CHROMOSOMES = [*map(str, range(1, 23)), "X", "Y"]
_LENGTHS = {
    "hg19": "249250621 243199373 198022430 191154276 180915260 171115067 159138663 146364022 141213431 135534747 "
    "135006516 133851895 115169878 107349540 102531392 90354753 81195210 78077248 59128983 63025520 48129895 "
    "51304566 155270560 59373566",
    "hg38": "248956422 242193529 198295559 190214555 181538259 170805979 159345973 145138636 138394717 133797422 "
    "135086622 133275309 114364328 107043718 101991189 90338345 83257441 80373285 58617616 64444167 46709983 "
    "50818468 156040895 57227415",
}
HUMAN_BUILDS = {
    build: dict(zip(_HUMAN_CHROMOSOMES, map(int, text.split()), strict=True)) for build, text in _LENGTHS.items()
}
# Peak callers and read extension run a little past a chromosome's end. Builds differ by far more.
_OVERHANG = 1000
_REMEDY = "Use complete files of one genome build, or convert one of them with liftOver."


def chromosome_key(name: str) -> str:
    """What `chr1`, `Chr1`, `1` and RefSeq's `NC_000001.11` share."""
    key = name.strip().upper().removeprefix("CHR")
    if refseq := re.fullmatch(r"NC_0000(0[1-9]|1\d|2[0-4])\.\d+", key):
        return _HUMAN_CHROMOSOMES[int(refseq[1]) - 1]
    return "M" if key in ("MT", "NC_012920.1") else key


def keyed(names: pd.Series) -> pd.Series:
    codes, distinct = pd.factorize(names)
    return pd.Series(pd.Index([chromosome_key(name) for name in distinct], dtype="str")[codes], names.index)


@dataclass(frozen=True)
class Layout:
    """What a file shows of its genome, for each chromosome on which it has data."""

    title: str
    ends: Mapping[str, int] = field(default_factory=dict)
    exact: bool = False
    """Whether `ends` are the chromosomes' lengths, or only the ends of the last rows."""
    build: str | None = None

    @classmethod
    def of_rows(cls, title: str, rows: pd.DataFrame, build: str | None = None) -> "Layout":
        ends = rows["end"].groupby(keyed(rows["chrom"])).max()
        return cls(title, {key: int(end) for key, end in ends.items()}, build=build)

    def conflict(self, other: "Layout") -> str | None:
        # Mitochondrial genomes differ between releases of one build.
        for key in sorted((self.ends.keys() & other.ends.keys()) - {"M"}):
            ours, theirs = self.ends[key], other.ends[key]
            if self.exact and other.exact and ours != theirs:
                return f"chromosome {key} has {ours:,} bases in {self.title} and {theirs:,} in {other.title}"
            for whole, part in ((self, other), (other, self)):
                if whole.exact and part.ends[key] > whole.ends[key] + _OVERHANG:
                    return (
                        f"{part.title} reaches base {part.ends[key]:,} of chromosome {key}, which ends at "
                        f"{whole.ends[key]:,} in {whole.title}"
                    )
        return None

    def human_builds(self) -> set[str]:
        """The builds that the file may be of. Empty for any other assembly."""
        conflicts = {build: self.conflict(Layout(build, ends, exact=True)) for build, ends in HUMAN_BUILDS.items()}
        if self.build and conflicts[self.build]:
            raise InputError(f"{self.title} is not of {self.build}: {conflicts[self.build]}. Check --build.")
        return {self.build} if self.build else {build for build, conflict in conflicts.items() if not conflict}


def check_one_build(layouts: Sequence[Layout], *, human: bool) -> None:
    for first, second in combinations(layouts, 2):
        if conflict := first.conflict(second):
            raise InputError(f"The files are of different genome builds, or one is cut short: {conflict}. {_REMEDY}")
    known = {min(builds): layout.title for layout in layouts if human and len(builds := layout.human_builds()) == 1}
    if len(known) > 1:
        named = ", and ".join(f"{title} of {build}" for build, title in known.items())
        raise InputError(f"The files are of different genome builds: {named}. {_REMEDY}")


def check_shared_chromosome(first: Layout, second: Layout) -> None:
    if not first.ends.keys() & second.ends.keys():
        ours, theirs = (
            ", ".join(list(layout.ends)[:4]) + ", ..." * (len(layout.ends) > 4) for layout in (first, second)
        )
        raise InputError(
            f"{first.title} (chromosomes {ours}) and {second.title} ({theirs}) share no chromosome. "
            "Use files of one genome, with the same names; a leading chr does not matter."
        )
