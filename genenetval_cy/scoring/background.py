"""The genes that a user measured, against which a pathway's enrichment is tested."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from genenetval_cy.errors import InputError
from genenetval_cy.io.content import decode, read_whole
from genenetval_cy.storage import PathLike


def read_background(genes: PathLike | Iterable[str] | None) -> tuple[str, ...] | None:
    """The distinct names of a list, or of a file's first column."""
    if genes is None:
        return None
    if isinstance(genes, str | os.PathLike):
        path = Path(genes).expanduser()
        lines = decode(read_whole(path), path.name).strip().splitlines()
        cells = [re.split(r"[\s,;]+", line.replace('"', "").strip()) for line in lines]
        # A table's later columns hold numbers, which could pass for gene ids.
        genes = cells[0] if len(cells) == 1 else (row[0] for row in cells)
    names = tuple(dict.fromkeys(filter(None, map(str, genes))))
    if not names:
        raise InputError("The background has no gene. List one to a line.", option="background")
    return names
