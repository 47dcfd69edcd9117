import networkx as nx
import pandas as pd
import pytest
from hypothesis import given

import genenetval_cy as gnv
from tests.references.kegg.kgml_text import boxes, chain, compound, folder_of, kgml, relation
from tests.scoring.test_run import EDGES
from tests.small_example import example_network, example_pathways


@pytest.fixture(scope="module")
def pathways():
    return example_pathways()


@pytest.mark.parametrize(
    ("edge", "words"),
    [
        ("HK1 GPI", "HK1 and GPI share glucose-6-phosphate in Glycolysis"),
        ("GPI HK1", "GPI and HK1 share glucose-6-phosphate in Glycolysis"),
        ("TP53 MDM2", "MDM2 → TP53 (ubiquitination) in G1/S checkpoint"),
        ("HK1 G6PD", "This path crosses pathways."),
        ("HK1 LDHA", "9 steps apart"),
        ("HK1 TP53", "No path joins HK1 and TP53"),
        ("HK1 TP53", "candidate for new biology"),
        ("HK1 RPL3", "RPL3 has no interactions in KEGG"),
        ("HK1 NOSUCH", "NOSUCH is not in KEGG"),
        ("HK1 HK1", "same gene"),
    ],
)
def test_an_edge_is_explained(pathways, edge, words):
    assert words in str(gnv.score([edge.split()], pathways).explain(0))


def test_a_gene_outside_the_chosen_pathway_is_named(pathways):
    explanation = gnv.score([("HK1", "G6PD")], pathways, pathway="glycolysis").explain(0)
    assert "G6PD has no interactions in Glycolysis" in explanation.text


def test_an_enzyme_relation_names_its_compound_and_direction(tmp_path):
    maps = kgml(boxes("AB"), compound("x"), relation("B", "A", "ECrel", "compound", "x"))
    row = gnv.score([("A", "B")], folder_of(tmp_path, maps)).evidence.iloc[0]
    assert row[["support", "evidence", "pathways"]].tolist() == [
        "relation",
        "A and B share x in Test map (relation B → A)",
        ["tst00001"],
    ]


def test_a_path_stays_in_one_pathway_when_it_can(tmp_path):
    maps = chain("AB", number="00001"), chain("BZ", number="00002"), chain("AYZ", number="00003")
    explanation = gnv.score([("A", "Z")], folder_of(tmp_path, *maps)).explain(0)
    assert [step.pathway for step in explanation.steps] == ["tst00003", "tst00003"]


@given(EDGES, EDGES)
def test_paths_are_shortest_and_match_the_evidence_column(edges, reference):
    graph, result = nx.Graph(reference), gnv.score(edges, reference, level=3)
    for row, edge in enumerate(result.edge_table(evidence=True).itertuples()):
        explanation = result.explain(row)
        route = [edge.source, *(step.target for step in explanation.steps)]
        assert explanation.status == edge.status
        if pd.notna(edge.level):
            assert nx.is_path(graph, route)
            assert (route[-1], len(route)) == (edge.target, edge.level + 1)
        text = "; ".join(step.text for step in explanation.steps)
        assert edge.evidence == text if edge.status == "hit" else pd.isna(edge.evidence)
        assert pd.notna(edge.support) == (explanation.level == 1)


@given(EDGES, EDGES)
def test_suggestions_are_the_missing_links_between_the_networks_genes(edges, reference):
    network = nx.Graph(edges)
    missing = nx.Graph(reference).subgraph(network).edges - network.edges
    suggested = gnv.score(edges, reference).suggestions()
    assert sorted(map(sorted, zip(suggested.source, suggested.target, strict=True))) == sorted(
        sorted(pair) for pair in missing if pair[0] != pair[1]
    )


def test_rows_in_parts_equal_the_whole(pathways):
    result = gnv.score(example_network(), pathways)
    parts = [result.edge_table(rows, evidence=True) for rows in (slice(20), slice(20, None))]
    pd.testing.assert_frame_equal(pd.concat(parts), result.edges.join(result.evidence))
