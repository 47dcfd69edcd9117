"""Exact distances between all nodes of unweighted graphs. 0 stands for no path.

Searches are breadth-first, and run from 64 sources at once as the bits of a machine word.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, Self

import numpy as np

from genenetval_cy.arrays import Floats, Ints, run_starts, unique_pairs

_MAX_SWEEPS = 255
_WORDS_IN_CACHE = 1 << 17
_MAX_WORDS = 8
_SMALL = 128
"""Graphs with up to this many slots are searched together, since every call has a cost."""


class _Adjacency(NamedTuple):
    """Each node's neighbours. It is among them, as `reduceat` cannot take an empty row."""

    starts: Ints
    neighbours: Ints

    @classmethod
    def of(cls, size: int, a: Ints, b: Ints) -> Self:
        nodes = np.arange(size)
        keys = np.sort(np.concatenate([a << 32 | b, b << 32 | a, nodes << 32 | nodes]))
        return cls(np.flatnonzero(run_starts(keys >> 32)), keys & 0xFFFF_FFFF)


class _Solved(NamedTuple):
    """One graph's flat matrix, and its ordered pairs of nodes by distance."""

    matrix: Ints
    pairs: Floats


def all_distances(graph: Ints, a: Ints, b: Ints, graphs: int) -> tuple[Ints, Ints, Ints]:
    """Distances in several graphs of distinct edges, in which every node has an edge.

    Linked nodes with the same neighbours, such as the genes of one KEGG box, are equally far
    from everything, so they share a slot. The diagonal of a graph's matrix of slots is 1: the
    distance between two nodes of one slot.

    Args:
        graph: The graph that each node belongs to, in rising order.
        a: The first node of each edge.
        b: Its second node.
        graphs: The number of graphs.

    Returns:
        Each node's slot in its graph, all the matrices in one flat table, and for each graph the
        number of pairs of nodes at each distance.

    >>> slot, table, pairs = all_distances(np.zeros(3, int), np.array([0, 1]), np.array([1, 2]), 1)
    >>> int(table[slot[0] * 3 + slot[2]]), pairs.tolist()
    (2, [[0, 2, 1]])
    """
    twin, leaders = _twins(graph, a, b)
    nodes, owner = np.bincount(twin), graph[leaders]
    width = np.bincount(owner, minlength=graphs)
    first = np.cumsum(width) - width
    slot = np.arange(len(owner)) - first[owner]
    # The edges between the first nodes of the slots stand for all the others.
    is_leader = np.bincount(leaders, minlength=len(graph)) > 0
    kept = np.flatnonzero(is_leader.take(a) & is_leader.take(b))
    a, b = unique_pairs(twin[a[kept]], twin[b[kept]], len(owner))

    def solve(large: int) -> _Solved:
        slots = slice(first[large], first[large] + width[large])
        edges = slice(*np.searchsorted(a, [slots.start, slots.stop]))
        slot[slots], solved = _solve_large(
            nodes[slots], a[edges] - slots.start, b[edges] - slots.start
        )
        return solved

    small = width[owner] <= _SMALL
    number, edges = np.cumsum(small) - 1, small[a]
    together = _Adjacency.of(int(small.sum()), number[a[edges]], number[b[edges]])
    # The whole network takes longer than all of its pathways together.
    with ThreadPoolExecutor(2) as pool:
        large = {
            index: pool.submit(solve, index) for index in np.flatnonzero(width > _SMALL).tolist()
        }
        rest = iter(_solve_small(together, nodes[small], width[width <= _SMALL]))
        solved = [
            large[index].result() if index in large else next(rest) for index in range(graphs)
        ]

    histogram = np.zeros((graphs, max(len(each.pairs) for each in solved)), dtype=np.int64)
    for row, each in zip(histogram, solved, strict=True):
        row[: len(each.pairs)] = each.pairs
    histogram[:, 1] -= np.bincount(graph, minlength=graphs)
    longest = np.flatnonzero(histogram.any(axis=0)).max(initial=1)
    table = solved[0].matrix if graphs == 1 else np.concatenate([each.matrix for each in solved])
    return slot[twin], table, histogram[:, : longest + 1] // 2


def _twins(graph: Ints, a: Ints, b: Ints) -> tuple[Ints, Ints]:
    """Each node's slot, counted across all graphs, and each slot's first node."""
    # Sums of random 64-bit labels tell sets apart; two sets collide once in 2**64.
    label = np.random.default_rng(0).integers(0, 2**64, len(graph), dtype=np.uint64)
    neighbourhood = label.copy()
    np.add.at(neighbourhood, a, label.take(b))
    np.add.at(neighbourhood, b, label.take(a))
    _, first, same = np.unique(neighbourhood, return_index=True, return_inverse=True)
    leaders = np.sort(first)
    return np.searchsorted(leaders, first)[same], leaders


def _solve_small(adjacency: _Adjacency, nodes: Ints, width: Ints) -> list[_Solved]:
    """No path leaves its graph, so each bit can serve one source in every graph."""
    owner = np.repeat(np.arange(len(width)), width)
    first = (np.cumsum(width) - width)[owner]
    slots = np.arange(len(owner))
    found = _sweep(adjacency, slots, slots - first, needed=len(slots))
    assert found is not None
    found[slots, slots - first] = 1
    sizes, solved = nodes.astype(float), []
    for stop, count in zip(np.cumsum(width).tolist(), width.tolist(), strict=True):
        matrix, size = found[stop - count : stop, :count].ravel(), sizes[stop - count : stop]
        pairs = np.bincount(matrix, (size[:, None] * size).ravel(), 2)
        solved.append(_Solved(matrix, pairs.astype(float)))
    return solved


def _solve_large(nodes: Ints, a: Ints, b: Ints) -> tuple[Ints, _Solved]:
    """Returns the slots' new order too: the most central first.

    Distances are symmetric, so a search may stop once it has reached the slots up to its own.
    Then only the few remote slots pay for the long paths, such as those along a chain.
    """
    size = len(nodes)
    hub = np.bincount(np.concatenate([a, b]), minlength=size).argmax(axis=0, keepdims=True)
    depth = _search(_Adjacency.of(size, a, b), hub, size)[:, 0].astype(np.int64)
    depth[depth == 0] = size
    depth[hub] = 0
    order = np.argsort(depth, kind="stable")
    place = np.argsort(order)
    adjacency, nodes = _Adjacency.of(size, place[a], place[b]), nodes[order].astype(float)

    matrix, pairs = np.zeros((size, size), dtype=np.uint8), np.zeros(size + 1)
    step = 64 * int(np.clip(_WORDS_IN_CACHE // len(adjacency.neighbours), 1, _MAX_WORDS))
    for stop in range(size, 0, -step):
        start = max(stop - step, 0)
        found = _search(adjacency, np.arange(start, stop), stop)
        np.fill_diagonal(found[start:], 1)
        matrix = matrix.astype(np.promote_types(matrix.dtype, found.dtype), copy=False)
        matrix[:stop, start:stop], matrix[start:stop, :start] = found, found[:start].T
        mirrored = nodes[:stop] * (1 + (np.arange(stop) < start))
        pairs += np.bincount(
            found.ravel(), np.outer(mirrored, nodes[start:stop]).ravel(), len(pairs)
        )
    return place, _Solved(matrix.ravel(), np.trim_zeros(pairs, "b"))


def _search(adjacency: _Adjacency, sources: Ints, needed: int) -> Ints:
    """The distances to the first `needed` nodes, with the axes (node, source)."""
    found = _sweep(adjacency, sources, np.arange(len(sources)), needed)
    if found is not None:
        return found
    # One search a source is slower on real networks, but its cost ignores the paths' length.
    from scipy.sparse import csgraph, csr_array

    starts, neighbours = adjacency
    graph = csr_array((np.ones(len(neighbours)), neighbours, np.append(starts, len(neighbours))))
    found = csgraph.dijkstra(graph, indices=sources, unweighted=True)[:, :needed].T
    return np.where(np.isfinite(found), found, 0).astype(np.uint16)


def _sweep(adjacency: _Adjacency, sources: Ints, bits: Ints, needed: int) -> Ints | None:
    """The same with the axes (node, bit), by widening all searches a step at a time.

    None if the paths are too long for that.
    """
    starts, neighbours = adjacency
    width = int(bits.max(initial=0)) + 1
    reached = np.zeros((-(-width // 64), len(starts)), dtype="<u8")
    reached[bits // 64, sources] = np.uint64(1) << (bits % 64).astype(np.uint64)
    everyone = np.bitwise_or.reduce(reached, axis=1)
    # Plane i holds bit i of each distance, so bits are unpacked once and not at every sweep.
    planes = np.zeros((_MAX_SWEEPS.bit_length(), len(reached), needed), dtype="<u8")
    distance = 0
    while (np.bitwise_and.reduce(reached[:, :needed], axis=1) & everyone != everyone).any():
        wider = np.bitwise_or.reduceat(reached.take(neighbours, axis=1), starts, axis=1)
        new, reached = wider ^ reached, wider
        if not new.any():
            break
        distance += 1
        if distance > _MAX_SWEEPS:
            return None
        for bit in range(distance.bit_length()):
            if distance >> bit & 1:
                planes[bit] |= new[:, :needed]
    found = np.zeros((needed, width), dtype=np.uint8)
    for plane in planes[: distance.bit_length()][::-1]:
        as_bytes = np.ascontiguousarray(plane.T).view(np.uint8)
        found += found
        found |= np.unpackbits(as_bytes, axis=1, count=width, bitorder="little")
    return found
