"""Puts the jars of the lock into the cache that all projects share."""

import hashlib
import logging
import os
import threading
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path

import requests

from genetrellis.downloads import DownloadError, cache_folder, download
from genetrellis.errors import ServerError
from genetrellis.progress import progress_bar

logger = logging.getLogger(__name__)

LOCK = Path(__file__).with_name("neo4j-lock.tsv")
_MAVEN_CENTRAL = "https://repo.maven.apache.org/maven2"
_CONNECTIONS = 8


@dataclass(frozen=True)
class Jar:
    repository_path: str
    size: int
    sha256: str

    @property
    def name(self) -> str:
        return self.repository_path.rpartition("/")[2]

    def is_in(self, folder: Path) -> bool:
        # The checksum was checked before the file got this name.
        path = folder / self.name
        return path.exists() and path.stat().st_size == self.size


def read_lock(lock: Path = LOCK) -> list[Jar]:
    jars = []
    for line in lock.read_text().splitlines()[1:]:
        coordinate, size, sha256 = line.split("\t")
        group, artifact, version, *classifier = coordinate.split(":")
        name = "-".join([artifact, version, *classifier]) + ".jar"
        jars.append(Jar("/".join([*group.split("."), artifact, version, name]), int(size), sha256))
    return jars


def install(lock: Path = LOCK) -> Path:
    """The folder that holds the lock's jars and no others, after downloading any that it lacks."""
    jars = read_lock(lock)
    release = hashlib.sha256("".join(jar.sha256 for jar in jars).encode()).hexdigest()[:12]
    folder = cache_folder() / "neo4j" / release
    try:
        if missing := [jar for jar in jars if not jar.is_in(folder)]:
            _download_all(missing, folder)
    except DownloadError as error:
        raise ServerError(
            f"Neo4j is not installed yet. {error.problem}. Check your connection and run the command again, "
            "which resumes the download, or name a Maven mirror in GENETRELLIS_MAVEN_URL."
        ) from error
    except OSError as error:
        raise ServerError(
            f"Cannot install Neo4j in {folder}: {error.strerror}. "
            "Set GENETRELLIS_CACHE to a folder that you can write to, with 300 MB free."
        ) from error
    return folder


def _download_all(jars: list[Jar], folder: Path) -> None:
    repository = (os.environ.get("GENETRELLIS_MAVEN_URL") or _MAVEN_CENTRAL).rstrip("/")
    total = sum(jar.size for jar in jars)
    logger.info("Downloading Neo4j (%.0f MB, once for all projects) to %s", total / 1e6, folder)
    received = dict.fromkeys(jars, 0)
    bar_lock, abandoned = threading.Lock(), threading.Event()

    def show(jar: Jar, done: int) -> None:
        if abandoned.is_set():
            raise CancelledError
        with bar_lock:
            bar.update(done - received[jar])
            received[jar] = done

    def fetch(jar: Jar) -> None:
        show(jar, 0)
        url = f"{repository}/{jar.repository_path}"
        target = folder / jar.name
        download(url, target, sha256=jar.sha256, progress=lambda done, _: show(jar, done), session=session)
        show(jar, jar.size)

    with (
        progress_bar("Downloading Neo4j", total, "B") as bar,
        requests.Session() as session,
        ThreadPoolExecutor(_CONNECTIONS) as pool,
    ):
        try:
            largest_first = sorted(jars, key=lambda jar: -jar.size)
            for finished in as_completed([pool.submit(fetch, jar) for jar in largest_first]):
                finished.result()
        finally:
            abandoned.set()
