"""Where downloads are kept, and the locks that let several processes share them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from genenetval_cy.errors import OutputError, SourceError
from genenetval_cy.references.copy import CopyFormat, CopyRecord, read_record
from genenetval_cy.storage import atomic_path, cache_folder

Check = Callable[[bytes], object]
"""Raises SourceError unless a reply is whole and of the expected kind."""


def folder(name: str) -> Path:
    """Returns the folder of the source or server with this name."""
    return cache_folder() / name


def copy_path(form: CopyFormat, code: str) -> Path:
    """Returns the place of an organism's latest copy. It appears in one step, so it is whole."""
    # The prefix keeps codes such as "con" and "aux" from being Windows device names.
    return folder(form.name) / f"{form.name}-{code}.zip"


def earlier_path(form: CopyFormat, code: str, label: str) -> Path:
    """Returns the place of a copy that a later download replaced."""
    return folder(form.name) / "earlier" / f"{form.name}-{code}-{label}.zip"


def kept_copies(form: CopyFormat, code: str) -> dict[Path, CopyRecord]:
    """Returns the record of an organism's latest copy and of its earlier ones, newest first."""
    pattern = earlier_path(form, code, "*")
    earlier = sorted(pattern.parent.glob(pattern.name), key=modified, reverse=True)
    return _records(form, [copy_path(form, code), *earlier])


def modified(path: Path) -> float:
    """Returns when a file was written, or 0 if there is none."""
    try:
        return path.stat().st_mtime
    except OSError:
        return 0.0


def read_file(path: Path, check: Check) -> bytes:
    """Returns a kept reply, or nothing if it is missing or no longer passes its check."""
    try:
        content = path.read_bytes()
        check(content)
    except (OSError, SourceError):
        return b""
    return content


def write_file(path: Path, content: bytes) -> None:
    """Keep a reply, whole or not at all."""
    with writing(), atomic_path(path) as partial:
        partial.write_bytes(content)


@contextmanager
def writing() -> Iterator[None]:
    """Word a failed write for the cache, whose place the user did not choose."""
    try:
        yield
    except (OSError, OutputError) as error:
        cause = error if isinstance(error, OSError) else error.__cause__
        raise SourceError(
            f"Cannot write to the cache in {cache_folder()}: {getattr(cause, 'strerror', cause)}. "
            "Free some space there, or set GENENETVAL_CACHE to a folder that you can write to."
        ) from error


@contextmanager
def locked(path: Path, waiting: Callable[[], None]) -> Iterator[None]:
    """Hold the lock on a file, calling `waiting` until it is free. It ends with its process."""
    import filelock  # It loads asyncio, which a run from the cache has no use for.

    with writing():
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = filelock.FileLock(path.with_suffix(".lock"))
        while True:
            try:
                lock.acquire(timeout=0.2, poll_interval=0.02)
                break
            except filelock.Timeout:
                waiting()
    try:
        yield
    finally:
        lock.release()


def _records(form: CopyFormat, paths: list[Path]) -> dict[Path, CopyRecord]:
    records = {}
    for path in paths:
        with suppress(SourceError):  # A damaged copy is reported by the run that needs it.
            records[path] = read_record(form, path)
    return records
