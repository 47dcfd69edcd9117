from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from genenetval_cy.options import NULLS
from genenetval_cy.progress import silent
from genenetval_cy.validity.arrows import Arrows
from genenetval_cy.validity.chance import p_values
from genenetval_cy.validity.distances import WHOLE
from genenetval_cy.validity.pairs import Pairs

GENES = 8


def edges_among(genes):
    return st.lists(st.sampled_from(list(permutations(range(genes), 2))), min_size=1, max_size=30)


def pairs_of(edges, links, directed, genes=GENES):
    return Pairs(Arrows.prepare(*np.array(links).T, genes=genes), *np.array(edges).T, directed)


def plain_counts(edges, links, directed):
    regulators, known = {a for a, _ in links}, {gene for link in links for gene in link}
    edges = edges if directed else [*edges, *((b, a) for a, b in edges)]
    same = tuple if directed else frozenset
    judged = {same((a, b)) for a, b in edges if a in regulators and b in known}
    hits = judged & set(map(same, links))
    return [len(judged - hits), len(hits)]


@given(edges_among(GENES + 2), edges_among(GENES), st.booleans())
def test_only_direct_links_count_and_only_along_the_arrow(edges, links, directed):
    pairs, every = pairs_of(edges, links, directed), list(permutations(range(GENES), 2))
    assert pairs.counts(2).table[WHOLE].tolist() == plain_counts(edges, links, directed)
    assert pairs.possible(2).table[WHOLE].tolist() == plain_counts(every, links, directed)
    assert pairs.count == len(set(map(tuple if directed else frozenset, edges)))


@settings(max_examples=25)
@given(edges_among(GENES + 2), edges_among(GENES), st.booleans())
def test_rewired_networks_can_be_judged_whole(edges, links, directed):
    pairs = pairs_of(edges, links, directed)
    for batch in pairs.wiring.random(3, np.random.default_rng(0)):
        assert pairs.distances.judges(WHOLE, batch.a, batch.b).all()
        assert (batch.a != batch.b).all()


@pytest.mark.parametrize("directed", [True, False])
@pytest.mark.parametrize("null", NULLS)
def test_the_sources_own_links_beat_every_null(null, directed):
    links = [(target % 6, target) for target in range(6, 60)]
    pairs = pairs_of(links, links, directed, genes=60)
    p = p_values(pairs, pairs.counts(1), 1, null=null, draws=49, seed=0, progress=silent)
    assert p.item() < 0.05
