"""One reading of a network's present state, and the poll that notices when it has changed."""

import csv

import pytest

import genenetval_cy as gnv
from genenetval_cy import columns
from genenetval_cy.cytoscape import polling
from tests.cytoscape import helpers
from tests.cytoscape.helpers import EDGES, post_network, suids


@pytest.fixture
def mine(cytoscape, rest, pathways):
    handle = cytoscape.network(post_network(rest))
    handle.score(pathways)
    handle.make_current()
    return handle


def saved_decisions(network, folder):
    network.save_results(folder, overwrite=True)
    with (folder / "edges.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    return [next(value for name, value in row.items() if "decision" in name) for row in rows]


def test_saved_results_have_the_present_decisions(mine, pathways, tmp_path):
    failures = mine.select(status="failure")
    mine.decide("rejected")
    assert saved_decisions(mine, tmp_path) == ["", "", "", "rejected", "rejected", ""]
    mine.score(pathways)
    mine.decide("accepted", failures)
    assert saved_decisions(mine, tmp_path) == ["", "", "", "accepted", "accepted", ""]


def test_an_edited_network_is_scored_again_first(mine, rest):
    mine.rescore(pathway="example1")
    rest.delete(f"networks/{mine.suid}/edges/{suids(rest, mine.suid, 'ALDOA-PGAM1')[0]}")
    result = mine.snapshot().result
    assert (result.validity, result.pathway, len(result.network)) == (1, "example1", 5)
    assert (mine.summary().validity, mine.is_out_of_date()) == (1, False)


def test_what_the_user_did_in_cytoscape_is_in_a_fresh_snapshot(mine, rest):
    first, second = suids(rest, mine.suid, *EDGES[:2])
    mine.snapshot()
    mine.decide("accepted", [first])
    helpers.set_cell(rest, mine.suid, "edge", second, columns.DECISION, " Rejected")
    (node,) = suids(rest, mine.suid, "MYC", kind="node")
    rest.command("network hide", nodeList=f"SUID:{node}", edgeList=f"SUID:{first}")
    assert mine.snapshot(fresh=False).decision.dropna().tolist() == ["accepted"]
    fresh = mine.snapshot()
    assert fresh.decision.dropna().tolist() == ["accepted", "rejected"]
    assert fresh.drawn.tolist() == [False, True, True, True, True, False]
    assert mine.snapshot() is fresh


def test_a_weight_that_is_added_or_edited_later_is_seen(mine, rest):
    edges = mine.graph().edge_suids.tolist()
    values = [{"SUID": edge, "pvalue": 0.01 * (6 - at)} for at, edge in enumerate(edges)]
    rest.put(f"networks/{mine.suid}/tables/defaultedge", {"data": values})
    assert mine.weight_columns() == ["weight", "pvalue"]
    assert "pvalue" in mine.snapshot().result.network.edge_columns
    helpers.set_cell(rest, mine.suid, "edge", edges[0], "weight", 0)
    assert mine.snapshot().result.network.rank[0] == 6
    assert mine.hide_weaker(0.025, weight="pvalue") == 4
    with pytest.raises(gnv.InputError, match="Give a number"):
        mine.hide_weaker(float("nan"), weight="weight")
    assert mine.snapshot(fresh=False).passes_cutoff.tolist() == [False] * 4 + [True] * 2
    assert mine.score_again(weight="pvalue").network.rank.tolist() == [6, 5, 4, 3, 2, 1]


def test_show_all_lifts_the_cut_off(mine, cytoscape, rest):
    mine.hide_weaker(8)
    assert mine.snapshot().cutoff == cytoscape.poll().cutoff == 8
    rest.command("network show", network=f"SUID:{mine.suid}", nodeList="all", edgeList="all")
    assert (cytoscape.poll().cutoff, mine.snapshot().cutoff) == (None, None)


def test_a_pushed_network_remembers_how_it_was_ranked_and_cut(cytoscape):
    triples = [("A", "B", 3.0), ("B", "C", 1.0), ("C", "D", 2.0)]
    network = gnv.read_network(triples, order="smallest", top=2)
    back = gnv.Cytoscape(cytoscape.rest.url).network(cytoscape.push(network).suid).read()
    assert (back.weight_order, back.cut, back.rank.tolist()) == ("smallest", network.cut, [1, 2])


def test_an_idle_poll_takes_four_requests_and_reads_no_column(standin, pathways):
    cytoscape = gnv.Cytoscape(standin.url)
    mine = cytoscape.network(post_network(cytoscape.rest))
    mine.score(pathways)
    mine.best_supported().select(status="hit")
    state = cytoscape.poll(quick=True)
    for _ in range(8):
        standin.log.clear()
        assert cytoscape.poll(quick=True) is state
        assert len(standin.log) <= 4
        assert not [each for each in standin.log if "columns" in each.path or each.method != "GET"]


@pytest.mark.parametrize("small", [0, 100])
def test_a_quick_poll_follows_the_user(mine, cytoscape, rest, monkeypatch, small):
    monkeypatch.setattr(polling, "_READ_AT_EVERY_CHANGE", small)

    def polled():
        return [cytoscape.poll(quick=True) for _ in range(4)][-1]

    before, nodes = polled(), suids(rest, mine.suid, "HK1", kind="node")
    rest.put(f"networks/{mine.suid}/nodes/selected", nodes)
    state = cytoscape.poll(quick=True)
    assert (state.selected_nodes, state.revision) == (nodes, before.revision)
    mine.decide("accepted", suids(rest, mine.suid, EDGES[0]))
    state = cytoscape.poll(quick=True)
    assert (state.undoable, state.revision > before.revision) == ("Accept HK1 – GPI", True)
    helpers.add_edge(rest, mine.suid, "HK1", "MYC")
    assert polled().out_of_date
    mine.score_again()
    assert not cytoscape.poll(quick=True).out_of_date
    helpers.set_cell(rest, mine.suid, "network", mine.suid, "name", "renamed")
    assert polled().name == "renamed"


def test_a_quick_poll_notices_a_restart_with_the_same_suids(standin):
    cytoscape = gnv.Cytoscape(standin.url)
    post_network(cytoscape.rest)
    before = cytoscape.poll(quick=True).network
    standin.restart()
    post_network(cytoscape.rest)
    after = [cytoscape.poll(quick=True) for _ in range(4)][-1].network
    assert (after.suid, after.key != before.key) == (before.suid, True)
