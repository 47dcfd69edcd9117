import numpy as np
import pytest

import genenetval_cy as gnv
from genenetval_cy.cytoscape.figure import layouts
from genenetval_cy.figures.spacing import overlaps
from tests.cytoscape import figures
from tests.cytoscape.figures import view_of

example = figures.example


def test_tidying_parts_a_heap_and_takes_the_legend_along(example):
    example.show_legend()
    view = view_of(example)
    nodes, centres, _ = view.node_boxes()
    view.move_nodes(nodes, 0 * centres)
    example.tidy_layout()
    assert not len(overlaps(*view.node_boxes()[1:])[0])
    assert min(float(each["y"]) for each in view.annotations()) > view.corners([])[1][1]


def test_subnetworks_hold_the_judged_edges_and_leave_their_parent_alone(example):
    before, result = view_of(example).node_boxes()[1], example.result
    judged, pathway = example.judged_subnetwork(), example.pathway_subnetwork("Glycolysis")
    assert (len(judged.read()), judged.summary().validity) == (32, result.validity)
    assert len(pathway.read()) == result.pathways["judged"].iloc[0]
    assert pathway.summary().validity == result.pathways["validity"].iloc[0]
    assert not len(overlaps(*view_of(pathway).node_boxes()[1:])[0])
    np.testing.assert_array_equal(view_of(example).node_boxes()[1], before)
    assert example.summary().validity == result.validity


def test_a_part_of_a_curated_network_is_still_called_curated(example):
    curated = example.create_curated()
    curated.score(example.result.reference)
    assert curated.judged_subnetwork().summary().curated


def test_an_empty_subnetwork_is_refused(example, rest):
    with pytest.raises(gnv.InputError, match="no edge"):
        layouts.subnetwork(rest, example.suid, [], "nothing")
