import pytest

import genenetval_cy as gnv
from genenetval_cy.cytoscape.figure.legend import refresh_legend
from genenetval_cy.cytoscape.rest.drawn import annotation_corners
from genenetval_cy.figures.legend import NAME
from tests.cytoscape import figures
from tests.cytoscape.figures import use_own_style, view_of

example = figures.example


def texts(network):
    return {each["text"]: each for each in view_of(network).annotations() if "text" in each}


def title(network):
    return next(each for text, each in texts(network).items() if text.startswith("Validity"))


def test_it_says_what_is_drawn_and_sits_under_the_nodes(example):
    example.show_legend()
    assert set(texts(example)) == {
        "Validity 0.77 at level 2",
        "Edges against the example pathways (not KEGG)",
        "Directly linked (14)",
        "2 steps apart (12)",
        "No path within 2 steps (6)",
        "Not judged (6)",
        "Gene in the reference (26)",
        "Other gene (4)",
    }
    view = view_of(example)
    bottom = view.corners([])[1][1]
    assert all(annotation_corners(each)[0][1] > bottom for each in view.annotations())


def test_showing_it_again_changes_nothing(example):
    example.show_legend()
    before = {each["uuid"] for each in view_of(example).annotations()}
    example.show_legend()
    assert {each["uuid"] for each in view_of(example).annotations()} == before


def test_it_follows_the_score_where_the_user_put_it(example, rest):
    example.show_legend()
    rest.command("annotation update text", uuidOrName=title(example)["uuid"], x=-900, y=-900)
    example.rescore(level=1)
    assert (float(title(example)["x"]), float(title(example)["y"])) == (-900, -900)
    assert title(example)["text"].endswith("at level 1")
    assert "Not directly linked (18)" in texts(example)
    assert "2 steps apart (12)" not in texts(example)


def test_it_counts_decisions_and_leaves_out_hidden_edges(example):
    example.show_legend()
    example.decide("rejected", example.select(edge_class="level-1")[:2])
    example.hide_weaker(0.9)
    refresh_legend(example.rest, example.suid)
    assert {"Rejected (2)", "Directly linked (4)"} <= set(texts(example))
    assert any("validity includes 34 hidden edges" in text for text in texts(example))


def test_the_users_annotations_are_untouched_and_not_covered(example):
    view = view_of(example)
    view.command("annotation add text", text="Figure 1", x=0, y=2000)
    example.show_legend()
    assert float(title(example)["y"]) > 2000
    assert len([each for each in view.annotations() if each["name"] != NAME]) == 1
    example.remove_legend()
    refresh_legend(example.rest, example.suid)
    assert [each["text"] for each in view.annotations()] == ["Figure 1"]


def test_it_never_describes_a_style_that_is_not_ours(example):
    example.show_legend()
    use_own_style(example)
    refresh_legend(example.rest, example.suid)
    assert not example.has_legend
    with pytest.raises(gnv.CytoscapeError, match="not drawn in a GeneNetVal style"):
        example.show_legend()


def test_a_pathway_view_claims_no_validity(example):
    pathway = example.cytoscape.push_pathway(example.result, "Glycolysis")
    pathway.show_legend()
    said = " ".join(texts(pathway))
    assert "Directly linked (8)" in said
    assert "Other pathway link" in said
    assert "Validity" not in said
