"""GENES, the one notation for lists of genes. It never creates a gene."""

import os.path
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import pandas as pd

from genetrellis.errors import InputError
from genetrellis.options.base import GeneTableOptions, flag
from genetrellis.options.objects import TableTerm
from genetrellis.queries.datasets import pull_measured_genes
from genetrellis.queries.entries import Entry
from genetrellis.queries.genes import existing_genes, pull_catalogue, pull_identifiers, uncatalogued_genes
from genetrellis.queries.networks import pull_genes
from genetrellis.queries.runs import pull_gene_lists, pull_scores
from genetrellis.reports.text import Bookkeeping
from genetrellis.workflows.selection.gene_sets import named_sets
from genetrellis.workflows.store.inputs import Inputs
from genetrellis.workflows.wording import listing

_LOOKS_LIKE_A_FILE = re.compile(r"[/\\]|\.(txt|tsv|csv|xlsx?|gz|zip|list|lst|gmt|grp|rnk)$", re.IGNORECASE)
_RANKED_LISTS = ("de", "prioritize", "biomarkers", "associate", "tss", "enhancers", "motifs")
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
    inputs.notes.extend(Bookkeeping(f"{flag(option)} takes {rule}.") for rule in choice.rules)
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
        elif colon and scheme == "scores":
            passing, among = _filtered(inputs, *rest.split(":", 1))
            symbols += passing
            if among:
                tested[rest.partition(":")[0]] = among
            if not passing:
                inputs.notes.append(f"{flag(option)}: no gene meets {term}.")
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
    looks_so = _LOOKS_LIKE_A_FILE.search(term) and "," not in term and not term.startswith(("set:", "run:", "scores:"))
    is_file = os.path.isfile(term)  # noqa: PTH113 (Path raises on long lists)
    return isinstance(term, TableTerm) or is_file or bool(looks_so)


def pull_gene_table(inputs: Inputs, entry: Entry) -> pd.DataFrame:
    """The rows of a run or a source of scores, which must be about genes."""
    if (subject := entry.properties["columns"][0]) != "gene":
        raise InputError(
            f"The run {entry.name} does not rank genes: each of its rows is a {subject}. "
            "Name a run such as one of `de` or `prioritize`."
        )
    return pull_scores(inputs.graph, entry)


def _filtered(inputs: Inputs, name: str, conditions: str | None = None) -> tuple[list[str], list[str]]:
    from genetrellis.workflows.selection.score_filters import filtered_genes

    return filtered_genes(pull_gene_table(inputs, inputs.use(inputs.find(name, "Run", "Scores"))), name, conditions)


def _genes_of_run(inputs: Inputs, name: str, part: str = "hits") -> list[str]:
    if name in inputs.entries and inputs.entries[name].kind == "Scores":
        raise InputError(
            f"{name} is a source of scores. Choose its genes by a condition, as in 'scores:{name}:p<1e-5'."
        )
    run = inputs.use(inputs.find(name, "Run"))
    lists = pull_gene_lists(inputs.graph, run)
    counted = part.rpartition(":")[0]
    if part not in lists and counted in lists and not _is_best_first(run, counted):
        raise InputError(
            f"The list {counted} of the run {name} has no best genes. Take it whole: run:{name}:{counted}."
        )
    return list_of_run(name, lists, part)


def _is_best_first(run: Entry, name: str) -> bool:
    if name == "ranking" or (run.how == "modules" and name.isdecimal()):
        return True
    if run.how == "prioritize" and "set" in run.properties["columns"]:
        return name not in ("hits", "tested")
    return run.how in _RANKED_LISTS and name not in ("tested", "seeds") and (run.how == "de" or name == "hits")


def list_of_run(name: str, lists: dict[str, list[str]], part: str) -> list[str]:
    """`part` is a list, a number of top genes, or both, as in down:100."""
    if part in lists:
        return lists[part]
    chosen, _, count = part.rpartition(":")
    if count.isdecimal() and (chosen or "ranking") in lists:
        return lists[chosen or "ranking"][: int(count)]
    choices = [*lists, *(["a number, for its top genes"] if "ranking" in lists else [])]
    raise InputError(f"The run {name} has no list of genes {part!r}. It has: {listing(choices) or 'none'}.")
