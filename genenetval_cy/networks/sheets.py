"""Excel workbooks. A sheet is read as the same table saved as text would be."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import python_calamine

from genenetval_cy.errors import InputError
from genenetval_cy.networks.cells import cell_text
from genenetval_cy.networks.delimited import Table, read_table
from genenetval_cy.networks.files import MAX_DOCUMENT_BYTES, check_size, read_whole
from genenetval_cy.networks.network import Network
from genenetval_cy.networks.roles import ends_by_heading
from genenetval_cy.networks.tables import Choices, table_network, with_headings

MAX_CELLS = 30_000_000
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
        if content.startswith(b"PK"):
            _check_archive(content, path)
        with python_calamine.load_workbook(io.BytesIO(content)) as workbook:
            for title in workbook.sheet_names:
                sheet = workbook.get_sheet_by_name(title, load_merged_cells=False)
                rows = sheet.to_python(skip_empty_area=False)
                text = io.StringIO()
                csv.writer(text, delimiter="\t").writerows(map(cell_text, row) for row in rows)
                if rows:
                    yield title, text.getvalue().encode()
    except InputError:
        raise
    except (python_calamine.CalamineError, *_ZIP_ERRORS) as error:
        raise InputError(
            f"{path.name} cannot be read as an Excel workbook ({error}). If it is a zip archive, "
            "unpack it; otherwise open it in Excel and save it again, with no password."
        ) from error


_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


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
