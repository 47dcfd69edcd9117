"""A GPML pathway as a `Diagram`."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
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
"""How far PathVisio runs a line out of a node before it turns."""
_COMPARTMENT_HEIGHT = 80.0
_LARGEST_SHIFT = 35.0
"""How far an anchor is moved to keep its line straight."""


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
    trunks = {anchor: line for line in pathway.lines for anchor in line.anchors}
    ends = []
    for number, line in enumerate(pathway.lines):
        ids = []
        for side, end in (("start", line.start), ("end", line.end)):
            key = end.to if end.to in shapes or end.to in trunks else f"{side} {number}"
            shapes.setdefault(key, Shape(key, "label", "", end.x, end.y, 1, 1))
            ids.append(key)
        ends.append(ids)
    lines = []
    for line, (source, target) in zip(pathway.lines, ends, strict=True):
        bends = [(point.x, point.y) for point in line.points[1:-1]]
        if line.has_corners:
            bends = list(_corners(line, _side(line.start, trunks), _side(line.end, trunks)))
        elif not bends:
            met = [shapes[anchor] for anchor in line.anchors if anchor in shapes]
            moved, bends = _lined_up(met, shapes[source], shapes[target])
            shapes |= moved
        if source != target:
            lines.append(Line(source, target, _head(line), line.dashed, bends=tuple(bends)))
    return Diagram(pathway.id, pathway.title, tuple(shapes.values()), tuple(lines))


def _is_drawn(node: Node) -> bool:
    """Compartments and frames are left out: neither their names nor lines go to their centres."""
    is_outline = node.kind in ("shape", "text")
    return not is_outline or (bool(node.label) and node.height < _COMPARTMENT_HEIGHT)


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


def _lined_up(
    anchors: list[Shape], source: Shape, target: Shape
) -> tuple[dict[str, Shape], list[Point]]:
    """A diagram's lines run between centres. Anchors move onto them, or else become bends."""
    start = complex(source.x, source.y)
    along = complex(target.x, target.y) - start or 1
    anchors, moved = sorted(anchors, key=lambda at: abs(complex(at.x, at.y) - start)), {}
    for anchor in anchors:
        here = complex(anchor.x, anchor.y)
        nearest = start + along * min(1, max(0, ((here - start) / along).real))
        if abs(nearest - here) > _LARGEST_SHIFT:
            return {}, [(anchor.x, anchor.y) for anchor in anchors]
        moved[anchor.id] = replace(anchor, x=nearest.real, y=nearest.imag)
    return moved, []


def _side(end: Waypoint, trunks: Mapping[str, Connector]) -> tuple[int, float]:
    """The axis along which a line leaves this end (0 is x), and which way, or 0 for either."""
    if trunk := trunks.get(end.to):
        return int(abs(trunk.end.x - trunk.start.x) > abs(trunk.end.y - trunk.start.y)), 0
    axis = int(abs(end.side[1]) > abs(end.side[0]))
    return axis, (end.side[axis] > 0) - (end.side[axis] < 0)


def _corners(line: Connector, out: tuple[int, float], back: tuple[int, float]) -> Iterator[Point]:
    """GPML stores the middle of each inner segment, and only if the author has moved it."""
    (first, forwards), (last, backwards) = out, back
    here, end = [line.start.x, line.start.y], (line.end.x, line.end.y)
    middles = [(point.x, point.y) for point in line.points[1:-1]]
    turn, final = here[first] + forwards * _ELBOW, end[last] + backwards * _ELBOW
    if not middles and first == last:
        if forwards == backwards != 0:
            turn = forwards * max(forwards * turn, forwards * final)
        middles = [(turn, turn)] if forwards else [(final, final)]
    elif not middles and (
        forwards * (end[first] - here[first]) < 0 or backwards * (here[last] - end[last]) < 0
    ):
        middles = [(turn, turn), (final, final)]  # One corner would lead it through a node.
    for number, point in enumerate([*middles, end]):
        axis = (first + number) % 2
        here[axis] = point[axis]
        if tuple(here) not in (end, line.start[:2]):
            yield here[0], here[1]
