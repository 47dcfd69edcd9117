"""A network's edges in order of strength."""

import numpy as np

from genenetval_cy.arrays import Ints, pair_keys, run_starts
from genenetval_cy.validity.pairs import Pairs


def first_of_each_pair(pairs: Pairs, order: Ints) -> Ints:
    """The places in `order`, a list of edges, at which a new pair of different genes appears."""
    a, b = pairs.a[order], pairs.b[order]
    places = np.flatnonzero(a != b)
    keys = pair_keys(a[places], b[places], int(max(a.max(initial=0), b.max(initial=0))) + 1)
    by_pair = np.argsort(keys)
    starts = np.flatnonzero(run_starts(keys[by_pair]))
    return np.sort(np.minimum.reduceat(places[by_pair], starts))
