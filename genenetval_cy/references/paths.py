"""Shortest paths, as the links that they follow."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from genenetval_cy.arrays import Bools, Ints, chunks, expand_ranges, run_starts
from genenetval_cy.references.links import LinkKind, Links
from genenetval_cy.validity.distances import WHOLE, Distances

_NEIGHBOURS_AT_ONCE = 1 << 20


@dataclass(frozen=True, eq=False)
class PathFinder:
    """Finds one shortest path for each of many pairs, a step of all paths at a time."""

    links: Links
    distances: Distances
    is_overview: Bools

    def steps(self, graph: int, a: Ints, b: Ints, lengths: Ints) -> tuple[Ints, Ints]:
        """Paths from `a` to `b`, which are `lengths` apart in the graph.

        Returns their links one path after another, and the gene from which each link is walked.
        A path stays inside one pathway if it can, and takes the strongest link at each step. It
        passes the same genes both ways.
        """
        here, goal = np.minimum(a, b), np.maximum(a, b)
        graphs = np.full(len(a), graph)
        far = np.flatnonzero(lengths > 1)
        if graph == WHOLE and len(far):
            graphs[far] = self._single_pathways(here[far], goal[far], lengths[far])
        forwards = a < b
        place = np.cumsum(lengths) - np.where(forwards, lengths, 1)
        start, end = np.zeros((2, lengths.sum()), dtype=np.int64)
        for left in range(lengths.max(initial=0), 0, -1):
            rows = np.flatnonzero(lengths >= left)
            onward = goal[rows]
            if left > 1:
                onward = self._step_towards(graphs[rows], here[rows], goal[rows], left - 1)
            start[place[rows]] = np.where(forwards[rows], here[rows], onward)
            end[place[rows]] = np.where(forwards[rows], onward, here[rows])
            here[rows] = onward
            place[rows] += np.where(forwards[rows], 1, -1)
        return self.links.best(np.repeat(graphs, lengths), start, end), start

    def _single_pathways(self, a: Ints, b: Ints, lengths: Ints) -> Ints:
        """A pathway in which each pair is as close as in the whole, or else the whole."""
        count = self.distances.graphs
        best = np.full(len(a), 2 * count + WHOLE)
        for pair, graph, distance in self.distances.in_pathways(a, b):
            equal = distance == lengths[pair]
            np.minimum.at(best, pair[equal], (graph + count * self.is_overview[graph])[equal])
        return best % count

    def _step_towards(self, graphs: Ints, here: Ints, goal: Ints, remaining: int) -> Ints:
        nodes, neighbours = self._neighbours
        node = graphs * self.distances.genes + here
        starts = np.searchsorted(nodes, node)
        degrees = np.searchsorted(nodes, node, side="right") - starts
        onward = np.empty_like(here)
        for part in chunks(degrees, _NEIGHBOURS_AT_ONCE):
            pair, position = expand_ranges(starts[part], degrees[part])
            options = neighbours[position]
            distance = self.distances.between(graphs[part][pair], options, goal[part][pair])
            closer = np.flatnonzero(distance == remaining)
            onward[part] = options[closer[run_starts(pair[closer])]]
        return onward

    @cached_property
    def _neighbours(self) -> tuple[Ints, Ints]:
        """(graph and gene, neighbour), sorted, with a gene's strongest links first."""
        graphs, rows = self.links.by_graph()
        a, b, genes = self.links.a[rows], self.links.b[rows], self.distances.genes
        node = np.tile(graphs, 2).astype(np.int64) * genes + np.append(a, b)
        ranked = node * len(LinkKind) + np.tile(self.links.kind[rows], 2)
        keys = np.sort(ranked * genes + np.append(b, a))
        return keys // (len(LinkKind) * genes), keys % genes
