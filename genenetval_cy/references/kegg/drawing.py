"""A KGML map as KEGG draws it. KGML has the shapes' places, but not the bends of their lines."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Literal

from lxml import etree

from genenetval_cy.references.diagram import Diagram, Line, Shape
from genenetval_cy.references.kegg.kgml import (
    PathwayMap,
    Reaction,
    Relation,
    pathway_element,
    position,
    read_map,
)

_BOX_SIZE, _COMPOUND_SIZE = (46.0, 17.0), (8.0, 8.0)
_UNPLACED_IN_A_ROW, _UNPLACED_GAP = 10, 70
_MARKS = {
    "expression": "e",
    "repression": "e",
    "phosphorylation": "+p",
    "dephosphorylation": "-p",
    "glycosylation": "+g",
    "ubiquitination": "+u",
    "methylation": "+m",
}
_BARS = {"inhibition", "repression"}
_ARROWS = {"activation", "indirect effect", "indirect", *_MARKS}
_DASHED = {"indirect effect", "indirect", "state change", "missing interaction"}


def draw(content: bytes, file_name: str, compound_names: Mapping[str, str]) -> Diagram:
    """Read one map's shapes and lines.

    Args:
        content: The KGML.
        file_name: Its name, for errors and as the id of a map that has none.
        compound_names: Labels for compounds, by KEGG id.

    Returns:
        The diagram. A box of a gene that the organism lacks is left out unless a line ends on it.
    """
    root = pathway_element(content, file_name)
    pathway = read_map(root, file_name)
    lines = dict.fromkeys(_lines(pathway))
    wired = {end for line in lines for end in (line.source, line.target)}
    shapes = _placed(
        [
            shape
            for entry in root.iterchildren("entry")
            if (shape := _shape(entry, pathway, compound_names))
            and (shape.kind != "box" or shape.genes or shape.id in wired)
        ]
    )
    drawn = tuple(line for line in lines if line.source in shapes and line.target in shapes)
    return Diagram(pathway.id, pathway.title, tuple(shapes.values()), drawn)


def _shape(entry: etree._Element, pathway: PathwayMap, names: Mapping[str, str]) -> Shape | None:
    """A shape with no place has NaN for it. The map's own title is no shape."""
    entry_id = entry.get("id", "")
    graphics = next(entry.iterchildren("graphics"), etree.Element("graphics"))
    label = graphics.get("name", "")
    if label.startswith("TITLE:"):
        return None
    x, y = position(graphics) or (float("nan"), float("nan"))
    width, height = _size(graphics, _COMPOUND_SIZE if entry_id in pathway.compounds else _BOX_SIZE)
    shape = Shape(entry_id, "box", label.split(",")[0].removesuffix("..."), x, y, width, height)
    if entry_id in pathway.boxes:
        genes = pathway.boxes[entry_id].genes
        return replace(shape, genes=genes, label=shape.label or next(iter(genes), ""))
    if entry_id in pathway.compounds:
        compound = pathway.compounds[entry_id]
        return replace(shape, kind="compound", label=names.get(compound, compound))
    if entry_id in pathway.groups:
        return replace(shape, kind="complex", label="", members=tuple(pathway.groups[entry_id]))
    if entry.get("type") in ("map", "brite"):
        return replace(shape, kind="map", label=label)
    return shape


def _size(graphics: etree._Element, usual: tuple[float, float]) -> tuple[float, float]:
    try:
        width, height = float(graphics.get("width", "")), float(graphics.get("height", ""))
    except ValueError:
        return usual
    return (width, height) if 0 < width < 1e6 and 0 < height < 1e6 else usual


def _placed(shapes: list[Shape]) -> dict[str, Shape]:
    """Put what has no place in rows below the rest, and each complex around its members."""
    parts = {shape.id: shape for shape in shapes if shape.kind != "complex"}
    unplaced = [shape for shape in parts.values() if not abs(shape.x) + abs(shape.y) < 1e9]
    lost = {shape.id for shape in unplaced}
    bottom = max((shape.y for shape in parts.values() if shape.id not in lost), default=0)
    for number, shape in enumerate(unplaced):
        row, column = divmod(number, _UNPLACED_IN_A_ROW)
        x, y = _UNPLACED_GAP * column, bottom + _UNPLACED_GAP * (row + 1)
        parts[shape.id] = replace(shape, x=x, y=y)
    for shape in shapes:
        if members := [parts[part] for part in dict.fromkeys(shape.members) if part in parts]:
            parts[shape.id] = _around(shape, members)
    return parts


def _around(group: Shape, members: list[Shape]) -> Shape:
    left = min(part.x - part.width / 2 for part in members)
    right = max(part.x + part.width / 2 for part in members)
    top = min(part.y - part.height / 2 for part in members)
    bottom = max(part.y + part.height / 2 for part in members)
    x, y, ids = (left + right) / 2, (top + bottom) / 2, tuple(part.id for part in members)
    return replace(group, x=x, y=y, width=right - left, height=bottom - top, members=ids)


def _lines(pathway: PathwayMap) -> Iterator[Line]:
    for reaction in pathway.reactions:
        yield from _reaction_lines(reaction)
    reacting = {box for reaction in pathway.reactions for box in reaction.boxes}
    for relation in pathway.relations:
        # Between two enzymes, a relation only repeats what their reactions show.
        if relation.type != "ECrel" or not {relation.entry1, relation.entry2} <= reacting:
            yield from _relation_lines(relation, pathway)


def _reaction_lines(reaction: Reaction) -> Iterator[Line]:
    for box in reaction.boxes:
        for substrate in reaction.substrates:
            yield Line(box, substrate, "arrow") if reaction.reversible else Line(substrate, box)
        for product in reaction.products:
            yield Line(box, product, "arrow")


def _relation_lines(relation: Relation, pathway: PathwayMap) -> Iterator[Line]:
    first, second = relation.entry1, relation.entry2
    via = [entry for entry in relation.compounds if entry in pathway.compounds]
    if relation.type == "maplink":
        # KEGG joins the linked map to the compound that they share, and not to its enzyme.
        ends = [(end, part) for end in (first, second) if end not in pathway.boxes for part in via]
        yield from (Line(start, end, dashed=True) for start, end in ends or [(first, second)])
        return
    subtypes = relation.subtypes.split(", ")
    head: Literal["arrow", "bar", "none"] = "none"
    if _BARS.intersection(subtypes):
        head = "bar"
    elif via or _ARROWS.intersection(subtypes):
        head = "arrow"
    label = " ".join(dict.fromkeys(_MARKS[name] for name in subtypes if name in _MARKS))
    for start in via or [first]:
        if start != first:
            yield Line(first, start, "arrow")
        if start != second:
            yield Line(start, second, head, bool(_DASHED.intersection(subtypes)), label)
