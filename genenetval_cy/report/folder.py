"""Moved to `io.writing`."""

from genenetval_cy.io.writing.folder import Writer, write_together

__all__ = ["Writer", "write_together"]
