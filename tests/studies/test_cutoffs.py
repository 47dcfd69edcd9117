import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import genenetval_cy as gnv
from genenetval_cy import columns
from genenetval_cy.options import ORDERS
from genenetval_cy.studies import sweep
from tests.studies.examples import WIRED, edge_lists, random_edges, scored, weighted

KINDS = {
    "weight": [0.5, 1.0, 2.0, 7.0, np.inf, np.nan],
    "pvalue": [0.0, 1e-30, 0.01, 0.5, np.nan],
    "correlation": [-0.9, -0.5, 0.1, 0.5, 0.7],
}


@settings(max_examples=15)
@given(edge_lists, st.sampled_from(list(KINDS)), st.sampled_from(["global", "sce00001"]))
def test_each_row_is_what_that_min_weight_scores(edges, column, pathway):
    network = weighted(edges, np.resize(KINDS[column], len(edges)), column)
    study = sweep(scored(network, pathway=pathway), steps=3)
    for row in study.table.itertuples():
        cut = scored(network, pathway=pathway, min_weight=row.cutoff)
        assert row.edges == len(cut.network) == study.keeps(row.cutoff).sum()
        assert (row.pairs, row.judged) == (cut.matching.pairs.count, cut.scores.judged)
        assert row.coverage == row.judged / row.pairs
        assert row.low <= row.validity == cut.validity <= row.high
        assert row.chance_any_genes == cut.chance.any_genes
        assert row.chance_rewired == cut.chance.rewired


@pytest.mark.parametrize(
    ("column", "cutoffs", "rule"),
    [
        ("weight", [7, 2, 1, 0.5], "weight at least"),
        ("pvalue", [0, 1e-30, 0.01, 0.5], "pvalue at most"),
        ("correlation", [0.9, 0.7, 0.5, 0.1], "size of correlation at least"),
    ],
)
def test_cutoffs_are_in_the_weights_own_units_strictest_first(column, cutoffs, rule):
    study = sweep(scored(weighted(WIRED, np.resize(KINDS[column], len(WIRED)), column)))
    assert (study.table["cutoff"].tolist(), study.rule) == (cutoffs, rule)


def test_the_advised_cutoff_can_be_typed_back():
    edges = WIRED + random_edges(200)
    network = weighted(edges, 1 - np.arange(len(edges)) / 7e7)
    study = sweep(scored(network), steps=8)
    assert len(study.table) == 8
    advice = re.search(r"clearest at weight at least (\S+): (\d+) edges", study.summary()[2])
    assert len(scored(network, min_weight=float(advice[1])).network) == int(advice[2]) < 40


def test_random_weights_on_random_edges_get_no_advice():
    study = sweep(scored(weighted(random_edges(300), np.arange(300.0))), steps=5)
    assert study.summary()[-1].startswith("At no cut-off")


def test_suggested_edges_never_count():
    network = weighted(WIRED[:3], [3.0, 2.0, 1.0]).assign(
        **{columns.SUGGESTED: [True, False, False]}
    )
    table = sweep(scored(network)).table
    assert table[["cutoff", "edges", "judged"]].values.tolist() == [[2, 1, 1], [1, 2, 2]]


def test_another_column_can_be_swept():
    network = weighted(WIRED[:2], [1.0, 2.0]).assign(fdr=[0.2, 0.1])
    assert sweep(scored(network), weight="fdr").table["cutoff"].tolist() == [0.1, 0.2]


def test_a_network_without_weights_is_refused():
    with pytest.raises(gnv.InputError, match="Name the weight column"):
        sweep(scored())


@settings(max_examples=15)
@given(
    st.lists(st.floats(allow_nan=False, allow_infinity=False).filter(bool), min_size=5, max_size=5),
    st.sampled_from(ORDERS),
)
def test_each_printed_cutoff_gives_the_printed_count(weights, order):
    network = gnv.read_network(weighted(WIRED[:5], weights), order=order)
    for row in sweep(scored(network)).to_dict()["steps"]:
        assert network.passes(float(str(row["cutoff"]))).sum() == row["edges"]


def test_cutoffs_are_short():
    table = sweep(scored(weighted(WIRED[:3], [0.987654321, 0.123456789, 0.123401]))).table
    assert table["cutoff"].tolist() == [0.9876, 0.12345, 0.1234]


def test_a_directed_network_is_rewired_along_its_arrows_at_each_cutoff():
    edges = [*WIRED, *((b, a) for a, b in WIRED[:8]), *random_edges(20)]
    network = gnv.read_network(weighted(edges, np.arange(len(edges)) + 0.5), directed=True)
    for row in sweep(scored(network), steps=3).table.itertuples():
        assert row.chance_rewired == scored(network, min_weight=row.cutoff).chance.rewired


def test_weights_of_unknown_order_are_not_cut():
    with pytest.raises(gnv.InputError) as refusal:
        sweep(scored(weighted(WIRED[:3], [1.0, 2.0, 3.0], "odd"), weight="odd"))
    assert refusal.value.option == "order"
