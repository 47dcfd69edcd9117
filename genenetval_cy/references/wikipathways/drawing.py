"""A GPML pathway as a `Diagram`."""

from collections.abc import Iterator, Mapping
from typing import Literal

from genenetval_cy.references.diagram import Diagram, Line, Point, Shape
from genenetval_cy.references.wikipathways.convert import meaning_of, wired_groups
from genenetval_cy.references.wikipathways.gpml import Connector, Node, PathwayFile, Waypoint

_KINDS: dict[str, Literal["box", "compound", "map", "label"]] = {
    "gene": "box",
    "compound": "compound",
    "pathway": "map",
    "other": "label",
    "text": "label",
    "shape": "label",
}
_GROUP_MARGIN = 8.0
_ELBOW = 20.0
"""How far PathVisio runs a line out of a node before it turns back."""


def draw(pathway: PathwayFile, gene_of: Mapping[str, str]) -> Diagram:
    """The pathway's shapes and lines. `gene_of` has the gene of each node that has one.

    Where a line ends on another line, on a compartment or on nothing, there is an empty label.
    """
    shapes = {
        key: Shape(key, _KINDS[node.kind], *node[1:6], (gene_of[key],) if key in gene_of else ())
        for key, node in pathway.nodes.items()
        if _is_drawn(node)
    }
    shapes |= {shape.id: shape for shape in _groups(pathway, shapes)}
    anchors = {anchor for line in pathway.lines for anchor in line.anchors}
    ends = []
    for number, line in enumerate(pathway.lines):
        ids = []
        for side, end in (("start", line.start), ("end", line.end)):
            key = end.to if end.to in shapes or end.to in anchors else f"{side} {number}"
            shapes.setdefault(key, Shape(key, "label", "", end.x, end.y, 1, 1))
            ids.append(key)
        ends.append(ids)
    lines = tuple(
        Line(source, target, _head(line), line.dashed, bends=_bends(line, shapes))
        for line, (source, target) in zip(pathway.lines, ends, strict=True)
        if source != target
    )
    return Diagram(pathway.id, pathway.title, tuple(shapes.values()), lines)


def _is_drawn(node: Node) -> bool:
    """A large shape is a compartment, whose name is not at its centre."""
    return node.kind != "shape" or (bool(node.label) and node.height < 80)


def _groups(pathway: PathwayFile, shapes: Mapping[str, Shape]) -> Iterator[Shape]:
    wired = wired_groups(pathway)
    for key, group in pathway.groups.items():
        members = [shapes[member] for member in pathway.inside(key) if member in shapes]
        if members and (group.kind == "complex" or key in wired):
            left = min(shape.x - shape.width / 2 for shape in members)
            right = max(shape.x + shape.width / 2 for shape in members)
            top = min(shape.y - shape.height / 2 for shape in members)
            bottom = max(shape.y + shape.height / 2 for shape in members)
            centre = (left + right) / 2, (top + bottom) / 2
            size = right - left + _GROUP_MARGIN, bottom - top + _GROUP_MARGIN
            yield Shape(key, "complex", "", *centre, *size, members=tuple(s.id for s in members))


def _head(line: Connector) -> Literal["arrow", "bar", "none"]:
    meaning = meaning_of(line.end.head)
    return "bar" if meaning.sign < 0 else "arrow" if meaning.directed else "none"


def _bends(line: Connector, shapes: Mapping[str, Shape]) -> tuple[Point, ...]:
    if line.has_corners:
        return tuple(_corners(line))
    bends = [(point.x, point.y) for point in line.points[1:-1]]
    # A line is drawn between centres, so it must be led through the places where others meet it.
    met = [(shapes[anchor].x, shapes[anchor].y) for anchor in line.anchors if anchor in shapes]
    start = complex(line.start.x, line.start.y)
    return tuple(bends or sorted(met, key=lambda point: abs(complex(*point) - start)))


def _corners(line: Connector) -> Iterator[Point]:
    """GPML stores only the middle of each inner segment, and none that was left in its place."""
    first, last = _axis(line.start), _axis(line.end)
    here, end = [line.start.x, line.start.y], (line.end.x, line.end.y)
    middles = [(point.x, point.y) for point in line.points[1:-1]]
    if not middles and first == last:
        turn = (here[first] + end[first]) / 2
        if (outwards := line.start.side[first]) * line.end.side[first] > 0:
            turn = (max if outwards > 0 else min)(here[first], end[first]) + outwards * _ELBOW
        middles = [(turn, turn)]
    for number, point in enumerate([*middles, end]):
        axis = (first + number) % 2
        here[axis] = point[axis]
        if tuple(here) != end:
            yield here[0], here[1]


def _axis(end: Waypoint) -> int:
    """0 if the line leaves this end sideways, and 1 if upwards or downwards."""
    return int(abs(end.side[1]) > abs(end.side[0]))
