"""Writes the files of a source or run, and deletes only those that it wrote."""

import json
import logging
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from genetrellis.errors import FileError
from genetrellis.whole_files import clear_drafts, write_whole

log = logging.getLogger(__name__)

PAGE_MARK = b'<meta name="generator" content="genetrellis">'


def portable(path: Path, project_folder: Path) -> str:
    """Relative where it lies inside the project, so that the project can move."""
    return (path.relative_to(project_folder) if path.is_relative_to(project_folder) else path).as_posix()


def write_page(path: Path, content: bytes, mark: bytes = PAGE_MARK) -> None:
    """Overwrites only a file of ours, which holds the mark."""
    if path.exists() and mark not in path.read_bytes():
        raise FileError(path, "this file is not one of the project's, and would be overwritten", "Move it away.")
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, content)


@dataclass(frozen=True)
class ResultFolder:
    """A folder with a manifest (`run.json` or `source.json`) that names the entry and lists its files.

    A copy of a project has the same entries, so outside the project's folder the manifest also names that folder.
    """

    path: Path
    manifest_name: str
    project: Path

    @classmethod
    def of(cls, project_folder: Path, properties: Mapping[str, Any]) -> "ResultFolder":
        manifest_name = "run.json" if properties["kind"] == "Run" else "source.json"
        return cls(project_folder / properties["folder"], manifest_name, project_folder.resolve())

    def check_free(self, owner: str, names: list[str]) -> None:
        """Refuses to overwrite anything but the earlier files of the entry called `owner`."""
        manifest = self._manifest()
        if self._is_foreign():
            problem = f"the results here were written by {manifest.get('project', 'an earlier release')}"
            remedy = "This project may be a copy, so it does not touch them. Choose another --out, or move them away."
            raise FileError(self.path, problem, remedy)
        own = self._listed(manifest) if manifest.get("name") == owner else []
        for path in (self.path / name for name in (*names, self.manifest_name)):
            if path.exists() and path not in own:
                remedy = "Move it away, or choose another name or folder."
                raise FileError(path, f"this file is not one of {owner}'s, and would be overwritten", remedy)
        self.path.mkdir(parents=True, exist_ok=True)
        if not os.access(self.path, os.W_OK):
            raise FileError(self.path, "this folder cannot be written to", "Choose another.")

    def save(self, manifest: dict[str, Any], files: Mapping[str, bytes]) -> None:
        """Leaves alone the files that the same entry wrote before, so repeating it only fills gaps."""
        earlier, names = self._manifest(), list(files)
        manifest = manifest if self._is_inside() else {**manifest, "project": str(self.project)}
        clear_drafts(self.path, [*names, self.manifest_name])
        if earlier.get("id") != manifest["id"]:
            self._delete(earlier)
        if earlier.get("id") != manifest["id"] or not set(names) <= set(earlier["files"]):
            self.path.mkdir(parents=True, exist_ok=True)
            text = json.dumps({**manifest, "files": names}, indent=2, ensure_ascii=False)
            write_whole(self.path / self.manifest_name, text.encode())
        for name, content in files.items():
            if not (self.path / name).exists():
                write_whole(self.path / name, content)

    def listed(self, entry_id: str) -> list[Path]:
        """The files that the entry wrote, whether or not they are still there."""
        manifest = self._manifest()
        return self._listed(manifest) if manifest.get("id") == entry_id else []

    def needs_writing(self, entry_id: str) -> bool:
        files = self.listed(entry_id)
        is_whole = bool(files) and all(path.exists() for path in files)
        return not is_whole and not self._is_foreign()

    def delete(self, entry_id: str) -> None:
        manifest = self._manifest()
        if manifest.get("id") != entry_id:
            return
        if self._is_foreign():
            log.warning("The files in %s are kept, because another copy of this project may need them.", self.path)
            return
        self._delete(manifest)
        if not any(self.path.iterdir()):
            self.path.rmdir()

    def is_another_projects(self) -> bool:
        return self._manifest().get("project", str(self.project)) != str(self.project)

    def _is_inside(self) -> bool:
        return self.path.resolve().is_relative_to(self.project)

    def _is_foreign(self) -> bool:
        manifest = self._manifest()
        if "project" in manifest:
            return self.is_another_projects()
        # Format 1 did not name the project.
        return "files" in manifest and not self._is_inside()

    def _delete(self, manifest: dict[str, Any]) -> None:
        clear_drafts(self.path, [path.name for path in self._listed(manifest)])
        for path in self._listed(manifest):
            path.unlink(missing_ok=True)

    def _listed(self, manifest: dict[str, Any]) -> list[Path]:
        names = [*manifest["files"], self.manifest_name] if "files" in manifest else []
        return [self.path / Path(name).name for name in names]

    def _manifest(self) -> dict[str, Any]:
        try:
            manifest = json.loads((self.path / self.manifest_name).read_bytes())
        except (OSError, ValueError):
            return {}
        return manifest if isinstance(manifest, dict) else {}
