from collections import Counter
from itertools import combinations, product

import numpy as np
import pytest

from genenetval_cy.validity.wiring import Wiring

STAR = list(product([0], range(10, 40)))


def wiring(edges, directed):
    return Wiring(*np.array(edges).T, np.arange(100), directed=directed)


def drawn(edges, directed, draws):
    for batch in wiring(edges, directed).random(draws, np.random.default_rng(0)):
        for draw in range(batch.draws):
            yield np.stack([batch.a, batch.b], axis=1)[batch.draw == draw].tolist()


@pytest.mark.parametrize("directed", [True, False])
@pytest.mark.parametrize(
    ("edges", "few"),
    [
        ([(0, 1)], True),
        (STAR, True),
        ([*STAR, (1, 50), (1, 51)], True),
        (list(product(range(3), range(10, 40))), True),
        (list(combinations(range(12), 2)), True),
        ([(0, 1), (2, 3)], False),
        ([*STAR, *product([1], range(50, 70))], False),
    ],
)
def test_targets_are_drawn_only_where_few_swaps_exist(edges, few, directed):
    swapped = "targets" if directed else "ends"
    assert wiring(edges, directed).null == ("drawn" if few else swapped)


@pytest.mark.parametrize("directed", [True, False])
def test_regulators_stay_and_share_their_drawn_targets(directed):
    seen = Counter()
    for edges in drawn(list(product(range(3), range(10, 40))), directed, 300):
        targets = {target for _, target in edges}
        assert len(targets) == 30 and edges == list(map(list, product(range(3), sorted(targets))))
        seen.update(targets)
    assert sorted(seen) == list(range(3, 100))
    assert max(seen.values()) < 2 * min(seen.values())


def test_a_clique_has_no_regulator_so_all_its_genes_are_drawn():
    networks = list(drawn(list(combinations(range(6), 2)), False, 200))
    assert all(len(edges) == 15 and len(np.unique(edges)) == 6 for edges in networks)
    assert len(np.unique(networks)) == 100
