"""A result as a figure made without Cytoscape: the part that is drawn, where, and its legend."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from genenetval_cy import columns
from genenetval_cy.arrays import Floats, Ints, pair_keys
from genenetval_cy.figures import former_legend as legend
from genenetval_cy.figures.classes import EdgeClass, edge_classes, edge_scores
from genenetval_cy.figures.positions import node_positions
from genenetval_cy.figures.spacing import bounds, make_room
from genenetval_cy.figures.styles import Style, load_style
from genenetval_cy.figures.text import node_sizes
from genenetval_cy.scoring import wording
from genenetval_cy.scoring.result import Result

_CANDIDATES_PER_EDGE = 20
"""Repeated pairs are looked for among this many times the edges wanted, not among millions."""


@dataclass(frozen=True)
class Figure:
    """`shown` is the result itself, or the part of it that `part` describes."""

    shown: Result
    part: str
    style: Style
    classes: list[EdgeClass]
    positions: Floats
    sizes: Floats
    legend: list[legend.Item]
    low: Floats
    high: Floats


def make_figure(result: Result, *, max_edges: int, max_nodes: int) -> Figure:
    """Lay out a result in the "levels" style, or a stated part if it is past these limits."""
    shown, part = _drawable(result, max_edges, max_nodes)
    style, classes, labels = load_style("levels"), edge_classes(shown), shown.genes["label"]
    sizes = node_sizes(labels)
    positions = make_room(node_positions(shown.network, labels), sizes)
    low, high = bounds(positions, sizes)
    decisions = shown.network.edge_columns.get(columns.DECISION, pd.Series())
    key = legend.Legend(
        style,
        *legend.headings(result.validity, result.level, reference_text(result, part)),
        classes,
        (shown.genes["match"] == "matched").value_counts().to_dict(),
        decisions.value_counts().to_dict(),
    )
    x, y, size = legend.place(low, high)
    items = [legend.moved(item, x, y) for item in key.items(size)]
    high = np.maximum(high, legend.extent(items))
    return Figure(shown, part, style, classes, positions, sizes, items, low, high)


def reference_text(result: Result, part: str) -> str:
    text = result.reference_name + wording.after_curation(result)
    return f"{text}; part of the network shown" if part else text


def _drawable(result: Result, max_edges: int, max_nodes: int) -> tuple[Result, str]:
    """All edges, or else the judged ones, or else as many of those as fit, one for each pair.

    Hits are never preferred to failures, which would flatter the network.
    """
    network = result.network
    if len(network) <= max_edges and len(network.nodes) <= max_nodes:
        return result, ""
    rows: Ints = np.flatnonzero(edge_scores(result) >= 0)
    kind = "judged edges"
    if not len(rows):
        rows, kind = np.arange(len(network)), "edges"
    of_all = f"out of {len(network):,} edges in all"
    if len(rows) <= max_edges and len(network.nodes_of(rows)) <= max_nodes:
        return result.subset(rows), f"the {len(rows):,} {kind}, {of_all}"
    if network.weight:
        rows = rows[np.argsort(-network.strength()[rows], kind="stable")]
    rows = _that_fit(result, rows[: max_edges * _CANDIDATES_PER_EDGE], max_edges, max_nodes)
    which = "strongest" if network.weight else "first"
    return result.subset(rows), f"the {which} {len(rows):,} {kind}, one for each pair, {of_all}"


def _that_fit(result: Result, rows: Ints, max_edges: int, max_nodes: int) -> Ints:
    network = result.network
    pairs = pair_keys(network.source[rows], network.target[rows], len(network.nodes))
    rows = rows[~pd.Index(pairs).duplicated()][:max_edges]
    ends = np.column_stack([network.source[rows], network.target[rows]]).ravel()
    nodes_so_far = np.cumsum(~pd.Index(ends).duplicated())[1::2]
    return rows[nodes_so_far <= max_nodes]
