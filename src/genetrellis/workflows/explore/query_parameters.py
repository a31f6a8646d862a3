"""Checks a named query's parameters, so that a slip gives a message and not an empty table."""

from typing import Any

from genetrellis.errors import InputError
from genetrellis.queries.entries import Entry
from genetrellis.queries.library import NamedQuery
from genetrellis.queries.runs import pull_gene_lists
from genetrellis.workflows.selection.gene_notation import list_of_run, resolve_gene
from genetrellis.workflows.selection.gene_sets import named_sets
from genetrellis.workflows.store.inputs import Inputs
from genetrellis.workflows.wording import listing

_METHODS = {"paths_to_seeds": "prioritize", "module_pathways": "modules"}


def checked_parameters(inputs: Inputs, named: NamedQuery, values: dict[str, Any]) -> dict[str, Any]:
    """A run or network may be left out where only one fits."""
    for key in values.keys() & {"gene", "other", "set"}:
        if values[key] is None:
            raise InputError(f"{named.name} needs --param {key}=...")
        text = str(values[key])
        values[key] = named_sets(inputs, [text]).table["set"][0] if key == "set" else resolve_gene(inputs, text)
    for key in values.keys() & {"limit", "module"}:
        if not str(values[key]).isdecimal():
            raise InputError(f"The parameter {key} cannot be {values[key]!r}. Give a whole number.")
        values[key] = int(values[key])
    if "runs" in values:
        names = values["runs"].split(",") if isinstance(values["runs"], str) else values["runs"]
        values["runs"] = [inputs.find(str(name).strip(), "Run").name for name in names]
    used: tuple[str, ...] = ()
    if "run" in values:
        fitting = [run for run in inputs.of_kind("Run") if _METHODS.get(named.name) in (None, run.properties["method"])]
        run = _one("run", values["run"], fitting)
        values["run"], used = run.name, run.uses
        list_of_run(run.name, pull_gene_lists(inputs.graph, run), str(values.get("module", "hits")))
    if "network" in values:
        networks = inputs.some([], "Network")
        own = [network.name for network in networks if network.name in used]
        values["network"] = _one("network", values["network"] or next(iter(own), None), networks).name
    return values


def _one(key: str, name: object, fitting: list[Entry]) -> Entry:
    found = [entry for entry in fitting if name in (None, entry.name)]
    if len(found) != 1:
        problem = f"The {key} {name} does not fit this query." if name else f"Give --param {key}=NAME."
        raise InputError(f"{problem} Those that fit are: {listing(e.name for e in fitting) or 'none'}.")
    return found[0]
