import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from genenetval_cy.errors import InputError
from genenetval_cy.io.read import read_network
from tests.io.reading import pairs, read, weights

GENES = ["HXK1", "PGI1", "PFK1", "FBA1"]
LABELS = st.sampled_from([GENES, [7157, 1017, 595, 12], ["gene1", "gene2", "gene3", "gene4"]])
SAVED = st.sampled_from([{}, {"index_label": False, "sep": "\t"}, {"index_label": "gene"}, None])
VALUES = arrays(float, (4, 4), elements=st.sampled_from([0, 0, 1, -0.5, np.nan]))


@given(VALUES, LABELS, SAVED, st.booleans())
def test_each_value_off_the_diagonal_is_one_edge(tmp_path, values, labels, saved, symmetric):
    values[0, 1], values[1, 0] = 0.25, 0.75
    if symmetric:
        values = np.triu(values) + np.triu(values, 1).T
    frame = pd.DataFrame(values, labels, labels)
    network = read_network(frame) if saved is None else read(tmp_path, frame.to_csv(**saved))
    cells = [
        (a, b) for a, b in np.argwhere(np.nan_to_num(values)) if a < b or (a > b and not symmetric)
    ]
    assert pairs(network) == [(str(labels[a]), str(labels[b])) for a, b in cells]
    assert weights(network) == [values[cell] for cell in cells]
    assert network.directed is not symmetric


def test_a_triangle_is_undirected(tmp_path):
    network = read(tmp_path, ",A,B,C\nA,1,,\nB,0.5,1,\nC,0,0.2,1\n")
    assert (pairs(network), network.directed) == ([("B", "A"), ("C", "B")], False)


def test_columns_may_be_in_another_order_and_renamed_by_r(tmp_path):
    network = read(tmp_path, '"","B2M","HLA.A","TAP1"\nHLA-A,0.5,1,0\nB2M,1,0.5,0\nTAP1,0,0,1\n')
    assert pairs(network) == [("HLA-A", "B2M")]


@pytest.mark.parametrize("turn", [False, True])
def test_the_shorter_side_regulates(tmp_path, turn):
    frame = pd.DataFrame([[1, 0], [0, 0], [-1, 1]], GENES[:3], ["GAL4", "GCR1"])
    network = read(tmp_path, (frame.T if turn else frame).to_csv())
    assert pairs(network) == [("GAL4", "HXK1"), ("GAL4", "PFK1"), ("GCR1", "PFK1")]


@pytest.mark.parametrize(
    "samples", [["S1", "S2", "S3", "S4"], ["WTA1", "WTA2", "KOB1", "KOB2"], [10, 20, 30, 40]]
)
@pytest.mark.parametrize("genes", [GENES * 1, [*GENES, "TPI1", "TPI1"], [20, 1017, 595, 7157]])
@pytest.mark.parametrize("scale", [1, 0.37])
def test_an_expression_table_is_refused(tmp_path, samples, genes, scale):
    counts = np.random.default_rng(0).integers(0, 9, (len(genes), 4)) * scale
    frame = pd.DataFrame(counts, pd.Index(genes, name="gene"), samples)
    described = frame.reset_index()
    described.insert(1, "description", [f"enzyme {letter}" for letter in "abcdef"[: len(genes)]])
    for text in (frame.to_csv(), frame.to_csv(index_label=""), described.to_csv(index=False)):
        with pytest.raises(InputError, match="expression table"):
            read(tmp_path, text)
    with pytest.raises(InputError, match="expression table"):
        read_network(frame)


def test_a_square_matrix_needs_no_row_names(tmp_path):
    assert pairs(read(tmp_path, "A,B,C\n1,0.5,0\n0.5,1,0.2\n0,0.2,1\n")) == [("A", "B"), ("B", "C")]
