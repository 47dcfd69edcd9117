"""Exact distances between all nodes of one unweighted graph. 0 stands for no path."""

import numpy as np

from genenetval_cy.arrays import Ints, run_starts, unique_pairs

_MAX_SWEEPS = 63
_WORDS_IN_CACHE = 1 << 17
_CELLS_AT_ONCE = 1 << 22


def all_distances(size: int, a: Ints, b: Ints) -> tuple[Ints, Ints]:
    """Distances in a graph of distinct edges in which every node has one.

    Linked nodes with the same neighbours, such as the genes of one KEGG box, are equally far
    from everything, so they share a slot. Returns each node's slot and the slots' matrix, whose
    diagonal is 1: the distance between two nodes of one slot.

    >>> slot, matrix = all_distances(3, np.array([0, 1]), np.array([1, 2]))
    >>> int(matrix[slot[0], slot[2]])
    2
    """
    slot, width = _twin_slots(size, a, b)
    low, high = unique_pairs(slot[a], slot[b], width)
    # A loop on every node leaves no row of neighbours empty, which `reduceat` needs.
    loops = np.arange(width)
    keys = np.sort(np.concatenate([low * width + high, high * width + low, loops * (width + 1)]))
    node, neighbours = np.divmod(keys, max(width, 1))
    starts = np.flatnonzero(run_starts(node))
    matrix = _by_sweeps(starts, neighbours)
    if matrix is None:
        matrix = _by_searches(starts, neighbours)
    np.fill_diagonal(matrix, 1)
    return slot, matrix


def _twin_slots(size: int, a: Ints, b: Ints) -> tuple[Ints, int]:
    # Sums of random 64-bit labels tell sets apart; two sets collide once in 2**64.
    label = np.random.default_rng(0).integers(0, 2**64, size, dtype=np.uint64)
    neighbourhood = label.copy()
    np.add.at(neighbourhood, a, label[b])
    np.add.at(neighbourhood, b, label[a])
    distinct, slot = np.unique(neighbourhood, return_inverse=True)
    return slot, len(distinct)


def _by_sweeps(starts: Ints, neighbours: Ints) -> Ints | None:
    """Breadth-first search from 64 sources a machine word. None if paths are too long for it."""
    size = len(starts)
    matrix = np.zeros((size, size), dtype=np.uint8)
    step = 64 * max(1, _WORDS_IN_CACHE // max(len(neighbours), 1))
    for first in range(0, size, step):
        sources = np.arange(min(step, size - first))
        reached = np.zeros((-(-len(sources) // 64), size), dtype="<u8")
        reached[sources // 64, first + sources] = np.uint64(1) << (sources % 64).astype(np.uint64)
        # Plane i holds bit i of each distance, so bits are unpacked once and not at every sweep.
        planes = np.zeros((_MAX_SWEEPS.bit_length(), *reached.shape), dtype="<u8")
        for distance in range(1, _MAX_SWEEPS + 1):
            wider = np.bitwise_or.reduceat(reached.take(neighbours, axis=1), starts, axis=1)
            new, reached = wider ^ reached, wider
            if not new.any():
                break
            for bit in range(distance.bit_length()):
                if distance >> bit & 1:
                    planes[bit] |= new
        else:
            return None
        block = np.zeros((size, len(sources)), dtype=np.uint8)
        for plane in planes[: distance.bit_length()][::-1]:
            as_bytes = np.ascontiguousarray(plane.T).view(np.uint8)
            block += block
            block |= np.unpackbits(as_bytes, axis=1, count=len(sources), bitorder="little")
        matrix[:, first : first + step] = block
    return matrix


def _by_searches(starts: Ints, neighbours: Ints) -> Ints:
    """One search a source: slower on real networks, but its cost ignores the paths' length."""
    from scipy.sparse import csgraph, csr_array

    size = len(starts)
    graph = csr_array((np.ones(len(neighbours)), neighbours, np.append(starts, len(neighbours))))
    matrix = np.zeros((size, size), dtype=np.uint16)
    for sources in np.array_split(np.arange(size), 1 + size * size // _CELLS_AT_ONCE):
        found = csgraph.dijkstra(graph, indices=sources, unweighted=True)
        matrix[sources] = np.where(np.isfinite(found), found, 0)
    return matrix
