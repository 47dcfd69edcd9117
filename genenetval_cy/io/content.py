"""The bytes and text of a file: gzip, and the limits on its size."""

import gzip
import zlib
from collections.abc import Iterator
from pathlib import Path

from genenetval_cy.errors import InputError

MEGABYTE = 1 << 20
MAX_TABLE_BYTES = 2048 * MEGABYTE  # text tables, which are read piece by piece
MAX_DOCUMENT_BYTES = 256 * MEGABYTE  # formats that are read whole
MAX_EDGES = 50_000_000
MAX_EXPANSION = 200  # real edge lists shrink about 5 times, and sparse matrices up to 100
FREE_EXPANSION = 64 * MEGABYTE  # below this size, any ratio is harmless


def check_size(path: Path, size: int, limit: int) -> None:
    """Refuse a file whose content, once unpacked, has `size` bytes, if that is too many."""
    if size > limit:
        raise InputError(
            f"{path.name} holds more than {limit // MEGABYTE:,} MB, the limit for its format. "
            "Keep only the strongest edges, and save them as CSV."
        )
    if size > max(FREE_EXPANSION, MAX_EXPANSION * path.stat().st_size):
        raise InputError(
            f"{path.name} unpacks to more than {MAX_EXPANSION} times its size, which is the limit. "
            "If you trust the file, unpack it or save it as CSV."
        )


def read_pieces(path: Path, *, size: int, limit: int) -> Iterator[bytes]:
    """The file's content in pieces of `size` bytes, unpacked if it is gzip."""
    try:
        check_size(path, path.stat().st_size, limit)
        with path.open("rb") as file:
            stream = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file
            total = 0
            while piece := stream.read(size):
                total += len(piece)
                check_size(path, total, limit)
                yield piece
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(
            f"{path.name} is a gzip file that is cut short or damaged. Copy or download it again."
        ) from error
    except OSError as error:
        raise InputError(
            f"Cannot read {path}: {error.strerror or error}. Give the path of a file that exists "
            "and that you may read."
        ) from error


def read_start(path: Path, size: int) -> bytes:
    """The first bytes of the file's content."""
    for piece in read_pieces(path, size=size, limit=MAX_TABLE_BYTES):
        return piece
    raise InputError(f"{path.name} is empty. Export or copy it again.")


def read_whole(path: Path) -> bytes:
    """All of the file's content."""
    return b"".join(read_pieces(path, size=4 * MEGABYTE, limit=MAX_DOCUMENT_BYTES))


def decode(content: bytes, name: str) -> str:
    """UTF-8 text, with or without a byte-order mark."""
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(
            f"{name} is not UTF-8 text. Save it again as UTF-8: in Excel, choose "
            '"CSV UTF-8" or .xlsx.'
        ) from error
