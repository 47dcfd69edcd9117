"""Positions at which our labelled nodes do not overlap, made without Cytoscape."""

import random
from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from genenetval_cy import columns
from genenetval_cy.arrays import Floats, Ints, unique_pairs
from genenetval_cy.figures.spacing import make_room, pack, separate
from genenetval_cy.figures.text import node_sizes
from genenetval_cy.figures.untangling import untangle
from genenetval_cy.network import Network

if TYPE_CHECKING:
    import igraph

MAX_NODES = 10_000
"""Past this, no label could be read and forces take too long, so nodes are set in a grid."""

_GAP = np.array([12.0, 14.0])
_GAP_IN_BOX = np.array([5.0, 5.0])
_STRETCH = np.array([1.22, 0.82])
"""Nodes are wider than tall, and so are figures."""
_EDGE_LENGTH = 78.0
_ROOM_PER_NODE = 2.6
"""In a large network, the area for each node, in areas of a node with its gap."""
_EVENNESS = 0.5
_MAX_NODES_UNEVEN = 60
"""A connected part this small keeps the shape that forces give it."""
_MAX_NODES_POLISHED, _MAX_EDGES_POLISHED = 400, 600
"""In one connected part. Polishing takes about a second at this size."""
_MAX_NODES_LEGIBLE = 1_000
"""In a whole network. Past this, polishing would not show."""
_MAX_EDGES_TRACED = 8_000
"""Past this, single edges cannot be followed by eye, so a module's inside is laid out roughly."""
_MAP_SCALE = 1.25


def node_positions(network: Network, labels: Iterable[str] | None = None) -> Floats:
    """A converted pathway's boxes spread out, a user's layout as it is, or else a new one."""
    if labels is None:
        labels = network.node_columns.get(columns.LABEL, network.nodes).fillna("")
    sizes, given, known = node_sizes(labels), network.positions, network.node_columns
    if given is not None and columns.KEGG_ID in known and columns.LABEL_WIDTH not in known:
        return spread_boxes(given, sizes)
    if given is not None and len(np.unique(given, axis=0)) > len(given) / 2:
        return given
    return layout(network.source, network.target, sizes)


def layout(source: Ints, target: Ints, sizes: Floats) -> Floats:
    """Lay out each connected part by forces, and pack the parts, largest first."""
    import igraph

    positions = np.zeros((len(sizes), 2))
    if not len(sizes):
        return positions
    if len(sizes) > MAX_NODES:
        place = np.divmod(np.arange(len(sizes)), np.ceil(np.sqrt(len(sizes) / 2)))
        return np.column_stack(place[::-1]) * (sizes.max(axis=0) + _GAP)
    graph = igraph.Graph(len(sizes), np.column_stack(unique_pairs(source, target, len(sizes))))
    parts = sorted(graph.connected_components(), key=len, reverse=True)
    igraph.set_random_number_generator(random.Random(0))
    try:
        for part in parts:
            piece, room = graph.induced_subgraph(part), sizes[part] + _GAP
            positions[part] = _layout_part(piece, room, polish=len(sizes) <= _MAX_NODES_LEGIBLE)
    finally:
        igraph.set_random_number_generator(random)
    return pack(positions, sizes, parts)


def spread_boxes(positions: Floats, sizes: Floats) -> Floats:
    """Set the nodes of each box in a small grid, and move boxes apart as little as they need."""
    centres, box = np.unique(positions, axis=0, return_inverse=True)
    members = np.bincount(box)
    cell = np.zeros((len(centres), 2))
    np.maximum.at(cell, box, sizes + _GAP_IN_BOX)
    across = np.ceil(np.sqrt(members / 4))
    grid = np.column_stack([across, np.ceil(members / across)])
    row, column = np.divmod(pd.Series(box).groupby(box).cumcount().to_numpy(), across[box])
    offsets = (np.column_stack([column, row]) - (grid[box] - 1) / 2) * cell[box]
    return make_room(centres * _MAP_SCALE, grid * cell + _GAP)[box] + offsets


def _layout_part(graph: "igraph.Graph", sizes: Floats, *, polish: bool) -> Floats:
    nodes, edges = len(sizes), np.array(graph.get_edgelist())
    if nodes <= 2:
        return np.array([[0.0, 0.0], [0.0, 60.0]])[:nodes]
    is_small = nodes <= _MAX_NODES_POLISHED and len(edges) <= _MAX_EDGES_POLISHED
    points = _by_forces(graph) if is_small or nodes <= _MAX_NODES_UNEVEN else _by_modules(graph)
    # A clique needs more room than a chain does, or its nodes hide its edges.
    density = max(1.0, len(edges) / nodes)
    if nodes <= _MAX_NODES_UNEVEN:
        points *= _STRETCH * _EDGE_LENGTH * density**0.5 / _median_length(points, edges)
    else:
        room = _ROOM_PER_NODE * (density**0.5 if nodes <= _MAX_NODES_POLISHED else 1)
        points = _evened(points) * _STRETCH * np.sqrt(room * sizes.prod(axis=1).sum())
    points = separate(points, sizes)
    if polish and is_small:
        points = untangle(points, sizes, edges, max(_EDGE_LENGTH, _median_length(points, edges)))
    return points


def _by_forces(graph: "igraph.Graph", *, rough: bool = False) -> Floats:
    points = graph.layout_fruchterman_reingold(niter=40 if rough else 500)
    if not rough and 2 < graph.vcount() <= _MAX_NODES_POLISHED and graph.is_connected():
        points = graph.layout_kamada_kawai(seed=points.coords)
    centred = np.array(points.coords) - points.centroid()
    widest_first = np.linalg.eigh(centred.T @ centred)[1][:, ::-1]
    return centred @ widest_first


def _by_modules(graph: "igraph.Graph") -> Floats:
    """Give each densely linked module a patch of its own, where forces alone make a hairball."""
    modules = graph.community_multilevel(resolution=2)
    sides = np.sqrt(modules.sizes())
    centres = _evened(_by_forces(modules.cluster_graph())) * np.sqrt(graph.vcount())
    centres = separate(100 * centres, 100 * np.column_stack([sides, sides])) / 100
    points = np.zeros((graph.vcount(), 2))
    for module, centre, side in zip(modules, centres, sides, strict=True):
        inside = _by_forces(
            graph.induced_subgraph(module), rough=graph.ecount() > _MAX_EDGES_TRACED
        )
        points[module] = centre + (_evened(inside) - 0.5) * side
    return points


def _median_length(points: Floats, edges: Ints) -> float:
    return float(np.median(np.linalg.norm(points[edges[:, 0]] - points[edges[:, 1]], axis=1)))


def _evened(points: Floats) -> Floats:
    """Spread points almost evenly over a unit square, keeping each among its neighbours.

    Forces leave a crowded middle and long bare arms, which would make every label small.
    """
    rank = points.argsort(axis=0).argsort(axis=0) / len(points)
    cell = np.zeros(len(points))
    corner, side = np.zeros_like(points), np.ones(2)
    for split in range(len(points).bit_length()):
        axis = split % 2
        upper = pd.Series(points[:, axis]).groupby(cell).rank(pct=True).to_numpy() > 0.5
        side[axis] /= 2
        corner[:, axis] += upper * side[axis]
        cell = 2 * cell + upper
    return _EVENNESS * corner + (1 - _EVENNESS) * rank
