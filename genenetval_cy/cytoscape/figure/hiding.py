"""Hiding the weaker edges in the view, and showing them again."""

import math
from numbers import Real

import pandas as pd

from genenetval_cy import columns
from genenetval_cy.cytoscape.curation import selection
from genenetval_cy.cytoscape.rest import tables, views
from genenetval_cy.cytoscape.rest.client import CyRest
from genenetval_cy.cytoscape.scores.reading import LiveNetwork
from genenetval_cy.errors import CytoscapeError, InputError
from genenetval_cy.network import is_set


def hide_weaker(rest: CyRest, suid: int, network: LiveNetwork, cutoff: float) -> int:
    """Hide what `min_weight=cutoff` would cut, and show the rest. Returns how many are weaker."""
    if not isinstance(cutoff, Real) or not math.isfinite(cutoff):
        raise InputError(f"The cut-off is {cutoff!r}. Give a number.")
    strong = network.passes(cutoff)
    weak = network.edge_suids[~strong & ~network.suggested]
    view = views.view_of(rest, suid)
    if view is None:
        raise CytoscapeError(f"{network.name} has no view. Choose View > Create View first.")
    ours = _hidden_by_us(rest, suid)
    _show(rest, suid, ours.difference(weak))
    if len(weak):
        visible = views.drawn_values(rest, suid, view, "edge", "EDGE_VISIBLE")
        # What is invisible already is the user's doing, or ours. The mark comes first, so that
        # an interruption leaves nothing hidden that we would not show again.
        newly = weak.intersection(visible.index[visible])
        tables.write_columns(rest, suid, "edge", pd.DataFrame({columns.HIDDEN: True}, newly))
        selection.run_on_edges(rest, suid, "network hide", newly)
    tables.write_network_row(rest, suid, {columns.CUTOFF: float(cutoff)})
    return len(weak)


def show_all(rest: CyRest, suid: int) -> None:
    """Show the edges that we hid, and no others."""
    _show(rest, suid, _hidden_by_us(rest, suid))
    if columns.CUTOFF in tables.network_row(rest, suid):
        tables.write_network_row(rest, suid, {columns.CUTOFF: None})


def _hidden_by_us(rest: CyRest, suid: int) -> pd.Index:
    marks = tables.read_columns(rest, suid, "edge", [columns.HIDDEN])[columns.HIDDEN]
    return marks.index[is_set(marks)]


def _show(rest: CyRest, suid: int, edges: pd.Index) -> None:
    if len(edges) and views.view_of(rest, suid) is not None:
        selection.run_on_edges(rest, suid, "network show", edges)
    tables.put_rows(rest, suid, "edge", [{"SUID": e, columns.HIDDEN: None} for e in edges.tolist()])
