from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from genenetval_cy.errors import SourceError
from genenetval_cy.references.links import LinkKind
from genenetval_cy.references.wikipathways import convert
from genenetval_cy.references.wikipathways.drawing import draw
from genenetval_cy.references.wikipathways.gpml import parse_gpml
from tests.references.wikipathways.gpml_text import VERSIONS, gpml, group, line, metabolite, node

GENES = [node(name) for name in "ABCD"]
x, y, z = (metabolite(name) for name in "xyz")


def parsed(*elements, version="2013a"):
    pathway = parse_gpml(gpml(*elements, version=version), "WP1.gpml")
    return pathway, {key: n.label for key, n in pathway.nodes.items() if n.kind == "gene"}


def links(*elements, version="2013a"):
    """Each as "A>B", with + or - for a sign and e for expression, or as "A-B" with its kind."""
    found = set()
    for bundle in convert.bundles(*parsed(*elements, version=version)):
        kind = "" if bundle.kind == LinkKind.RELATION else f" {bundle.kind.name.lower()}"
        marks = ("", "+", "-")[bundle.sign] + "e" * bundle.expression
        for a, b in product(bundle.left, bundle.right):
            if a != b:
                found.add(f"{a}>{b}{marks}" if bundle.directed else "-".join(sorted(a + b)) + kind)
    return found


def reaction(substrate, enzyme, product):
    anchor = f"at {enzyme}"
    return [
        line(substrate, product, "mim-conversion", anchor=anchor),
        line(enzyme, anchor, "mim-catalysis"),
    ]


CASES = {
    "an arrow has no sign": ([line("A", "B")], {"A>B"}),
    "signs": (
        [
            line("A", "B", "TBar"),
            line("B", "C", "mim-stimulation"),
            line("C", "D", "mim-inhibition"),
        ],
        {"A>B-", "B>C+", "C>D-"},
    ),
    "transcription": ([line("A", "B", "mim-transcription-translation")], {"A>Be"}),
    "no direction": ([line("A", "B", ""), line("C", "D", "mim-binding")], {"A-B", "C-D"}),
    "a head at the start": ([line("A", "B", "", back="TBar")], {"B>A-"}),
    "two heads": ([line("A", "B", back="TBar")], {"A>B", "B>A-"}),
    "a loose end": ([line("A", ""), line("B", "nowhere")], set()),
    "a graphical line needs a head": (
        [line("A", "B", tag="GraphicalLine"), line("C", "D", "", tag="GraphicalLine")],
        {"A>B"},
    ),
    "a state stands for its node": ([node("E", state="p"), line("A", "p")], {"A>E"}),
    "a process does not bridge": ([node("p", "Pathway"), line("A", "p"), line("p", "B")], set()),
    "a fork": ([line("A", "B", "TBar", anchor="n"), line("n", "C", "")], {"A>B-", "A>C-"}),
    "a merge": ([line("A", "B", anchor="n"), line("C", "n", "")], {"A>B", "C>B"}),
    "a merge of binding partners": (
        [line("A", "B", "mim-binding", anchor="n"), line("C", "n", "")],
        {"A-B", "B-C", "A-C"},
    ),
    "control reaches every branch": (
        [line("A", "B", anchor="n"), line("n", "C"), line("D", "n", "TBar")],
        {"A>B", "A>C", "D>B-", "D>C-", "A-D"},
    ),
    "inhibiting an inhibition": (
        [line("A", "B", "TBar", anchor="n"), line("C", "n", "TBar")],
        {"A>B-", "C>B+", "A-C"},
    ),
    "stimulating a transcription": (
        [
            line("", "B", "mim-transcription-translation", anchor="n"),
            line("A", "n", "mim-stimulation"),
        ],
        {"A>B+e"},
    ),
    "a metabolite bridges": ([x, line("A", "x"), line("x", "B")], {"A-B compound"}),
    "successive reactions": (
        [
            x,
            y,
            z,
            metabolite("w"),
            *reaction("x", "A", "y"),
            *reaction("y", "B", "z"),
            *reaction("z", "C", "w"),
        ],
        {"A-B compound", "B-C compound"},
    ),
    "a second substrate": (
        [x, y, z, *reaction("x", "A", "y"), line("z", "at A"), line("B", "z")],
        {"A-B compound"},
    ),
    "a reaction with no enzyme is a gap": (
        [x, y, line("A", "x"), line("x", "y"), line("y", "B")],
        set(),
    ),
    "transport is none": (
        [x, metabolite("y", label="x"), line("A", "x"), line("x", "y"), line("y", "B")],
        {"A-B compound"},
    ),
    "one metabolite drawn twice is two": (
        [x, metabolite("y", label="x"), line("A", "x"), line("y", "B")],
        set(),
    ),
    "a complex": (
        [group("g", "Complex"), node("E", group="g"), node("F", group="g")],
        {"E-F group"},
    ),
    "an unwired group": ([group("g"), node("E", group="g"), node("F", group="g")], set()),
    "nested groups": (
        [
            group("g"),
            group("h", inside="g"),
            node("E", group="g"),
            node("F", group="h"),
            line("A", "g"),
        ],
        {"A>E", "A>F", "E-F set"},
    ),
    "a group that is a pathway": (
        [group("g", "Pathway"), node("E", group="g"), node("F", group="g"), line("A", "g")],
        set(),
    ),
}


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("case", CASES)
def test_rules(case, version):
    elements, expected = CASES[case]
    assert links(*GENES, *elements, version=version) == expected


@pytest.mark.parametrize("version", VERSIONS)
def test_a_branch_has_its_own_and_its_trunks_publications(version):
    lines = line("A", "B", anchor="n", papers=["11", "NA"]), line("n", "C", papers=["22"])
    found = convert.bundles(*parsed(*GENES, *lines, version=version))
    assert {b.right: b.publications for b in found} == {("B",): "11", ("C",): "22\t11"}


def test_too_many_branches_are_refused(monkeypatch):
    monkeypatch.setattr(convert, "MAX_BRANCHES", 2)
    with pytest.raises(SourceError, match=r"WP1 .* the limit"):
        links(*GENES, line("A", "B", anchor="n"), *[line("n", "C")] * 2, line("D", "n", "TBar"))


ends = st.sampled_from([*"ABxyghmn", ""])
heads = st.sampled_from(["", "Arrow", "TBar", "mim-binding", "mim-catalysis"])
lines = st.builds(
    line,
    ends,
    ends,
    heads,
    back=heads,
    anchor=st.sampled_from(["", "m", "n"]),
    connector=st.sampled_from(["", "Elbow"]),
)


@given(st.lists(lines, max_size=8))
def test_any_tangle_converts_and_draws_alike_in_both_versions(tangle):
    circle = group("g", inside="h"), group("h", "Complex", inside="g"), node("E", group="g")
    elements = (*GENES, x, y, *circle, *tangle)
    assert links(*elements) == links(*elements, version="2021")
    diagram = draw(*parsed(*elements))
    assert diagram == draw(*parsed(*elements, version="2021"))
    ids = {shape.id for shape in diagram.shapes}
    assert all({each.source, each.target} <= ids for each in diagram.lines)
