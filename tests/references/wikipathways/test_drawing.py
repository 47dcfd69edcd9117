from genenetval_cy.references.diagram import Line
from genenetval_cy.references.wikipathways.drawing import draw
from tests.references.wikipathways.gpml_text import group, line, metabolite, node
from tests.references.wikipathways.test_convert import parsed

A, B = node("A", at=(0, 0)), node("B", at=(200, 100))


def test_shapes_and_heads():
    members = node("C", group="g", at=(0, 200)), node("D", group="g", at=(0, 220))
    others = metabolite("x"), node("p", "Pathway"), group("g", "Complex"), group("unused")
    diagram = draw(*parsed(A, B, *members, *others, line("A", "g", "TBar"), line("B", "x", "")))
    shapes = {shape.id: shape for shape in diagram.shapes}
    assert [shapes[key].kind for key in "Axpg"] == ["box", "compound", "map", "complex"]
    assert (shapes["A"].genes, shapes["g"].members, shapes["g"].y) == (("A",), ("C", "D"), 210)
    assert "unused" not in shapes
    assert diagram.lines == (Line("A", "g", "bar"), Line("B", "x", "none"))


def test_an_anchor_lies_on_its_line():
    control = line("C", "n", ends=[(0, 0, 0, 0), (95, 60, 0, 0)])
    diagram = draw(*parsed(A, B, node("C"), line("A", "B", anchor="n"), control))
    (anchor,) = (shape for shape in diagram.shapes if shape.id == "n")
    assert (round(anchor.x), round(anchor.y), anchor.label) == (100, 50, "")
    assert diagram.lines == (Line("A", "B", "arrow"), Line("C", "n", "arrow"))


def test_elbows_leave_each_node_by_their_side():
    def bends(start, end):
        elbow = line("A", "B", connector="Elbow", ends=[start, end])
        return draw(*parsed(A, B, elbow)).lines[0].bends

    assert bends((30, 0, 1, 0), (200, 90, 0, -1)) == ((200, 0),)
    assert bends((30, 0, 1, 0), (170, 100, -1, 0)) == ((50, 0), (50, 100))
    assert bends((30, 0, 1, 0), (230, 100, 1, 0)) == ((250, 0), (250, 100))
    assert bends((-30, 0, -1, 0), (200, 90, 0, -1)) == ((-50, 0), (-50, 70), (200, 70))
