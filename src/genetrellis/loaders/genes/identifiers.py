"""One gene, one node: turns the identifiers of a file into the symbols of a project's genes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from genetrellis.errors import InputError
from genetrellis.loaders.genes import forms
from genetrellis.loaders.genes.forms import has_form
from genetrellis.loaders.genes.lookups import Lookups
from genetrellis.loaders.genes.matching import UNMATCHED, Matches, Search
from genetrellis.loaders.genes.organisms import refuse_foreign_accessions, refuse_foreign_case

MAX_GENES = 2_000_000


@dataclass(frozen=True)
class Resolution:
    """Both fields are aligned with the identifiers that were resolved."""

    symbols: np.ndarray
    """The Gene's symbol, or None for an identifier that is left out."""
    table: pd.DataFrame
    """Columns identifier, gene, how and candidates (the genes that an ambiguous identifier fits)."""

    @classmethod
    def empty(cls) -> "Resolution":
        return cls(np.empty(0, object), pd.DataFrame(columns=["identifier", "gene", "how", "candidates"], dtype="str"))

    def counts(self) -> dict[str, int]:
        """How many identifiers were resolved in each way, the commonest way first."""
        return {how: int(count) for how, count in self.table["how"].value_counts().items()}

    def unmatched(self) -> pd.DataFrame:
        """The rows that reached no gene of the catalogue."""
        return self.table[self.table["how"].isin(UNMATCHED)]

    def with_no_ortholog(self, identifiers: Sequence[str]) -> "Resolution":
        """Adds, after the others, the genes of another organism that could not be converted."""
        if not identifiers:
            return self
        rows = pd.DataFrame({"identifier": identifiers, "how": "no ortholog", "candidates": ""}, dtype="str")
        symbols = np.append(self.symbols, np.full(len(identifiers), None))
        return Resolution(symbols, pd.concat([self.table, rows], ignore_index=True))


class Catalogue:
    """The genes of one organism, in the shape of `read_catalogue`. With none, identifiers stay as written."""

    def __init__(self, genes: pd.DataFrame, organism: int) -> None:
        self.genes = genes.reset_index(drop=True)
        self.organism = organism
        self._lookups = Lookups(self.genes)

    def resolve(self, identifiers: Sequence[str], names: Mapping[str, str] | None = None) -> Resolution:
        """Find the gene of each identifier.

        Approved symbols come first, then those in another case, dates, previous symbols, accessions
        and aliases. An unknown or ambiguous symbol stays as written; such an accession is left out.
        `names` is a file's own table, from its identifiers to symbols or other identifiers.
        """
        written = pa.array(identifiers, pa.large_string())
        if isinstance(written, pa.ChunkedArray):
            written = written.combine_chunks()
        texts, positions = _distinct(written)
        if len(texts) > MAX_GENES:
            raise InputError(
                f"The file names {len(texts):,} genes, more than the limit of {MAX_GENES:,}. Check its columns."
            )
        matches = (self._match_named(texts, names) if names else self._match(texts)).take(positions)
        columns = {"gene": matches.genes, "how": matches.how, "candidates": matches.candidates}
        arrays = {name: pa.array(values, pa.large_string()) for name, values in columns.items()}
        return Resolution(matches.genes, pa.table({"identifier": written, **arrays}).to_pandas())

    def holds_most(self, identifiers: Sequence[str]) -> bool:
        """Whether most of these identifiers are catalogued genes."""
        matches = self._match_single(pa.array(identifiers, pa.large_string()))
        return not self.genes.empty and bool(2 * matches.matched.sum() > len(identifiers))

    @cached_property
    def _symbols(self) -> np.ndarray:
        return self.genes["symbol"].to_numpy(dtype=object)

    def _match(self, texts: pa.Array) -> Matches:
        """Match texts of which some may list several genes, as a probe's `A /// B` and a protein group's `A;B` do."""
        matches = self._match_single(texts)
        # A text that fits as a whole is no group: Arabidopsis has the gene PIP1;2.
        groups = np.flatnonzero(has_form(texts, ".*///.*") | (has_form(texts, forms.GROUP) & ~matches.matched))
        if len(groups):
            matches.put(groups, self._match_groups(texts.take(groups)))
        if not self.genes.empty:
            refuse_foreign_accessions(texts, self.genes["ensembl"], self.organism)
            refuse_foreign_case(texts, matches.how == "symbol", matches.how == "letter case", self.organism)
        return matches

    def _match_groups(self, texts: pa.Array) -> Matches:
        """A group stands for a gene only if all its members do."""
        lists = pc.split_pattern_regex(pc.utf8_rtrim(texts, ";"), "///" if self.genes.empty else "///|;|,")
        members, positions = _distinct(lists.flatten())
        found = self._match_names_of_one(members).take(positions)
        return _agreed(found, lists.offsets.to_numpy(), ignore_unmapped=False)

    def _match_names_of_one(self, texts: pa.Array) -> Matches:
        """Bars join the names of one gene, as in `TP53|ENSG00000141510`, so an unmapped accession does no harm."""
        matches = self._match_single(texts)
        barred = np.flatnonzero(has_form(texts, r".*\|.*") & ~has_form(texts, r"(?i:sp|tr)\|.*") & ~matches.matched)
        lists = pc.split_pattern(texts.take(barred), "|")
        found = self._match_single(pc.utf8_trim_whitespace(lists.flatten()))
        matches.put(barred, _agreed(found, lists.offsets.to_numpy(), ignore_unmapped=True))
        return matches

    def _match_single(self, texts: pa.Array) -> Matches:
        if self.genes.empty:
            matches = Matches.unmapped(len(texts))
            filled = ~has_form(texts, forms.BLANK)
            matches.genes[filled], matches.how[filled] = texts.filter(filled).to_pylist(), "as written"
            return matches
        return Search(texts, self._symbols, self._lookups).run()

    def _match_named(self, texts: pa.Array, names: Mapping[str, str]) -> Matches:
        answers = pa.array([names.get(text) for text in texts.to_pylist()], pa.large_string(), from_pandas=True)
        listed = answers.is_valid().to_numpy(zero_copy_only=False)
        # Where the table applies, what it lacks is a probe, and a probe's number is no Entrez identifier.
        applies = 2 * listed.sum() > len(texts)
        probes = has_form(texts, forms.NUMBER) & (listed.any() or applies)
        direct = self._match(pc.if_else(probes, "", texts))
        named = self._match(answers.fill_null(""))
        # An RNA's own name, such as hsa-miR-21-5p, is no symbol of a gene.
        unnamed = np.flatnonzero(has_form(texts, forms.RNA_ACCESSION) & ~named.matched)
        named.put(unnamed, Matches.unmapped(len(unnamed)))
        named.how[named.matched] = "names table"
        stands = direct.matched & (not self.genes.empty)
        use_direct = np.flatnonzero((stands & ~named.matched) | (~listed & (not applies)))
        named.put(use_direct, direct.take(use_direct))
        return named


def _agreed(found: Matches, starts: np.ndarray, *, ignore_unmapped: bool) -> Matches:
    """For the parts between each two `starts`, their one gene. Parts that disagree are left out."""
    matches = found.take(starts[:-1])
    for at, (start, stop) in enumerate(pairwise(starts)):
        ways = dict(zip(found.genes[start:stop], found.how[start:stop], strict=True))
        genes = sorted(filter(None, ways))
        if len(genes) == 1 and (ignore_unmapped or len(ways) == 1):
            matches.genes[at], matches.how[at] = genes[0], ways[genes[0]]
        elif genes:
            matches.genes[at], matches.how[at], matches.candidates[at] = None, "ambiguous", ", ".join(genes)
    return matches


def _distinct(texts: pa.Array) -> tuple[pa.Array, np.ndarray]:
    """The distinct trimmed texts, and the position of each text among them."""
    encoded = pc.utf8_trim_whitespace(texts.fill_null("")).dictionary_encode()
    return encoded.dictionary, encoded.indices.to_numpy()
