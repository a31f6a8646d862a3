"""What identifies a source or run, and how two that share a name differ."""

import hashlib
import json
import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from uuid import uuid4

from genetrellis.loaders.text.files import checksum
from genetrellis.options.base import Options, flag
from genetrellis.queries.entries import Entry, Kind
from genetrellis.version import __version__
from genetrellis.workflows.store.digests import content_digest


@dataclass(frozen=True)
class Provenance:
    """Filled in as a command resolves its inputs."""

    options: dict[str, Any]
    inputs: list[dict[str, str]] = field(default_factory=list)
    lists: dict[str, str] = field(default_factory=dict)
    used: dict[str, str] = field(default_factory=dict)
    content: dict[str, str] = field(default_factory=dict)
    """Digests of what was read from the graph."""

    def add_files(self, paths: Iterable[Path]) -> None:
        self.inputs.extend({"path": str(path.absolute()), "sha256": checksum(path)} for path in paths)

    def add_genes(self, option: str, symbols: Iterable[str]) -> None:
        self.add_list(flag(option), "genes", symbols)

    def add_samples(self, samples: Iterable[str]) -> None:
        """A later sheet can fill gaps in a trait, and so change which samples the same options take."""
        self.add_list("the analysis", "samples", samples)

    def add_list(self, owner: str, noun: str, names: Iterable[str]) -> None:
        ordered = sorted(names)
        self.lists[owner] = f"{len(ordered)} {noun}, {_digest(ordered)}"

    def add_content(self, what: str, content: Iterable[Any]) -> None:
        self.content[what] = content_digest(content)


def differences(entry: Entry, kind: Kind, provenance: Provenance, options: Options) -> list[str]:
    """Empty if the stored entry is the same as the one described."""
    stored = Provenance(**entry.parsed("provenance"))
    if entry.kind != kind:
        return [f"it is a {entry.kind.lower()}"]
    # An option that is newer than the entry had its default there.
    defaults = {name: model_field.default for name, model_field in options.fields().items()}
    found = [
        f"{flag(name)} was {_shown(before)} and is now {_shown(now)}"
        for name, now in provenance.options.items()
        if (before := stored.options.get(name, defaults.get(name))) != now
    ]
    if _files_differ(stored.inputs, provenance.inputs):
        before = ", ".join(file["path"] for file in stored.inputs) or "no file"
        what = "the files" if all(Path(file["path"]).is_absolute() for file in provenance.inputs) else "the input"
        found.append(f"the content of {what} differs from what was read from {before}")
    for name in sorted(stored.lists.keys() | provenance.lists.keys()):
        if (before := stored.lists.get(name, "no genes")) != (now := provenance.lists.get(name, "no genes")):
            owner = options.spelling(name[2:]) if name.startswith("--") else name
            found.append(f"{owner} {_list_change(before, now)}")
    if stored.used.keys() != provenance.used.keys():
        found.append(f"it used {', '.join(stored.used)} and now uses {', '.join(provenance.used)}")
    else:
        found += [f"{name} was edited" for name in stored.used if stored.used[name] != provenance.used[name]]
    # Only what both runs read: a trait that was added later takes nothing from the earlier run.
    edited = [what for what, digest in provenance.content.items() if stored.content.get(what, digest) != digest]
    return found + [f"what it read has changed ({what})" for what in edited]


def _files_differ(before: list[dict[str, str]], now: list[dict[str, str]]) -> bool:
    """A file may move or get a new name. It may not take another's, since a name can say whose sample it holds."""
    if sorted(file["sha256"] for file in before) != sorted(file["sha256"] for file in now):
        return True
    earlier, later = _by_own_name(before), _by_own_name(now)
    return any(earlier.get(name, digest) != digest for name, digest in later.items())


def _by_own_name(files: list[dict[str, str]]) -> dict[tuple[str, ...], str]:
    """The checksums, by as much of the end of each path as tells the files apart."""
    paths = {Path(file["path"]).parts: file["sha256"] for file in files}
    depth = 1
    while len({parts[-depth:] for parts in paths}) < len(paths):
        depth += 1
    return {parts[-depth:]: digest for parts, digest in paths.items()}


def _shown(value: object) -> object:
    if value in (None, []):
        return "not given"
    return ", ".join(map(str, value)) if isinstance(value, list) else value


def _list_change(before: str, now: str) -> str:
    was, has = (re.sub(r"^(1 \w+)s$", r"\1", text.split(",")[0]) for text in (before, now))
    return f"still holds {has}, but not the same" if was == has else f"held {was} and now holds {has}"


def default_folder(name: str) -> str:
    return f"results/{name}"


def new_properties(kind: Kind, name: str, options: Options, provenance: Provenance) -> dict[str, Any]:
    """The properties that every entry has."""
    return {
        "id": uuid4().hex,
        "name": name,
        "kind": kind,
        "created": datetime.now(UTC).isoformat(timespec="milliseconds"),
        "version": __version__,
        "parameters": options.model_dump_json(exclude={"name", "replace", "cascade", "scheduler"}),
        "provenance": json.dumps(asdict(provenance)),
        "folder": default_folder(name),
    }


def manifest(entry: Entry) -> dict[str, Any]:
    """What `run.json` and `source.json` hold."""
    plain = ("name", "kind", "method", "format", "id", "created", "version", "summary")
    return {
        **{key: entry.properties[key] for key in plain if key in entry.properties},
        **{key: entry.parsed(key) for key in ("parameters", "provenance", "counts")},
    }


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]
