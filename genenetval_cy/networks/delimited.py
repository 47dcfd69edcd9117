"""Delimited text as a table of text cells."""

from pathlib import Path

import pandas as pd

from genenetval_cy.errors import InputError
from genenetval_cy.storage import PathLike


def read_text_table(path: PathLike) -> pd.DataFrame:
    """Every cell as stripped text, in columns 0, 1, ...; a header, if any, is the first row."""
    try:
        lines = Path(path).read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeError) as error:
        raise InputError(f"Cannot read {path}: {error}. Check the file.") from error
    lines = [line for line in lines if line.strip() and not line.startswith("#")]
    if not lines:
        raise InputError(f"{path} is empty. Check the file.")
    separator = next((mark for mark in "\t;," if mark in lines[0]), None)
    rows = [[cell.strip() for cell in line.split(separator)] for line in lines]
    return pd.DataFrame(rows, dtype="str").fillna("")
