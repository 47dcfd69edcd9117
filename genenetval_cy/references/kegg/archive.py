"""The files of a KEGG copy, read from a folder or zip within limits, and written to a zip."""

import gzip
import io
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from genenetval_cy.errors import KeggError
from genenetval_cy.storage import PathLike, atomic_path

# The largest real map has 2 MB, and a whole human copy has 30 MB in under 400 files.
MAX_FILE_BYTES = 64 * 2**20
MAX_TOTAL_BYTES = 512 * 2**20
MAX_ENTRIES = 50_000
MAX_GENE_INFO_BYTES = 256 * 2**20

# What zipfile and its decompressors raise on damaged or encrypted input.
_UNREADABLE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    OverflowError,
    RuntimeError,
    ValueError,
)


def read_files(path: Path, wanted: Callable[[str], bool]) -> dict[str, bytes]:
    """The wanted files of a folder or zip by relative name, or else the one file at `path`."""
    try:
        if path.is_dir():
            names = [name for name in _walk(path) if wanted(name)]
            _check_sizes(path, {name: (path / name).stat().st_size for name in names})
            return {name: (path / name).read_bytes() for name in sorted(names)}
        if path.suffix.lower() == ".zip" or zipfile.is_zipfile(path):
            return _read_zip(path, wanted)
        _check_sizes(path, {path.name: path.stat().st_size})
        return {path.name: path.read_bytes()}
    except _UNREADABLE as error:
        raise KeggError(
            f"Cannot read the KEGG copy {path}: {error}. Check that it is whole and that you "
            "may read it, or get it again."
        ) from error


def write_zip(
    path: PathLike, files: Mapping[str, bytes], *, overwrite: bool, compress: bool
) -> None:
    """Write all of the files or none. The same files always give the same bytes."""
    method = zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED
    with atomic_path(path, overwrite=overwrite) as partial, partial.open("wb") as stream:
        with zipfile.ZipFile(stream, "w") as archive:
            for name, content in sorted(files.items()):
                member = zipfile.ZipInfo(name)
                member.external_attr = 0o644 << 16
                archive.writestr(member, content, method)
        stream.flush()
        os.fsync(stream.fileno())


def unpack_gene_info(packed: bytes) -> bytes:
    """The text of a gene_info.gz as NCBI serves it."""
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(packed)) as stream:
            text = stream.read(MAX_GENE_INFO_BYTES + 1)
    except _UNREADABLE as error:
        raise KeggError(f"The copy's gene_info is damaged: {error}. Get it again.") from error
    if len(text) > MAX_GENE_INFO_BYTES:
        raise KeggError(
            f"The copy's gene_info unpacks to over {MAX_GENE_INFO_BYTES // 2**20} MB, which is "
            "the limit. Get the copy again."
        )
    return text


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "__MACOSX")) and name != "."


def _walk(folder: Path) -> Iterator[str]:
    def fail(error: OSError) -> None:
        raise error  # A subfolder passed over in silence would leave maps out.

    entries = 0
    for parent, folders, names in os.walk(folder, onerror=fail):
        folders[:] = [name for name in folders if not _is_hidden(name)]
        entries += len(folders) + len(names)
        _check_count(folder, entries)
        prefix = "".join(f"{part}/" for part in Path(parent).relative_to(folder).parts)
        yield from (prefix + name for name in names if not _is_hidden(name))


def _read_zip(path: Path, wanted: Callable[[str], bool]) -> dict[str, bytes]:
    _check_size(path, "it", path.stat().st_size, MAX_TOTAL_BYTES)
    with zipfile.ZipFile(path) as archive:
        _check_count(path, len(archive.infolist()))
        members = {
            member.filename: member
            for member in archive.infolist()
            if wanted(member.filename) and not any(map(_is_hidden, member.filename.split("/")))
        }
        _check_sizes(path, {name: member.file_size for name, member in members.items()})
        return {name: _read_member(archive, members[name]) for name in sorted(members)}


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # A zip may lie about sizes, and zipfile can bound the expansion of these two methods only.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise KeggError(
            f"{archive.filename} is compressed by an unusual method. Unpack it and give the folder."
        )
    with archive.open(member) as stream:
        return stream.read(member.file_size + 1)


def _check_count(path: Path, entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise KeggError(
            f"{path} holds more than {MAX_ENTRIES:,} files. Give a folder or zip with only one "
            "organism's KGML files."
        )


def _check_sizes(path: Path, sizes: Mapping[str, int]) -> None:
    for name, size in sizes.items():
        _check_size(path, name, size, MAX_FILE_BYTES)
    _check_size(path, "its content", sum(sizes.values()), MAX_TOTAL_BYTES)


def _check_size(path: Path, what: str, size: int, limit: int) -> None:
    if size > limit:
        raise KeggError(
            f"{path} is too large for a KEGG copy: {what} takes {size / 2**20:,.0f} MB, and the "
            f"limit is {limit // 2**20} MB. Give only one organism's KGML files."
        )
