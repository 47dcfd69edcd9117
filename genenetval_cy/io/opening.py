"""Moved to `content`."""

from genenetval_cy.io.content import MAX_TABLE_BYTES, MEGABYTE, read_pieces

__all__ = ["MAX_TABLE_BYTES", "MEGABYTE", "read_pieces"]
