"""Draws a command's figures in a second process.

That process loads matplotlib on an idle core while the command reads and computes. It draws once, touches no file
of the project, and ends with the command. It is a new interpreter, because a fork is unsafe on macOS.
"""

from __future__ import annotations

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from genetrellis.reports.blocks import Figure, Picture

_waiting: list[subprocess.Popen[bytes]] = []


@contextmanager
def painter_waiting() -> Iterator[None]:
    """The next call of `pictures` goes to a second process, unless this one has loaded matplotlib anyway."""
    if "matplotlib" in sys.modules:
        yield
        return
    # -P keeps scripts in the user's folder from standing in for modules.
    command, environment = [sys.executable, "-P", "-m", __name__], {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment
    ) as painter:
        _waiting.append(painter)
        try:
            yield
        finally:
            _waiting.clear()
            painter.kill()


def pictures(figures: Sequence[Figure]) -> dict[str, Picture]:
    """What the second process fails to draw is drawn here, where the error can be seen."""
    if not figures:
        return {}
    if _waiting:
        painter = _waiting.pop()
        answer, _ = painter.communicate(pickle.dumps(figures))
        if painter.returncode == 0:
            return pickle.loads(answer)
    from genetrellis.reports.figures.rendering import picture

    return {figure.name: picture(figure) for figure in figures}


def _paint() -> None:
    gc.disable()
    from genetrellis.reports.figures.rendering import warm_up

    warm_up()
    pickle.dump(pictures(pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
    sys.stdout.buffer.flush()
    # The command is waiting, and there is nothing to clean up.
    os._exit(0)


if __name__ == "__main__":
    _paint()
