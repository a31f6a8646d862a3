"""`query`: a user's Cypher, or a named query."""

import logging
import re
from collections.abc import Mapping
from typing import Any

import pandas as pd

from genetrellis.errors import InputError
from genetrellis.queries.entries import all_entries
from genetrellis.queries.library import DEFAULTS, NamedQuery, named_queries
from genetrellis.queries.networks import edge_type
from genetrellis.queries.user_cypher import run_cypher
from genetrellis.workflows.store.inputs import Inputs
from genetrellis.workflows.store.workspace import OpenProject, Workspace
from genetrellis.workflows.wording import listing, suggestion

log = logging.getLogger(__name__)

_WHY_EMPTY = {
    "agreement": "No two runs share a hit, unless one builds on the other.",
    "module_pathways": "The project has no set that holds two of the module's genes.",
    "regulators": "This needs `analyze motifs` on an enhancers run, with enriched motifs near the run's hits.",
}


def query(workspace: Workspace, cypher: str, parameters: Mapping[str, Any], *, write: bool) -> pd.DataFrame:
    def answer(project: OpenProject) -> pd.DataFrame:
        if unfinished := [entry.name for entry in all_entries(project.graph) if entry.unfinished]:
            log.warning("The graph holds only part of %s, whose load or drop is not finished.", listing(unfinished))
        if re.fullmatch(r"[\w-]+", cypher.strip()):
            return _run_named(project, _find(cypher.strip()), parameters)
        return run_cypher(project.graph, cypher, parameters, write=write)

    if not write:
        return workspace.read(answer)
    with workspace.open() as project:
        return answer(project)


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
