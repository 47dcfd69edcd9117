import networkx as nx
import numpy as np
import pytest
from hypothesis import given

import genenetval_cy as gnv
from genenetval_cy.scoring import parts
from tests.scoring.test_run import EDGES
from tests.small_example import example_pathways


def test_the_best_supported_part_leads_with_direct_links_and_says_what_is_left():
    edges = [("A", "D", 9), ("A", "C", 8), ("A", "B", 1), ("C", "D", 2), ("A", "X", 7)]
    rows, leaves_out = gnv.score(edges, nx.path_graph("ABCD")).best_supported()
    assert rows.tolist() == [3, 2, 1]
    assert leaves_out.endswith("Left out: 2 that are not supported or not judged.")


def test_a_large_part_is_cut_to_a_readable_number_of_genes():
    edges = [(f"A{n}", f"B{n}") for n in range(300)]
    rows, leaves_out = gnv.score(edges, edges).best_supported()
    assert len(rows) == parts.MOST_GENES // 2
    assert "250 more supported edges" in leaves_out


@given(EDGES, EDGES)
def test_a_neighbourhood_and_a_card_hold_exactly_the_targets(edges, reference):
    result = gnv.score(edges, reference, directed=True)
    targets = {b for a, b in edges if a == "G0" != b}
    assert set(result.edges.target[result.neighbourhood("g0").rows]) == targets
    listed = [name for names in result.gene("G0").partners.values() for name in names]
    assert sorted(listed) == sorted(targets)


def test_a_large_neighbourhood_keeps_its_supported_targets():
    edges = [("R", f"T{n}", 1000 - n) for n in range(400)]
    rows, leaves_out = gnv.score(edges, [("R", "T399")], directed=True).neighbourhood("R")
    assert rows.tolist() == [399, *np.arange(parts.MOST_TARGETS - 1)]
    assert "the 150 best supported of its 400 targets" in leaves_out


def test_a_card_groups_targets_by_evidence_and_names_the_pathways():
    edges = [("GPI", name) for name in ("HK1", "ALDOA", "TP53", "NOSUCH")]
    card = gnv.score(edges, example_pathways(), directed=True).gene("GPI")
    assert list(card.partners.values()) == [["HK1"], ["ALDOA"], ["TP53"], ["NOSUCH"]]
    assert list(card.pathways.values()) == ["Glycolysis", "Pentose phosphate pathway"]


def test_a_mistyped_gene_gets_a_suggestion():
    with pytest.raises(gnv.InputError, match="Did you mean TP53"):
        gnv.score([("TP53", "MDM2")], example_pathways()).gene("TP35")
