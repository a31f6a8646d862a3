"""What the graph remembers of a track's file, and whether the file is still that one."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from genetrellis.errors import InputError
from genetrellis.loaders.genome.chromosomes import Layout
from genetrellis.loaders.genome.tracks import Track
from genetrellis.loaders.text.files import checksum
from genetrellis.workflows.store.result_files import portable


def record_of(track: Track, project_folder: Path) -> dict[str, Any]:
    stamp, digest = _stamp(track.path), checksum(track.path)
    return {
        "file": portable(track.path, project_folder),
        "mark": track.mark,
        "group": track.group,
        "format": track.format,
        "sha256": digest,
        "stamp": stamp,
        "layout": json.dumps(asdict(track.layout)),
        "identity": json.dumps([track.mark, track.group, digest]),
    }


def describe_track(record: dict[str, Any], project_folder: Path) -> tuple[str, str]:
    state = _fault(record, project_folder) or f"(SHA-256 {record['sha256']})"
    return f"{record['mark']}, {record['group']}", f"{record['file']} {state}"


def _fault(record: dict[str, Any], project_folder: Path) -> str | None:
    path = project_folder / record["file"]
    if not path.is_file():
        return "has moved or was deleted"
    # Only a file that was touched is read again: a BAM takes a while.
    return None if _stamp(path) == record["stamp"] or checksum(path) == record["sha256"] else "has changed"


def checked_track(record: dict[str, Any], project_folder: Path, source: str) -> Track:
    path = project_folder / record["file"]
    if fault := _fault(record, project_folder):
        raise InputError(
            f"{path} {fault} since it was registered in {source}. For files that moved, correct the sheet and run "
            f"`genetrellis ingest tracks SHEET --name {source}` again. Register changed files under another name."
        )
    return Track(path, record["mark"], record["group"], record["format"], Layout(**json.loads(record["layout"])))


def _stamp(path: Path) -> str:
    status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
