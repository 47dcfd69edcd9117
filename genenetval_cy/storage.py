"""Where files are kept, and how they are written without leaving halves behind."""

import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from genenetval_cy.errors import OutputError

PathLike = str | os.PathLike[str]

_HELD_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 1.6) if os.name == "nt" else ()


def cache_folder() -> Path:
    """Returns the platform's cache folder, or GENENETVAL_CACHE. It may not exist yet."""
    chosen = os.environ.get("GENENETVAL_CACHE")
    if chosen:
        return Path(chosen).expanduser()
    return platformdirs.user_cache_path("genenetval", appauthor=False)


@contextmanager
def atomic_path(path: PathLike, *, overwrite: bool = True) -> Iterator[Path]:
    """Write a file whole or not at all.

    Args:
        path: The file to write. Its folder is made if need be.
        overwrite: Whether a file that is there may be replaced.

    Yields:
        A temporary path, which replaces `path` only if the block ends without error.
    """
    final = Path(path).expanduser()
    partial = final.parent / f".{final.name}.{secrets.token_hex(4)}.partial"
    try:
        if not overwrite:
            require_absent(final)
        final.parent.mkdir(parents=True, exist_ok=True)
        yield partial
        replace_file(partial, final)
    except OSError as error:
        raise OutputError(
            f"Cannot write {final}: {error.strerror or error}. Choose a folder that you can "
            "write to and that has free space, and close the file if it is open elsewhere."
        ) from error
    finally:
        with suppress(OSError):
            partial.unlink()


def require_absent(path: PathLike) -> None:
    """Raise `OutputError` if writing to `path` would replace a file."""
    if os.path.exists(final := Path(path).expanduser()):  # noqa: PTH110 (Path.exists may raise)
        raise OutputError(
            f"{final} already exists. Choose another name, or allow it to be replaced.",
            option="overwrite",
        )


def replace_file(new: Path, final: Path) -> None:
    """Rename `new` to `final`, waiting while a virus scanner on Windows holds either of them."""
    for pause in _HELD_PAUSES:
        with suppress(PermissionError):
            new.replace(final)
            return
        time.sleep(pause)
    new.replace(final)
