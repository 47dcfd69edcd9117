"""How close each regulator's targets are to each other, for one network after another."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from genenetval_cy.arrays import Floats, Ints, chunks, expand_ranges, run_starts
from genenetval_cy.validity.distances import Distances
from genenetval_cy.validity.scores import is_hit

_CELLS_AT_ONCE = 1 << 20
_WORDS_AT_ONCE = 1 << 16
_PARTS_KEPT = 128


class _Part(NamedTuple):
    """The words of some edges' targets, and the runs of words with one edge and one score."""

    edge: Ints
    column: Ints
    word: Ints
    run_start: Ints
    run_edge: Ints
    run_score: Floats


class Closeness:
    """Sums the scores of all pairs of a regulator's targets, without listing those pairs.

    A regulator's targets are a row of bits, and so are the genes at each distance from a target.
    The bits that they share are the close pairs. Most words of the second kind are empty, and
    only the others are kept.

    Args:
        distances: The reference.
        graph: The whole reference, or the pathway to score in.
        genes: The distinct genes that can be targets, all of them in the graph.
        level: The most steps that count as a hit.
    """

    def __init__(self, distances: Distances, graph: int, genes: Ints, level: int) -> None:
        blocks = list(chunks(np.full(len(genes), len(genes)), _CELLS_AT_ONCE))
        close = [
            is_hit(distances.between(graph, genes[rows, None], genes), level).sum(axis=1)
            for rows in blocks
        ]
        # With hubs side by side, the close genes fill few words.
        genes = genes[np.argsort(-np.concatenate(close), kind="stable")]
        self._place = np.zeros(distances.genes, dtype=np.int32)
        self._place[genes] = np.arange(len(genes))
        self._width = -(-len(genes) // 64)

        found = []
        for rows in blocks:
            # Each pair is held once, by the later of its genes.
            earlier = distances.between(graph, genes[rows, None], genes[: rows.stop])
            earlier = np.pad(np.tril(earlier, rows.start - 1), ((0, 0), (0, -rows.stop % 64)))
            for steps in range(1, min(level, int(earlier.max())) + 1):
                words = np.packbits(earlier == steps, axis=1, bitorder="little").view("<u8")
                row, column = np.nonzero(words)
                found.append(
                    (row + rows.start, column, words[row, column], np.full(len(row), 1 / steps))
                )
        empty = (np.zeros(0, dtype=kind) for kind in (np.int64, np.int64, np.uint64, float))
        owner, *parts = (np.concatenate(part) for part in zip(empty, *found, strict=True))
        order = np.argsort(owner, kind="stable")
        self._column, self._word, self._score = (part[order] for part in parts)
        self._sizes = np.bincount(owner, minlength=len(genes))
        self._starts = np.cumsum(self._sizes) - self._sizes
        self._rows: list[slice] = []
        self._targets: Ints = np.zeros(0, dtype=np.int64)
        self._kept: list[_Part] = []

    def sums(self, regulator: Ints, target: Ints, regulators: int) -> Floats:
        """The summed score of the pairs of each regulator's targets.

        Args:
            regulator: The number of each distinct edge's regulator.
            target: The gene code of its target.
            regulators: How many regulators there are.

        Returns:
            A sum for each regulator.
        """
        keys = np.sort(self._place.take(target).astype(np.int64) << 32 | regulator)
        place, regulator = keys >> 32, keys & 0xFFFF_FFFF
        first = regulator * self._width
        rows = np.zeros(regulators * self._width, dtype=np.uint64)
        np.add.at(rows, first + (place >> 6), np.uint64(1) << (place & 63).view(np.uint64))
        sums = np.zeros(regulators)
        for edge, column, word, starts, edges, score in self._parts(place):
            shared = rows.take(first.take(edge) + column)
            shared &= word
            close = np.add.reduceat(np.bitwise_count(shared), starts, dtype=np.uint16)
            sums += np.bincount(regulator.take(edges), close * score, regulators)
        return sums

    def _parts(self, place: Ints) -> Iterator[_Part]:
        """Parts that fit a processor's cache.

        Swaps leave the sorted targets as they were, so the parts are kept, up to about 200 MB.
        """
        if not np.array_equal(place, self._targets):
            self._targets, self._kept = place, []
            self._rows = list(chunks(self._sizes[place], _WORDS_AT_ONCE))
        yield from self._kept
        for rows in self._rows[len(self._kept) :]:
            edge, item = expand_ranges(self._starts[place[rows]], self._sizes[place[rows]])
            edge, score = edge + rows.start, self._score[item]
            runs = np.flatnonzero(run_starts(edge) | run_starts(score))
            part = _Part(edge, self._column[item], self._word[item], runs, edge[runs], score[runs])
            if len(self._kept) < _PARTS_KEPT:
                self._kept.append(part)
            yield part
