"""Moved to `io.writing`."""

from genenetval_cy.io.writing.csv_files import write_csv

__all__ = ["write_csv"]
