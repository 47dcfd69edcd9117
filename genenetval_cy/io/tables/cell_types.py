"""Moved to `io.cell_types`."""

from genenetval_cy.io.cell_types import FORMULA_GUARD

__all__ = ["FORMULA_GUARD"]
