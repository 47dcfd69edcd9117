"""The validity of a large network rewired, estimated without rewiring it."""

import numpy as np

from genenetval_cy.arrays import Floats, Ints
from genenetval_cy.validity.pairs import Pairs
from genenetval_cy.validity.scores import Counts

ACCURACY = 0.005
"""A lead over the estimate that is smaller than this may be the estimate's own error."""

_CLASS_WIDTH = 0.04
"""Degrees within about 4% of each other are fitted as one."""

_ITERATIONS = 60
_SAMPLED_PAIRS = 1 << 17
_SAMPLED_COUNTS = 1 << 14


def expected_validity(pairs: Pairs, graph: int, level: int, rng: np.random.Generator) -> float:
    """The mean validity over the networks in which each gene keeps its degree on average.

    In that model (the beta model), genes i and j are joined with odds x[i] * x[j]. Its mean is
    close to that of exact rewiring once there are many edges, and its cost ignores their number.
    """
    distances = pairs.distances
    degree = np.bincount(np.concatenate(pairs.judged), minlength=distances.genes)
    odds = np.zeros(len(degree))
    odds[degree > 0] = _fit_odds(degree[degree > 0])
    genes = np.flatnonzero((degree > 0) & (distances.slot[graph] >= 0))
    a, b, weight = _weighted_pairs(genes, degree, rng)
    joined = weight * odds[a] * odds[b] / (1 + odds[a] * odds[b])
    by_distance = np.bincount(distances.between(graph, a, b), joined, distances.longest + 1)
    expected = Counts(by_distance).at_level(level).table
    # Validity is a ratio, so with few judged pairs its mean is not the ratio of the means.
    counts = Counts(rng.poisson(expected, (_SAMPLED_COUNTS, len(expected))))
    defined = counts.validity[counts.judged > 0]
    return float(defined.mean()) if len(defined) else np.nan


def _fit_odds(degree: Ints) -> Floats:
    """The x that gives each gene its degree as the sum of its pairs' chances."""
    _, member, size = np.unique(
        np.round(np.log(degree) / _CLASS_WIDTH), return_inverse=True, return_counts=True
    )
    wanted = np.bincount(member, degree) / size
    partners = size - np.eye(len(size))
    x = wanted / np.sqrt(degree.sum())
    for _ in range(_ITERATIONS):
        apart = 1 / (1 + np.outer(x, x))
        joined = partners * (1 - apart)
        # Half a Newton step, as both ends of a pair move. It also serves a star, whose x is huge.
        slope = (joined * apart).sum(axis=1) + 1e-9
        x *= np.exp(np.clip((wanted - joined.sum(axis=1)) / slope / 2, -1, 1))
    return x[member]


def _weighted_pairs(
    genes: Ints, degree: Ints, rng: np.random.Generator
) -> tuple[Ints, Ints, Floats]:
    """All pairs of the genes, or a sample that favours hubs, with how many each stands for."""
    if len(genes) ** 2 <= 2 * _SAMPLED_PAIRS:
        first, second = np.triu_indices(len(genes), 1)
        return genes[first], genes[second], np.ones(len(first))
    total = degree[genes].sum()
    ends = np.repeat(genes, rng.multinomial(2 * _SAMPLED_PAIRS, degree[genes] / total))
    a, b = rng.permutation(ends).reshape(2, -1)
    a, b = a[a != b], b[a != b]
    return a, b, (total / degree[a]) * (total / degree[b]) / (2 * _SAMPLED_PAIRS)
