"""GENES, the one notation for lists of genes. It never creates a gene."""

import os.path
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from genetrellis.errors import InputError
from genetrellis.options.base import GeneTableOptions, flag
from genetrellis.options.objects import TableTerm
from genetrellis.queries.datasets import pull_measured_genes
from genetrellis.queries.genes import existing_genes, pull_catalogue, pull_identifiers, uncatalogued_genes
from genetrellis.queries.networks import pull_genes
from genetrellis.queries.runs import pull_gene_lists
from genetrellis.workflows.selection.gene_sets import named_sets
from genetrellis.workflows.store.inputs import Inputs
from genetrellis.workflows.wording import listing

_LOOKS_LIKE_A_FILE = re.compile(r"[/\\]|\.(txt|tsv|csv|xlsx?|gz|zip|list|lst|gmt|grp|rnk)$", re.IGNORECASE)
_TAXON = re.compile(r"^\d+\.(?=.*[A-Z])")


@dataclass(frozen=True)
class Choice:
    genes: list[str]
    tested: dict[str, list[str]]
    """For each whole table of results among the terms, the identifiers that it tested."""
    rules: list[str]
    """Which rows of those tables were taken."""


def resolve_genes(inputs: Inputs, option: str, terms: Sequence[str], number: int | None = None) -> list[str]:
    """The symbols that the terms of an option stand for, each once. What matches no gene is noted.

    `number` tells the lists apart where an option gives several.
    """
    choice = choose_genes(inputs, option, terms, number)
    inputs.notes.extend(f"{flag(option)} takes {rule}." for rule in choice.rules)
    return choice.genes


def choose_genes(
    inputs: Inputs, option: str, terms: Sequence[str], number: int | None = None, layout: GeneTableOptions | None = None
) -> Choice:
    """As `resolve_genes`, for a command that also needs what tables tested, or has options on how to read them."""
    symbols: list[str] = []
    identifiers: list[str] = []
    tested: dict[str, list[str]] = {}
    rules: list[str] = []
    for term in terms:
        scheme, colon, rest = term.partition(":")
        if colon and scheme == "set":
            symbols += named_sets(inputs, [rest]).symbols()
        elif colon and scheme == "dataset":
            measured = pull_measured_genes(inputs.graph, inputs.use(inputs.find(rest, "Dataset")))
            symbols += measured["gene"][measured["expressed"]].tolist()
        elif colon and scheme == "network":
            symbols += pull_genes(inputs.graph, inputs.use(inputs.find(rest, "Network")))["gene"].tolist()
        elif colon and scheme == "run":
            symbols += _genes_of_run(inputs, *rest.split(":", 1))
        elif names_a_file(term):
            from genetrellis.workflows.selection.gene_tables import listed_genes

            listed = listed_genes(term, option, layout)
            identifiers += listed.genes
            if listed.rule:
                tested[term] = listed.tested
                rules.append(listed.rule)
        else:
            identifiers += filter(None, re.split(r"[,;\s]+", term))
    found, unknown = match_identifiers(inputs, identifiers)
    if unknown and not found and not symbols:
        raise InputError(f"{flag(option)} names no gene of the project: {listing(unknown)}. Check the spelling.")
    if unknown:
        inputs.notes.append(f"{flag(option)}: no gene of the project matches {listing(unknown, 30)}.")
    genes = list(dict.fromkeys([*symbols, *found.values()]))
    if terms:
        inputs.provenance.add_list(f"list {number} of {flag(option)}" if number else flag(option), "genes", genes)
    return Choice(genes, tested, rules)


def resolve_gene(inputs: Inputs, identifier: str) -> str:
    found, unknown = match_identifiers(inputs, [identifier])
    if unknown:
        raise InputError(f"No gene of the project matches {unknown[0]}. Give its current symbol.")
    return found[identifier]


def match_identifiers(inputs: Inputs, identifiers: Sequence[str]) -> tuple[dict[str, str], list[str]]:
    """The symbol for each identifier that names a gene, and a description of each that does not."""
    known = existing_genes(inputs.graph, identifiers) if identifiers else set()
    if known.issuperset(identifiers):
        return {identifier: identifier for identifier in identifiers}, []
    # Imported here, like the catalogue is pulled here: current symbols need neither.
    from genetrellis.loaders.genes.identifiers import Catalogue

    catalogue = pull_catalogue(inputs.graph)
    own = uncatalogued_genes(inputs.graph)
    genes = {*catalogue["symbol"].tolist(), *own}
    own_by_case = _by_loose_spelling((symbol, {symbol}) for symbol in own)
    resolution = Catalogue(catalogue, inputs.project.record.organism).resolve(identifiers)
    taught = pull_identifiers(inputs.graph) if not genes.issuperset(resolution.symbols) else {}
    taught_by_case = _by_loose_spelling(taught.items())
    found, unknown = {}, []
    for identifier, symbol, heirs in zip(identifiers, resolution.symbols, resolution.table["candidates"], strict=True):
        trimmed = identifier.strip()
        fitting = own_by_case.get(trimmed.upper()) or taught.get(trimmed) or taught_by_case.get(trimmed.upper(), set())
        if identifier in known or symbol in genes:
            found[identifier] = identifier if identifier in known else symbol
        elif len(fitting) == 1:
            [found[identifier]] = fitting
        else:
            heirs = ", ".join(sorted(fitting)) or heirs
            unknown.append(f"{identifier} (which may be {heirs})" if heirs else identifier)
    return found, unknown


def _by_loose_spelling(named: Iterable[tuple[str, set[str]]]) -> dict[str, set[str]]:
    """Genes by identifier in capitals, with and without STRING's taxon: 4932.YBR160W is also YBR160W."""
    genes: dict[str, set[str]] = {}
    for identifier, symbols in named:
        for spelling in (identifier.upper(), _TAXON.sub("", identifier.upper())):
            genes.setdefault(spelling, set()).update(symbols)
    return genes


def names_a_run(term: str) -> bool:
    """For an option that takes a run or a file."""
    return term.startswith("run:") or (term.isidentifier() and not names_a_file(term))


def names_a_file(term: str) -> bool:
    looks_so = _LOOKS_LIKE_A_FILE.search(term) and "," not in term and not term.startswith(("set:", "run:"))
    is_file = os.path.isfile(term)  # noqa: PTH113 (Path raises on long lists)
    return isinstance(term, TableTerm) or is_file or bool(looks_so)


def _genes_of_run(inputs: Inputs, name: str, part: str = "hits") -> list[str]:
    return list_of_run(name, pull_gene_lists(inputs.graph, inputs.use(inputs.find(name, "Run"))), part)


def list_of_run(name: str, lists: dict[str, list[str]], part: str) -> list[str]:
    if part in lists:
        return lists[part]
    if part.isdecimal() and "ranking" in lists:
        return lists["ranking"][: int(part)]
    choices = [*lists, *(["a number, for its top genes"] if "ranking" in lists else [])]
    raise InputError(f"The run {name} has no list of genes {part!r}. It has: {listing(choices) or 'none'}.")
