import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from genenetval_cy.errors import InputError
from genenetval_cy.io.read import read_network
from tests.io.reading import EDGES, PAIRS, pairs, weights


def table(**columns):
    count = len(next(iter(columns.values())))
    return pd.DataFrame({"source": [f"G{n}" for n in range(count)], "target": "HUB", **columns})


@given(st.lists(st.sampled_from([0.1, 0.5, -0.5, -0.9, 2.0]), min_size=1), st.integers(1, 6))
def test_top_agrees_with_a_stable_sort_by_size(values, top):
    strongest = sorted(range(len(values)), key=lambda row: -abs(values[row]))[:top]
    network = read_network(table(correlation=values), top=top)
    assert pairs(network) == [(f"G{row}", "HUB") for row in sorted(strongest)]


@pytest.mark.parametrize("heading", ["pvalue", "p.adj", "adj.P.Val", "FDR", "q_value", "corr_pval"])
def test_p_values_rank_smallest_first(heading):
    frame = table(**{heading: [0.5, 0.0, None, 0.01]})
    assert weights(read_network(frame, top=1)) == [0.0]
    assert weights(read_network(frame, min_weight=0.01)) == [0.0, 0.01]


def test_logged_p_values_rank_largest_first():
    assert weights(read_network(table(**{"-log10 pvalue": [2.0, 30.0]}), top=1)) == [30.0]


def test_min_weight_is_a_size_for_signed_weights():
    assert weights(read_network(table(r=[0.2, -0.8, 0.5]), min_weight=0.5)) == [-0.8, 0.5]


def test_an_effect_size_comes_before_its_p_value():
    assert read_network(table(pvalue=[0.1], year=[2020], MI=[0.3])).weight == "MI"


def test_a_network_can_be_cut_again():
    network = read_network(read_network(EDGES), top=2)
    assert pairs(network) == [PAIRS[0], PAIRS[3]]
    assert network.notes[-1] == "Kept 2 of 4 edges (the top 2)."


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        (PAIRS, {"top": 2}, "no weight column"),
        (table(year=[2020, 2021]), {"top": 1}, "no weight column"),
        (EDGES, {"top": 0}, "1 or more"),
        (EDGES, {"min_weight": float("nan")}, "Give a number"),
        (EDGES, {"min_weight": 5}, "runs from 0.25 to 0.9"),
        (table(kind=["up", "down"]), {"weight": "kind"}, "not plainly a number"),
    ],
)
def test_impossible_cuts_are_refused(source, options, message):
    with pytest.raises(InputError, match=message):
        read_network(source, **options)
