"""Checks that each system that the manual names has a wheel of every dependency. Needs uv, and the package index.

It resolves twice for each Python: as `pip install .` does, and with the locked versions, as `dev.py demo` does.
"""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SYSTEMS = {
    "Linux, x86-64, glibc 2.28": "x86_64-manylinux_2_28",
    "Linux, ARM, glibc 2.28": "aarch64-manylinux_2_28",
    "macOS, Apple silicon": "aarch64-apple-darwin",
    "macOS, Intel": "x86_64-apple-darwin",
    "Windows, x86-64": "x86_64-pc-windows-msvc",
}
OLDEST_MACOS = "13.0"
NOT_CLAIMED = {("macOS, Intel", "3.14")}  # numba has no wheel
WAYS = {"newest": [], "locked": ["--constraint", "requirements-dev.txt"]}


def claimed_pythons() -> list[str]:
    classifiers = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["classifiers"]
    return [line.split()[-1] for line in classifiers if line.startswith("Programming Language :: Python :: 3.")]


def problem(platform: str, python: str, further: list[str]) -> str:
    command = ["uv", "pip", "compile", "--quiet", "--only-binary", ":all:", "pyproject.toml", *further]
    command += ["--python-platform", platform, "--python-version", python]
    variables = os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
    done = subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, text=True)
    return done.stderr if done.returncode else ""


def main() -> int:
    failed = False
    for system, platform in SYSTEMS.items():
        for python in (python for python in claimed_pythons() if (system, python) not in NOT_CLAIMED):
            for way, further in WAYS.items():
                found = problem(platform, python, further)
                print(f"{system}, Python {python}, {way} versions: {found or 'all wheels exist'}", flush=True)
                failed |= bool(found)
    return failed


if __name__ == "__main__":
    sys.exit(main())
