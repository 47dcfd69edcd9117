from collections import Counter
from itertools import combinations, permutations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from genenetval_cy.validity.rewiring import Chains


def rewired(edges, draws, seed=0, rounds=48, **kind):
    a, b = np.array(edges, dtype=np.int64).reshape(-1, 2).T
    chains, rng = (
        Chains(a, b, draws, **{"directed": False, "ordered": False} | kind),
        np.random.default_rng(seed),
    )
    for _ in range(rounds):
        chains.swap(rng)
    networks = np.stack(chains.ends(), axis=2)
    return [list(map(tuple, each)) for each in (networks if kind else np.sort(networks)).tolist()]


def degrees(edges):
    return Counter(gene for edge in edges for gene in edge)


@given(st.sets(st.sampled_from(list(combinations(range(0, 45, 5), 2)))), st.integers(1, 4))
def test_degrees_are_kept_with_no_loops_or_repeats(edges, draws):
    for network in rewired(sorted(edges), draws):
        assert degrees(network) == degrees(edges)
        assert len(set(network)) == len(edges)
        assert all(a != b for a, b in network)


@pytest.mark.parametrize(
    "edges",
    [
        [(0, 1), (2, 3)],
        [(0, 1), (1, 2), (2, 3)],
        [(0, 1), (2, 3), (4, 5), (6, 7)],
        [(0, 1), (1, 2), (0, 2), (3, 4), (4, 5), (3, 5)],
        [(0, 2), (0, 3), (0, 4), (1, 5), (1, 6)],
        [(0, 1), (0, 2), (0, 3), (0, 4), (1, 2), (1, 3), (2, 5), (3, 5), (4, 5)],
    ],
)
def test_every_network_with_these_degrees_is_equally_likely(edges):
    wanted = degrees(edges)
    candidates = combinations(combinations(sorted(wanted), 2), len(edges))
    possible = {frozenset(network) for network in candidates if degrees(network) == wanted}
    seen = Counter(map(frozenset, rewired(edges, 10_000)))
    assert set(seen) == possible
    assert chisquare(list(seen.values())).pvalue > 0.001


def test_regulators_join_each_other_as_often_as_with_networkx():
    regulators = 20
    graph = nx.Graph((target % regulators, target) for target in range(regulators, 400))
    ours = [sum(b < regulators for _, b in edges) for edges in rewired(list(graph.edges), 50)]
    theirs = []
    for seed in range(30):
        nx.double_edge_swap(graph, 2000, max_tries=10**6, seed=seed)
        theirs.append(graph.subgraph(range(regulators)).number_of_edges())
    assert np.mean(ours) == pytest.approx(np.mean(theirs), rel=0.06)


@pytest.mark.parametrize("ordered", [False, True])
@pytest.mark.parametrize(
    "edges",
    [
        [(0, 2), (1, 3)],
        [(0, 2), (0, 3), (1, 4), (1, 5), (1, 2)],
        [(0, 1), (0, 3), (1, 2), (2, 4), (1, 5), (6, 0)],
    ],
)
def test_every_network_with_these_regulators_and_targets_is_equally_likely(edges, ordered):
    regulators, targets = zip(*edges, strict=True)
    candidates = {frozenset(zip(regulators, order, strict=True)) for order in permutations(targets)}
    possible = {
        network
        for network in candidates
        if len(set(map(tuple if ordered else frozenset, network))) == len(edges)
        and all(a != b for a, b in network)
    }
    seen = Counter(map(frozenset, rewired(edges, 3000, rounds=300, directed=True, ordered=ordered)))
    assert set(seen) == possible
    assert chisquare(list(seen.values())).pvalue > 0.001
