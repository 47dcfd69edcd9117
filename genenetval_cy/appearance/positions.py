"""Positions at which our labelled nodes do not overlap, made without Cytoscape."""

import random
from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from genenetval_cy import columns
from genenetval_cy.appearance.spacing import pack, separate
from genenetval_cy.appearance.text import node_sizes
from genenetval_cy.arrays import Floats, Ints, unique_pairs
from genenetval_cy.networks.network import Network

if TYPE_CHECKING:
    import igraph

MAX_NODES = 10_000
"""Past this, a layout takes over ten seconds and no label could be read."""

_GAP = np.array([12.0, 14.0])
_GAP_IN_BOX = np.array([5.0, 5.0])
_STRETCH = np.array([1.2, 0.85])
"""Nodes are wider than tall, and so are figures."""
_EDGE_LENGTH = 80.0
_ROOM_PER_NODE = 2.6
"""In a dense network, the area for each node, in areas of a node with its gap."""
_MAX_KAMADA_KAWAI = 500
_MAP_SCALE = 1.25


def node_positions(network: Network, labels: Iterable[str] | None = None) -> Floats:
    """The network's own positions if it has any, or else a layout. Always the same for one input.

    Where nodes share a position, as the genes of one KEGG box do, they are spread out.
    """
    if labels is None:
        labels = network.node_columns.get(columns.LABEL, network.nodes).fillna("")
    if network.positions is None:
        return layout(network.source, network.target, node_sizes(labels))
    if pd.DataFrame(network.positions).duplicated().any() or is_kegg_map(network):
        return spread_boxes(network.positions, node_sizes(labels))
    return network.positions


def is_kegg_map(network: Network) -> bool:
    """Whether these are KEGG's boxes, which are smaller than our nodes, or a user's layout."""
    return columns.KEGG_ID in network.node_columns and columns.STATUS not in network.edge_columns


def layout(source: Ints, target: Ints, sizes: Floats) -> Floats:
    """Lay out each connected part by forces, and pack the parts, largest first."""
    import igraph

    positions = np.zeros((len(sizes), 2))
    if not len(sizes):
        return positions
    graph = igraph.Graph(len(sizes), np.column_stack(unique_pairs(source, target, len(sizes))))
    parts = sorted(graph.connected_components(), key=len, reverse=True)
    igraph.set_random_number_generator(random.Random(0))
    try:
        for part in parts:
            positions[part] = _layout_part(graph.induced_subgraph(part), sizes[part] + _GAP)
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
    return separate(centres * _MAP_SCALE, grid * cell + _GAP)[box] + offsets


def _layout_part(graph: "igraph.Graph", sizes: Floats) -> Floats:
    if len(sizes) <= 2:
        return np.array([[0.0, 0.0], [0.0, 0.7 * _EDGE_LENGTH]])[: len(sizes)]
    points = np.array(graph.layout_fruchterman_reingold(grid=len(sizes) > 2000).coords)
    if len(sizes) <= _MAX_KAMADA_KAWAI:
        points = np.array(graph.layout_kamada_kawai(seed=points.tolist()).coords)
    points -= np.median(points, axis=0)
    points = points @ np.linalg.eigh(points.T @ points)[1][:, ::-1]
    if len(sizes) > _MAX_KAMADA_KAWAI:
        return separate(_evened(points, sizes) * _STRETCH, sizes)
    ends = points[np.array(graph.get_edgelist())]
    length = np.median(np.linalg.norm(ends[:, 0] - ends[:, 1], axis=1))
    # A clique needs longer edges than a chain does, or its nodes hide them.
    wanted = _EDGE_LENGTH * max(1.0, graph.ecount() / len(sizes)) ** 0.5
    return separate(points * _STRETCH * wanted / length, sizes)


def _evened(points: Floats, sizes: Floats) -> Floats:
    """Keep each node's direction and order from the centre, but fill a disc evenly."""
    radius = np.linalg.norm(points, axis=1)
    area = (np.argsort(np.argsort(radius)) + 0.5) * _ROOM_PER_NODE * sizes.prod(axis=1).mean()
    return points * (np.sqrt(area / np.pi) / np.maximum(radius, 1e-9))[:, None]
