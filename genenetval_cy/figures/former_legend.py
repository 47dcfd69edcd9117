"""A legend as plain texts and shapes, which become annotations in Cytoscape and SVG elsewhere."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import cycle

from genenetval_cy import columns
from genenetval_cy.arrays import Floats
from genenetval_cy.figures.classes import EdgeClass
from genenetval_cy.figures.styles import Style
from genenetval_cy.figures.text import text_width
from genenetval_cy.scoring.wording import number

NAME = "GeneNetVal legend"
"""What each of its annotations is called in Cytoscape, which tells them from a user’s."""
FONT = "Arial"
_INK, _QUIET_INK = "#101828", "#475467"
_SHARE_OF_FIGURE = 0.015
"""The font's size against the figure's width: 7 points in a figure 180 mm wide."""
_SMALLEST_FONT = 11
_SAMPLE, _TEXT_START, _ROW = 2.8, 3.4, 1.65
"""In ems."""


@dataclass(frozen=True)
class Text:
    """One line, by its top left corner."""

    x: float
    y: float
    text: str
    size: int
    colour: str = _INK
    bold: bool = False


@dataclass(frozen=True)
class Shape:
    """A filled outline in SVG's path syntax, which spans 0 to `width` and 0 to `height`."""

    x: float
    y: float
    width: float
    height: float
    path: str
    colour: str
    border: float = 0.0
    border_colour: str = _INK


Item = Text | Shape
_Entry = tuple[str, list[Item]]


@dataclass(frozen=True)
class Legend:
    """What a legend says. `genes` counts nodes by whether they matched."""

    style: Style
    title: str
    subtitle: str
    classes: Sequence[EdgeClass]
    genes: Mapping[bool, int]
    decisions: Mapping[str, int]
    is_pathway: bool = False

    def items(self, size: int) -> list[Item]:
        """The parts, from the title's corner at (0, 0). Edges, nodes and decisions are columns."""
        items: list[Item] = [Text(0, 0, self.title, size, bold=True)]
        if self.subtitle:
            items.append(Text(0, 1.4 * size, self.subtitle, size, _QUIET_INK))
        first_row = items[-1].y + 1.9 * size
        edges = [self._edge_entry(each, size) for each in self.classes]
        half = len(edges) if len(edges) <= 2 else (len(edges) + 1) // 2
        others = [*self._gene_entries(size), *self._decision_entries(size)]
        left = 0.0
        for entries in filter(None, (edges[:half], edges[half:], others)):
            for row, (label, sample) in enumerate(entries):
                top = first_row + row * _ROW * size
                items += [moved(part, left, top + 0.6 * size) for part in sample]
                items.append(Text(left + _TEXT_START * size, top, label, size))
            left += (
                max(text_width(label, size) for label, _ in entries) + (_TEXT_START + 2.2) * size
            )
        return items

    def _edge_entry(self, each: EdgeClass, size: int) -> _Entry:
        sample: list[Item] = [_line(each, size)]
        if each.key == "suggested":
            colour = self.style.defaults["EDGE_SOURCE_ARROW_UNSELECTED_PAINT"]
            side, half = 0.8 * size, 0.4 * size
            path = f"M 0 {half:g} L {half:g} 0 L {side:g} {half:g} L {half:g} {side:g} Z"
            sample.append(Shape(0, -half, side, side, path, colour))
        label = each.label
        if self.is_pathway and each.key == "unjudged":
            label = "Other pathway link" if len(self.classes) > 1 else "Pathway link"
        return f"{label} ({each.count:,})", sample

    def _gene_entries(self, size: int) -> Iterator[_Entry]:
        if self.style.mappings.get("NODE_FILL_COLOR", {}).get("mappingColumn") != columns.MATCH:
            return
        labels = ("Gene in the reference", "Other gene")
        if self.is_pathway:
            labels = ("Gene in the network", "Other gene" if self.genes.get(True) else "Gene")
        for matched, label in zip((True, False), labels, strict=True):
            row = {columns.MATCH: "matched" if matched else None}
            width, height = 2.2 * size, 1.0 * size
            swatch = Shape(
                *(0.3 * size, -height / 2, width, height, _box(0, width, height)),
                self.style.value("NODE_FILL_COLOR", row),
                float(self.style.value("NODE_BORDER_WIDTH", row)) * size / 14,
                self.style.value("NODE_BORDER_PAINT", row),
            )
            if self.genes.get(matched):
                yield f"{label} ({self.genes[matched]:,})", [swatch]

    def _decision_entries(self, size: int) -> Iterator[_Entry]:
        for decision in ("accepted", "rejected"):
            mark = self.style.value("EDGE_LABEL", {columns.DECISION: decision})
            if mark and self.decisions.get(decision):
                label = f"{decision.capitalize()} ({self.decisions[decision]:,})"
                yield label, [Text(size, -0.6 * size, mark, size)]


def headings(validity: float | None, level: int, reference: str) -> tuple[str, str]:
    """A scored network's title and subtitle."""
    return f"Validity {number(validity)} at level {level}", f"Edges against {reference}"


def place(low: Floats, high: Floats) -> tuple[float, float, int]:
    """The corner and font size of a legend under a drawing with these corners."""
    width, height = high - low
    size = max(_SMALLEST_FONT, round(_SHARE_OF_FIGURE * max(width, 0.8 * height)))
    return float(low[0]), float(high[1] + 2.2 * size), size


def extent(items: Sequence[Item]) -> tuple[float, float]:
    """How far the parts reach to the right and down."""
    texts = [item for item in items if isinstance(item, Text)]
    right = max(text.x + text_width(text.text, text.size) for text in texts)
    return right, max(text.y + 1.3 * text.size for text in texts)


def moved(item: Item, right: float, down: float) -> Item:
    return replace(item, x=round(item.x + right, 2), y=round(item.y + down, 2))


def _line(each: EdgeClass, size: int) -> Shape:
    """A stretch of edge, enlarged as much as the legend's text is against the nodes' labels."""
    thickness = each.width * max(1.0, size / 18)
    pieces, start, end = [], 0.0, _SAMPLE * size
    if each.dash:
        steps = cycle(each.dash)
        while start < _SAMPLE * size - thickness:
            end = min(start + next(steps) * thickness, _SAMPLE * size)
            pieces.append(_box(start, end, thickness))
            start = end + next(steps) * thickness
    path = " ".join(pieces) or _box(0, end, thickness)
    return Shape(0, -thickness / 2, end, thickness, path, each.colour)


def _box(left: float, right: float, height: float) -> str:
    return f"M {left:g} 0 L {right:g} 0 L {right:g} {height:g} L {left:g} {height:g} Z"
