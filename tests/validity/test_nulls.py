from collections import Counter
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import chisquare

import genenetval_cy as gnv
from genenetval_cy.options import NULLS
from genenetval_cy.validity.nulls import how_many_among, nth_pairs, pair_count, random_networks
from tests.studies.examples import GENES, edge_lists, random_edges, scored


def drawn(result, null, draws):
    networks, genes = [], result.reference.genes.to_numpy()
    for batch in random_networks(result.matching.pairs, null, draws, np.random.default_rng(0)):
        for draw in range(batch.draws):
            ends = (genes[end[batch.draw == draw]] for end in (batch.a, batch.b))
            networks.append([frozenset(pair) for pair in zip(*ends, strict=True)])
    return networks


@settings(max_examples=30)
@given(edge_lists, st.sampled_from(NULLS))
def test_draws_are_simple_networks_on_the_right_genes(edges, null):
    result = scored(edges)
    allowed = set(GENES) if null == "genes" else set(GENES) & set(result.network.nodes)
    networks = drawn(result, null, 3)
    assert len(networks) == 3
    for network in networks:
        assert len(set(network)) == len(network) <= result.matching.pairs.count
        assert all(len(pair) == 2 and pair <= allowed for pair in network)
        if null in ("degree", "genes"):
            assert len(network) == result.scores.judged


def test_pure_random_gives_every_pair_of_the_networks_genes_one_chance():
    result = scored(random_edges(100))
    seen = Counter(pair for network in drawn(result, "random", 600) for pair in network)
    assert len(seen) == pair_count(len(GENES))
    assert chisquare(list(seen.values())).pvalue > 0.001
    assert np.mean(list(seen.values())) / 600 == pytest.approx(100 / pair_count(30), rel=0.02)


def test_scale_free_networks_have_as_many_edges_and_hubs_that_change():
    ring = list(pairwise(f"n{number}" for number in range(3000)))
    result, hubs = gnv.score(ring, ring), set()
    for network in drawn(result, "scale-free", 5):
        ((hub, degree),) = Counter(gene for pair in network for gene in pair).most_common(1)
        assert len(network) == len(ring) and degree > 30
        hubs.add(hub)
    assert len(hubs) > 1


def test_pairs_are_numbered_without_gaps_even_far_out():
    assert set(zip(*nth_pairs(np.arange(45)), strict=True)) == set(combinations(range(10), 2))
    low, high = nth_pairs(pair_count(40_000) + np.array([-1, 0]))
    assert (low.tolist(), high.tolist()) == ([39_998, 0], [39_999, 40_000])


def test_counts_are_drawn_past_numpys_limit():
    among = how_many_among(10**9, 10**10, 10**6, np.random.default_rng(0))
    assert among == pytest.approx(10**5, rel=0.02)
