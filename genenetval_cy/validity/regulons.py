"""Two tests of each regulator: are its targets close to it, and close to each other?"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from genenetval_cy.arrays import Floats, Ints, sorted_unique
from genenetval_cy.progress import Progress
from genenetval_cy.validity.arrows import Arrows
from genenetval_cy.validity.chance import NullTally
from genenetval_cy.validity.coherence import Closeness
from genenetval_cy.validity.pairs import Pairs
from genenetval_cy.validity.scores import is_hit
from genenetval_cy.validity.wiring import Wiring

MIN_TARGETS = 5
"""Coherence needs this many targets in the reference."""


@dataclass(frozen=True, eq=False)
class Regulons:
    """Each regulator with its targets or, with no direction, each gene with its neighbours."""

    pairs: Pairs
    graph: int

    @cached_property
    def edges(self) -> tuple[Ints, Ints]:
        """Each distinct regulator and target, as gene codes."""
        pairs = self.pairs.take(np.flatnonzero(self.pairs.a != self.pairs.b))
        a, b = pairs.a.astype(np.int64), pairs.b.astype(np.int64)
        keys = a * pairs.size + b
        if not pairs.directed:
            keys = np.append(keys, b * pairs.size + a)
        return np.divmod(sorted_unique(keys), pairs.size)

    @cached_property
    def regulators(self) -> Ints:
        """Their gene codes, in the order of every other array here."""
        return sorted_unique(self.edges[0])

    @cached_property
    def wiring(self) -> Wiring:
        """The edges whose target is in the graph, whether their regulator is or not."""
        (a, b), distances = self.edges, self.pairs.distances
        known = distances.contains(self.graph, b)
        return Wiring(
            a[known], b[known], distances.members(self.graph), directed=True, ordered=True
        )

    @property
    def targets(self) -> Ints:
        """How many targets each regulator has."""
        return self._count(self.edges[0])

    @property
    def known_targets(self) -> Ints:
        """How many of them are in the graph."""
        return self._count(self.wiring.a)

    @property
    def judged(self) -> Ints:
        """How many of its own edges the graph can judge."""
        a, b = self.wiring.a, self.wiring.b
        return self._count(a[self.pairs.distances.judges(self.graph, a, b)])

    def numbers(self, regulators: Ints) -> Ints:
        """The places of these gene codes in `regulators`."""
        return self._number.take(regulators)

    def test(
        self, level: int, *, draws: int, seed: int, progress: Progress
    ) -> tuple[NullTally, NullTally]:
        """Set each regulator against networks whose targets were swapped between regulators.

        Args:
            level: The most steps that count as a hit.
            draws: The number of random networks.
            seed: Makes them repeatable.
            progress: Told of each batch of them.

        Returns:
            The hits among each regulator's own edges, and the mean score of the pairs of its
            targets. Either is NaN where it cannot be judged.
        """
        wiring, closeness = self.wiring, self._closeness(level)
        own = NullTally(self._hits(wiring.a, wiring.b, level))
        coherence = NullTally(self._coherence(wiring.a, wiring.b, closeness))
        if np.isnan(own.observed).all() and np.isnan(coherence.observed).all():
            return own, coherence
        done = 0
        for size, draw, a, b in wiring.random(draws, np.random.default_rng(seed)):
            bounds = np.searchsorted(draw, np.arange(size + 1))
            for rows in map(slice, bounds, bounds[1:]):
                own.add(self._hits(a[rows], b[rows], level)[None])
                coherence.add(self._coherence(a[rows], b[rows], closeness)[None])
            done += size
            progress("Testing regulators", done, draws)
        return own, coherence

    @cached_property
    def _number(self) -> Ints:
        number = np.zeros(self.pairs.size, dtype=np.int64)
        number[self.regulators] = np.arange(len(self.regulators))
        return number

    def _count(self, regulators: Ints) -> Ints:
        return np.bincount(self.numbers(regulators), minlength=len(self.regulators))

    def _hits(self, a: Ints, b: Ints, level: int) -> Floats:
        distances = self.pairs.distances
        judged = np.flatnonzero(distances.judges(self.graph, a, b))
        a, b = a.take(judged), b.take(judged)
        hits = self._count(a.compress(is_hit(distances.between(self.graph, a, b), level)))
        return np.where(self._count(a) > 0, hits, np.nan)

    def _closeness(self, level: int) -> Closeness | None:
        """None where there is no coherence to judge, as in a source of regulators and targets."""
        distances, wiring = self.pairs.distances, self.wiring
        if isinstance(distances, Arrows) or self.known_targets.max(initial=0) < MIN_TARGETS:
            return None
        targets = wiring.genes if wiring.null == "drawn" else sorted_unique(wiring.b)
        return Closeness(distances, self.graph, targets, level)

    def _coherence(self, a: Ints, b: Ints, closeness: Closeness | None) -> Floats:
        if closeness is None:
            return np.full(len(self.regulators), np.nan)
        size = self._count(a)
        sums = closeness.sums(self.numbers(a), b, len(size))
        return sums / np.where(size >= MIN_TARGETS, size * (size - 1) / 2, np.nan)
