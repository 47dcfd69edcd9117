"""Lines that are drawn up to a node, but were never attached to it."""

from dataclasses import replace

import numpy as np

from genenetval_cy.references.wikipathways.gpml import PathwayFile, Waypoint

REACH = 5.0
"""How many pixels from a node's border a line may end."""


def attach_loose_ends(pathway: PathwayFile) -> PathwayFile:
    """The pathway with each loose end attached to the one node that it touches, if any."""
    drawn = {key: node for key, node in pathway.nodes.items() if node.kind != "shape"}
    keys = list(drawn)
    frames = np.array([(n.x, n.y, n.width, n.height) for n in drawn.values()]).reshape(-1, 4)

    def attached(end: Waypoint) -> Waypoint:
        if end.to:
            return end
        outside = (np.abs(frames[:, :2] - (end.x, end.y)) - frames[:, 2:] / 2).max(axis=1)
        near = np.flatnonzero(outside <= REACH)
        on_border = len(near) == 1 and outside[near[0]] >= -REACH
        return end._replace(to=keys[near[0]]) if on_border else end

    lines = [
        line._replace(points=(attached(line.start), *line.points[1:-1], attached(line.end)))
        for line in pathway.lines
    ]
    return replace(pathway, lines=lines)
