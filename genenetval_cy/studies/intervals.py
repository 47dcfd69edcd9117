"""How uncertain a validity is, given how few pairs were judged."""

import numpy as np

from genenetval_cy.arrays import Floats
from genenetval_cy.validity.scores import Counts

INTERVAL = "95% interval, which takes the judged pairs as independent"

_SAMPLES = 10_000


def validity_interval(counts: Counts, seed: int) -> tuple[Floats, Floats]:
    """The middle 95% of validity's posterior for each row of counts; NaN if it judged nothing.

    The outcomes' shares have a Dirichlet prior of half a failure and half a hit. At level 1 that
    is Jeffreys' interval for a proportion. Unlike a bootstrap, it has a width when all pairs hit.
    """
    levels = counts.hits.shape[-1]
    prior = np.append(0.5, np.full(levels, 0.5 / levels))
    bounds = np.full((len(counts.table), 2), np.nan)
    for row in np.flatnonzero(counts.judged):
        # Equal counts get equal intervals, wherever they stand in the table.
        shares = np.random.default_rng(seed).dirichlet(counts.table[row] + prior, _SAMPLES)
        bounds[row] = np.quantile(Counts(shares).validity, [0.025, 0.975])  # type: ignore[arg-type]
    return np.minimum(bounds[:, 0], counts.validity), np.maximum(bounds[:, 1], counts.validity)
