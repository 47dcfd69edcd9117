"""Where downloads are kept, and the locks that let several processes share them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from genenetval_cy.errors import KeggError, OutputError
from genenetval_cy.storage import atomic_path, cache_folder


def kegg_folder() -> Path:
    return cache_folder() / "kegg"


def copy_path(code: str) -> Path:
    """An organism's complete copy. It appears in one step, so it is whole if it is there."""
    # The prefix keeps codes such as "con" and "aux" from being Windows device names.
    return kegg_folder() / f"kegg-{code}.zip"


def gene_info_path(code: str) -> Path:
    return copy_path(code).with_suffix(".gene_info.gz")


def modified(path: Path) -> float:
    """When a file was written, or 0 if there is none."""
    try:
        return path.stat().st_mtime
    except OSError:
        return 0.0


def read_file(path: Path, check: Callable[[bytes], object]) -> bytes:
    """A kept reply, or nothing if it is missing or no longer passes its check."""
    try:
        content = path.read_bytes()
        check(content)
    except (OSError, KeggError):
        return b""
    return content


def write_file(path: Path, content: bytes) -> None:
    with writing(), atomic_path(path) as partial:
        partial.write_bytes(content)


@contextmanager
def writing() -> Iterator[None]:
    """Word a failed write for the cache, whose place the user did not choose."""
    try:
        yield
    except (OSError, OutputError) as error:
        cause = error if isinstance(error, OSError) else error.__cause__
        raise KeggError(
            f"Cannot write to the cache in {kegg_folder()}: {getattr(cause, 'strerror', cause)}. "
            "Free some space there, or set GENENETVAL_CACHE to a folder that you can write to."
        ) from error


@contextmanager
def locked(name: str, waiting: Callable[[], None]) -> Iterator[None]:
    """Hold a lock that ends with its process, calling `waiting` until it is free."""
    import filelock  # It loads asyncio, which a run from the cache has no use for.

    with writing():
        kegg_folder().mkdir(parents=True, exist_ok=True)
        lock = filelock.FileLock(kegg_folder() / f"{name}.lock")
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
