"""Excel workbooks. A sheet is read as the same table saved as text would be."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import python_calamine
import xlrd

from genenetval_cy.errors import InputError
from genenetval_cy.networks.cells import cell_text
from genenetval_cy.networks.delimited import Table, read_table
from genenetval_cy.networks.files import MAX_DOCUMENT_BYTES, check_size, read_whole
from genenetval_cy.networks.network import Network
from genenetval_cy.networks.roles import ends_by_heading
from genenetval_cy.networks.tables import Choices, table_network, with_headings

Rows = Iterable[Iterable[Any]]

MAX_CELLS = 20_000_000
_CELL_ADDRESS = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]*)([0-9]{1,12})""")


def read_workbook(path: Path, name: str, choices: Choices) -> Network:
    """The first sheet whose headings name a source and a target, or else that holds a network."""
    sheets = dict(_sheets(path))
    tables, problems = {}, []
    for title, text in sheets.items():
        try:
            tables[title] = read_table([text], path.name, headings=choices.headings)
        except InputError as error:
            problems.append(error)
    for title in sorted(tables, key=lambda title: not _names_ends(tables[title])):
        try:
            network = table_network(tables[title], name, choices)
        except InputError as error:
            if _names_ends(tables[title]):
                raise
            problems.append(error)
        else:
            note = f"Read the sheet {title!r}, and not the other {len(sheets) - 1}."
            return replace(network, notes=(note,) * (len(sheets) > 1) + network.notes)
    raise problems[0] if problems else InputError(f"{path.name} is empty. Export it again.")


def _names_ends(table: Table) -> bool:
    return ends_by_heading(with_headings(table.frame)) is not None


def _sheets(path: Path) -> Iterator[tuple[str, bytes]]:
    """The title and tab-separated text of each sheet that has cells."""
    content = read_whole(path)
    try:
        for title, rows in _xlsx(content, path) if content.startswith(b"PK") else _xls(content):
            text = io.StringIO()
            csv.writer(text, delimiter="\t").writerows(map(cell_text, row) for row in rows)
            if text.tell():
                yield title, text.getvalue().encode()
    except InputError:
        raise
    except Exception as error:  # the libraries raise many kinds for a damaged file
        raise InputError(
            f"{path.name} cannot be read as an Excel workbook ({error}). If it is a zip archive, "
            "unpack it; otherwise open it in Excel and save it again, with no password."
        ) from error


def _xlsx(content: bytes, path: Path) -> Iterator[tuple[str, Rows]]:
    _check_archive(content, path)
    with python_calamine.load_workbook(io.BytesIO(content)) as workbook:
        for title in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(title, load_merged_cells=False)
            yield title, sheet.to_python(skip_empty_area=False)


def _xls(content: bytes) -> Iterator[tuple[str, Rows]]:
    """By xlrd, since one damaged address in this format can make calamine take gigabytes."""
    book = xlrd.open_workbook(file_contents=content, logfile=io.StringIO())

    def value(cell: Any) -> Any:
        if cell.ctype == xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(cell.value, book.datemode)
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return None
        return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value

    for sheet in book.sheets():
        yield sheet.name, (map(value, row) for row in sheet.get_rows())


def _check_archive(content: bytes, path: Path) -> None:
    """A sheet is held as one rectangle, so a single far cell could take all of the memory."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = archive.infolist()
        check_size(path, sum(part.file_size for part in parts), MAX_DOCUMENT_BYTES)
        for part in parts:
            letters, height = {b""}, 0
            for column, row in map(re.Match.groups, _CELL_ADDRESS.finditer(archive.read(part))):
                letters.add(column)
                height = max(height, int(row))
            if height * max(map(_column_number, letters)) > MAX_CELLS:
                raise InputError(
                    f"A sheet of {path.name} spans more than {MAX_CELLS:,} cells, which is the "
                    "limit. Save the table alone, as CSV."
                )


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters[:8].upper()[::-1]))
