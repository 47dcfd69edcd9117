"""Making room for the labels of a map, whose shapes must stay where they are."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from genenetval_cy.arrays import Floats
from genenetval_cy.figures.styles import MAP, load_style
from genenetval_cy.figures.text import text_width, wrapped
from genenetval_cy.figures.untangling import passes
from genenetval_cy.references.diagram import Diagram, Shape

NAMED_COMPOUND = "named compound"

_SMALLEST_FONT, _WIDEST_DOT = 6, 28
_SMALLER = {"box": 0, "map": 2, "label": 2, "compound": 3, "complex": 2, NAMED_COMPOUND: 1}
"""Each kind's largest font, in sizes under the style's."""
_ROOM_FOR_ARROW, _PADDING, _COMPLEX_MARGIN = 22.0, 3.0, 5.0
_MOST_WIDENING, _LINE_HEIGHT = 1.8, 1.15
_COMPOUND_LABEL = 100.0
_MOST_SHAPES = 1_000
"""On a larger map, such as the whole of metabolism, every compound has its label above it."""
_SIDES = {
    "N,S,c,0,0": (0, -1),
    "E,W,l,2,0": (1, 0),
    "W,E,r,-2,0": (-1, 0),
    "S,N,c,0,0": (0, 1),
    "NE,SW,l,0,0": (1, -1),
    "NW,SE,r,0,0": (-1, -1),
    "SE,NW,l,0,0": (1, 1),
    "SW,NE,r,0,0": (-1, 1),
}
"""Cytoscape's label positions, with the direction in which each lies from its node."""


def kind_of(shape: Shape) -> str:
    """A shape's kind, or `NAMED_COMPOUND` for a compound that is drawn wide enough for its name."""
    return NAMED_COMPOUND if shape.kind == "compound" and shape.width > _WIDEST_DOT else shape.kind


def fit_labels(shapes: Sequence[Shape], labels: Sequence[str]) -> tuple[Floats, list[int], Floats]:
    """Widen each box for its label where there is room, and else make the label smaller.

    Args:
        shapes: Those of a map.
        labels: What each is to say.

    Returns:
        The shapes' sizes, their font sizes, and the widths at which their labels wrap.
    """
    centres = np.array([(shape.x, shape.y) for shape in shapes], dtype=float)
    given = np.array([(shape.width, shape.height) for shape in shapes], dtype=float).clip(1)
    kinds = np.array([kind_of(shape) for shape in shapes])
    solid, sizes, fonts = (
        np.isin(kinds, ["box", "map", "compound", NAMED_COMPOUND]),
        given.copy(),
        [],
    )
    for at, (kind, label) in enumerate(zip(kinds, labels, strict=True)):
        (width, height), font = given[at], _largest_font(kind)
        if kind == "box":
            gaps = np.abs(centres - centres[at]) - (given + given[at]) / 2
            beside = solid & (gaps[:, 1] < -1) & (np.arange(len(shapes)) != at)
            free = max(0.0, gaps[beside, 0].min(initial=np.inf) - _ROOM_FOR_ARROW)
            needed = text_width(label, font) + _PADDING
            sizes[at, 0] = max(width, min(needed, width + free, _MOST_WIDENING * width))
        room = sizes[at, 0] - (0 if kind == "box" else 2 * _PADDING)
        while kind != "compound" and font > _SMALLEST_FONT and not _fits(label, font, room, height):
            font -= 1
        fonts.append(font)
    place = {shape.id: at for at, shape in enumerate(shapes)}
    for at, shape in enumerate(shapes):
        if members := [place[member] for member in shape.members]:
            reach = 2 * np.abs(centres[members] - centres[at]) + sizes[members]
            sizes[at] = np.maximum(sizes[at], reach.max(axis=0) + _COMPLEX_MARGIN)
    # A gene's label that is a little wider than we reckoned should overflow rather than wrap.
    wraps = sizes[:, 0] * np.where(kinds == "box", 1.15, 1.03)
    return sizes, fonts, np.where(kinds == "compound", _COMPOUND_LABEL, wraps)


def label_sides(diagram: Diagram, sizes: Floats) -> list[str | None]:
    """For each compound of a map whose shapes have these sizes, the freest side for its label."""
    centres = np.array([(shape.x, shape.y) for shape in diagram.shapes], dtype=float)
    place = {shape.id: centre for shape, centre in zip(diagram.shapes, centres, strict=True)}
    courses = ([place[line.source], *line.bends, place[line.target]] for line in diagram.lines)
    strokes = np.array([ends for course in courses for ends in pairwise(course)]).reshape(-1, 2, 2)
    solid = np.array([shape.kind != "complex" and bool(shape.label) for shape in diagram.shapes])
    taken, font = np.hstack([centres, sizes])[solid], _largest_font("compound")
    sides: list[str | None] = [None] * len(centres)
    if len(centres) > _MOST_SHAPES:
        return [
            next(iter(_SIDES)) if kind_of(shape) == "compound" else None for shape in diagram.shapes
        ]
    for at, shape in enumerate(diagram.shapes):
        if kind_of(shape) == "compound" and (lines := wrapped(shape.label, font, _COMPOUND_LABEL)):
            widest = max(text_width(line, font) for line in lines)
            size = np.array([widest, _LINE_HEIGHT * font * len(lines)])
            spots = centres[at] + np.array(list(_SIDES.values())) * ((sizes[at] + size) / 2 + 1)
            crossed = passes(strokes[:, 0], strokes[:, 1], spots[:, None], size)
            apart = np.abs(spots[:, None] - taken[:, :2])
            covered = (apart < (taken[:, 2:] + size) / 2).all(axis=2)
            best = (crossed.sum(axis=1) + 4 * covered.sum(axis=1)).argmin()
            sides[at], taken = list(_SIDES)[best], np.vstack([taken, [*spots[best], *size]])
    return sides


def _largest_font(kind: str) -> int:
    return int(load_style(MAP).defaults["NODE_LABEL_FONT_SIZE"]) - _SMALLER[kind]


def _fits(label: str, font: int, width: float, height: float) -> bool:
    lines = wrapped(label, font, width)
    widest = max((text_width(line, font) for line in lines), default=0)
    return widest <= width and (len(lines) == 1 or _LINE_HEIGHT * font * len(lines) <= height)
