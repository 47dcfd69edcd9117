"""Excel workbooks in which text stays text, so that no gene becomes a date or a formula."""

import math
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from genenetval_cy.errors import OutputError
from genenetval_cy.io.writing.csv_files import plain_table, write_csv
from genenetval_cy.progress import Progress, silent
from genenetval_cy.storage import PathLike, atomic_path

MAX_ROWS = 1_048_575
"""Excel's own limit, under a header."""

_MAX_TEXT = 32_767
_ROWS_AT_ONCE = 5_000
_WIDEST = 60
_PROSE_WIDTH = 110


def write_table(frame: pd.DataFrame, path: PathLike, *, overwrite: bool = False) -> Path:
    """Write one table, as a workbook if the file's name ends in .xlsx and otherwise as CSV.

    Args:
        frame: The table. Its index is written if it has a name.
        path: The file.
        overwrite: Whether a file that is there may be replaced.

    Returns:
        The file's path.
    """
    if Path(path).suffix.lower() != ".xlsx":
        return write_csv(frame, path, overwrite=overwrite)
    with atomic_path(path, overwrite=overwrite) as partial:
        write_sheets({"Table": frame}, partial)
    return Path(path).expanduser()


def write_sheets(
    sheets: Mapping[str, pd.DataFrame], path: Path, *, prose: str = "", progress: Progress = silent
) -> None:
    """Write a workbook straight to `path`, holding one row at a time.

    Args:
        sheets: Each table by its title.
        path: The file.
        prose: The heading of any column of sentences, which is made wide and wrapped.
        progress: Told how the rows are going.
    """
    import xlsxwriter

    if (most := max(map(len, sheets.values()))) > MAX_ROWS:
        raise OutputError(f"Excel cannot hold {most:,} rows. Save them as CSV.")
    done, total = 0, sum(map(len, sheets.values()))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        try:
            with xlsxwriter.Workbook(path, {"constant_memory": True, "tmpdir": scratch}) as book:
                for title, frame in sheets.items():
                    sheet = _headed_sheet(book, title, frame, prose)
                    for start in range(0, len(frame), _ROWS_AT_ONCE):
                        part = frame.iloc[start : start + _ROWS_AT_ONCE]
                        _write_rows(sheet, part, start + 1)
                        done += len(part)
                        progress("Writing the workbook", done, total)
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None  # the OSError, which callers put into words


def _headed_sheet(book: Any, title: str, frame: pd.DataFrame, prose: str) -> Any:
    sheet, sample = book.add_worksheet(title), plain_table(frame.head(200)).to_pydict()
    bold = book.add_format({"bold": True, "bottom": 1})
    for column, (heading, cells) in enumerate(sample.items()):
        texts = [cell for cell in cells if isinstance(cell, str)]
        width = min(_WIDEST, 3 + max(len(heading), 7, *map(len, texts)))
        look = {"valign": "top", "num_format": "@" if texts else "General"}
        if heading == prose:
            # Older versions of Excel show a long cell with the text format as ####.
            width, look = _PROSE_WIDTH, {"valign": "top", "text_wrap": "1"}
        sheet.set_column(column, column, width, book.add_format(look))
        sheet.write_string(0, column, _text(heading), bold)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(frame), len(sample) - 1)
    return sheet


def _write_rows(sheet: Any, frame: pd.DataFrame, first_row: int) -> None:
    columns = [column.to_pylist() for column in plain_table(frame).columns]
    for row, cells in enumerate(zip(*columns, strict=True), first_row):
        for column, cell in enumerate(cells):
            if cell is None or cell == "":
                continue
            if isinstance(cell, bool):
                sheet.write_boolean(row, column, cell)
            elif isinstance(cell, int | float) and math.isfinite(cell):
                sheet.write_number(row, column, cell)
            else:
                sheet.write_string(row, column, _text(str(cell)))


def _text(cell: str) -> str:
    """XlsxWriter would take text between <r> and </r> for its own markup."""
    return cell[: _MAX_TEXT - 1] + " " * cell.startswith("<r>")
