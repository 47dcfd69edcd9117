"""Polishing a small layout, so that no edge seems to end at a node that it only passes behind."""

import numpy as np

from genenetval_cy.arrays import Bools, Floats, Ints

_TRIES = 14
_ROUNDS = (5, 24)
_MOVES = 900
"""Tried in all, so that a small network gets more rounds and every one takes under a second."""
_BEHIND_NODE, _CROSSING, _UNEVEN_LENGTH = 6.0, 1.0, 3.0
"""What each flaw costs."""


def untangle(centres: Floats, sizes: Floats, edges: Ints, length: float) -> Floats:
    """Move each node in turn to the best of a few free spots nearby. No overlap is made."""
    centres, rng = centres.copy(), np.random.default_rng(0)
    low, high = centres.min(axis=0), centres.max(axis=0)
    rounds = min(len(centres), np.clip(_MOVES // len(centres), *_ROUNDS))
    for reach in np.geomspace(0.8, 0.2, rounds) * length:
        for node, size in enumerate(sizes):
            spots = (centres[node] + rng.normal(0, reach, (_TRIES, 2))).clip(low, high)
            touching = (np.abs(spots[:, None] - centres) < (size + sizes) / 2).all(axis=2)
            touching[:, node] = False
            spots = np.vstack([centres[node], spots[~touching.any(axis=1)]])
            if len(spots) > 1:
                centres[node] = spots[_costs(node, spots, centres, sizes, edges, length).argmin()]
    return centres


def _costs(
    node: int, spots: Floats, centres: Floats, sizes: Floats, edges: Ints, length: float
) -> Floats:
    """Arrays here have the axes (spot, neighbour, other node or edge, coordinate)."""
    own = (edges == node).any(axis=1)
    neighbours, others = edges[own].sum(axis=1) - node, edges[~own]
    here, there = spots[:, None, None], centres[neighbours][None, :, None]
    a, b = centres[others[:, 0]], centres[others[:, 1]]
    bystander = (np.arange(len(centres)) != neighbours[:, None]) & (np.arange(len(centres)) != node)
    hidden = _passes(a, b, here, sizes[node]).sum(axis=(1, 2))
    hidden += (_passes(here, there, centres, sizes) & bystander).sum(axis=(1, 2))
    crossed = _straddles(a, b, here, there) & _straddles(here, there, a, b)
    stretch = np.log(np.linalg.norm(here - there, axis=-1) / length) ** 2
    flaws = _CROSSING * crossed.sum(axis=(1, 2)) + _UNEVEN_LENGTH * stretch.sum(axis=(1, 2))
    return _BEHIND_NODE * hidden + flaws


def _passes(a: Floats, b: Floats, centre: Floats, size: Floats) -> Bools:
    """Whether the line from a to b meets a box."""
    along, apart = b - a, centre - (a + b) / 2
    (x, y), (width, height) = np.moveaxis(np.abs(along), -1, 0), np.moveaxis(size, -1, 0)
    near = (2 * np.abs(apart[..., 0]) < width + x) & (2 * np.abs(apart[..., 1]) < height + y)
    return near & (2 * np.abs(_cross(along, apart)) < width * y + height * x)


def _straddles(a: Floats, b: Floats, p: Floats, q: Floats) -> Bools:
    """Whether p and q lie on opposite sides of the line through a and b."""
    return _cross(b - a, p - a) * _cross(b - a, q - a) < 0


def _cross(u: Floats, v: Floats) -> Floats:
    return u[..., 0] * v[..., 1] - u[..., 1] * v[..., 0]
