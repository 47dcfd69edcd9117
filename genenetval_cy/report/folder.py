"""Writing several files into a folder as one set, never mixed with an earlier run's."""

import hashlib
import json
import shutil
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from filelock import FileLock

from genenetval_cy.errors import OutputError
from genenetval_cy.storage import PathLike, atomic_path

_WORK = ".genenetval"
"""Inside the folder: a lock, the files being written, and the digests of those we wrote."""
_RECORD = "written-1.json"

Writer = Callable[[Path], object]


def write_together(
    folder: PathLike, writers: Mapping[str, Writer], *, overwrite: bool = False
) -> list[Path]:
    """Write each named file with its writer, then put them all in place.

    A failure leaves the folder's files as they were. A kill in the instant of the exchange
    leaves some files of one run only, and never the last one named.
    """
    home = Path(folder).expanduser()
    work = home / _WORK
    try:
        try:  # So that a refusal leaves nothing behind.
            check_replaceable(home, writers, overwrite=overwrite)
        except (OutputError, FileNotFoundError):
            if not work.exists():  # Otherwise another run may be exchanging the files just now.
                raise
        work.mkdir(parents=True, exist_ok=True)
        with FileLock(work / "lock"):
            check_replaceable(home, writers, overwrite=overwrite)
            new, old = _emptied(work / "new"), _emptied(work / "old")
            try:
                for name, write in writers.items():
                    write(new / name)
                # Writing may have taken minutes, in which the user may have saved a file.
                check_replaceable(home, writers, overwrite=overwrite)
                _record(home, {name: _digest(new / name) for name in writers})
                _exchange(home, new, old, list(writers))
            finally:
                shutil.rmtree(new, ignore_errors=True)
            shutil.rmtree(old, ignore_errors=True)
    except OSError as error:
        raise OutputError(
            f"Cannot write into {home}: {error.strerror or error}. Choose a folder that you can "
            "write to and that has free space, and close its files if they are open elsewhere."
        ) from error
    return [home / name for name in writers]


def check_replaceable(home: Path, names: Iterable[str], *, overwrite: bool) -> None:
    """Refuse to replace a file, unless asked to or it is just as an earlier run wrote it."""
    ours = _recorded(home)
    for path in (home / name for name in names):
        if path.is_dir():
            raise OutputError(f"{path} is a folder. Move it, or choose another output folder.")
        if not overwrite and path.exists() and _digest(path) not in ours.get(path.name, ()):
            raise OutputError(
                f"{path} already exists, and is not as GeneNetVal wrote it. "
                "Choose another folder, or give --overwrite."
            )


def _exchange(home: Path, new: Path, old: Path, names: list[str]) -> None:
    """Move every old file out before any new one comes in, and undo it all on an error."""
    moves = [(home / name, old / name) for name in reversed(names) if (home / name).exists()]
    moves += [(new / name, home / name) for name in names]
    done = []
    try:
        for source, target in moves:
            source.replace(target)
            done.append((source, target))
    except BaseException:
        for source, target in reversed(done):
            target.replace(source)
        raise


def _record(home: Path, digests: dict[str, str]) -> None:
    """Note the new files beside those they replace, so that either is ours after a kill."""
    record = _recorded(home)
    for name, digest in digests.items():
        record[name] = [*record.get(name, [])[-3:], digest]
    with atomic_path(home / _WORK / _RECORD) as partial:
        partial.write_text(json.dumps(record), encoding="utf-8")


def _recorded(home: Path) -> dict[str, list[str]]:
    try:
        record = json.loads((home / _WORK / _RECORD).read_bytes())
        return {name: list(digests) for name, digests in record.items()}
    except (OSError, ValueError, TypeError, AttributeError):
        return {}


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(exist_ok=True)
    return folder
