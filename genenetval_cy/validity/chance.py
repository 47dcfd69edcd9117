"""What chance would score: two chance levels, and empirical p-values."""

from collections.abc import Iterator

import numpy as np

from genenetval_cy.arrays import Floats
from genenetval_cy.progress import Progress
from genenetval_cy.validity.expected import expected_validity
from genenetval_cy.validity.nulls import random_networks
from genenetval_cy.validity.pairs import Pairs
from genenetval_cy.validity.scores import Counts, all_pairs, tally

_STANDARD_ERROR = 0.004
_MAX_DRAWS = 4096
_MAX_PAIRS_REWIRED = 150
_DRAWS_AT_ONCE = 256
_TIE = 1e-12


def rewired_validity(pairs: Pairs, graph: int, level: int, seed: int) -> float:
    """The mean validity of the network rewired; NaN if the graph never has a pair to judge.

    A small network is rewired until the standard error is 0.004. For a larger one a model of
    rewiring is as close, and takes milliseconds.
    """
    rng = np.random.default_rng(seed)
    if len(pairs.judged[0]) > _MAX_PAIRS_REWIRED:
        return expected_validity(pairs, graph, level, rng)
    validities, judged = [], 0
    for batch in random_networks(pairs, "degree", _MAX_DRAWS, rng):
        counts = tally(
            pairs.distances,
            batch.a,
            batch.b,
            level,
            graph=graph,
            group=batch.draw,
            groups=batch.draws,
        )
        validities.append(counts.validity[counts.judged > 0])
        judged += int(counts.judged.sum())
        # A share of n trials has a standard error of at most 0.5 / sqrt(n).
        if judged >= (0.5 / _STANDARD_ERROR) ** 2:
            break
    return float(np.concatenate(validities).mean()) if judged else np.nan


def p_values(
    pairs: Pairs,
    observed: Counts,
    level: int,
    *,
    null: str,
    draws: int,
    seed: int,
    progress: Progress,
) -> Floats:
    """For each graph, (1 + draws at least as valid) / (1 + draws); NaN if it judged nothing.

    A pathway is listed only when it judged something, so a draw in which it judged nothing is
    left out. Counting such draws as worse would make p-values too small.
    """
    threshold = observed.validity - _TIE
    as_good, defined = np.zeros((2, len(threshold)))
    done = 0
    for validity in _null_validities(pairs, observed, level, null, draws, seed):
        as_good += (validity >= threshold).sum(axis=0)
        defined += np.isfinite(validity).sum(axis=0)
        done += len(validity)
        progress("Drawing random networks", done, draws)
    return np.where(observed.judged > 0, (1 + as_good) / (1 + defined), np.nan)


def q_values(p: Floats) -> Floats:
    """Benjamini–Hochberg adjustment of the p-values that are not NaN.

    >>> q_values(np.array([0.01, np.nan, 0.04])).tolist()
    [0.02, nan, 0.04]
    """
    # SciPy's `false_discovery_control` would add half a second of imports to every run.
    order = np.argsort(p)[: np.count_nonzero(~np.isnan(p))]
    scaled = p[order] * len(order) / np.arange(1, len(order) + 1)
    q = np.full(len(p), np.nan)
    q[order] = np.minimum.accumulate(scaled[::-1])[::-1]
    return q


def _null_validities(
    pairs: Pairs, observed: Counts, level: int, null: str, draws: int, seed: int
) -> Iterator[Floats]:
    """Batches of validities, with the axes (draw, graph)."""
    rng = np.random.default_rng(seed)
    if null != "genes":
        for size, draw, a, b in random_networks(pairs, null, draws, rng):
            yield tally(pairs.distances, a, b, level, group=draw, groups=size).validity
        return
    # Any genes: each graph judges as many pairs as it did, drawn from all pairs of its genes.
    urns = all_pairs(pairs.distances, level).table
    for done in range(0, draws, _DRAWS_AT_ONCE):
        size = min(_DRAWS_AT_ONCE, draws - done)
        drawn = [
            rng.multivariate_hypergeometric(urn, judged, size=size)
            for urn, judged in zip(urns, observed.judged, strict=True)
        ]
        yield Counts(np.stack(drawn, axis=1)).validity
