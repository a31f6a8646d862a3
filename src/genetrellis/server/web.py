"""Lets Neo4j's web server hand out our pages beside Browser's, so that they share its storage.

Neo4j serves the first folder named `browser` on its class path, and no other. So the server gets a copy of
Browser's files, to which pages can be added while it runs.
"""

import secrets
import shutil
from importlib.resources import files
from pathlib import Path
from zipfile import ZipFile

from genetrellis.whole_files import write_private, write_whole

CLASS_PATH_FOLDER = "web"
GUIDE = "guide.html"
"""The file in the secret folder that Browser shows after each login."""
_EMPTY_GUIDE = "<slide><p>For colours, ready queries and a guide, run <code>genetrellis db browse</code>.</p></slide>"
# Another application, which ignores our style. Browser offers it only if it is there.
_PREVIEW = "browser/preview/"
_ADDITIONS = ("browser_additions.css", "browser_additions.js")
_TAGS = '<link rel="stylesheet" href="{}"><script src="{}"></script></head>'.format(*_ADDITIONS).encode()


def prepare_pages(home: Path, jars: Path) -> None:
    _unpack_browser(home / CLASS_PATH_FOLDER, jars)
    _add_to_page(home / CLASS_PATH_FOLDER / "browser")
    if not (guide := secret_folder(home) / GUIDE).exists():
        guide.write_text(_EMPTY_GUIDE)


def _unpack_browser(folder: Path, jars: Path) -> None:
    for jar in jars.glob("neo4j-browser-*.jar"):
        finished = folder / f"{jar.stem}.unpacked"
        if not finished.exists():
            shutil.rmtree(folder, ignore_errors=True)
            with ZipFile(jar) as archive:
                names = [name for name in archive.namelist() if name.startswith("browser/")]
                archive.extractall(folder, [name for name in names if not name.startswith(_PREVIEW)])
            finished.touch()


def _add_to_page(folder: Path) -> None:
    """At every start, so that a copy that an earlier release unpacked gets the additions too."""
    for page in folder.glob("index.html"):
        for name in _ADDITIONS:
            write_whole(folder / name, (files(__package__) / name).read_bytes())
        if _TAGS not in (content := page.read_bytes()):
            write_whole(page, content.replace(b"</head>", _TAGS))


def secret_folder(home: Path) -> Path:
    """A folder that is served as /browser/NAME/. HTTP asks for no login, so the name is what keeps others out."""
    remembered = home / "web-secret"
    if not remembered.exists():
        write_private(remembered, secrets.token_hex(16))
    folder = home / CLASS_PATH_FOLDER / "browser" / remembered.read_text(encoding="utf-8").strip()
    folder.mkdir(parents=True, exist_ok=True)
    return folder
