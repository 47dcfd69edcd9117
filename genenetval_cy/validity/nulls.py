"""Null models: random networks to compare a real one with."""

from collections.abc import Iterator

import numpy as np

from genenetval_cy.arrays import Floats, Ints, pair_keys, sorted_unique
from genenetval_cy.validity.distances import WHOLE
from genenetval_cy.validity.pairs import Pairs
from genenetval_cy.validity.wiring import MAX_DRAWS_AT_ONCE, PAIRS_AT_ONCE, Batch

_HYPERGEOMETRIC_LIMIT = 10**9
_TOP_UPS = 20


def random_networks(
    pairs: Pairs, null: str, draws: int, rng: np.random.Generator
) -> Iterator[Batch]:
    """Draw "degree", "random", "scale-free" or "genes" networks, in batches of bounded size.

    Only the part of each network that lies in the reference is made: the rest has no score.
    "genes" has as many judged pairs as the network, among any of the reference's genes.
    """
    if null == "degree":
        yield from pairs.wiring.random(draws, rng)
        return
    genes: Ints = pairs.genes[pairs.distances.contains(WHOLE, pairs.genes)].astype(np.int64)
    everywhere, edges = len(pairs.genes), pairs.count
    if null == "genes":
        genes = pairs.distances.members(WHOLE)
        everywhere, edges = len(genes), len(pairs.judged[0])
    edges = min(edges, pair_count(everywhere))  # Arrows can run both ways between two genes.
    model = _scale_free if null == "scale-free" else _pure_random
    waiting: list[tuple[Ints, Ints]] = []
    for done in range(1, draws + 1):
        waiting.append(model(len(genes), everywhere, edges, rng))
        sizes = [len(first) for first, _ in waiting]
        if done == draws or sum(sizes) >= PAIRS_AT_ONCE or len(sizes) == MAX_DRAWS_AT_ONCE:
            ends = np.stack([genes[np.concatenate(end)] for end in zip(*waiting, strict=True)])
            a, b = rng.permuted(ends, axis=0) if pairs.ordered else ends
            yield Batch(len(sizes), np.repeat(np.arange(len(sizes)), sizes), a, b)
            waiting = []


def pair_count(genes: int) -> int:
    return genes * (genes - 1) // 2


def nth_pairs(ranks: Ints) -> tuple[Ints, Ints]:
    """Pairs by their place in the order (0, 1), (0, 2), (1, 2), (0, 3), ...

    >>> nth_pairs(np.arange(4))
    (array([0, 0, 1, 0]), array([1, 2, 2, 3]))
    """
    high = ((1 + np.sqrt(1 + 8 * ranks.astype(float))) / 2).astype(np.int64)
    return ranks - high * (high - 1) // 2, high


def how_many_among(wanted: int, total: int, drawn: int, rng: np.random.Generator) -> int:
    """How many of `drawn` distinct items out of `total` are among `wanted` of them."""
    if total < _HYPERGEOMETRIC_LIMIT:
        return int(rng.hypergeometric(wanted, total - wanted, drawn))
    return min(wanted, int(rng.binomial(drawn, wanted / total)))


def _pure_random(known: int, genes: int, edges: int, rng: np.random.Generator) -> tuple[Ints, Ints]:
    """Every set of `edges` pairs is equally likely. Returns those among the `known` genes."""
    count = how_many_among(pair_count(known), pair_count(genes), edges, rng)
    return nth_pairs(rng.choice(pair_count(known), count, replace=False, shuffle=False))


def _scale_free(known: int, genes: int, edges: int, rng: np.random.Generator) -> tuple[Ints, Ints]:
    """The gene of random rank r draws edges in proportion to 1 / sqrt(r).

    These are the expected degrees of preferential attachment: a power law with exponent 3.
    """
    weights = 1 / np.sqrt(1 + rng.permutation(genes))
    inside, everywhere = _pair_weight(weights[:known]), _pair_weight(weights)
    share = min(1.0, inside / everywhere) if known > 1 else 0.0
    count = min(int(rng.binomial(edges, share)), pair_count(known))
    chances = weights[:known] / weights[:known].sum()
    keys: Ints = np.zeros(0, dtype=np.int64)
    for _ in range(_TOP_UPS):
        if len(keys) == count:
            break
        ends = np.repeat(np.arange(known), rng.multinomial(2 * (count - len(keys)), chances))
        a, b = rng.permutation(ends).reshape(2, -1)
        keys = sorted_unique(np.concatenate([keys, pair_keys(a, b, known)[a != b]]))
    return np.divmod(keys, max(known, 1))


def _pair_weight(weights: Floats) -> float:
    return float(weights.sum() ** 2 - (weights**2).sum())
