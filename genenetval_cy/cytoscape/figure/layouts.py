"""Layouts and smaller networks for figures. Nothing calls these unless the user asks."""

from collections.abc import Iterable

from genenetval_cy import columns
from genenetval_cy.cytoscape.curation.selection import as_argument
from genenetval_cy.cytoscape.figure import legend
from genenetval_cy.cytoscape.rest import tables
from genenetval_cy.cytoscape.rest.client import CyRest
from genenetval_cy.cytoscape.rest.drawn import View
from genenetval_cy.cytoscape.scores import pushing, reading
from genenetval_cy.errors import InputError
from genenetval_cy.figures.positions import layout

_INHERITED = (columns.PREVIOUS_STYLE, columns.CURATED_FROM)
"""A part of a curated network must not pass for the inference's own, either."""


def tidy_layout(rest: CyRest, suid: int) -> None:
    """Move the nodes so that none overlap and few hide an edge. A legend follows them."""
    view, graph = View.of(rest, suid), reading.read_graph(rest, suid, None)
    nodes, _, sizes = view.node_boxes()
    place = nodes.get_indexer(graph.node_suids)
    view.move_nodes(nodes, layout(place[graph.source], place[graph.target], sizes))
    if legend.has_legend(rest, suid):
        legend.remove_legend(rest, suid)
        legend.draw_legend(view)
    view.fit(*view.corners(view.annotations()))


def subnetwork(rest: CyRest, suid: int, edges: Iterable[int], title: str) -> int:
    """A new subnetwork of these edges, given by SUID, with a layout of its own."""
    graph, row = reading.read_graph(rest, suid, None), tables.network_row(rest, suid)
    chosen = graph.edge_suids.isin(list(edges)).nonzero()[0]
    if not len(chosen):
        raise InputError(f"{row.get('name')} has no edge to put in '{title}'. Choose another.")
    before = set(rest.get("networks"))
    rest.command(
        "network create",
        source=f"SUID:{suid}",
        networkName=pushing.free_name(rest, f"{row.get('name')}: {title}"),
        nodeList=as_argument(graph.node_suids[graph.nodes_of(chosen)]),
        edgeList=as_argument(graph.edge_suids[chosen]),
        excludeEdges=True,
    )
    made = max(set(rest.get("networks")) - before)
    tables.write_network_row(rest, made, {name: row[name] for name in _INHERITED if name in row})
    tidy_layout(rest, made)
    return made
