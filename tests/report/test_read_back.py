"""Our own files give back the network that was scored."""

import numpy as np
import pandas as pd
import pytest

import genenetval_cy as gnv
from genenetval_cy.errors import InputError
from genenetval_cy.io.writing.excel_files import write_table
from genenetval_cy.scoring.snapshot import Snapshot
from tests.io.reading import pairs
from tests.small_example import example_network, example_pathways

FILES = ("edges.csv", "network.cx2")
A, B = ["HK1", "GPI", "-foo"], ["GPI", "=cmd|x", "HK1"]
RISING, MIXED, SIGNED = [0.0, 0.2, 0.9], [0.5, 0.1, 0.7], [-0.9, 0.1, 0.5]


def scored(columns, **reading):
    frame = pd.DataFrame({"TF": A, "gene": B, **columns})
    return gnv.score(gnv.read_network(frame, **reading), example_pathways())


@pytest.mark.parametrize(
    ("columns", "reading", "weight"),
    [
        ({"spearCor": SIGNED, "CoexWeight": MIXED}, {}, "CoexWeight"),
        ({"weight": RISING}, {"order": "smallest"}, "weight"),
        ({"weight": MIXED, "pvalue": RISING}, {"weight": "pvalue"}, "pvalue"),
        ({"column 3": MIXED}, {}, "column 3"),
        ({"w": SIGNED}, {"order": "size"}, "w"),
        ({"w": MIXED}, {}, "w"),
        ({"-log p": MIXED, "weight": RISING}, {"weight": "-log p"}, "-log p"),
        ({"score": SIGNED, "weight": MIXED}, {"weight": "score", "order": "size"}, "input_score"),
        ({"weight": MIXED}, {"weight": "none"}, None),
    ],
)
def test_weight_order_and_sign_come_back(tmp_path, columns, reading, weight):
    result = scored(columns, **reading)
    gnv.write_outputs(result, tmp_path)
    for file in FILES:
        was, now = result.network, gnv.read_network(tmp_path / file)
        assert (now.weight, now.weight_order) == (weight, was.weight_order)
        assert bool(now.order_doubt) == bool(was.order_doubt)
        np.testing.assert_array_equal(now.rank, was.rank)
        np.testing.assert_array_equal(now.sign, was.sign)
        assert not any("_column" in heading for heading in now.edge_columns)


def test_the_users_choice_and_edits_come_before_the_record(tmp_path):
    gnv.write_outputs(scored({"weight": MIXED, "p": RISING}, weight="p"), tmp_path)
    for file in FILES:
        other = gnv.read_network(tmp_path / file, weight="weight")
        assert (other.weight, other.weight_order) == ("weight", "largest")
        assert gnv.read_network(tmp_path / file, order="largest").weight_order == "largest"
        assert gnv.read_network(tmp_path / file, weight="none").weight is None
    edges = pd.read_csv(tmp_path / "edges.csv")
    assert gnv.read_network(edges[::-1]).weight == "p"
    assert gnv.read_network(edges.drop(columns="p")).weight == "weight"


@pytest.mark.parametrize("order", ["largest", "smallest", "size", None])
def test_a_saved_table_of_edges_reads_back(tmp_path, order):
    result = scored({"w": SIGNED}, weight="w" if order else "none", order=order)
    again = gnv.read_network(write_table(Snapshot.of(result).table(), tmp_path / "table.csv"))
    assert sorted(pairs(again)) == sorted(pairs(result.network))
    assert (again.weight, again.weight_order) == (order and "weight", order or "largest")


def test_a_result_without_edges_is_written(tmp_path):
    empty = gnv.score(example_network(), example_pathways()).subset([])
    assert all(path.stat().st_size for path in gnv.write_outputs(empty, tmp_path))
    for file in FILES:
        with pytest.raises(InputError, match="has no edges"):
            gnv.read_network(tmp_path / file)
