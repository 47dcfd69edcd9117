"""Random networks in which every gene keeps its degree."""

import numpy as np

from genenetval_cy.arrays import Ints, pair_keys, run_starts

_SPARSE_ROUNDS = 14
_DENSE_ROUNDS = 48

_RESTING = 0.1
"""Some couples sit a round out, so that any one swap can happen alone."""


def rewire(a: Ints, b: Ints, draws: int, rng: np.random.Generator) -> tuple[Ints, Ints, Ints]:
    """Independent rewirings of distinct pairs, with no loops or repeats, as (draw, a, b).

    Each round swaps the ends of many edges at once. A round is as likely as its reverse, so in
    the long run every network with these degrees is equally likely.
    """
    genes, ends = np.unique(np.concatenate([a, b]), return_inverse=True)
    width = len(genes).bit_length()
    pairs = np.tile(pair_keys(ends[: len(a)], ends[len(a) :], 1 << width), (draws, 1))
    for _ in range(_rounds(np.bincount(ends)) if len(a) > 1 else 0):
        _swap_ends(pairs, width, rng)
    low, high = _split(pairs.ravel(), width)
    return np.repeat(np.arange(draws), len(a)), genes[low], genes[high]


def _rounds(degree: Ints) -> int:
    """Most edges move in every round, unless the pairs that they would make are often taken."""
    crowding = float(degree @ degree) ** 2 / float(degree.sum()) ** 3
    return round(_SPARSE_ROUNDS + (_DENSE_ROUNDS - _SPARSE_ROUNDS) * min(crowding, 1))


def _swap_ends(pairs: Ints, width: int, rng: np.random.Generator) -> None:
    """Put each row's edges in random couples, and let each couple exchange an end.

    A couple claims its two old pairs and its two new ones. It moves if it is the first to claim
    each and the new ones are free. Moving changes no claim, so the same step would undo itself.
    """
    rng.permuted(pairs, axis=1, out=pairs)
    draws, half = len(pairs), pairs.shape[1] // 2
    old = pairs[:, :half], pairs[:, half : 2 * half]
    (p, q), (r, s) = _split(old[0], width), _split(old[1], width)
    turn = (s - r) * rng.integers(2, size=r.shape)
    r, s = r + turn, s - turn
    new = pair_keys(p, s, 1 << width), pair_keys(r, q, 1 << width)

    # A claim's bits: draw, pair, couple, whether the pair is old. An odd edge out is couple 0.
    couple = np.arange(1, draws * half + 1).reshape(draws, half) << 1
    shift = int(couple.max()).bit_length()
    tags = [couple | 1, couple | 1, np.ones_like(pairs[:, 2 * half :]), couple, couple]
    claimed = np.hstack([pairs, *new]) | np.arange(draws)[:, None] << 2 * width
    pair, tag = _split(np.sort(claimed << shift | np.hstack(tags)).ravel(), shift)
    first = run_starts(pair)
    later = np.flatnonzero(~first)
    beaten = tag[later]
    not_free = tag[first][np.cumsum(first)[later[beaten & 1 == 1]] - 1]

    moves = np.append(False, (p != s) & (r != q) & (rng.random(p.shape) > _RESTING))
    moves[beaten >> 1] = moves[not_free >> 1] = False
    for before, after in zip(old, new, strict=True):
        before += (after - before) * moves[1:].reshape(draws, half)


def _split(keys: Ints, bits: int) -> tuple[Ints, Ints]:
    return keys >> bits, keys & (1 << bits) - 1
