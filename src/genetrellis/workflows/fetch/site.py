"""A publisher's server, read through the cache that all projects share."""

import codecs
import logging
import os
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path
from typing import BinaryIO

import requests
from filelock import FileLock
from isal import igzip, isal_zlib

from genetrellis.downloads import NotOnServerError, cache_folder, download
from genetrellis.errors import InputError
from genetrellis.loaders.text.files import MEGABYTE
from genetrellis.whole_files import drafted

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Site:
    key: str
    address: str
    terms: str = ""

    def announce(self) -> None:
        log.info("%s", self.terms)

    def url(self, path: str) -> str:
        base = os.environ.get(f"GENETRELLIS_{self.key.upper()}_URL") or self.address
        return f"{base.rstrip('/')}/{path}"

    def cached(self, path: str) -> Path:
        return cache_folder() / "publishers" / self.key / path

    def find(
        self, path: str, refresh: bool, *, save_as: str | None = None, session: requests.Session | None = None
    ) -> Path | None:
        """The file's copy in the cache, or None if the server has no such file."""
        target = self.cached(save_as or path)
        if target.exists() and not refresh:
            day = date.fromtimestamp(target.stat().st_mtime)
            log.info("Using %s as downloaded on %s; --refresh downloads it again.", target.name, day)
        try:
            inspect = partial(_fault, target.suffix)
            return download(self.url(path), target, session=session, inspect=inspect, refresh=refresh)
        except NotOnServerError as error:
            log.debug("%s", error.problem)
            return None

    def get(
        self,
        path: str,
        refresh: bool,
        remedy: str = "It may have moved: download it from the publisher's site and load it yourself.",
        *,
        save_as: str | None = None,
        session: requests.Session | None = None,
    ) -> Path:
        if (found := self.find(path, refresh, save_as=save_as, session=session)) is None:
            raise InputError(f"{NotOnServerError(self.url(path), 'the server has no such file').problem}. {remedy}")
        return found


def _fault(suffix: str, path: Path, end_marked: bool) -> str | None:
    """Why what a server sent as a file with this suffix must not be cached."""
    with path.open("rb") as file:
        start = file.read(1024).removeprefix(codecs.BOM_UTF8).lstrip()
        file.seek(max(path.stat().st_size - 1, 0))
        last = file.read()
    if not start:
        return "the server sent an empty file"
    if start.startswith(b"<"):
        return "the server sent a web page instead of the data"
    if suffix == ".gz":
        whole = _is_whole_gzip(path)
    elif suffix == ".zip":
        whole = _is_whole_zip(path)
    else:
        whole = end_marked or last == b"\n"
    return None if whole else "the file is cut off or damaged"


def _is_whole_gzip(path: Path) -> bool:
    try:
        with igzip.open(path) as stream:
            while stream.read(MEGABYTE):
                pass
    except (EOFError, igzip.BadGzipFile, isal_zlib.error):  # type: ignore[misc]
        return False
    return True


def _is_whole_zip(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.testzip() is None
    except (EOFError, zipfile.BadZipFile, zlib.error):
        return False


def derive(original: Path, name: str, write: Callable[[BinaryIO], object]) -> Path:
    """A file made from a cached one and kept beside it, until that is downloaded again."""
    target = original.with_name(name)
    with FileLock(f"{target}.lock"):
        if not target.exists() or target.stat().st_mtime_ns < original.stat().st_mtime_ns:
            with drafted(target, resumable=True) as draft, draft.open("wb") as file:
                write(file)
    return target
