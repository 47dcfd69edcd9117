"""Checks of a drawing that share no code with the layouts."""

import numpy as np


def overlapping(centres, sizes):
    touch = (np.abs(centres[:, None] - centres) < (sizes[:, None] + sizes) / 2).all(axis=2)
    return touch.sum() > len(centres) or not np.isfinite(centres).all()


def hidden_edges(centres, sizes, edges):
    """The edges of which a point lies in a third node's box, found by walking along them."""
    found = []
    for a, b in edges:
        points = np.linspace(centres[a], centres[b], 300)
        inside = (np.abs(points[:, None] - centres) < sizes / 2).all(axis=2).any(axis=0)
        if set(np.flatnonzero(inside)) - {a, b}:
            found.append((a, b))
    return found
