"""Where files are kept, and how they are written without leaving halves behind."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from genenetval_cy.errors import OutputError

PathLike = str | os.PathLike[str]


def cache_folder() -> Path:
    """The platform's cache folder, or GENENETVAL_CACHE. It may not exist yet."""
    chosen = os.environ.get("GENENETVAL_CACHE")
    if chosen:
        return Path(chosen).expanduser()
    return platformdirs.user_cache_path("genenetval", appauthor=False)


@contextmanager
def atomic_path(path: PathLike, *, overwrite: bool = True) -> Iterator[Path]:
    """Yield a temporary path that replaces `path` only if the block ends without error."""
    final = Path(path).expanduser()
    partial = final.parent / f".{final.name}.{secrets.token_hex(4)}.partial"
    try:
        if not overwrite and final.exists():
            raise OutputError(f"{final} already exists. Choose another name, or give --overwrite.")
        final.parent.mkdir(parents=True, exist_ok=True)
        yield partial
        partial.replace(final)
    except OSError as error:
        raise OutputError(
            f"Cannot write {final}: {error.strerror or error}. Choose a folder that you can "
            "write to and that has free space, and close the file if it is open elsewhere."
        ) from error
    finally:
        with suppress(OSError):
            partial.unlink()
