"""Whether the edges point somewhere, which decides their arrows and what chance means."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from genenetval_cy import columns
from genenetval_cy.arrays import Bools
from genenetval_cy.io.cell_types import DIRECTED_KINDS, UNDIRECTED_KINDS
from genenetval_cy.io.headings import is_source_heading, plain
from genenetval_cy.io.orders import CORRELATION
from genenetval_cy.network import Network

_SAMPLED_GENES = 1000
_DEFAULT_KIND = "interacts with"  # Cytoscape gives it to any edge, so alone it says nothing
# A column's heading, and its values for an edge with and without a direction. Plainest first.
_STATEMENTS = (
    (plain(columns.ARROW), "delta", "none"),
    (r"(is )?directed|direction", r"true|directed", r"false|undirected"),
    (r"interaction( type)?|column \d+", DIRECTED_KINDS, UNDIRECTED_KINDS),
)


def with_direction(network: Network, presumed: bool | None = None) -> Network:
    """Find which edges have a direction.

    Args:
        network: The network, with its edge columns and its weight.
        presumed: What its format or tool says. What the rows themselves say comes first.

    Returns:
        The network with `directed`, and with `arrowless` if it mixes both kinds of edge.
    """
    for headings, with_arrow, without in _STATEMENTS:
        for heading, column in network.edge_columns.items():
            if column.dtype.kind in "iuf" or not re.fullmatch(headings, plain(heading)):
                continue
            pointing, level = _matching(column, with_arrow), _matching(column, without)
            if pointing.any():
                level = (level | _matching(column, _DEFAULT_KIND)) & ~pointing
                return replace(network, directed=True, arrowless=level if level.any() else None)
            if level.all():
                return replace(network, directed=False)
    return replace(network, directed=_seems_directed(network) if presumed is None else presumed)


def _matching(column: pd.Series, pattern: str) -> Bools:
    codes, distinct = pd.factorize(column.astype("str"))
    return np.append(distinct.str.lower().str.fullmatch(pattern), False)[codes]


def _seems_directed(network: Network) -> bool:
    by_heading = any(map(is_source_heading, network.end_columns[:1]))
    if network.weight is None:
        return by_heading
    if re.fullmatch(CORRELATION, plain(network.weight)):
        return False
    return by_heading or _weighs_directions_apart(network)


def _weighs_directions_apart(network: Network) -> bool:
    """Whether A to B and B to A mostly differ in weight, as in BEELINE's and DREAM's lists."""
    size = len(network.nodes)
    # Only a gene that is at both ends can have an edge each way.
    starts, ends = (
        np.bincount(end, minlength=size) > 0 for end in (network.source, network.target)
    )
    # The first of them by name are a sample that does not depend on the order of the rows.
    both = np.flatnonzero(starts & ends)
    sampled = np.zeros(size, dtype=bool)
    sampled[both[network.nodes[both].argsort()[:_SAMPLED_GENES]]] = True
    rows = np.flatnonzero(sampled[network.source] & sampled[network.target])
    edges = pd.DataFrame({"a": network.source[rows], "b": network.target[rows]})
    edges = edges.assign(w=network.strength()[rows]).groupby(["a", "b"], as_index=False).max()
    twins = edges[edges["a"] < edges["b"]].merge(edges, left_on=["a", "b"], right_on=["b", "a"])
    return bool(
        2 * np.sum(~np.isclose(twins["w_x"], twins["w_y"], atol=0, equal_nan=True)) > len(twins)
    )
