"""Random networks in which every gene keeps its degree."""

import numpy as np

from genenetval_cy.arrays import Ints, run_starts

_ROUNDS = 36
"""An edge moves in about a fifth of the rounds, so all but a few in 10,000 move."""


def rewire(a: Ints, b: Ints, draws: int, rng: np.random.Generator) -> tuple[Ints, Ints, Ints]:
    """Independent rewirings of distinct pairs, with no loops or repeats, as (draw, a, b).

    Each round puts the genes in couples, and half of the couples shuffle the neighbours that
    they do not share. That is a series of end swaps, the Curveball trade. Leaving alone the
    edges between two trading genes makes the trades independent, so that whole arrays of them
    run at once and every network with these degrees is still equally likely in the long run.
    """
    genes, ends = np.unique(np.concatenate([a, b]), return_inverse=True)
    size = len(genes) + len(genes) % 2
    log_degree = np.log1p(np.bincount(ends, minlength=size))
    first_node = np.arange(draws)[:, None] * size
    u, v = ((first_node + end).ravel() for end in ends.reshape(2, -1))
    for _ in range(_ROUNDS if len(a) > 1 else 0):
        # Genes of like degree have the most to trade.
        order = np.argsort(log_degree + rng.logistic(scale=0.3, size=(draws, size)), axis=1)
        u, v = _trade(u, v, (first_node + order).ravel(), rng)
    size = max(size, 1)
    return u // size, genes[u % size], genes[v % size]


def _trade(u: Ints, v: Ints, seated: Ints, rng: np.random.Generator) -> tuple[Ints, Ints]:
    """Seats 2i and 2i + 1 make a couple."""
    seat = np.empty_like(seated)
    seat[seated] = np.arange(len(seated))
    trades = np.repeat(rng.random(len(seated) // 2) < 0.5, 2)[seat]
    u_trades = trades[u]
    moving = np.flatnonzero(u_trades != trades[v])
    first, second = u[moving], v[moving]
    trader = second + (first - second) * u_trades[moving]
    place = seat[trader]
    # Bits: couple, neighbour, side. Sorting brings a neighbour that both have together.
    keys = np.sort((place >> 1) << 33 | (first + second - trader) << 1 | place & 1)
    starts = run_starts(keys >> 1)
    free = np.flatnonzero(starts & np.append(starts[1:], True))
    loose = keys[free]
    shuffled = np.sort(loose >> 33 << 33 | rng.integers(1 << 32, size=len(free)) << 1 | loose & 1)
    keys[free] = loose & ~1 | shuffled & 1
    u[moving], v[moving] = seated[keys >> 33 << 1 | keys & 1], keys >> 1 & 0xFFFFFFFF
    return u, v
