"""Input past a limit is refused quickly and in little memory, by the real command."""

import gzip
import os
import resource
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow
# Arrow reserves a gigabyte that it does not touch, which counts here.
CAP = 2200 * 2**20
COMMANDS = {
    "network": (b"A\tB\t1\n", []),
    "expression": (b"A\t1\t2\n", []),
    "genesets": (b"\tA", []),
    "go": (b"[Term]\nid: GO:0000001\n", ["data"]),
    "annotation": (b"chr1\t1\t9\tA\t0\t+\n", []),
}


def refusal(folder, kind, *files):
    done = subprocess.run(
        [sys.executable, "-m", "genetrellis", "ingest", kind, *files, "--name", "x", "--project", folder],
        cwd=folder,
        capture_output=True,
        text=True,
        timeout=60,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (CAP, CAP)),
    )
    assert done.returncode == 2, done.stderr
    assert not (folder / ".genetrellis").exists()
    return done.stderr


@pytest.mark.parametrize("kind", COMMANDS)
def test_a_small_gzip_that_unpacks_to_20_gigabytes(tmp_path, kind):
    line, more = COMMANDS[kind]
    (tmp_path / "data").write_bytes(
        gzip.compress(b"gene\ta\tb\n" * (kind == "expression")) + gzip.compress(line * (2**24 // len(line))) * 1200
    )
    assert "limit" in refusal(tmp_path, kind, "data", *more)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (lambda: b"gene\ta\tb\n" + b"x" * 2**24, "line is longer than the limit"),
        (lambda: b"gene" + b"\ts" * 300_000 + b"\nA" + b"\t1" * 300_000, "limit of 200,000 cells"),
        (
            lambda: b"gene\ta\tb\n" + b"".join(b"g%d\t%d\t%d\n" % (n, n % 97, n % 97) for n in range(2_000_001)),
            "limit of 2,000,000",
        ),
    ],
    ids=["line", "samples", "genes"],
)
def test_too_much_of_one_thing(tmp_path, text, limit):
    (tmp_path / "data").write_bytes(text())
    assert limit in refusal(tmp_path, "expression", "data")


def test_a_file_that_is_too_large_is_not_read(tmp_path):
    (tmp_path / "data").write_bytes(b"A\tB\t1\n" * 10**6)
    os.truncate(tmp_path / "data", 3 * 2**30)
    assert "limit of 2,048 MB" in refusal(tmp_path, "network", "data")
