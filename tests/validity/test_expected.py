from itertools import combinations, product

import networkx as nx
import numpy as np
import pytest

import genenetval_cy as gnv
from genenetval_cy.validity.distances import WHOLE
from genenetval_cy.validity.expected import ACCURACY, expected_validity
from genenetval_cy.validity.rewiring import rewire
from genenetval_cy.validity.scores import tally

GENES = [f"n{number}" for number in range(900)]
REFERENCE = nx.relabel_nodes(nx.barabasi_albert_graph(900, 2, seed=0), dict(enumerate(GENES)))
SHAPES = {
    "the reference": list(REFERENCE.edges),
    "star": list(product(GENES[:1], GENES[1:])),
    "regulators": [(GENES[number % 10], gene) for number, gene in enumerate(GENES[10:])],
    "shared targets": list(product(GENES[:8], GENES[8:60])),
    "nested": [(GENES[hub], gene) for hub in range(6) for gene in GENES[hub + 1 : 400 >> hub]],
    "clique": list(combinations(GENES[:30], 2)),
    "clique and pairs": [
        *combinations(GENES[:30], 2),
        *zip(GENES[30::2], GENES[31::2], strict=True),
    ],
}


@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize("shape", SHAPES)
def test_the_model_is_close_to_exact_rewiring(shape, level):
    pairs, rng = gnv.score(SHAPES[shape], REFERENCE).matching.pairs, np.random.default_rng(0)
    draw, a, b = rewire(*pairs.judged, 60, rng)
    exact = tally(pairs.distances, a, b, level, graph=WHOLE, group=draw, groups=60).validity.mean()
    assert expected_validity(pairs, WHOLE, level, rng) == pytest.approx(exact, abs=ACCURACY)


def test_a_pathway_with_one_of_the_networks_genes_has_no_chance_level(data):
    kegg = gnv.load_kegg(data / "kgml/sce-2020")
    edges = [*kegg.graph("sce00010").edges, ("YBR160W", "YFR053C")]
    assert gnv.score(edges, kegg, pathway="sce04111").chance.rewired is None
