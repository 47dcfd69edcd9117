"""Shortest paths, as the links that they follow."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from genenetval_cy.arrays import Bools, Ints, chunks, expand_ranges, pair_keys, run_starts
from genenetval_cy.references.links import Links
from genenetval_cy.validity.distances import WHOLE, Distances

_NEIGHBOURS_AT_ONCE = 1 << 20


@dataclass(frozen=True, eq=False)
class PathFinder:
    """Finds one shortest path for each of many pairs, a step of all paths at a time."""

    links: Links
    distances: Distances
    is_overview: Bools

    def steps(self, graph: int, a: Ints, b: Ints) -> tuple[Ints, Ints, Bools]:
        """Paths from `a` to `b`, which the graph must connect.

        Returns their lengths, their links one path after another, and which of the links are
        walked backwards. A path stays inside one pathway if it can, and takes the strongest link
        at each step. It is the same both ways.
        """
        here, goal = np.minimum(a, b), np.maximum(a, b)
        lengths = self.distances.between(graph, here, goal).astype(np.int64)
        graphs = np.full(len(a), graph)
        if graph == WHOLE:
            graphs = self._single_pathways(here, goal, lengths)
        direction = np.where(a < b, 1, -1)
        place = np.cumsum(lengths) - np.where(a < b, lengths, 1)
        path = np.zeros(lengths.sum(), dtype=np.int64)
        backwards = np.zeros(len(path), dtype=bool)
        for left in range(lengths.max(initial=0), 0, -1):
            rows = np.flatnonzero(lengths >= left)
            onward = goal[rows]
            if left > 1:
                onward = self._step_towards(graphs[rows], here[rows], goal[rows], left - 1)
            path[place[rows]] = links = self._link_between(graphs[rows], here[rows], onward)
            backwards[place[rows]] = (self.links.a[links] == onward) == (direction[rows] > 0)
            here[rows] = onward
            place[rows] += direction[rows]
        return lengths, path, backwards

    def _single_pathways(self, a: Ints, b: Ints, lengths: Ints) -> Ints:
        """A pathway in which each pair is as close as in the whole, or else the whole."""
        count = self.distances.graphs
        best = np.full(len(a), 2 * count + WHOLE)
        for pair, graph, distance in self.distances.in_pathways(a, b):
            # A direct link is left to the whole network, which has its strongest reason.
            equal = (distance == lengths[pair]) & (distance > 1)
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

    def _link_between(self, graphs: Ints, a: Ints, b: Ints) -> Ints:
        return np.searchsorted(self._link_keys, self._keys(graphs, a, b))

    def _keys(self, graphs: Ints, a: Ints, b: Ints) -> Ints:
        genes = self.distances.genes
        return graphs.astype(np.int64) * genes**2 + pair_keys(a, b, genes)

    @cached_property
    def _link_keys(self) -> Ints:
        return self._keys(self.links.graph, self.links.a, self.links.b)

    @cached_property
    def _neighbours(self) -> tuple[Ints, Ints]:
        """(graph and gene, neighbour), sorted, with a gene's strongest links first."""
        links, genes = self.links, self.distances.genes
        node = np.tile(links.graph, 2).astype(np.int64) * genes + np.append(links.a, links.b)
        kind = np.tile(links.reasons.kind[links.reason], 2)
        keys = np.sort((node * 4 + kind) * genes + np.append(links.b, links.a))
        return keys // (4 * genes), keys % genes
