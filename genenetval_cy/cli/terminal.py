"""Results on standard output; progress and notices on standard error."""

import errno
import io
import json
import logging
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    import pandas as pd


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        prefix = "Warning: " if record.levelno >= logging.WARNING else ""
        notice(prefix + self.format(record))


@contextmanager
def notices() -> Iterator[None]:
    """Show the package's log while a command runs."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe on Windows has a code page that lacks many characters.
        sys.stdout.reconfigure(errors="backslashreplace")
    logger, handler = logging.getLogger("genenetval_cy"), _Notices()
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        progress.close()


class _ProgressBars:
    """A `Progress` callback that draws a bar for any stage that takes over a second."""

    _bar: Any = None

    def __call__(self, stage: str, done: int, total: int) -> None:
        from tqdm import tqdm

        if self._bar is None or self._bar.desc != stage:
            self.close()
            pause = 0.1 if sys.stderr.isatty() else 10
            self._bar = tqdm(desc=stage, total=total, delay=1, mininterval=pause, leave=False)
        self._bar.total = total
        self._bar.update(done - self._bar.n)
        if done == total:
            self.close()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
        self._bar = None


progress = _ProgressBars()


def notice(*lines: str) -> None:
    progress.close()
    for line in lines:
        click.echo(line, err=True)


def wrote(paths: Iterable[Path]) -> None:
    notice(*(f"Wrote {path}" for path in paths))


def say(*lines: str) -> None:
    progress.close()
    try:
        for line in lines:
            click.echo(line)
    except OSError as error:
        # The reader has gone, as `head` does. Windows reports that as an invalid argument.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def show_json(content: dict[str, Any]) -> None:
    say(json.dumps(content, indent=2, allow_nan=False))


def show_rows(key: str, table: "pd.DataFrame", **others: Any) -> None:
    """Print a table as JSON, under `key`."""
    from genenetval_cy.arrays import records

    show_json({**others, key: records(table)})


def show_table(table: "pd.DataFrame") -> None:
    """Print a table with its text to the left, its numbers to the right, and gaps left empty."""
    texts = set(table.select_dtypes("str"))
    columns = []
    for name, values in table.items():
        # A cut-off is printed in full, since it is retyped as --min-weight.
        spell = _number if values.dtype.kind == "f" and name != "cutoff" else str
        cells = [
            str(name),
            *(
                "" if gap else spell(value)
                for value, gap in zip(values, values.isna(), strict=True)
            ),
        ]
        width = max(map(len, cells))
        columns.append(
            [cell.ljust(width) if name in texts else cell.rjust(width) for cell in cells]
        )
    say(*("  ".join(row).rstrip() for row in zip(*columns, strict=True)))


def _number(value: float) -> str:
    return f"{value:.1e}" if 0 < abs(value) < 0.001 else f"{value:.3f}"
