"""`query`: a user's Cypher, or a named query."""

import logging
import re
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing
from typing import Any

import pandas as pd

from genetrellis.errors import InputError, ServerError
from genetrellis.progress import working
from genetrellis.queries.entries import Entry, all_entries
from genetrellis.queries.library import DEFAULTS, NamedQuery, named_queries
from genetrellis.queries.networks import edge_type
from genetrellis.queries.settling import read_whole, still_holds
from genetrellis.queries.user_cypher import cypher_parts, run_cypher
from genetrellis.workflows.store.gene_data import GeneData
from genetrellis.workflows.store.inputs import Inputs
from genetrellis.workflows.store.workspace import OpenProject, Workspace
from genetrellis.workflows.wording import listing, suggestion

log = logging.getLogger(__name__)

_ROWS_AT_ONCE = 20_000
_WHY_EMPTY = {
    "agreement": "No two runs share a hit, unless one builds on the other.",
    "module_pathways": "The project has no set that holds two of the module's genes.",
    "regulators": "This needs `analyze motifs` on an enhancers run, with enriched motifs near the run's hits.",
}


def query(workspace: Workspace, cypher: str, parameters: Mapping[str, Any], *, write: bool) -> pd.DataFrame:
    def answer(project: OpenProject) -> pd.DataFrame:
        _warn_of_unfinished(all_entries(project.graph))
        if _is_name(cypher):
            return _run_named(project, _find(cypher.strip()), parameters)
        return run_cypher(project.graph, cypher, parameters, write=write)

    if not write:
        return workspace.read(answer)
    with workspace.open() as project:
        GeneData(project).mark_edited()
        return answer(project)


def query_parts(workspace: Workspace, cypher: str, parameters: Mapping[str, Any]) -> Iterator[pd.DataFrame]:
    """A query that only reads, in tables that are handed on as they arrive."""
    if _is_name(cypher):
        yield query(workspace, cypher, parameters, write=False)
        return
    with workspace.open(settled=False) as project, ExitStack() as attempt:

        def begin() -> tuple[list[Entry], pd.DataFrame, Iterator[pd.DataFrame]]:
            attempt.close()
            _warn_of_unfinished(entries := all_entries(project.graph))
            parts = attempt.enter_context(closing(cypher_parts(project.graph, cypher, parameters, _ROWS_AT_ONCE)))
            with working("Running the query"):
                return entries, next(parts), parts

        entries, first, rest = read_whole(project.graph, begin)
        yield first
        yield from rest
        # Rows that have been handed on cannot be read again.
        if len(first) == _ROWS_AT_ONCE and not still_holds(project.graph, entries):
            raise ServerError(
                "A run or a source changed while the rows were read, so some may be wrong. Run the query again."
            )


def _is_name(cypher: str) -> bool:
    return re.fullmatch(r"[\w-]+", cypher.strip()) is not None


def _warn_of_unfinished(entries: list[Entry]) -> None:
    if unfinished := [entry.name for entry in entries if entry.unfinished]:
        log.warning("The graph holds only part of %s, whose load or drop is not finished.", listing(unfinished))


def list_queries() -> pd.DataFrame:
    rows = [(name, ", ".join(named.parameters), named.description) for name, named in named_queries().items()]
    return pd.DataFrame(rows, columns=["query", "parameters", "description"])


def _find(name: str) -> NamedQuery:
    library, key = named_queries(), name.lower().replace("-", "_").replace("neighbor", "neighbour")
    if key not in library:
        raise InputError(f"There is no named query {name!r}.{suggestion(key, library)} They are: {listing(library)}.")
    return library[key]


def _run_named(project: OpenProject, named: NamedQuery, given: Mapping[str, Any]) -> pd.DataFrame:
    from genetrellis.workflows.explore.query_parameters import checked_parameters

    if unknown := given.keys() - named.parameters:
        raise InputError(f"{named.name} has no parameter {min(unknown)}. It takes: {listing(named.parameters)}.")
    inputs = Inputs(project)
    values = checked_parameters(inputs, named, {key: given.get(key, DEFAULTS.get(key)) for key in named.parameters})
    text = named.on(edge_type(values.pop("network")) if "network" in values else None)
    # One row more than the default limit shows whether that limit cut the answer short.
    limit = values.get("limit") if "limit" not in given else None
    rows = run_cypher(project.graph, text, values | ({"limit": limit + 1} if limit else {}), write=False, warn=False)
    if rows.empty:
        log.warning("No rows. %s", _WHY_EMPTY.get(named.name, "The network may lack these genes, or any such edge."))
    if limit and len(rows) > limit:
        log.warning("These are the first %d rows. --param limit=N gives more.", limit)
    return rows.drop(columns="path")[:limit]
