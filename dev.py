"""Sets up .venv with the locked versions, then runs a task in it. Needs only Python 3.11 to 3.14.

python dev.py demo     the demo, for which no development tool is installed
python dev.py test     the tests but the slow ones; further arguments go to pytest, and -m "" adds the slow ones
python dev.py lint     ruff, mypy, the import rules, and whether the API reference is current
python dev.py api      writes the API reference and the stubs again
python dev.py bench    the benchmarks, or those named
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PROGRAMS = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")
TASKS = {
    "demo": [["genetrellis", "demo"]],
    "test": [["pytest", "--numprocesses=2", "--dist=loadgroup", "-m", "not slow"]],
    "bench": [["python", "-m", "benchmarks"]],
    "api": [["python", "scripts/write_api.py"]],
    "lint": [
        ["ruff", "check", "."],
        ["ruff", "format", "--check", "."],
        ["python", "scripts/write_api.py", "--check"],
        ["mypy"],
        # The run above reads the stubs of these two in their place.
        ["mypy", "src/genetrellis/api/commands.py", "src/genetrellis/methods.py"],
        ["lint-imports"],
    ],
}


def set_up(with_tools: bool) -> None:
    lock = ROOT / "requirements-dev.txt"
    versions = hashlib.sha256(lock.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    wanted = versions if with_tools else f"{versions} without tools"
    stamp = PROGRAMS.parent / "installed.txt"
    if stamp.exists() and stamp.read_text() in (versions, wanted):
        return
    print("Installing genetrellis and its dependencies into .venv", file=sys.stderr)
    venv.create(PROGRAMS.parent, with_pip=True, symlinks=os.name != "nt")
    # Compiling every module in advance takes longer than the install, and the demo imports few of them.
    choice = ["--requirement"] if with_tools else ["--no-compile", "--constraint"]
    call(["python", "-m", "pip", "install", "--quiet", "--editable", str(ROOT), *choice, str(lock)])
    stamp.write_text(wanted)


def call(command: list[str], folder: Path | None = None) -> None:
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    if status := subprocess.call([PROGRAMS / command[0], *command[1:]], cwd=folder, env=environment):
        sys.exit(status)


def main(task: str = "", *arguments: str) -> None:
    if task not in TASKS or not (3, 11) <= sys.version_info < (3, 15):
        sys.exit(__doc__)
    set_up(with_tools=task != "demo")
    for command in TASKS[task]:
        call([*command, *arguments], None if task == "demo" else ROOT)


if __name__ == "__main__":
    main(*sys.argv[1:])
