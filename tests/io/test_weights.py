import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from genenetval_cy.errors import InputError
from genenetval_cy.io.read import read_network
from tests.io.reading import EDGES, PAIRS, pairs, read, weights


def table(**columns):
    count = len(next(iter(columns.values())))
    return pd.DataFrame({"source": [f"G{n}" for n in range(count)], "target": "HUB", **columns})


@given(st.lists(st.sampled_from([0.1, 0.5, -0.5, -0.9, 2.0]), min_size=1), st.integers(1, 6))
def test_top_agrees_with_a_sort_by_size(values, top):
    network = read_network(table(correlation=values), top=top)
    assert sorted(map(abs, weights(network))) == sorted(map(abs, values))[-top:]
    rows = [int(source[1:]) for source, _ in pairs(network)]
    assert rows == sorted(rows)


@given(st.permutations(range(30)), st.integers(1, 29))
def test_the_order_of_rows_does_not_break_ties(rows, top):
    frame = table(score=[n // 12 + 1 for n in range(30)])
    assert set(pairs(read_network(frame.take(rows), top=top))) == set(
        pairs(read_network(frame, top=top))
    )


def test_a_cut_says_how_many_were_tied():
    network = read_network(table(score=[9, 5, 5, 5, 1]), top=2)
    assert network.cut.startswith("Kept 2 of 5 edges (the top 2). 3 edges were tied at 5, ")
    assert read_network(table(score=[9, 5]), top=2).cut == ""


@pytest.mark.parametrize(
    ("heading", "values", "best"),
    [
        ("log_likelihood", [-90.0, -2.0, -40.0], -2.0),
        ("loglik", [-90.0, 0.0, -40.0], 0.0),
        ("ranking", [3, 1, 2], 1),
        ("dist", [0.9, 0.1, 0.5], 0.1),
        ("bonferroni", [1.0, 0.0, 0.5], 0.0),
        ("log.p.values", [-2.0, -30.0, -5.0], -30.0),
        ("-logp", [2.0, 30.0, 5.0], 30.0),
        ("beta", [0.2, -3.0, 1.0], -3.0),
        ("mine", [9.0, 8, 7, 6, 5, 4, 3, 2], 9.0),
    ],
)
def test_a_clear_order_is_followed(heading, values, best):
    assert weights(read_network(table(**{heading: values}), weight=heading, top=1)) == [best]


@pytest.mark.parametrize(
    ("heading", "values"),
    [
        ("zscore", [1.0, -4.0, 3.0]),
        ("score", [-90.0, -2.0, -40.0]),
        ("weight", [-90.0, -2.0, -40.0]),
        ("mine", [0.2, 0.9, 0.5]),
        ("V3", [0.2, 1e-9, 0.5]),
        ("value", [3, 1, 2]),
    ],
)
def test_a_cut_stops_at_an_unclear_order(heading, values):
    frame = table(**{heading: values})
    assert "That is a guess" in read_network(frame, weight=heading).notes[-1]
    for cut in ({"top": 1}, {"min_weight": 0.3}):
        with pytest.raises(InputError, match="not clear which edges") as error:
            read_network(frame, weight=heading, **cut)
        assert error.value.option == "order"
    best = {"largest": max(values), "smallest": min(values), "size": max(values, key=abs)}
    for order, value in best.items():
        assert weights(read_network(frame, weight=heading, order=order, top=1)) == [value]
        assert weights(read_network(read_network(frame, weight=heading), order=order, top=1)) == [
            value
        ]


def test_a_matrix_of_p_values_needs_its_order():
    genes = ["HXK1", "PGI1", "PFK1", "FBA1"]
    values = [[0, 0.9, 0.4, 0.7], [0.9, 0, 0, 0.2], [0.4, 0, 0, 0.01], [0.7, 0.2, 0.01, 0]]
    matrix = pd.DataFrame(values, genes, genes)
    with pytest.raises(InputError, match="may hold p-values"):
        read_network(matrix, top=2)
    assert pairs(read_network(matrix, order="smallest", top=2)) == [PAIRS[1], PAIRS[2]]
    assert pairs(read_network(1 - matrix, top=1)) == [PAIRS[1]]


def test_rank_and_sign():
    network = read_network(table(weight=[0.5, -0.9, None, -0.5]))
    assert network.sign.tolist() == [1, -1, 0, -1]
    assert pd.Series(network.rank).fillna(0).tolist() == [2, 1, 0, 2]
    assert not read_network(EDGES).sign.any()
    assert read_network(table(mode=["Activation", "Repression", "Unknown"])).sign.tolist() == [
        1,
        -1,
        0,
    ]


def test_a_sign_of_zero_is_an_edge(tmp_path):
    network = read(tmp_path, "TF,target,sign\nA,B,1\nA,C,0\nB,C,-1\n")
    assert (network.weight, network.sign.tolist()) == (None, [1, 0, -1])


def test_the_weight_can_be_turned_off():
    network = read_network(table(weight=[0.0, 0.5]), weight="none")
    assert (network.weight, len(network)) == (None, 2)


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


def test_one_tools_heading_does_not_outrank_a_plain_weight():
    assert read_network(table(gain=[0.1], weight=[0.3])).weight == "weight"


def test_a_network_can_be_cut_again():
    network = read_network(read_network(EDGES), top=2)
    assert pairs(network) == [PAIRS[0], PAIRS[3]]
    assert network.notes[-1] == "Kept 2 of 4 edges (the top 2)."


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        (PAIRS, {"top": 2}, "no weight column"),
        (table(year=[2020, 2021]), {"top": 1}, "no weight column"),
        (EDGES, {"order": "best"}, "Choose one of"),
        (EDGES, {"top": 0}, "1 or more"),
        (EDGES, {"min_weight": float("nan")}, "Give a number"),
        (EDGES, {"min_weight": 5}, "runs from 0.25 to 0.9"),
        (table(kind=["up", "down"]), {"weight": "kind"}, "not plainly a number"),
    ],
)
def test_impossible_cuts_are_refused(source, options, message):
    with pytest.raises(InputError, match=message):
        read_network(source, **options)
