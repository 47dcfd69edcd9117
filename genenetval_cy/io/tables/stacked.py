"""A text file's tables. Some files stack a table of nodes and a table of edges."""

import itertools
import re
import sys
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import pandas as pd

from genenetval_cy.errors import InputError
from genenetval_cy.io.tables.delimited import file_pieces, read_table, whole_lines
from genenetval_cy.io.tables.headings import heading_key, is_familiar_header
from genenetval_cy.io.tables.table import Table

_FIRST_HEADING = (
    r"participant(_a)?|source|from|regulator|tf|id|name|(node|gene|protein)([ _]?(id|name|1|a))?"
)
_MAY_BE_HEADER = re.compile(rf'(?i)\n#?"?(?:{_FIRST_HEADING})"?[\t,;][^\r\n]*'.encode())
_MAX_TABLES = 10


def text_tables(path: Path, headings: Collection[str]) -> list[Table]:
    """Read each table of a text file.

    Args:
        path: The file.
        headings: The headings that the user has named.

    Returns:
        The tables, of which there is nearly always one.
    """
    try:
        table = read_table(file_pieces(path), path.name, headings=headings)
    except InputError:
        if len(starts := _header_starts(path)) < 2:
            raise
    else:
        if not _has_heading_below(table) or len(starts := _header_starts(path)) < 2:
            return [table]
    note = f"The file holds {len(starts)} tables, one below the other, and only one was read."
    parts = (
        _between(file_pieces(path), *span) for span in itertools.pairwise([*starts, sys.maxsize])
    )
    tables = (read_table(part, path.name, headings=headings) for part in parts)
    return [replace(table, notes=(note, *table.notes)) for table in tables]


def _has_heading_below(table: Table) -> bool:
    column = table.frame.iloc[:, 0]
    if isinstance(column.dtype, pd.CategoricalDtype):
        column = column.cat.categories
    elif column.dtype.kind == "f":
        return False
    return bool(column.str.fullmatch(_FIRST_HEADING, case=False).any())


def _header_starts(path: Path) -> list[int]:
    """Where each table starts. A header that is only repeated starts none."""
    starts, offset, current = [0], 0, None
    for block in whole_lines(file_pieces(path), path.name):
        if current is None:
            current = heading_key(block[:100].partition(b"\n")[0].decode(errors="replace"))[:20]
        for match in _MAY_BE_HEADER.finditer(b"\n" + block):
            line = match[0][:500].decode(errors="replace").strip()
            cells = [cell.strip('"# ') for cell in re.split(r"[\t,;]", line)]
            is_header = is_familiar_header(cells, []) or all(map(_is_word, filter(None, cells)))
            if is_header and (key := heading_key(line)[:20]) != current:
                current = key
                if block.count(b"\n", 0, match.start()) > 1 or offset:
                    starts.append(offset + match.start())
        offset += len(block)
    return starts if len(starts) <= _MAX_TABLES else [0]


def _is_word(cell: str) -> bool:
    """Whether the cell is written as headings are, and gene symbols are not."""
    return re.fullmatch(r"[a-z][a-z_ .]+|PARTICIPANT\w*|[A-Z]{4,}_[A-Z_]+", cell) is not None


def _between(pieces: Iterable[bytes], start: int, end: int) -> Iterator[bytes]:
    offset = 0
    for piece in pieces:
        if offset >= end:
            return
        if part := piece[max(start - offset, 0) : end - offset]:
            yield part
        offset += len(piece)
