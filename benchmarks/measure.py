"""Timing and printing, the same for every benchmark."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar
from unittest import mock

T = TypeVar("T")

COMMAND = (sys.executable, "-m", "genenetval_cy")


def timed(work: Callable[[], T], repeats: int = 1) -> tuple[float, T]:
    """The shortest wall time of some runs, and the last run's value."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        value = work()
        times.append(time.perf_counter() - start)
    return min(times), value


def output_of(*command: object) -> str:
    """Run a program and return what it printed."""
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8")
    if done.returncode:
        raise SystemExit(f"{command} failed:\n{done.stderr}")
    return done.stdout


def require_equal(what: str, ours: object, theirs: object) -> None:
    if ours != theirs:
        raise SystemExit(f"{what}: the two sides' results differ, so their times mean nothing.")


def report(what: str, ours: float, theirs: float, target: str = "") -> None:
    goal = f" (target {target})" if target else ""
    print(f"{what}: {ours:.3f} s against {theirs:.3f} s, {theirs / ours:.1f}x{goal}", flush=True)


@contextmanager
def scratch() -> Iterator[Path]:
    """A temporary folder, with an empty cache of its own."""
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.dict(os.environ, GENENETVAL_CACHE=str(Path(folder, "cache"))),
    ):
        yield Path(folder)
