"""A pathway as its database draws it. Coordinates are the map's own, with y growing downwards."""

from dataclasses import dataclass
from typing import Literal

Point = tuple[float, float]


@dataclass(frozen=True)
class Shape:
    """One thing on the map, by its centre and size.

    A "box" holds the ids of its `genes`. A "complex" holds the ids of its member shapes, which
    lie inside it. A "map" is a link to another pathway, and a "label" is free text.
    """

    id: str
    kind: Literal["box", "compound", "complex", "map", "label"]
    label: str
    x: float
    y: float
    width: float
    height: float
    genes: tuple[str, ...] = ()
    members: tuple[str, ...] = ()


@dataclass(frozen=True)
class Line:
    """A line from one shape to another, by their ids, through any `bends`.

    `head` is drawn at the target: an arrow, an inhibition bar, or nothing. `label` is a short
    mark such as "+p".
    """

    source: str
    target: str
    head: Literal["arrow", "bar", "none"] = "none"
    dashed: bool = False
    label: str = ""
    bends: tuple[Point, ...] = ()


@dataclass(frozen=True)
class Diagram:
    """The shapes and lines of one pathway."""

    id: str
    title: str
    shapes: tuple[Shape, ...]
    lines: tuple[Line, ...]
