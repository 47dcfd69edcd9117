from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import false_discovery_control

import genenetval_cy as gnv
from benchmarks import calibration
from genenetval_cy.options import NULLS
from genenetval_cy.validity.chance import q_values
from tests.studies.examples import GENES, WIRED, kegg, plain_validity, random_edges, scored


def test_any_genes_is_the_validity_of_all_pairs():
    expected = plain_validity(combinations(GENES, 2), kegg().graph(), 2)
    assert scored().chance.any_genes == pytest.approx(expected)


def test_rewired_is_the_mean_over_all_rewirings():
    # These two edges score 1, and their two other wirings 1 and 0.5.
    assert scored([("g0", "g1"), ("g2", "g3")]).chance.rewired == pytest.approx(2.5 / 3, abs=0.015)


@pytest.mark.parametrize("pathway", ["global", "sce00001"])
@pytest.mark.parametrize("size", [30, 260], ids=["drawn", "modelled"])
def test_rewired_agrees_with_networkx(size, pathway):
    edges = WIRED + random_edges(size)
    graph, reference = nx.Graph(nx.Graph(edges).subgraph(GENES)), kegg().graph(pathway)
    swapped = (nx.double_edge_swap(graph, 60, max_tries=10**6, seed=seed) for seed in range(300))
    simulated = np.nanmean([plain_validity(each.edges, reference, 2) for each in swapped])
    assert scored(edges, pathway=pathway).chance.rewired == pytest.approx(simulated, abs=0.02)


def test_a_star_cannot_be_rewired():
    result = scored([("g3", gene) for gene in GENES], draws=30)
    assert result.chance.rewired == pytest.approx(result.validity)
    assert result.scores.p_value == 1


@pytest.mark.parametrize("null", NULLS)
def test_a_wired_network_gets_the_smallest_p_value(null):
    assert scored(draws=99, null=null).scores.p_value == 0.01


def test_draws_in_which_a_pathway_judges_nothing_are_left_out():
    # Whenever the third pathway judges a pair, it is this one.
    result = scored([*WIRED[:12], ("g20", "g21")], draws=500)
    assert result.pathways.loc["sce00003", "p_value"] == 1


@pytest.mark.parametrize("null", NULLS)
def test_random_networks_are_seldom_significant(null):
    results = [scored(random_edges(60, seed), draws=39, null=null, seed=seed) for seed in range(40)]
    p = np.concatenate([result.pathways["p_value"] for result in results])
    assert np.mean(p <= 0.05) < 0.1
    assert 0.4 < p.mean() < 0.75


@given(st.lists(st.floats(0, 1), min_size=1))
def test_q_values_are_scipys(p):
    q = q_values(np.array([np.nan, *p]))
    assert np.isnan(q[0])
    assert q[1:] == pytest.approx(false_discovery_control(p))


def test_real_chance_levels_match_simulation(data):
    assert calibration.chance_levels(data, names=["biogrid-yeast"])["met"].all()
    chance = gnv.score(data / "networks/cell-cycle.csv", data / "kgml/sce-2020").chance
    assert (chance.any_genes, chance.rewired) == pytest.approx((0.02, 0.69), abs=0.01)


def test_real_p_values_are_calibrated(data):
    assert calibration.run(data, networks=8)["met"].all()
