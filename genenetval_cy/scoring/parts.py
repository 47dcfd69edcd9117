"""Small parts of a scored network that can be drawn so that they are readable."""

from typing import NamedTuple

import numpy as np

from genenetval_cy.arrays import Bools, Floats, Ints
from genenetval_cy.errors import InputError
from genenetval_cy.network import Network
from genenetval_cy.scoring.wording import count

MOST_GENES = 100
MOST_EDGES = 150
MOST_TARGETS = 150


class Part(NamedTuple):
    """Some rows of a network, best first, and a sentence that says what they leave out."""

    rows: Ints
    leaves_out: str


class Support(NamedTuple):
    """What speaks for each edge.

    Attributes:
        sources: How many sources link it directly.
        score: Its score in the leading source, or -1 if that cannot judge it.
        any: Whether it is a hit in any source.
    """

    sources: Ints
    score: Floats
    any: Bools


def best_supported(network: Network, support: Support, sources: int) -> Part:
    """The edges with the most support, as many as one view can show with readable labels."""
    supported = np.flatnonzero(support.any)
    candidates = supported if len(supported) else np.flatnonzero(network.source != network.target)
    rows = _best_first(network, support, candidates)[:MOST_EDGES]
    ends = np.stack([network.source[rows], network.target[rows]], axis=1).ravel()
    first_seen = np.sort(np.unique(ends, return_index=True)[1])
    if len(first_seen) > MOST_GENES:
        rows = rows[: first_seen[MOST_GENES] // 2]
    if not len(supported):
        which = "strongest" if network.weight else "first"
        return Part(
            rows, f"No edge is supported. These are the {which} {len(rows):,} of {len(network):,}."
        )
    more, rest = len(supported) - len(rows), len(network) - len(supported)
    left = [count(more, "more supported edge")] if more else []
    left += [f"{rest:,} that are not supported or not judged"] if rest else []
    by = f", by all {sources} sources together" if sources > 1 else ""
    shown = f"The {len(rows):,} best supported of {count(len(network), 'edge')}{by}."
    return Part(rows, f"{shown} Left out: {' and '.join(left)}." if left else "")


def own_edges(network: Network, nodes: Ints) -> tuple[Ints, str]:
    """A gene's edges to its targets, or else to its regulators or neighbours, with that word."""
    out, into = np.isin(network.source, nodes), np.isin(network.target, nodes)
    if not network.directed:
        return np.flatnonzero(out ^ into), "neighbour"
    if (out & ~into).any():
        return np.flatnonzero(out & ~into), "target"
    return np.flatnonzero(into & ~out), "regulator"


def other_ends(network: Network, rows: Ints, nodes: Ints) -> Ints:
    source, target = network.source[rows], network.target[rows]
    return np.where(np.isin(source, nodes), target, source)


def neighbourhood(network: Network, support: Support, nodes: Ints, label: str) -> Part:
    """The edges of one gene, which the `nodes` stand for, cut to the best supported partners."""
    rows, partner = own_edges(network, nodes)
    if not len(rows):
        raise InputError(f"{label} has no edge to another gene in {network.name}.")
    rows = _best_first(network, support, rows)
    others = other_ends(network, rows, nodes)
    partners = others[np.sort(np.unique(others, return_index=True)[1])]
    rows = rows[np.isin(others, partners[:MOST_TARGETS])]
    which = f"its {count(len(partners), partner)}"
    if len(partners) > MOST_TARGETS:
        which = f"the {MOST_TARGETS} best supported of {which}"
    left = len(network) - len(rows)
    return Part(
        rows, f"{label} and {which}. Left out: {count(left, 'other edge')}." if left else ""
    )


def _best_first(network: Network, support: Support, rows: Ints) -> Ints:
    return rows[
        np.lexsort(
            (network.rank[rows], -support.score[rows], ~support.any[rows], -support.sources[rows])
        )
    ]
