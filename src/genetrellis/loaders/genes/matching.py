"""The order in which identifiers are tried against a catalogue. The first kind of key that fits decides."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from genetrellis.loaders.genes import forms
from genetrellis.loaders.genes.forms import has_form
from genetrellis.loaders.genes.lookups import Lookups, Spelling

UNMATCHED = ("unknown", "ambiguous", "unmapped", "no ortholog")
# From this many identifiers on, a list is taken to be a whole data set, which has one name for a gene.
WHOLE_FILE = 1000


@dataclass(frozen=True)
class Matches:
    """Object arrays, aligned with the texts that were matched, and filled in as the matching goes on."""

    genes: np.ndarray
    how: np.ndarray
    candidates: np.ndarray

    @classmethod
    def unmapped(cls, size: int) -> "Matches":
        arrays = [np.empty(size, dtype=object) for _ in range(3)]
        arrays[1][:], arrays[2][:] = "unmapped", ""
        return cls(*arrays)

    def take(self, positions: np.ndarray) -> "Matches":
        return Matches(self.genes[positions], self.how[positions], self.candidates[positions])

    def put(self, positions: np.ndarray, other: "Matches") -> None:
        self.genes[positions] = other.genes
        self.how[positions] = other.how
        self.candidates[positions] = other.candidates

    @property
    def matched(self) -> np.ndarray:
        return ~np.isin(self.how, UNMATCHED)


class Search:
    """Matches trimmed texts with the catalogue whose genes are `symbols`."""

    def __init__(self, texts: pa.Array, symbols: np.ndarray, lookups: Lookups) -> None:
        self._texts = texts
        self._upper = pc.ascii_upper(texts)
        self._symbols = symbols
        self._lookups = lookups
        self._open = ~has_form(texts, forms.BLANK)
        self.matches = Matches.unmapped(len(texts))

    def run(self) -> Matches:
        upper = self._upper
        identifier = has_form(upper, f"{forms.NUMBER}|{forms.ENSEMBL}.*|{forms.STRING}")
        self._try("symbol", "symbol", self._texts, ~identifier, "as written")
        self._try("letter case", "symbol", upper, ~identifier)
        if not self._open.any():
            return self.matches
        # Before the old names, since some genes have aliases such as Oct-1 that are also dates.
        self._repair_dates()
        nameable = ~identifier & ~has_form(upper, forms.PLACEHOLDER)
        dotted = nameable & has_form(upper, r".*\..*")
        self._try("dots for hyphens", "symbol", upper, dotted, "upper with dots")
        self._try("previous symbol", "previous", upper, nameable)
        self._try_accessions()
        self._try("alias", "aliases", upper, nameable)
        self._try("previous symbol", "previous", upper, dotted, "upper with dots")
        self._try_numbered_repeats(dotted)
        self._doubt_aliases()
        self._keep_symbols_as_written()
        return self.matches

    def _try(self, how: str, column: str, keys: pa.Array, among: np.ndarray, spelling: Spelling = "upper") -> None:
        asked = np.flatnonzero(self._open & among)
        if len(asked):
            positions, rows = self._lookups.find(column, keys.take(asked), spelling)
            self._settle(how, asked[positions], rows)

    def _settle(self, how: str, positions: np.ndarray, rows: np.ndarray) -> None:
        self._open[positions] = False
        alone = np.bincount(positions)[positions] == 1
        self.matches.genes[positions[alone]] = self._symbols[rows[alone]]
        self.matches.how[positions[alone]] = how
        rivals: dict[int, list[str]] = {}
        for position, symbol in zip(positions[~alone].tolist(), self._symbols[rows[~alone]], strict=True):
            rivals.setdefault(position, []).append(symbol)
        for position, symbols in rivals.items():
            self.matches.how[position] = "ambiguous"
            self.matches.candidates[position] = ", ".join(sorted(symbols))

    def _repair_dates(self) -> None:
        dates = np.flatnonzero(self._open & has_form(self._upper, forms.DATE))
        for columns in (("symbol", "previous"), ("aliases",)):
            guesses = [
                (position, symbol)
                for position in dates[self._open[dates]]
                for symbol in forms.symbols_behind_date(self._upper[position].as_py())
            ]
            if not guesses:
                return
            owners, symbols = zip(*guesses, strict=True)
            keys = pa.array(symbols, pa.large_string())
            positions, rows = np.hstack([self._lookups.find(column, keys) for column in columns])
            self._settle("date repaired", *np.unique([np.array(owners)[positions], rows], axis=1))

    def _try_accessions(self) -> None:
        bare = forms.bare_accessions(self._upper)
        number = has_form(bare, r"\d+")
        ensembl = has_form(bare, forms.ENSEMBL)
        string = has_form(self._upper, forms.STRING)
        self._try("Entrez", "entrez", bare, number & ~string)
        self._try("Ensembl", "ensembl", bare, ~number & ~string)
        self._try("STRING", "accessions", bare, string)
        self._try("STRING", "ensembl", bare, string)
        self._try("Ensembl", "accessions", bare, ensembl)
        self._try("UniProt", "accessions", bare, has_form(bare, forms.UNIPROT))
        self._try("accession", "accessions", bare, ~number & ~ensembl & ~string)

    def _try_numbered_repeats(self, dotted: np.ndarray) -> None:
        """R's make.unique writes a second row of TBCE as TBCE.1."""
        if (dotted & self._open).any():
            stems = pc.replace_substring_regex(self._texts, r"\.\d$", "")
            repeated = pc.is_in(stems, self._texts).to_numpy(zero_copy_only=False)
            self._try("numbered repeat", "symbol", stems, dotted & repeated, "as written")

    def _doubt_aliases(self) -> None:
        """Beside a gene's approved symbol, its alias is mostly another gene: BioGRID's RRP4 is yeast's."""
        genes, how = self.matches.genes, self.matches.how
        if len(how) < WHOLE_FILE or not len(aliases := np.flatnonzero(how == "alias")):
            return
        approved = set(genes[how == "symbol"].tolist())
        doubted = [position for position in aliases if genes[position] in approved]
        self.matches.candidates[doubted] = genes[doubted]
        genes[doubted], how[doubted] = None, "ambiguous"

    def _keep_symbols_as_written(self) -> None:
        undecided = np.flatnonzero(self._open | (self.matches.how == "ambiguous"))
        upper = self._upper.take(undecided)
        kept = undecided[~has_form(upper, forms.ACCESSION) | has_form(upper, forms.OPEN_READING_FRAME)]
        keys = self._upper.take(kept).to_pylist()
        # Of spellings that differ only in case the first in sort order wins, whatever the order of the rows.
        spelling = dict(sorted(zip(keys, self._texts.take(kept).to_pylist(), strict=True), reverse=True))
        self.matches.genes[kept] = [spelling[key] for key in keys]
        self.matches.how[kept[self._open[kept]]] = "unknown"
