"""How a text table is laid out, judged from its first lines alone."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from genenetval_cy.errors import InputError
from genenetval_cy.io.cell_types import is_number
from genenetval_cy.io.headings import is_familiar_header, is_heading, recurs_in
from genenetval_cy.io.tools import find_tool

SAMPLE_ROWS = 200
SAMPLE_CELL = 200  # characters; patterns would be slow on a very long cell
MAX_TITLE_ROWS = 30
MAX_COLUMNS = 30_000
COMMENT = re.compile(r"\s*(#(?!N/A|NAME\?|[A-Z/0]+!)|```)")  # Excel's errors are cells
_SPACED_DECIMAL_COMMA = re.compile(r"[^\s,]+ +[^\s,]+ +[^,]*\d,\d")


@dataclass(frozen=True)
class Layout:
    """How a text table is laid out.

    Attributes:
        separator: What stands between cells. A space stands for any run of white space.
        width: The number of columns.
        header: The headings, if there are any.
        skip: How many lines come before the data.
        titles: The numbers of those that were taken for titles.
        sample: The first rows of data.
    """

    separator: str
    width: int
    header: list[str] | None
    skip: int
    titles: list[int]
    sample: list[list[str]]


def split_rows(lines: Iterable[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Split `lines` at a `separator`: each row with content, and the number of its first line.

    A row whose quotes are not closed has no cells.
    """
    kept = ("" if COMMENT.match(line) else line for line in lines)
    if separator == " ":
        kept = (line.replace("\t", " ").strip() for line in kept)
    # Spaces after a closing quote would be an error in the strict mode, which finds open ones.
    spaces = re.compile(f'" +(?={separator}|$)' if separator in "\t;," else "$^")
    fed = ((spaces.sub('"', line) if '" ' in line else line) + "\n" for line in kept)
    reader = csv.reader(fed, delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        number = reader.line_num + 1
        try:
            cells = [cell.strip() for cell in next(reader)]
        except StopIteration:
            return
        except csv.Error:
            yield number, []
        else:
            if any(cells):
                yield number, cells


def fit(cells: list[str], width: int) -> list[str]:
    """The row without the empty cells past the table's width."""
    return cells if any(cells[width:]) else cells[:width]


def find_layout(lines: list[str], name: str, *, headings: Collection[str] | None) -> Layout:
    """Find the separator, the header and the data.

    Args:
        lines: The first lines of a file.
        name: Its name, for errors.
        headings: Those that the user has named, which mark the header. With None, a header is data.

    Returns:
        The layout.
    """
    content = [line for line in lines if line.strip() and not COMMENT.match(line)][:SAMPLE_ROWS]
    separator = _find_separator(content)
    numbered = [row for _, row in zip(content, split_rows(lines, separator), strict=False)]
    if not numbered:
        raise InputError(f"{name} has no rows of data. Export or copy it again.")
    rows = [[cell[:SAMPLE_CELL] for cell in cells] for _, cells in numbered]
    width = _usual_width(rows)
    if width > MAX_COLUMNS:
        raise InputError(f"{name} has more than {MAX_COLUMNS:,} columns. Save it as an edge list.")
    rows = [fit(cells, width) for cells in rows]
    if headings is None or width == 1:
        header_row, start = None, _skip_titles(rows, width)
    else:
        header_row, start = _find_header(rows, width, name, headings)
    skip = numbered[start][0] - 1 if start < len(rows) else len(lines)
    sample = [cells for cells in rows[start:] if len(cells) == width]
    header = None if header_row is None else _aligned(rows[header_row], width)
    if header is None and headings is not None:
        header = _commented(lines[:skip], separator, sample, name)
    titles = [number for row, (number, _) in enumerate(numbered[:start]) if row != header_row]
    return Layout(separator, width, header, skip, titles, sample)


def _find_separator(lines: list[str]) -> str:
    """The mark that most lines have, and that splits them most evenly; else spaces."""
    lines = [line[:2000] for line in lines[-40:]]
    ranked = []
    for mark in "\t;,|":
        counts = [count for line in lines if (count := re.sub('"[^"]*"', "", line).count(mark))]
        if 2 * len(counts) >= len(lines) > 0:
            usual, agreeing = Counter(counts).most_common(1)[0]
            ranked.append((mark == "\t", mark != "|", agreeing, usual, mark))
    best = max(ranked)[-1] if ranked else " "
    if best == "," and _SPACED_DECIMAL_COMMA.match(lines[-1]):
        return " "
    if best == "|" and " " in lines[-1].partition("|")[0].strip():
        return " "
    return best


def _usual_width(rows: list[list[str]]) -> int:
    """The commonest number of cells, leaving aside the lone ones of titles."""
    full = [cells for cells in rows if sum(map(bool, cells)) > 1] or rows
    return max(1, Counter(map(len, full)).most_common(1)[0][0])


def _skip_titles(rows: list[list[str]], width: int) -> int:
    fitting = (
        row
        for row, cells in enumerate(rows)
        if len(cells) == width and sum(map(bool, cells)) >= min(width, 2)
    )
    return next(fitting, 0)


def _aligned(cells: list[str], width: int) -> list[str]:
    """R leaves out the heading of the row names; rows may also end in a spare separator."""
    return ["", *cells] if len(cells) == width - 1 else cells


def _find_header(
    rows: list[list[str]], width: int, name: str, headings: Collection[str]
) -> tuple[int | None, int]:
    """The header's row, if there is one, and the first row of data."""
    full = [cells for cells in rows if len(cells) == width]
    spare_separator = all(not cells[-1] for cells in full) and any(
        width > 2 and cells[1] and not is_number(cells[1]) for cells in full
    )
    for row, cells in enumerate(rows[:MAX_TITLE_ROWS]):
        if spare_separator and len(cells) == width - 1 and cells[-1]:
            cells.append("")
        cells, below = _aligned(cells, width), rows[row + 1 :]
        if len(cells) != width:
            continue
        named = bool(headings) and set(headings) <= set(map(str.lower, cells))
        if named or find_tool(cells) or is_familiar_header(cells, rows):
            if not any(recurs_in(_outside(above, cells), below) for above in rows[:row]):
                return row, row + 1
            break
    header = None
    for row, cells in enumerate(rows[:MAX_TITLE_ROWS]):
        below = [other for other in rows[row + 1 :] if len(other) == width]
        if not cells or not _heads(cells, below, width, name):
            return header, row
        if len(cells) in (width, width - 1) and sum(map(bool, cells)) > max(1, width // 2):
            header = row
    return header, min(len(rows), MAX_TITLE_ROWS)


def _outside(title: list[str], header: list[str]) -> list[str]:
    """The cells of a row above the header that could be genes."""
    return title if len(title) == len(header) and all(title[:2]) else []


def _heads(cells: list[str], below: list[list[str]], width: int, name: str) -> bool:
    if len(cells) == width - 1 and len({other[0] for other in below}) == len(below):
        cells = _aligned(cells, width)
    return is_heading(cells, below, name)


def _commented(
    above: list[str], separator: str, sample: list[list[str]], name: str
) -> list[str] | None:
    """The header of STRING and BioGRID files is the last comment above the data."""
    comments = [line.lstrip().lstrip("#") for line in above if COMMENT.match(line)]
    for _, cells in split_rows(comments[-1:], separator):
        cells = [cell[:SAMPLE_CELL] for cell in cells]
        fits = sample and len(cells) == len(sample[0]) and sum(map(bool, cells)) > 1
        familiar = find_tool(cells) or is_familiar_header(cells, sample)
        if fits and (familiar or is_heading(cells, sample, name)):
            return cells
    return None
