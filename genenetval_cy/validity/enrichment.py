"""Whether a pathway holds more of a list of genes than chance would put there."""

import numpy as np

from genenetval_cy.arrays import Floats, Ints, expand_ranges


def enrichment_p(found: Ints, size: Ints, listed: int | Ints, universe: int) -> Floats:
    """The hypergeometric chance of at least as many of the listed genes in each pathway.

    Args:
        found: How many of the listed genes each pathway holds.
        size: How many genes of the universe each pathway holds.
        listed: How many genes of the universe are on the list.
        universe: How many genes could have been listed.

    Returns:
        A p-value for each pathway, as in a one-sided Fisher's exact test.

    >>> enrichment_p(np.array([2, 0]), np.array([2, 2]), 2, 5).round(2).tolist()
    [0.1, 1.0]
    """
    # SciPy's `hypergeom` would add half a second of imports to every run.
    log_factorial = np.append(0, np.cumsum(np.log(np.arange(1, universe + 1))))

    def log_ways(n: int | Ints, k: Ints) -> Floats:
        return log_factorial[n] - log_factorial[k] - log_factorial[n - k]

    listed = np.broadcast_to(listed, size.shape)
    pathway, inside = expand_ranges(found, np.minimum(size, listed) - found + 1)
    size, listed = size[pathway], listed[pathway]
    ways = log_ways(size, inside) + log_ways(universe - size, listed - inside)
    p = np.bincount(pathway, np.exp(ways - log_ways(universe, listed)), len(found))
    return np.where(found > 0, np.minimum(p, 1), 1)
