from collections import Counter

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from genenetval_cy.validity.distances import Distances


def check(graphs, genes):
    edges = [(number, a, b) for number, graph in enumerate(graphs) for a, b in graph.edges]
    distances = Distances.prepare(
        *np.array(edges, dtype=int).reshape(-1, 3).T, graphs=len(graphs), genes=genes
    )
    for number, graph in enumerate(graphs):
        members = distances.members(number)
        assert members.tolist() == sorted(graph)
        expected = np.zeros((genes, genes), dtype=int)
        for source, steps in nx.all_pairs_shortest_path_length(graph):
            expected[source, list(steps)] = list(steps.values())
        a, b = (members[end] for end in np.triu_indices(len(members), 1))
        assert np.array_equal(distances.between(number, a, b), expected[a, b])
        assert np.array_equal(distances.between(number, b, a), expected[a, b])
        assert +Counter(dict(enumerate(distances.histogram[number]))) == Counter(expected[a, b])
    return distances


small_graphs = st.lists(st.tuples(st.integers(0, 11), st.integers(0, 11))).map(
    lambda edges: nx.Graph((a, b) for a, b in edges if a != b)
)


@given(st.lists(small_graphs, min_size=1, max_size=4))
def test_distances_are_networkxs(graphs):
    check(graphs, 12)


@pytest.mark.parametrize("chain", [80, 270], ids=["swept", "searched one by one"])
def test_a_large_graph_with_a_chain_twins_and_an_island(chain):
    graph = nx.barabasi_albert_graph(300, 2, seed=0)
    nx.add_path(graph, [7, *range(300, 300 + chain)])
    nx.add_cycle(graph, range(600, 609))
    graph.add_edges_from((610, gene) for gene in [3, *graph[3]])
    assert check([graph, nx.path_graph(100), nx.cycle_graph(140)], 611).longest > chain


def test_pairs_are_found_in_each_of_over_64_pathways():
    graphs = [nx.complete_graph(6), *(nx.path_graph(range(n % 4, 6)) for n in range(70))]
    a, b = np.triu_indices(6, 1)
    found = np.hstack([np.stack(part) for part in check(graphs, 6).in_pathways(a, b)])
    assert found.T.tolist() == [
        [pair, number, b[pair] - a[pair]]
        for pair in range(len(a))
        for number in range(1, len(graphs))
        if a[pair] in graphs[number]
    ]
