"""A figure's nodes and edges as the values that the SVG template draws."""

from typing import Any

import numpy as np
import pandas as pd

from genenetval_cy import columns
from genenetval_cy.arrays import Floats, pair_keys
from genenetval_cy.figures.classes import EdgeClass, edge_scores
from genenetval_cy.report.figure import Figure

_MARGIN = 24
_NODE_LOOK = {
    "fill": "NODE_FILL_COLOR",
    "border": "NODE_BORDER_WIDTH",
    "border_colour": "NODE_BORDER_PAINT",
    "ink": "NODE_LABEL_COLOR",
}


def view_box(figure: Figure) -> list[float]:
    return np.append(figure.low - _MARGIN, figure.high - figure.low + 2 * _MARGIN).round().tolist()


def nodes(figure: Figure) -> list[dict[str, Any]]:
    genes = figure.shown.genes
    boxes = np.hstack([figure.positions, figure.sizes]).round(1).tolist()
    return [
        {"box": box, "label": label}
        | {key: figure.style.value(vp, {columns.MATCH: match}) for key, vp in _NODE_LOOK.items()}
        for box, label, match in zip(boxes, genes["label"], genes["match"], strict=True)
    ]


def edges(figure: Figure) -> list[tuple[EdgeClass, pd.DataFrame]]:
    """Each class with its edges' `path`, `note` and `decision`, the best last so as to be on top.

    Edges between the same two nodes are one line, with an arrow at each end that needs one.
    """
    result = figure.shown
    network, labels = result.network, result.genes["label"].to_numpy(dtype=object)
    source, target = network.source, network.target
    pair = pd.Series(pair_keys(source, target, len(labels)))
    notes = result.evidence["evidence"].fillna(pd.Series(labels[source] + " – " + labels[target]))
    table = pd.DataFrame(
        {
            "path": _paths(figure),
            "note": notes,
            "both_ways": pd.Series(source).groupby(pair).transform("nunique") > 1,
            "middle": ((figure.positions[source] + figure.positions[target]) / 2).round(1).tolist(),
            "decision": network.edge_columns.get(columns.DECISION),
        }
    )
    scores, first = edge_scores(result), ~pair.duplicated()
    return [(each, table[first & each.contains(scores)]) for each in reversed(figure.classes)]


def _paths(figure: Figure) -> list[str]:
    network = figure.shown.network
    a, b = figure.positions[network.source], figure.positions[network.target]
    start = _border(a, b - a, figure.sizes[network.source])
    end = _border(b, a - b, figure.sizes[network.target])
    ends = np.hstack([start, end]).round(1).tolist()
    return [
        f"M{x} {y}m-12 -11a10 12 0 1 1 18 0" if loop else f"M{x} {y}L{to_x} {to_y}"
        for (x, y, to_x, to_y), loop in zip(ends, network.source == network.target, strict=True)
    ]


def _border(centres: Floats, directions: Floats, sizes: Floats) -> Floats:
    """Where a line from the centre of each box leaves it."""
    reach = np.maximum(np.abs(directions) / (sizes / 2), 1).max(axis=1, keepdims=True)
    return centres + directions / reach
