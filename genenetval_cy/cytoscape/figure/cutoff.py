"""Hiding the weaker edges in a view, and showing them again."""

import math
from numbers import Real

import pandas as pd

from genenetval_cy import columns
from genenetval_cy.cytoscape.networks.reading import LiveNetwork
from genenetval_cy.cytoscape.rest.network import Tables
from genenetval_cy.cytoscape.rest.view import View
from genenetval_cy.errors import InputError
from genenetval_cy.network import is_set


def hide_weaker(tables: Tables, view: View | None, network: LiveNetwork, cutoff: float) -> int:
    """Hide what `min_weight=cutoff` would cut, and show the rest.

    Args:
        tables: Those of the network to change. The cut-off is noted in its row.
        view: Its view, if it has one.
        network: That network, or one that it is a part of, with its weights.
        cutoff: The weakest weight to keep.

    Returns:
        How many edges of `network` are weaker.
    """
    if not isinstance(cutoff, Real) or not math.isfinite(cutoff):
        raise InputError(f"The cut-off is {cutoff!r}. Give a number.")
    weak = network.edge_suids[~network.passes(cutoff) & ~network.suggested]
    if view:
        _show(tables, view, _hidden_by_us(tables).difference(weak))
        # What is invisible already is the user's doing, or ours. The mark comes first, so that
        # an interruption leaves nothing hidden that we would not show again.
        newly = weak.intersection(tables.edges.suids()).difference(view.hidden("edge"))
        if len(newly):
            tables.edges.write(pd.DataFrame({columns.HIDDEN: True}, newly))
            view.set_edges_visible(newly, False)
    tables.write_row({columns.CUTOFF: float(cutoff)})
    return len(weak)


def show_weaker(tables: Tables, view: View | None) -> None:
    """Show the edges that we hid in a network and its view, and no others."""
    _show(tables, view, _hidden_by_us(tables))
    if columns.CUTOFF in tables.row():
        tables.write_row({columns.CUTOFF: None})


def _hidden_by_us(tables: Tables) -> pd.Index:
    marks = tables.edges.read([columns.HIDDEN])[columns.HIDDEN]
    return marks.index[is_set(marks)]


def _show(tables: Tables, view: View | None, edges: pd.Index) -> None:
    if view and len(edges):
        view.set_edges_visible(edges, True)
        # An export that was killed may have left their genes out. The user's hiding overrules this.
        view.set_nodes_drawn(view.hidden("node"), True)
    tables.edges.put([{"SUID": edge, columns.HIDDEN: None} for edge in edges.tolist()])
