import networkx as nx
import numpy as np
import pytest

from genenetval_cy.validity import coherence
from genenetval_cy.validity.distances import WHOLE, Distances


@pytest.mark.parametrize("level", [1, 3])
def test_sums_are_those_of_a_plain_loop_across_blocks_and_parts(level, monkeypatch):
    for name, size in {"_CELLS_AT_ONCE": 9000, "_WORDS_AT_ONCE": 200, "_PARTS_KEPT": 2}.items():
        monkeypatch.setattr(coherence, name, size)
    graph, rng = nx.barabasi_albert_graph(300, 2, seed=0), np.random.default_rng(0)
    steps = nx.floyd_warshall_numpy(graph, range(300))
    scores = np.divide(1, steps, np.zeros_like(steps), where=(steps > 0) & (steps <= level))
    a, b = np.array(graph.edges).T
    distances = Distances.prepare(np.zeros_like(a), a, b, graphs=1, genes=300)
    closeness = coherence.Closeness(distances, WHOLE, np.arange(300), level)
    first, other = rng.random((2, 6, 300)) < 0.3
    for chosen in (first, rng.permuted(first, axis=0), other):
        expected = [scores[np.ix_(row, row)].sum() / 2 for row in chosen]
        assert closeness.sums(*np.nonzero(chosen), 6) == pytest.approx(expected)
