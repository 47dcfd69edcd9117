import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import genenetval_cy as gnv
from genenetval_cy.progress import silent
from genenetval_cy.references.kegg.prepare import prepare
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

RULES = {
    "a relation links every gene at both ends, and a named box its own": (
        [box("1", "A B"), box("C"), relation("1", "C")],
        {"AC": "relation", "BC": "relation", "AB": "box"},
    ),
    "a maplink links nothing, but names its boxes": (
        [box("1", "A B"), box("C"), relation("1", "C", kind="maplink")],
        {"AB": "box"},
    ),
    "a compound bridges the other ends of its relations": (
        [boxes("AB"), compound("x"), relation("A", "x"), relation("x", "B")],
        {"AB": "compound"},
    ),
    "a compound subtype touches both ends, on a maplink too": (
        [boxes("ABC"), compound("x"), relation("A", "B", "maplink", "hidden compound", "x"),
         relation("C", "x")],
        {"AB": "compound", "AC": "compound", "BC": "compound"},
    ),
    "reactions bridge through a shared compound only": (
        [boxes("ABC"), *map(compound, "wxyz"), reaction("A", "w", "x"), reaction("B", "x", "y"),
         reaction("C", "y", "z")],
        {"AB": "compound", "BC": "compound"},
    ),
    "joined compounds are one, transitively": (
        [boxes("AB"), *map(compound, "xyz"), relation("A", "x"), relation("x", "y"),
         relation("z", "y"), relation("z", "B")],
        {"AB": "compound"},
    ),
    "one compound drawn twice keeps routes apart": (
        [boxes("AB"), compound("1", "x"), compound("2", "x"), relation("A", "1"),
         relation("B", "2")],
        {},
    ),
    "a group links its genes and stands for them": (
        [boxes("ABC"), group("g", "A", "B"), relation("g", "C")],
        {"AB": "group", "AC": "relation", "BC": "relation"},
    ),
    "groups that contain each other end": (
        [boxes("AB"), group("g", "A", "h"), group("h", "B", "g")],
        {"AB": "group"},
    ),
    "a box that nothing names is unwired": ([box("1", "A B")], {}),
    "no gene is linked to itself": ([box("A"), relation("A", "A")], {}),
    "an ortholog is no box in an organism's map": (
        [box("A"), box("K", kind="ortholog"), relation("A", "K")],
        {},
    ),
    "KGML 0.6.1 finds boxes by reaction and compounds by name": (
        [box("A", extra='reaction="rn:1"'), box("B", extra='reaction="rn:2 rn:3"'), compound("x"),
         '<reaction name="rn:1"><product name="cpd:x"/></reaction>',
         '<reaction name="rn:3"><substrate name="cpd:x"/></reaction>'],
        {"AB": "compound"},
    ),
}  # fmt: skip


@pytest.mark.parametrize(("elements", "expected"), RULES.values(), ids=RULES)
def test_rule(tmp_path, elements, expected):
    kegg = gnv.load_kegg(folder_of(tmp_path, kgml(*elements), chain("YZ", number="00002")))
    graph = kegg.graph("tst00001")
    assert {"".join(sorted(pair)): kind for *pair, kind in graph.edges(data="support")} == expected
    assert set(graph) == set("".join(expected))


def test_the_global_network_keeps_the_strongest_reason_and_every_pathway(tmp_path):
    weak = kgml(boxes("AB"), group("g", "A", "B"))
    strong = chain("BA", number="00002", title="Odd {title}")
    assert gnv.load_kegg(folder_of(tmp_path, weak, strong)).graph().edges["A", "B"] == {
        "support": "relation",
        "evidence": "B → A (activation) in Odd {title}",
        "pathways": ["tst00001", "tst00002"],
    }


LAUGHS = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10 if n else "ha"}">' for n in range(12))
CROWD = " ".join(f"G{n}" for n in range(3001))
REFUSED = {
    "cut": [chain("AB")[:-20]],
    "empty": [b""],
    "not KGML": [b"<html/>"],
    "mix organisms": [chain("AB"), chain("AB", org="oth")],
    "different versions": [chain("AB"), chain("AC")],
    "limit is 3,000": [kgml(box("1", CROWD), relation("1", "1"))],
    "40,000,000 gene pairs": [kgml(box("1", CROWD[3:]), *[relation("1", "1")] * 5)],
    "amplification": [f"<!DOCTYPE pathway [{LAUGHS}]>".encode() + chain("AB", title="&e11;")],
    "depth": [kgml("<a>" * 5000 + "</a>" * 5000)],
}


@pytest.mark.parametrize(("message", "maps"), REFUSED.items(), ids=REFUSED)
def test_bad_maps_are_refused(tmp_path, message, maps):
    with pytest.raises(gnv.KeggError, match=message):
        gnv.load_kegg(folder_of(tmp_path, *maps))


@pytest.mark.parametrize("content", [kgml(), kgml(box("A"))])
def test_a_map_with_no_link_converts_but_cannot_judge(tmp_path, content):
    kegg = gnv.load_kegg(folder_of(tmp_path, content))
    assert len(kegg.graph()) == 0
    with pytest.raises(gnv.InputError, match="links no genes"):
        gnv.score([("A", "B")], kegg)


def test_a_second_copy_of_a_map_counts_once(tmp_path):
    assert len(gnv.load_kegg(folder_of(tmp_path, chain("AB"), chain("AB"))).pathways) == 1


@given(st.sampled_from(list(RULES.values())), st.data())
def test_a_mutated_map_converts_or_gets_our_error(rule, data):
    parts = kgml(*rule[0]).split(b'"')
    for _ in range(3):
        at = data.draw(st.integers(0, len(parts) - 1))
        parts[at] = data.draw(st.sampled_from([b"", b"group", b":", b"\xff", *parts]))
    try:
        links = prepare({"m.xml": b'"'.join(parts)}, silent).links
    except gnv.KeggError as error:
        assert str(error).endswith(".")
    else:
        assert (links.a != links.b).all()


@pytest.mark.parametrize("copy", ["sce-2020", "hsa-2026"])
def test_every_real_map_has_its_expected_size(data, copy):
    expected = pd.read_csv(data / "expected" / "pathways.tsv", sep="\t").query("kgml == @copy")
    kegg = gnv.load_kegg(data / "kgml" / copy)
    sizes = {graph_id: kegg.size(graph) for graph, graph_id in enumerate(kegg.graph_ids)}
    expected = {row.pathway: (row.genes, row.edges) for row in expected.itertuples()}
    assert sizes == dict.fromkeys(sizes, (0, 0)) | expected


def test_every_odd_map_converts(data):
    files = sorted((data / "kgml" / "odd").glob("*/*.xml"))
    links = {file.name: gnv.load_kegg(file).graph().number_of_edges() for file in files}
    assert files
    assert [name for name in links if not links[name]] == ["ko03070.xml"]
