import pytest

import genenetval_cy as gnv
from tests.cytoscape import helpers
from tests.cytoscape.helpers import EDGES, post_network, suids


def hidden(rest, suid):
    assert all(helpers.drawn(rest, suid, "node", "NODE_VISIBLE").values())
    drawn = helpers.drawn(rest, suid, "edge", "EDGE_VISIBLE")
    return {name for name, visible in drawn.items() if not visible}


def test_hiding_is_reversible_and_spares_what_the_user_hid(cytoscape, rest):
    suid = post_network(rest)
    theirs = ",".join(f"SUID:{edge}" for edge in suids(rest, suid, EDGES[0], EDGES[4]))
    rest.command("network hide", network=f"SUID:{suid}", edgeList=theirs, nodeList="SUID:0")
    mine = cytoscape.network(suid)
    assert mine.hide_weaker(9) == 4
    assert hidden(rest, suid) == {EDGES[0], *EDGES[2:]}
    assert not set(mine.select(decision="undecided")) & set(suids(rest, suid, *EDGES[2:4]))
    mine.hide_weaker(5.5)
    assert hidden(rest, suid) == {EDGES[0], *EDGES[4:]}
    assert cytoscape.poll().cutoff == 5.5
    gnv.Cytoscape(rest.url).network(suid).show_weaker()
    assert hidden(rest, suid) == {EDGES[0], EDGES[4]}
    assert cytoscape.poll().cutoff is None


def test_large_p_values_and_small_correlations_are_the_weak_ones(cytoscape, rest):
    edges = [("A-B", {"pvalue": 0.001, "r": 0.1}), ("B-C", {"pvalue": 0.5, "r": -0.9})]
    mine = cytoscape.network(post_network(rest, edges))
    mine.hide_weaker(0.05, weight="pvalue")
    assert hidden(rest, mine.suid) == {"B-C"}
    mine.hide_weaker(0.5, weight="r")
    assert hidden(rest, mine.suid) == {"A-B"}
    with pytest.raises(gnv.InputError, match="Give a number"):
        mine.hide_weaker(float("nan"))
