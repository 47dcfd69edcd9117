from collections import Counter

import pytest

import genenetval_cy as gnv
from genenetval_cy.references.diagram import Line
from genenetval_cy.references.kegg.drawing import draw
from tests.references.kegg.kgml_text import (
    box,
    boxes,
    chain,
    compound,
    folder_of,
    group,
    kgml,
    reaction,
    relation,
)


def drawn(*elements, names=None):
    return draw(kgml(*elements), "map.xml", names or {})


def placed(entry, kind, label, x, y):
    graphics = f'<graphics name="{label}" x="{x}" y="{y}" width="46" height="17"/>'
    return f'<entry id="{entry}" name="tst:1 tst:2" type="{kind}">{graphics}</entry>'


@pytest.mark.parametrize(
    ("subtype", "look"),
    [
        ("activation", ("arrow", False, "")),
        ("inhibition", ("bar", False, "")),
        ("repression", ("bar", False, "e")),
        ("phosphorylation", ("arrow", False, "+p")),
        ("indirect effect", ("arrow", True, "")),
        ("binding/association", ("none", False, "")),
    ],
)
def test_relations_have_keggs_heads_and_marks(subtype, look):
    diagram = drawn(boxes("AB"), relation("A", "B", subtype=subtype))
    assert diagram.lines == (Line("A", "B", *look),)


def test_boxes_complexes_and_linked_maps_keep_their_places():
    diagram = drawn(
        placed("A", "gene", "ONE, FIRST...", 100, 50),
        placed("B", "gene", "TWO...", 100, 67),
        placed("M", "map", "Glycolysis, upper part", 300, 50),
        placed("T", "map", "TITLE:Test map", 50, 10),
        placed("O", "ortholog", "K00001", 0, 0),
        group("G", "A", "B", "absent"),
    )
    assert [(each.kind, each.label, each.x, each.y, each.height) for each in diagram.shapes] == [
        ("box", "ONE", 100, 50, 17),
        ("box", "TWO", 100, 67, 17),
        ("map", "Glycolysis, upper part", 300, 50, 17),
        ("complex", "", 100, 58.5, 34),
    ]
    assert (diagram.shapes[0].genes, diagram.shapes[3].members) == (("1", "2"), ("A", "B"))


@pytest.mark.parametrize(
    ("label", "shown"), [("ONE-TWO", "TWO"), ("TWO-SIX", "TWO"), ("HLA-A", "HLA-A")]
)
def test_a_family_is_not_labelled_by_a_read_through_gene(tmp_path, label, shown):
    second = placed("B", "gene", "TWO", 0, 0).replace("tst:1 ", "")
    kegg = gnv.load_kegg(folder_of(tmp_path, kgml(placed("A", "gene", label, 0, 0), second)))
    assert kegg.diagram("00001").shapes[0].label == shown


def test_reactions_run_through_their_enzyme_and_are_drawn_once():
    diagram = drawn(
        boxes("AB"),
        *map(compound, "xyz"),
        box("M", kind="map"),
        reaction("A", "x", "y"),
        reaction("B", "y", "z").replace("<reaction", '<reaction type="reversible"'),
        relation("A", "B", "ECrel", "compound", "y"),
        relation("B", "M", "maplink", "compound", "z"),
        names={"x": "Glucose"},
    )
    assert diagram.lines == (
        Line("x", "A"),
        Line("A", "y", "arrow"),
        Line("B", "y", "arrow"),
        Line("B", "z", "arrow"),
        Line("M", "z", dashed=True),
    )
    assert [each.label for each in diagram.shapes if each.kind == "compound"] == [
        "Glucose",
        "y",
        "z",
    ]


def test_a_signal_through_a_compound_passes_it():
    diagram = drawn(boxes("AB"), compound("c"), relation("A", "B", "PPrel", "compound", "c"))
    assert diagram.lines == (Line("A", "c", "arrow"), Line("c", "B", "arrow"))


def test_shapes_without_a_place_get_distinct_ones():
    assert len({(each.x, each.y) for each in drawn(boxes("ABCDEFGHIJKL")).shapes}) == 12


def test_reference_gives_diagram_address_and_class(tmp_path):
    kegg = gnv.load_kegg(folder_of(tmp_path, chain("AB"), chain("BC", number="05200")))
    assert [shape.genes for shape in kegg.diagram("05200").shapes] == [("B",), ("C",)]
    assert kegg.pathway_url("05200") == "https://www.kegg.jp/pathway/tst05200"
    assert kegg.is_disease.tolist() == [False, False, True]
    with pytest.raises(gnv.InputError, match="Choose one of its pathways"):
        kegg.diagram("global")


def test_real_maps_keep_every_gene(data):
    kegg = gnv.load_kegg(data / "kgml/hsa-2026")
    members = kegg.prepared.members
    for pathway in ("hsa04110", "hsa04010", "hsa04915", "hsa00010"):
        genes = kegg.genes[members.gene[members.graph == kegg.graph_number(pathway)]]
        assert {gene for shape in kegg.diagram(pathway).shapes for gene in shape.genes} == set(
            genes
        )
    assert Counter(shape.kind for shape in kegg.diagram("hsa04915").shapes)["box"] == 63
