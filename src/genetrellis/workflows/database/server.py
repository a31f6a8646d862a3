"""`db`: the project's server."""

import os
import shlex
import socket
import sys
import webbrowser
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote, urljoin, urlsplit

import psutil

from genetrellis.errors import InputError
from genetrellis.results import DatabaseStatus
from genetrellis.server.local import LocalServer
from genetrellis.server.web import GUIDE, secret_folder
from genetrellis.whole_files import write_private, write_whole
from genetrellis.workflows.store.workspace import Workspace


def start(workspace: Workspace) -> DatabaseStatus:
    with workspace.open():
        return status(workspace)


def browse(workspace: Workspace) -> DatabaseStatus:
    from genetrellis.reports.browser import START_PAGE, loose_files, served_files
    from genetrellis.workflows.database.browser import plan_tour

    with workspace.open() as project:
        running, tour = status(workspace), plan_tour(project.graph)
    browser = str(running.browser)
    if not running.local:
        folder = workspace.folder / "browser"
        _write_files(folder, loose_files(tour))
        _open_on_desktop(browser)
        return replace(running, browser_files=folder)
    folder = secret_folder(workspace.server.home)
    folder_url = urljoin(browser, folder.name)
    _write_files(folder, served_files(tour, browser, GUIDE))
    start_page = f"{folder_url}/{START_PAGE}"
    # Other users can read a process's arguments, so the secret address goes by way of a private file.
    forward = workspace.server.home / "browse.html"
    write_private(forward, f'<!doctype html><meta http-equiv="refresh" content="0; url={start_page}">')
    _open_on_desktop(forward.as_uri())
    return replace(running, browser=start_page, tunnel=_tunnel(browser, str(running.uri)))


def _write_files(folder: Path, files: dict[str, bytes]) -> None:
    folder.mkdir(exist_ok=True)
    for name, content in files.items():
        write_whole(folder / name, content)


def _open_on_desktop(address: str) -> None:
    # Without a desktop, webbrowser would take over the terminal with a text browser.
    if sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & os.environ.keys():
        webbrowser.open(address)


def _tunnel(*addresses: str) -> str:
    """The page comes over HTTP, and then sends its queries over Bolt."""
    forwards = [f"-L {address.port}:{address.netloc}" for address in map(urlsplit, addresses)]
    return f"ssh -N {' '.join(forwards)} {shlex.quote(f'{psutil.Process().username()}@{socket.gethostname()}')}"


def stop(workspace: Workspace) -> bool:
    # An `init` that was interrupted leaves a server without settings, which must still be stoppable.
    if (workspace.exists() or not workspace.private_folder.is_dir()) and (uri := workspace.settings().uri):
        raise InputError(f"The server at {uri} is not run by genetrellis. Stop it where it was started.")
    return workspace.server.stop()


def status(workspace: Workspace) -> DatabaseStatus:
    settings = workspace.settings()
    if settings.uri is None:
        return _local_status(workspace.server)
    with workspace.open():
        address = urlsplit(settings.uri)
        web = f"https://{address.hostname}:7473" if "+s" in address.scheme else f"http://{address.hostname}:7474"
        browser = f"{web}/browser/?dbms={quote(settings.uri, safe=':/')}"
        return DatabaseStatus(False, True, settings.uri, browser, settings.username)


def _local_status(server: LocalServer) -> DatabaseStatus:
    endpoint = server.endpoint()
    if endpoint is None:
        return DatabaseStatus(local=True, running=False)
    return DatabaseStatus(
        True,
        True,
        endpoint.bolt_uri,
        endpoint.browser_url,
        endpoint.username,
        server.password_file,
        endpoint.pid,
    )
