"""The genes that a user measured, against which a pathway's enrichment is tested."""

import os
import re
from collections.abc import Iterable
from itertools import zip_longest
from pathlib import Path

from genenetval_cy.errors import InputError
from genenetval_cy.io.content import decode, read_whole
from genenetval_cy.storage import PathLike

_NUMBER = re.compile(r"[-+.\deE]*\d")


def read_background(genes: PathLike | Iterable[str] | None) -> tuple[str, ...] | None:
    """The distinct names of a list, or of a file's first column of names."""
    if genes is None:
        return None
    if isinstance(genes, str | os.PathLike):
        genes = _names_in(Path(genes).expanduser())
    names = tuple(dict.fromkeys(filter(None, map(str, genes))))
    if not names:
        raise InputError("The background has no gene. List one to a line.", option="background")
    return names


def _names_in(path: Path) -> Iterable[str]:
    lines = decode(read_whole(path), path.name).replace('"', "").splitlines()
    rows = [re.split(r"\s*[\t,;]\s*| +", line.strip(" ")) for line in lines if line.strip(" \t,;")]
    if len(rows) == 1:
        return rows[0]
    filled = ([cell for cell in column if cell] for column in zip_longest(*rows))
    columns = [column for column in filled if 2 * len(column) > len(rows)]
    # Row numbers and counts would pass for gene ids, so numbers are taken only on their own.
    for column in columns:
        names = {cell for cell in column if not _NUMBER.fullmatch(cell)}
        if 2 * len(names) > len(column) or len(columns) == 1:
            return column
    if columns:
        raise InputError(
            f"It is not clear which column of {path.name} names the genes. Keep only that one.",
            option="background",
        )
    return ()
