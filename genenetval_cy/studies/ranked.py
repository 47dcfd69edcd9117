"""A network's edges in order of strength."""

import numpy as np

from genenetval_cy.arrays import Ints, run_starts
from genenetval_cy.validity.pairs import Pairs


def first_of_each_pair(pairs: Pairs, order: Ints) -> Ints:
    """The places in `order`, a list of edges, at which a new pair of different genes appears."""
    ranked = pairs.take(order)
    places = np.flatnonzero(ranked.a != ranked.b)
    keys = ranked.keys(ranked.size)[places]
    by_pair = np.argsort(keys)
    starts = np.flatnonzero(run_starts(keys[by_pair]))
    return np.sort(np.minimum.reduceat(places[by_pair], starts))
