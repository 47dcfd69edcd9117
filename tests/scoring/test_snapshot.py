from dataclasses import replace

import networkx as nx
import pandas as pd
import pytest

import genenetval_cy as gnv
from genenetval_cy import columns

CHAIN = nx.path_graph(["TP53", "MDM2", "TP53BP1", "BAX", "MYC"])


@pytest.fixture
def snapshot():
    table = pd.DataFrame(
        [
            ("TP53", "MDM2", 0.2, "accepted", "known"),
            ("TP53", "TP53BP1", 0.9, None, None),
            ("TP53", "MYC", 0.5, "Rejected", None),
            ("TP53BP1", "NEW", 0.7, None, None),
            ("BAX", "MYC", None, None, None),
        ],
        columns=["source", "target", "weight", columns.DECISION, columns.NOTE],
    )
    return gnv.Snapshot.of(gnv.score(table, CHAIN, directed=True))


@pytest.mark.parametrize(
    ("conditions", "rows"),
    [
        ({}, [1, 3, 2, 0, 4]),
        ({"gene": "tp53"}, [1, 2, 0]),
        ({"search": "53B"}, [1, 3]),
        ({"gene": "new, bax"}, [3, 4]),
        ({"search": "("}, []),
        ({"search": "tp53"}, [1, 2, 0]),
        ({"status": "hit"}, [1, 0, 4]),
        ({"steps": 4}, [2]),
        ({"kind": "path"}, [1]),
        ({"min_weight": 0.7}, [1, 3]),
        ({"decision": "rejected"}, [2]),
        ({"decision": "undecided", "status": "hit"}, [1, 4]),
        ({"preset": "known"}, [0, 4]),
        ({"preset": "novel"}, [1, 3, 2]),
        ({"sort": "steps"}, [0, 4, 1, 2, 3]),
        ({"sort": "weight", "descending": True}, [1, 3, 2, 0, 4]),
        ({"sort": "rank", "descending": True}, [0, 2, 3, 1, 4]),
        ({"sort": "supported_by"}, [0, 4, 1, 3, 2]),
    ],
)
def test_edges_are_filtered_and_sorted(snapshot, conditions, rows):
    assert snapshot.find(**conditions).tolist() == rows


def test_a_row_reads_as_a_biologist_would(snapshot):
    row = snapshot.table([0]).loc[0]
    shown = ["regulator", "target", "weight", "rank", "steps", "decision", "note"]
    assert row[shown].tolist() == ["TP53", "MDM2", 0.2, 4, 1, "accepted", "known"]


def test_a_cutoff_reaches_the_table_the_scores_and_the_words(snapshot):
    cut = replace(snapshot, cutoff=0.5)
    assert cut.table().index.tolist() == [1, 3, 2]
    after = cut.after_cutoff
    assert after.result.validity == pytest.approx(1 / 3)
    assert after.decision.fillna("").tolist() == ["", "rejected", ""]
    assert after.result.network.cut == "Cut-off: weight ≥ 0.5, which keeps 3 of 5 edges."


@pytest.mark.parametrize(
    ("conditions", "remedy"),
    [
        ({"preset": "best"}, "known, novel"),
        ({"gene": "TP5"}, "Did you mean TP53"),
        ({"kind": "same complx"}, "same complex"),
        ({"source": "string"}, "Add that source"),
    ],
)
def test_a_mistyped_filter_is_not_taken_for_another(snapshot, conditions, remedy):
    with pytest.raises(gnv.InputError, match=remedy):
        snapshot.find(**conditions)


def test_a_large_network_gives_the_same_rows_without_all_of_its_evidence(snapshot, monkeypatch):
    monkeypatch.setattr("genenetval_cy.scoring.snapshot._EVIDENCE_KEPT", 0)
    some = snapshot.table([3, 1, 0])
    assert "evidence" not in vars(snapshot.result)
    pd.testing.assert_frame_equal(some, snapshot.table().loc[[3, 1, 0]])
