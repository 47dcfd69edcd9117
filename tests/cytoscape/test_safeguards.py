import pytest

import genenetval_cy as gnv
from tests.cytoscape.helpers import EDGES, post_network, suids
from tests.cytoscape.standin.networks import undo_deletion


@pytest.fixture
def mine(cytoscape, rest, pathways):
    handle = cytoscape.network(post_network(rest))
    handle.score(pathways)
    return handle


def live_selection(network):
    return network.rest.get(f"networks/{network.suid}/edges/selected")


def test_a_parked_selection_is_out_of_cytoscapes_reach_but_not_ours(mine, rest):
    chosen = mine.select(suids(rest, mine.suid, EDGES[0]))
    mine.park_selection()
    mine.select(suids(rest, mine.suid, *EDGES))  # Ctrl+A
    mine.park_selection()
    assert (live_selection(mine), mine.selected_edges()) == ([], chosen)
    mine.restore_selection()
    assert live_selection(mine) == chosen


def test_a_newer_selection_wins_over_a_parked_one(mine, rest):
    mine.select(suids(rest, mine.suid, EDGES[0]))
    mine.park_selection()
    newer = mine.select(suids(rest, mine.suid, EDGES[1]))
    mine.restore_selection()
    assert live_selection(mine) == mine.selected_edges() == newer


def test_decisions_return_with_their_edges(standin, pathways):
    cytoscape = gnv.Cytoscape(standin.url)
    rest, mine = cytoscape.rest, cytoscape.network(post_network(cytoscape.rest))
    mine.score(pathways)
    [edge] = suids(rest, mine.suid, EDGES[0])
    mine.decide("rejected", [edge], note="mine")
    cytoscape.poll()
    rest.command("network delete", network="current", edgeList=f"SUID:{edge}", nodeList="SUID:0")
    cytoscape.poll()
    undo_deletion(standin.app)
    assert mine.decision(edge) == ("undecided", "")
    cytoscape.poll()
    assert mine.decision(edge) == ("rejected", "mine")
