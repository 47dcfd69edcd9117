import csv

import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import genenetval_cy as gnv
from genenetval_cy import columns
from genenetval_cy.cytoscape.curation import decision_files
from genenetval_cy.cytoscape.networks.reading import LiveNetwork
from tests.cytoscape.helpers import cells, post_network, suids

PARALLEL = [
    ("A-B", {"name": "pp", "weight": 1}),
    ("A-B", {"name": "twin", "weight": 2}),
    ("A-B", {"name": "pd", "interaction": "pd"}),
    ("B-A", {"name": "back"}),
    ("=SUM(1)-A", {"name": "formula"}),
]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "mes décisions.csv"


def test_export_and_import_into_another_network(cytoscape, rest, file):
    first, second = (cytoscape.network(post_network(rest, e)) for e in (PARALLEL, PARALLEL[::-1]))
    note = '=1+1, "why"\nnot'
    first.decide("rejected", suids(rest, first.suid, "twin"))
    first.decide("accepted", suids(rest, first.suid, "formula"), note=note)
    first.export_decisions(file)
    with file.open(encoding="utf-8-sig", newline="") as text:
        assert not [cell for row in csv.reader(text) for cell in row if cell.startswith("=")]
    with pytest.raises(gnv.OutputError, match="already exists"):
        first.export_decisions(file)
    report = second.import_decisions(file)
    assert (report.edges, len(report.unmatched)) == (2, 0)
    assert cells(rest, second.suid, columns.DECISION) == {"twin": "rejected", "formula": "accepted"}
    assert second.decision(*suids(rest, second.suid, "formula")) == ("accepted", note)
    second.undo()
    assert not cells(rest, second.suid, columns.DECISION)


def test_parallel_edges_are_found_after_columns_came_and_went(cytoscape, rest, file):
    first = cytoscape.network(post_network(rest, [(e, v | {"old": "x"}) for e, v in PARALLEL]))
    second = cytoscape.network(post_network(rest, [(e, v | {"new": 1}) for e, v in PARALLEL]))
    first.decide("rejected", suids(rest, first.suid, "twin"))
    assert second.import_decisions(first.export_decisions(file)).unmatched.empty
    assert cells(rest, second.suid, columns.DECISION) == {"twin": "rejected"}


def test_a_fresh_run_gets_the_accepted_suggestions_too(cytoscape, rest, pathways, file):
    first, second = (cytoscape.network(post_network(rest)) for _ in range(2))
    for network in (first, second):
        network.score(pathways)
    offered = first.suggestions()
    first.decide("accepted", first.add_suggestions(offered.index[:1]))
    first.export_decisions(file)
    for _ in range(2):
        assert second.import_decisions(file).unmatched.empty
        (edge,) = second.select(edge_class="suggested", decision="accepted")
    assert offered["evidence"].iloc[0] in second.explain(edge).text
    second.undo()
    assert (second.curation().suggested, second.undoable) == (0, None)


def test_rows_for_one_edge_are_joined_if_they_agree(cytoscape, rest, file):
    mine = cytoscape.network(post_network(rest, ["A-B", "B-C"]))
    rows = ["A,B,accepted,one", "A,B,Accepted,two", "A,B,,one", "B,C,accepted,", "B,C,rejected,"]
    file.write_text("\n".join(["source,target,decision,note", *rows]), encoding="utf-8")
    assert mine.import_decisions(file).unmatched["problem"].tolist() == ["its rows disagree"] * 2
    assert [mine.decision(edge) for edge in mine.graph().edge_suids] == [
        ("accepted", "one; two"),
        ("undecided", ""),
    ]


def test_a_file_written_by_hand(cytoscape, rest, file):
    mine = cytoscape.network(post_network(rest, PARALLEL))
    mine.decide(None, suids(rest, mine.suid, "back"), note="kept")
    lines = ["Source;Target;Interaction;Decision", "B;A;pp;Accepted", "B;A;pd;rejected"]
    file.write_text(
        "\r\n".join([*lines, "A;B;pp;accepted", "A;B;pp;rejected"]), encoding="utf-8-sig"
    )
    report = mine.import_decisions(file)
    assert cells(rest, mine.suid, columns.DECISION) == {"back": "accepted"}
    assert cells(rest, mine.suid, columns.NOTE) == {"back": "kept"}
    assert report.unmatched["problem"].tolist() == [
        "no such edge",
        *["cannot tell which parallel edge"] * 2,
    ]
    assert "B to A (no such edge)" in str(report)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("source,target,weight\nA,B,1\n", "not a file of decisions"),
        ("source,target,decision\nA,B,accepted\nB,A,maybe\n", "'maybe' for B to A"),
        ("", "empty"),
    ],
)
def test_a_bad_file_changes_nothing(cytoscape, rest, file, text, words):
    mine = cytoscape.network(post_network(rest, PARALLEL))
    file.write_text(text, encoding="utf-8")
    with pytest.raises(gnv.InputError, match=words):
        mine.import_decisions(file)
    assert not cells(rest, mine.suid, columns.DECISION)


NAMES = ["A", "b,c", "-x", "#1", "007", "é", "NA"]
EDGE = st.tuples(
    st.integers(0, len(NAMES) - 1),
    st.integers(0, 1),
    st.sampled_from(["pp", "", "+"]),
    st.sampled_from([None, "accepted", "rejected"]),
    st.none() | st.text("a;,\t\"'=#\n ", max_size=6).map(lambda text: f"{text}.".strip()),
)


def network_of(table):
    return LiveNetwork(
        "n",
        pd.Index(NAMES, dtype="str"),
        table["source"].to_numpy(),
        table["target"].to_numpy(),
        edge_columns=table.drop(columns=["source", "target"]).reset_index(drop=True),
        node_suids=pd.RangeIndex(len(NAMES)),
        edge_suids=table.index,
    )


@settings(max_examples=12)
@example([(0, 0, "pp", None, "'=."), (0, 0, "pp", "accepted", "''-")])
@given(st.lists(EDGE, min_size=1, max_size=8))
def test_every_decision_returns_to_its_own_edge(file, edges):
    curated = [columns.DECISION, columns.NOTE]
    table = pd.DataFrame(edges, columns=["source", "target", "interaction", *curated])
    table = table.astype(dict.fromkeys(curated, "str")).assign(weight=np.arange(len(edges)))
    decision_files.export(network_of(table), file, overwrite=True)
    values, report = decision_files.match(
        network_of(table[::-1].assign(**dict.fromkeys(curated))), decision_files.read(file)
    )
    assert report.unmatched.empty
    assert values.reindex(table.index).fillna("").to_dict() == table[curated].fillna("").to_dict()
