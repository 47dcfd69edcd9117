"""A network in a reference's gene codes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from genenetval_cy.arrays import Bools, Ints, sorted_unique, unique_pairs
from genenetval_cy.validity.distances import NO_PATH, WHOLE, Distances


@dataclass(frozen=True, eq=False)
class Pairs:
    """The two gene codes of each edge. Genes outside the reference have codes past its own.

    An edge whose codes are equal is never judged.
    """

    distances: Distances
    a: Ints
    b: Ints

    def judged_by(self, graph: int) -> Bools:
        """Which edges the graph can judge."""
        contains = self.distances.contains
        return contains(graph, self.a) & contains(graph, self.b) & (self.a != self.b)

    def levels(self, graph: int) -> tuple[Bools, Ints]:
        """Which edges the graph judges, and each edge's distance there or `NO_PATH`."""
        judged = self.judged_by(graph)
        rows = np.flatnonzero(judged)
        distance = np.full(len(judged), NO_PATH, dtype=np.int64)
        distance[rows] = self.distances.between(graph, self.a[rows], self.b[rows])
        return judged, distance

    @cached_property
    def judged(self) -> tuple[Ints, Ints]:
        """The distinct pairs that the whole reference can judge."""
        rows = np.flatnonzero(self.judged_by(WHOLE))
        return unique_pairs(self.a[rows], self.b[rows], self.distances.genes)

    @cached_property
    def count(self) -> int:
        """The number of distinct pairs, judged or not."""
        size = int(max(self.a.max(initial=0), self.b.max(initial=0))) + 1
        return len(unique_pairs(self.a, self.b, size)[0])

    @cached_property
    def genes(self) -> Ints:
        """The distinct genes of those pairs."""
        real = self.a != self.b
        return sorted_unique(np.concatenate([self.a[real], self.b[real]]))
