"""Edges that bend, to get round the boxes of a map that must stay where they are."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from genenetval_cy.arrays import Floats
from genenetval_cy.figures.spacing import bounds
from genenetval_cy.figures.untangling import passes

BEHIND_GENE = 1_500.0
"""The cost of a curve that passes behind a gene, against a pixel of bowing."""

_BOWS = [side * bow for bow in (10, 20, 32, 46, 62, 85, 115, 160) for side in (1, -1)]
_ARCHES = np.array([[(0.25, bow), (0.75, bow)] for bow in _BOWS])
_DETOURS = np.array(
    [
        [(start, first), (end, second)]
        for start, end in ((0.25, 0.75), (0.0, 1.0), (0.0, 0.7), (0.3, 1.0))
        for first, second in product(_BOWS, repeat=2)
    ]
)
"""Two handles, each by its share of the way along the edge and its distance to the side."""
_STEPS = np.linspace(0, 1, 8)[:, None]
_CLEARANCE = 6.0
_NUMBER, _ON_NUMBER = (18.0, 13.0), 200.0
"""The size of the number in the middle of a curve, and the cost of covering another."""
_BEHIND_COMPANION, _GOOD_ENOUGH = 90.0, 80.0


@dataclass(frozen=True)
class Router:
    """The boxes of a map, each known by its row.

    Attributes:
        centres: Where they are.
        sizes: Their widths and heights.
        costs: How bad it is to pass behind each, against a pixel of bowing.
        companions: For a box in a complex, the others. An edge that seems to end on one of these
            misleads little.
    """

    centres: Floats
    sizes: Floats
    costs: Floats
    companions: Mapping[int, Sequence[int]]

    def is_blocked(self, a: int, b: int) -> bool:
        """Whether the straight line between two boxes passes behind one that matters."""
        met = passes(self.centres[a], self.centres[b], self.centres, self.sizes)
        return a != b and bool((self._costs(a, b)[met] > _BEHIND_COMPANION).any())

    def route(
        self,
        a: int,
        b: int,
        bow: float = 0.07,
        *,
        avoid: bool = True,
        numbers: Sequence[Floats] = (),
    ) -> Floats:
        """Find the gentlest curve between two boxes that keeps off the others.

        Args:
            a: The box at which it starts.
            b: The box at which it ends.
            bow: How far it should bow if nothing is in its way, as a share of its length.
            avoid: Whether to look out for other boxes at all, which takes time.
            numbers: Where other curves have their numbers, which this one's must not cover.

        Returns:
            The curve's two handles.
        """
        start, along = self.centres[a], self.centres[b] - self.centres[a]
        length = max(float(np.hypot(*along)), 1.0)
        across = along[::-1] * (1, -1) / length
        if not avoid:
            return start + np.array([[0.25], [0.75]]) * along + bow * length * across
        arches, detours = (start + each @ np.array([along, across]) for each in (_ARCHES, _DETOURS))
        for handles in (arches, np.concatenate([detours, self._brackets(a, b)])):
            bows = (handles - start) @ across
            awkward = np.abs(np.abs(bows) - bow * length).sum(axis=1) + np.ptp(bows, axis=1)
            apart = np.abs(handles.mean(axis=1)[:, None] - np.reshape(numbers, (-1, 2)))
            covered = (apart < _NUMBER).all(axis=2).sum(axis=1)
            total = self._flaws(a, b, handles) + awkward + _ON_NUMBER * covered
            if total.min() < _GOOD_ENOUGH:
                break
        return handles[total.argmin()]

    def _brackets(self, a: int, b: int) -> Floats:
        """Handles beside two boxes that are stacked or side by side, and may touch."""
        ends = self.centres[[a, b]]
        corners = bounds(ends, self.sizes[[a, b]])
        return np.array(
            [
                np.where(np.arange(2) == axis, corner + side * reach, ends)
                for axis, reach in product((0, 1), (9, 18, 30))
                for side, corner in zip((-1, 1), corners, strict=True)
                if np.ptp(ends[:, 1 - axis]) > _CLEARANCE
                if np.ptp(ends[:, axis]) < self.sizes[[a, b], axis].mean()
            ]
        ).reshape(-1, 2, 2)

    def _flaws(self, a: int, b: int, handles: Floats) -> Floats:
        """What each curve costs by the boxes that it meets, or by running into the legend."""
        centres, sizes, costs = self.centres, self.sizes, self._costs(a, b)
        ends, halves = centres[[a, b]], sizes[[a, b]] / 2
        points = _curves(handles, ends, 2 * halves)
        low, high = points.min(axis=(0, 1)), points.max(axis=(0, 1))
        near = ((centres + sizes > low) & (centres - sizes < high)).all(axis=1) & (costs > 0)
        pieces = points[:, :-1, None], points[:, 1:, None]
        met = passes(*pieces, centres[near], sizes[near] + _CLEARANCE).any(axis=1)
        # Cytoscape draws nothing sensible towards a handle that lies in one of the two boxes.
        course = np.concatenate([handles, points[:, 2:-2]], axis=1)
        inside = np.any(np.all(np.abs(course[:, :, None] - ends) < halves + 1, axis=3), axis=(1, 2))
        below = points[:, :, 1].max(axis=1) > bounds(centres, sizes)[1][1] + 2 * _CLEARANCE
        return met @ costs[near] + self.costs.max() * (2 * inside + below)

    def _costs(self, a: int, b: int) -> Floats:
        costs = self.costs.copy()
        beside = [*self.companions.get(a, ()), *self.companions.get(b, ())]
        costs[beside] = costs[beside].clip(max=_BEHIND_COMPANION)
        costs[[a, b]] = 0
        return costs


def as_bend(start: Floats, end: Floats, handles: Floats) -> str:
    """Handles as Cytoscape writes a bend: each by its turn and distance from the edge's start.

    >>> as_bend(np.array([0, 0]), np.array([10, 0]), np.array([[0, 5]]))
    '0.00000,1.00000,0.50000'
    """
    along = complex(*(end - start))
    relative = [complex(*(handle - start)) / along for handle in handles] if along else []
    return "|".join(
        f"{z.real / abs(z):.5f},{z.imag / abs(z):.5f},{abs(z):.5f}" for z in relative if z
    )


def border(centres: Floats, directions: Floats, sizes: Floats) -> Floats:
    """Where a line from the centre of each box, in each direction, leaves it."""
    reach = np.maximum(np.abs(directions) / (sizes / 2), 1).max(axis=-1, keepdims=True)
    return centres + directions / reach


def _curves(handles: Floats, ends: Floats, sizes: Floats) -> Floats:
    """Points along each curve. Cytoscape draws two parabolas that meet between the handles."""
    start, end = np.moveaxis(border(ends, handles - ends, sizes), 1, 0)
    middle = handles.mean(axis=1)
    halves = [
        (1 - _STEPS) ** 2 * p[:, None]
        + 2 * _STEPS * (1 - _STEPS) * q[:, None]
        + _STEPS**2 * r[:, None]
        for p, q, r in ((start, handles[:, 0], middle), (middle, handles[:, 1], end))
    ]
    return np.concatenate([halves[0], halves[1][:, 1:]], axis=1)
