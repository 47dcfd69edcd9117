"""The bytes and text of a file: gzip, and the limits on its size."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from genenetval_cy.errors import InputError

MEGABYTE = 1 << 20
MAX_TABLE_BYTES = 2048 * MEGABYTE  # text tables, which are read piece by piece
MAX_DOCUMENT_BYTES = 256 * MEGABYTE  # formats that are read whole
MAX_EDGES = 50_000_000
MAX_EXPANSION = 200  # real edge lists shrink about 5 times, and sparse matrices up to 100
FREE_EXPANSION = 64 * MEGABYTE  # below this size, any ratio is harmless

_GZIP = b"\x1f\x8b"


def check_size(path: Path, size: int, limit: int) -> None:
    """Refuse the file at `path` if its unpacked `size` is past the `limit`, or past belief."""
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
    """The content at `path` in pieces of `size` bytes, unpacked if it is gzip, up to a `limit`."""
    try:
        check_size(path, path.stat().st_size, limit)
        with path.open("rb") as file, _unpacking(path.name):
            stream = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == _GZIP else file
            total = 0
            while piece := stream.read(size):
                total += len(piece)
                check_size(path, total, limit)
                yield piece
    except OSError as error:
        raise InputError(
            f"Cannot read {path}: {error.strerror or error}. Give the path of a file that exists "
            "and that you may read."
        ) from error


def gunzip(name: str, content: bytes, limit: int) -> bytes:
    """The `content` of the file `name`, unpacked if it is gzip, up to a `limit` in bytes."""
    if not content.startswith(_GZIP):
        return content
    text = io.BytesIO()
    with _unpacking(name), gzip.GzipFile(fileobj=io.BytesIO(content)) as stream:
        while piece := stream.read(4 * MEGABYTE):
            text.write(piece)
            if text.tell() > limit:
                raise InputError(
                    f"{name} unpacks to more than {limit // MEGABYTE:,} MB, the limit."
                )
    return text.getvalue()


@contextmanager
def _unpacking(name: str) -> Iterator[None]:
    try:
        yield
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(
            f"{name} is a gzip file that is cut short or damaged. Copy or download it again."
        ) from error


def read_start(path: Path, size: int) -> bytes:
    """The first `size` bytes of the content at `path`."""
    for piece in read_pieces(path, size=size, limit=MAX_TABLE_BYTES):
        return piece
    raise InputError(f"{path.name} is empty. Export or copy it again.")


def read_whole(path: Path) -> bytes:
    """All of the content at `path`."""
    return b"".join(read_pieces(path, size=4 * MEGABYTE, limit=MAX_DOCUMENT_BYTES))


def decode(content: bytes, name: str) -> str:
    """The UTF-8 `content` of the file `name` as text, with or without a byte-order mark."""
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(
            f"{name} is not UTF-8 text. Save it again as UTF-8: in Excel, choose "
            '"CSV UTF-8" or .xlsx.'
        ) from error
