"""The default null: the same genes, wired at random."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import ceil, log
from typing import NamedTuple

import numpy as np

from genenetval_cy.arrays import Bools, Ints, pair_keys, sorted_unique
from genenetval_cy.validity.rewiring import Chains

PAIRS_AT_ONCE = 1 << 15
MAX_DRAWS_AT_ONCE = 256

_STUCK, _STUCK_AROUND_ONE_GENE = 0.95, 0.75
"""Few swaps exist if rewiring leaves more than this share of the pairs where they were.

A dense network is rewired for as long as it can be, since drawn targets would credit its wiring
with the choice of its genes. Where one gene has a third of the pairs, its targets are the wiring.
"""

_FIRST_ROUNDS, _TRIAL_ROUNDS = 4, 64
_TRIAL_PAIRS = 1 << 12
_LEFT_BETWEEN_DRAWS = 0.25
"""The most of one draw's edges that may reach the next draw without being swapped."""

_MAX_GAP = 8
_GAPS_BEFORE_DRAWING = 8
_HUB = 2
"""With no direction, a gene with this many times its neighbours' mean degree is a regulator."""


class Batch(NamedTuple):
    """The judged pairs of `draws` random networks. `draw` says whose each pair is."""

    draws: int
    draw: Ints
    a: Ints
    b: Ints


@dataclass(frozen=True, eq=False)
class Wiring:
    """Distinct pairs of genes, and the random networks to set them against.

    Attributes:
        a: The first gene of each pair, which is its regulator if `directed`.
        b: The second gene of each pair.
        genes: The reference's genes, from which targets are drawn where few swaps exist.
        directed: Whether regulators must stay regulators.
        ordered: Whether A → B and B → A are two pairs.
    """

    a: Ints
    b: Ints
    genes: Ints
    directed: bool = False
    ordered: bool = False

    @property
    def null(self) -> str:
        """What a random network has new: "ends" or "targets" swapped, or targets "drawn"."""
        if not self._gap:
            return "drawn"
        return "targets" if self.directed else "ends"

    def random(self, draws: int, rng: np.random.Generator) -> Iterator[Batch]:
        """Yield this many random networks, in batches of bounded size."""
        at_once = min(self._copies(PAIRS_AT_ONCE), draws)
        batches = self._swapped(at_once, rng) if self._gap else self._drawn(at_once, rng)
        for done, (_, draw, a, b) in zip(range(0, draws, at_once), batches, strict=False):
            size = min(at_once, draws - done)
            end = np.searchsorted(draw, size)
            yield Batch(size, draw[:end], a[:end], b[:end])

    @cached_property
    def _gap(self) -> int:
        """The rounds of swaps between draws, from a short trial; 0 if few swaps exist."""
        if len(self.a) < 2:
            return 0
        chains, rng = self._chains(self._copies(_TRIAL_PAIRS)), np.random.default_rng(0)
        ends = self.a if self.directed else np.append(self.a, self.b)
        stuck = _STUCK_AROUND_ONE_GENE if 3 * np.bincount(ends).max() >= len(self.a) else _STUCK
        moved = []
        for _ in range(_TRIAL_ROUNDS):
            moved.append(chains.swap(rng))
            if chains.unmoved() <= stuck:
                staying = max(1 - float(np.mean(moved)), _LEFT_BETWEEN_DRAWS)
                return min(ceil(log(_LEFT_BETWEEN_DRAWS) / log(staying)), _MAX_GAP)
            if len(moved) >= _FIRST_ROUNDS and np.mean(moved) * _TRIAL_ROUNDS < 1 - stuck:
                break
        return 0

    def _swapped(self, copies: int, rng: np.random.Generator) -> Iterator[Batch]:
        """Forgetting the real network takes many rounds, so it is done once for all draws."""
        chains, draw = self._chains(copies), np.repeat(np.arange(copies), len(self.a))
        rounds = _GAPS_BEFORE_DRAWING * self._gap
        while True:
            for _ in range(rounds):
                chains.swap(rng)
            a, b = chains.ends()
            yield Batch(copies, draw, a.ravel(), b.ravel())
            rounds = self._gap

    def _drawn(self, copies: int, rng: np.random.Generator) -> Iterator[Batch]:
        """Each target gives way to one random gene, so regulators share targets as they did."""
        ends = np.stack([self.a, self.b])
        replaced = self._targets(ends)
        targets, which = np.unique(ends[replaced], return_inverse=True)
        pool = np.setdiff1d(self.genes, np.setdiff1d(ends[~replaced], targets))
        size = int(max(ends.max(initial=0), pool.max(initial=0))) + 1
        while True:
            drawn = np.tile(ends, (copies, 1, 1))
            for copy in drawn:
                copy[replaced] = rng.choice(pool, len(targets), replace=False)[which]
            a, b = drawn[:, 0], drawn[:, 1]
            keys = a * size + b if self.ordered else pair_keys(a, b, size)
            keys += np.arange(copies)[:, None] * size**2
            # A regulator that is also a target can be drawn as its own, or as its regulator's.
            draw, keys = np.divmod(sorted_unique(keys[a != b]), size**2)
            yield Batch(copies, draw, *np.divmod(keys, size))

    def _targets(self, ends: Ints) -> Bools:
        """Which of the pairs' ends are not regulators."""
        if self.directed:
            return np.broadcast_to([[False], [True]], ends.shape)
        degree = np.bincount(ends.ravel())
        around = np.bincount(ends.ravel(), degree[ends[::-1]].ravel())
        return (degree**2 < _HUB * around)[ends]

    def _chains(self, copies: int) -> Chains:
        return Chains(self.a, self.b, copies, directed=self.directed, ordered=self.ordered)

    def _copies(self, pairs: int) -> int:
        return max(1, min(pairs // max(len(self.a), 1), MAX_DRAWS_AT_ONCE))
