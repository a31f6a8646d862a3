"""The files behind the gene page, in `results/_gene_data`.

Each entry's files are written once, and are named after the entry's id, so a replaced entry cannot show its old values.
"""

import hashlib
import json
import logging
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np
import psutil

from genetrellis.errors import InputError
from genetrellis.progress import working
from genetrellis.queries.entries import Entry
from genetrellis.queries.genes import pull_catalogue, pull_identifiers, uncatalogued_genes
from genetrellis.queries.graph import Graph
from genetrellis.reports.gene import DATA_FOLDER, IDENTITY
from genetrellis.reports.gene_scripts import SCRIPT_START, count_parts, script, table_scripts
from genetrellis.workflows.store.gene_facts import Facts, score_labels, stored_facts
from genetrellis.workflows.store.result_files import write_page
from genetrellis.workflows.store.workspace import OpenProject

log = logging.getLogger(__name__)

_LAYOUT = 1
"""Raise it when the content of the files changes, and all are written again."""
_FILE = re.compile(r"(?P<key>[0-9a-f]{24})\.\d+of(?P<parts>\d+)\.js")
_DRAFT = re.compile(r"\..+\.js\.(?P<process>\d+)\.part")
_LIST_FILE, _EDITED_FILE = "entries.js", "edited.js"
_SMALLEST_GROUP = 3


class GeneData:
    """Make it before the entries are read. It then never deletes what another command has written since."""

    def __init__(self, project: OpenProject) -> None:
        self._project = project
        self._folder = project.folder / "results" / DATA_FOLDER
        names = [path.name for path in self._folder.iterdir()] if self._folder.is_dir() else []
        self._files = [file for name in names if (file := _FILE.fullmatch(name))]
        self._drafts = [draft for name in names if (draft := _DRAFT.fullmatch(name))]

    def add(self, entry: Entry, facts: Callable[[], Facts]) -> None:
        """For an entry that was just stored, whose tables are still in hand."""
        with only_warned(f"The gene page lacks {entry.name}"):
            self._write_entry(entry, facts)

    def remove(self, entry: Entry) -> None:
        self._delete(kept={file["key"] for file in self._files} - {_entry_key(entry)})

    def keep_only(self, entries: Sequence[Entry]) -> None:
        """Also deletes the half-written files of a command that was killed."""
        self._delete(kept={*map(_entry_key, entries), *self._name_keys(entries)})
        for draft in self._drafts:
            if not psutil.pid_exists(int(draft["process"])):
                (self._folder / draft[0]).unlink(missing_ok=True)

    def complete(self, entries: Sequence[Entry], links: Mapping[str, str]) -> None:
        """Writes what is missing from the graph, and then the list of all that the page loads."""
        graph, listed = self._project.graph, []
        found = Counter((file["key"], int(file["parts"])) for file in self._files)
        whole = {key: parts for (key, parts), count in found.items() if count == parts + 1}
        for entry in entries:
            key = _entry_key(entry)
            if key not in whole:
                with only_warned(f"The gene page lacks {entry.name}"), working(f"Reading {entry.name} for the page"):
                    whole[key] = self._write_entry(entry, partial(stored_facts, graph, entry))
            about = {"name": entry.name, "kind": entry.kind, "method": entry.how, "link": links.get(entry.name)}
            listed.append({**about, "key": key, "parts": whole.get(key)})
        names = self._name_keys(entries)
        for key, pull in zip(names, (_catalogue, _other_names), strict=True):
            if key not in whole:
                self._write(f"{key}.0of0.js", script(pull(graph)))
        if not (self._folder / _EDITED_FILE).exists():
            self._write(_EDITED_FILE, script(False))
        self._write(_LIST_FILE, script({"entries": listed, "names": names}))

    def mark_edited(self) -> None:
        """A user's Cypher can change anything, and reading the whole graph after each query would be slow."""
        if self._files:
            with only_warned("The gene page will not mention this edit"):
                self._write(_EDITED_FILE, script(True))

    def forget_if_edited(self) -> None:
        marker = self._folder / _EDITED_FILE
        if marker.exists() and marker.read_bytes() == script(True):
            self._delete(kept=())
            marker.unlink(missing_ok=True)

    def _name_keys(self, entries: Sequence[Entry]) -> list[str]:
        """Of the catalogue, which is fixed, and of the further names that the sources bring."""
        project = self._project.record.id
        return [_key(project), _key(project, [entry.id for entry in entries if entry.kind != "Run"])]

    def _write_entry(self, entry: Entry, facts: Callable[[], Facts]) -> int:
        tables = _without_single_samples(facts())
        key, parts = _entry_key(entry), count_parts(tables)
        names = [f"{key}.{part}of{parts}.js" for part in range(parts + 1)]
        labels = [(column, *label) for column, label in score_labels(entry).items()]
        for name, content in zip(names, table_scripts(tables, {"labels": labels}), strict=True):
            self._write(name, content)
        return parts

    def _write(self, name: str, content: bytes) -> None:
        write_page(self._folder / name, content, SCRIPT_START)

    def _delete(self, kept: Collection[str]) -> None:
        outdated = [file[0] for file in self._files if file["key"] not in kept]
        self._files = [file for file in self._files if file["key"] in kept]
        for name in outdated:
            (self._folder / name).unlink(missing_ok=True)


def _key(*identity: Any) -> str:
    return hashlib.sha256(json.dumps([_LAYOUT, *identity]).encode()).hexdigest()[:24]


def _entry_key(entry: Entry) -> str:
    """A sheet that is added to a data set can change its groups."""
    return _key(entry.id, sorted(entry.parsed("sheets")))


@contextmanager
def only_warned(failure: str) -> Iterator[None]:
    """The graph holds the results, so a fault here must not fail the command."""
    try:
        yield
    except (InputError, OSError) as error:
        log.warning("%s. %s", failure, error)


def _without_single_samples(facts: Facts) -> Facts:
    """These files get passed on, and the quartiles of one or two samples give their values away."""
    if (table := facts.get("expression")) is not None:
        table.loc[(table["samples"] < _SMALLEST_GROUP).to_numpy(), table.select_dtypes("float").columns] = np.nan
    return facts


def _catalogue(graph: Graph) -> dict[str, list[str]]:
    genes = pull_catalogue(graph)
    return {column: genes[column].fillna("").tolist() for column in ("symbol", *IDENTITY)}


def _other_names(graph: Graph) -> dict[str, Any]:
    taught = [(identifier, sorted(genes)) for identifier, genes in pull_identifiers(graph).items()]
    return {"symbols": uncatalogued_genes(graph), "identifiers": taught}
