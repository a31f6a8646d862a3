"""Downloads that resume, retry and never leave a cut-off file under the final name."""

import hashlib
import logging
import os
import re
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from http import HTTPStatus
from pathlib import Path

import platformdirs
import requests
import urllib3
from filelock import FileLock
from urllib3.exceptions import InvalidHeader

from genetrellis.errors import GenetrellisError
from genetrellis.progress import progress_bar
from genetrellis.version import __version__
from genetrellis.whole_files import drafted

logger = logging.getLogger(__name__)

RETRY_SECONDS = (0.25, 1.0, 3.0)
_LONGEST_WAIT_SECONDS = 300
_USER_AGENT = f"genetrellis/{__version__} {requests.utils.default_user_agent()}"
_TIMEOUT_SECONDS = (15, 60)  # to connect, and between two pieces
_WORTH_RETRYING = {HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS}

Progress = Callable[[int, int | None], None]
"""Called with the bytes on disk so far, and the file's size if the server gives it."""
Inspection = Callable[[Path, bool], str | None]
"""Given the received file, and whether the server marked its end, says what is wrong with it, if anything."""


class DownloadError(GenetrellisError):
    """A file cannot be downloaded."""

    def __init__(self, url: str, cause: str) -> None:
        self.problem = f"Cannot download {re.sub(r'//[^/]*@', '//', url)}: {cause}"
        super().__init__(f"{self.problem}. Check the address and your connection, then try again.")


class NotOnServerError(DownloadError):
    """The server has no such file."""


class _BadTransferError(Exception):
    """An attempt failed, and another may succeed."""


def cache_folder() -> Path:
    """Where downloads are kept for all of this user's projects."""
    chosen = os.environ.get("GENETRELLIS_CACHE") or platformdirs.user_cache_dir("genetrellis", False)
    return Path(chosen).expanduser().resolve()


def download(
    url: str,
    target: Path,
    *,
    sha256: str | None = None,
    progress: Progress | None = None,
    session: requests.Session | None = None,
    inspect: Inspection = lambda path, end_marked: None,
    refresh: bool = False,
) -> Path:
    """Save `url` as `target`, unless that exists (with the checksum, if one is given).

    Several processes may ask for one target at once. Without `progress`, the file gets its own bar.
    With `refresh` an existing target is replaced, once the new file is whole and has passed `inspect`.
    """
    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{target}.lock"), ExitStack() as stack:
        if refresh or not (target.exists() and _has_checksum(target, sha256)):
            session = session or stack.enter_context(requests.Session())
            with drafted(target, resumable=True) as part:
                _Transfer(url, part, sha256, progress or _own_bar(target.name, stack), session, inspect).run()
    return target


def _own_bar(name: str, stack: ExitStack) -> Progress:
    bar = stack.enter_context(progress_bar(f"Downloading {name}", None, "B"))

    def show(done: int, size: int | None) -> None:
        bar.total = size
        bar.update(done - bar.n)

    return show


def _has_checksum(path: Path, sha256: str | None) -> bool:
    if sha256 is None:
        return True
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == sha256.lower()


class _Transfer:
    def __init__(
        self,
        url: str,
        part: Path,
        sha256: str | None,
        progress: Progress,
        session: requests.Session,
        inspect: Inspection,
    ) -> None:
        self.url, self.part, self.sha256 = url, part, sha256
        self.progress, self.session, self.inspect = progress, session, inspect
        self.part_version = Path(f"{part}-version")
        self.asked_to_wait = 0.0

    def run(self) -> None:
        pauses = iter(RETRY_SECONDS)
        furthest = self._bytes_on_disk()
        while cause := self._attempt():
            logger.debug("%s: %s", self.part.name, cause)
            # A poor line may drop many times, so only attempts that gain nothing count.
            if self._bytes_on_disk() > furthest:
                furthest = self._bytes_on_disk()
            elif (pause := next(pauses, None)) is not None:
                self._wait(pause, cause)
            else:
                raise DownloadError(self.url, cause)
        self.part_version.unlink(missing_ok=True)

    def _wait(self, pause: float, cause: str) -> None:
        asked, self.asked_to_wait = self.asked_to_wait, 0
        if asked > _LONGEST_WAIT_SECONDS:
            raise DownloadError(self.url, f"{cause}, and asks you to wait for {asked / 60:.0f} minutes")
        if asked > pause:
            logger.info("The server is busy, and asks us to wait for %.0f seconds.", asked)
        time.sleep(max(pause, asked))

    def _attempt(self) -> str | None:
        """Complete the part file, or say why that failed."""
        try:
            end_marked = self._receive()
        except ValueError as error:
            raise DownloadError(self.url, "this is not a valid http or https address") from error
        except (requests.RequestException, urllib3.exceptions.HTTPError, _BadTransferError) as error:
            return _root_cause(error)
        fault = self.inspect(self.part, end_marked)
        if not _has_checksum(self.part, self.sha256):
            fault = "its SHA-256 checksum is not the expected one"
        if fault:
            self.part.unlink()
        return fault

    def _receive(self) -> bool:
        """False if the server ended the file just by closing the connection, which a broken line does too."""
        headers = {"Accept-Encoding": "identity", "User-Agent": _USER_AGENT, **self._resume_headers()}
        with self.session.get(self.url, headers=headers, stream=True, timeout=_TIMEOUT_SECONDS) as response:
            self._check_status(response)
            done = self._bytes_on_disk() if response.status_code == HTTPStatus.PARTIAL_CONTENT else 0
            length = response.headers.get("Content-Length")
            size = done + int(length) if length else None
            with self.part.open("ab" if done else "wb") as file:
                if not done:
                    self.part_version.write_text(_version(response))
                # Undecoded, since ranges and checksums count the bytes as they are sent.
                for piece in response.raw.stream(1 << 16, decode_content=False):
                    done += file.write(piece)
                    self.progress(done, size)
                file.flush()
                os.fsync(file.fileno())
        if size is not None and done != size:
            raise _BadTransferError("the connection broke")
        return size is not None or bool(response.raw.chunked)

    def _resume_headers(self) -> dict[str, str]:
        """Ask for the rest only where a file that has changed meanwhile would be noticed."""
        if not self._bytes_on_disk():
            return {}
        rest = {"Range": f"bytes={self._bytes_on_disk()}-"}
        if self.sha256:
            return rest
        version = self.part_version.read_text() if self.part_version.exists() else ""
        return {**rest, "If-Range": version} if version else {}

    def _check_status(self, response: requests.Response) -> None:
        status = response.status_code
        answer = f"the server answered {status} {response.reason}"
        if status == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
            self.part.unlink(missing_ok=True)
            raise _BadTransferError(answer)
        if status >= HTTPStatus.INTERNAL_SERVER_ERROR or status in _WORTH_RETRYING:
            with suppress(InvalidHeader):
                self.asked_to_wait = urllib3.Retry().get_retry_after(response.raw) or 0
            raise _BadTransferError(answer)
        if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
            raise NotOnServerError(self.url, answer)
        if status not in (HTTPStatus.OK, HTTPStatus.PARTIAL_CONTENT):
            raise DownloadError(self.url, answer)

    def _bytes_on_disk(self) -> int:
        return self.part.stat().st_size if self.part.exists() else 0


def _version(response: requests.Response) -> str:
    tag = response.headers.get("ETag", "")
    is_strong = tag.startswith('"')  # If-Range takes no weak tag
    return tag if is_strong else response.headers.get("Last-Modified", "")


def _root_cause(error: BaseException) -> str:
    while deeper := error.__cause__ or error.__context__:
        error = deeper
    return str(error) or type(error).__name__
