"""What a legend says. It counts what is drawn, and takes its samples from the style that draws."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from genenetval_cy import columns
from genenetval_cy.arrays import Floats
from genenetval_cy.figures import legend_layout as parts
from genenetval_cy.figures import marks
from genenetval_cy.figures import pathway_map as on_map
from genenetval_cy.figures.classes import split_by_class
from genenetval_cy.figures.colouring import VALUE
from genenetval_cy.figures.heading import Heading
from genenetval_cy.figures.legend_layout import TWO_COLUMNS_MM, Entry, Item, Text
from genenetval_cy.figures.map_labels import NAMED_COMPOUND
from genenetval_cy.figures.styles import IN_REFERENCE, LINKED_BY, STROKE, Style, for_dark_ground
from genenetval_cy.network import is_set
from genenetval_cy.options import ACCEPTED, REJECTED
from genenetval_cy.scoring.snapshot import Snapshot
from genenetval_cy.scoring.wording import count

NAME = "GeneNetVal legend"
"""What each of its annotations is called in Cytoscape, which tells them from a user’s."""
FONT = "Arial"
EDGE_COLUMNS = (*marks.STYLED, columns.INTERACTION, columns.ARROW, on_map.LINE, on_map.MARK)
NODE_COLUMNS = (IN_REFERENCE, columns.MATCH, on_map.SHAPE)
"""What a legend reads. A pathway's map also needs `pathway_map.STEPS` of both."""

_FILL, _DASH = "NODE_FILL_COLOR", "EDGE_LINE_TYPE"
_MARKS = {
    "e": "expression",
    "+p": "phosphorylation",
    "-p": "dephosphorylation",
    "+u": "ubiquitination",
    "+g": "glycosylation",
    "+m": "methylation",
}
_BOXES = {
    on_map.HIT_BOX: "Box with a hit",
    on_map.USERS_BOX: "Box with genes of the network",
    "box": "Other box",
}


@dataclass(frozen=True)
class Legend:
    """A legend of the nodes and edges that are drawn.

    Attributes:
        style: What draws them.
        heading: The words at the top.
        edges: The `EDGE_COLUMNS` of the edges. Absent ones count as empty.
        nodes: The `NODE_COLUMNS` of the nodes.
        lines: How many lines the edges make, if repeated ones share a line.
    """

    style: Style
    heading: Heading
    edges: pd.DataFrame
    nodes: pd.DataFrame
    lines: int | None = None

    @classmethod
    def of(cls, snapshot: Snapshot, style: Style) -> Self:
        """The legend of the edges that a snapshot draws, and of their genes, in a style."""
        result, network, drawn = snapshot.result, snapshot.result.network, snapshot.drawn
        edges = marks.edge_values(result).assign(**{columns.DECISION: snapshot.decision})
        nodes = marks.node_marks(result)
        if not drawn.all():
            nodes = nodes.take(network.nodes_of(np.flatnonzero(drawn)))
        lines = marks.drawn_once(network.take(np.flatnonzero(drawn)), edges[drawn]).sum()
        return cls(style, Heading.of(snapshot), edges[drawn], nodes, int(lines))

    def under(self, low: Floats, high: Floats, width_mm: float = TWO_COLUMNS_MM) -> list[Item]:
        """The texts and shapes, under a drawing with these corners and of this printed width."""
        return self.at(*parts.place(low, high, width_mm), float(high[0] - low[0]))

    def at(self, x: float, y: float, size: int, width: float) -> list[Item]:
        """The texts and shapes, from a corner, at a font size and within a width."""
        edges = self.edges.reindex(columns=[*EDGE_COLUMNS, on_map.STEPS])
        nodes = self.nodes.reindex(columns=[*NODE_COLUMNS, on_map.STEPS])
        is_map = nodes[on_map.SHAPE].notna().any()
        entries = [
            *self._edge_entries(_behind(edges, nodes) if is_map else edges, size),
            *(self._line_entries(edges, size) if is_map else ()),
            *(self._shape_entries(nodes, size) if is_map else self._gene_entries(nodes, size)),
            *self._value_entries(size),
            *self._decision_entries(edges, size),
        ]
        notes = list(self._notes(edges, nodes))
        items = parts.set_out(self.heading.title, notes, entries, size, width)
        if self.style.is_dark:
            items = [_in_light_ink(item) for item in items]
        return [parts.moved(item, x, y) for item in items]

    def _notes(self, edges: pd.DataFrame, nodes: pd.DataFrame) -> Iterator[str]:
        heading = self.heading
        yield heading.subtitle
        if heading.against and self._is_by_source:
            among = f", among {', '.join(heading.sources.values())}" if heading.sources else ""
            yield f"Validity is against {heading.against}"
            yield f"Edges by the sources that link them directly{among}"
        elif heading.against:
            yield f"Edges against {heading.against}"
        yield from heading.notes
        if self.lines is not None and self.lines < len(edges):
            yield f"Repeated edges share a line: {len(edges):,} edges make {self.lines:,} lines."
        if (edges[on_map.STEPS].dropna().map(len) > 1).any():
            yield "A number counts the pairs between two boxes; the best one gives the colour."
        used = {mark for text in edges[on_map.MARK].dropna() for mark in text.split()}
        if explained := [f"{mark} {word}" for mark, word in _MARKS.items() if mark in used]:
            yield f"On the pathway's lines: {', '.join(explained)}."
        if within := sum(map(len, nodes[on_map.STEPS].dropna())):
            yield f"Within one box, and so without a line: {count(within, 'pair')}."

    def _edge_entries(self, edges: pd.DataFrame, size: int) -> Iterator[Entry]:
        heading, style = self.heading, self.style
        for each, _ in split_by_class(edges, heading.level, style, heading.sources):
            dash = (
                (4, 2)
                if each.key == "failure" and style.column(_DASH) == on_map.LINE
                else each.dash
            )
            sample: list[Item] = [parts.line(size, each.colour, each.width, dash)]
            if each.key == "suggested":
                colour = style.defaults["EDGE_SOURCE_ARROW_UNSELECTED_PAINT"]
                sample.append(parts.line_end(size, colour, "diamond"))
            label = each.label
            if heading.marked_genes and each.key == "unjudged":
                label = "Pathway link" if each.count == len(edges) else "Other pathway link"
            yield f"{label} ({each.count:,})", sample
        if heading.not_drawn:
            yield f"Not supported, and not drawn ({heading.not_drawn:,})", []

    def _line_entries(self, edges: pd.DataFrame, size: int) -> Iterator[Entry]:
        colour, width = self.style.defaults[STROKE], float(self.style.defaults["EDGE_WIDTH"])
        line, heads = parts.line(size, colour, width), set(edges[columns.ARROW])
        if on_map.HEADS["arrow"] in heads:
            yield "Activation or flow", [line, parts.line_end(size, colour, "arrow")]
        if on_map.HEADS["bar"] in heads:
            yield "Inhibition", [line, parts.line_end(size, colour, "bar")]
        if (edges[on_map.LINE] == on_map.DASHED).any():
            yield "Indirect", [parts.line(size, colour, width, (2, 2))]

    def _shape_entries(self, nodes: pd.DataFrame, size: int) -> Iterator[Entry]:
        shapes = nodes[on_map.SHAPE].value_counts()
        for shape, label in _BOXES.items():
            if shape in shapes:
                yield f"{label} ({shapes[shape]:,})", [self._swatch({on_map.SHAPE: shape}, size)]
        if "compound" in shapes:
            swatch = self._swatch({on_map.SHAPE: "compound"}, size)
            yield "Compound", [parts.dot(size, swatch.colour, swatch.border_colour)]
        elif NAMED_COMPOUND in shapes:
            yield "Compound", [self._swatch({on_map.SHAPE: NAMED_COMPOUND}, size)]

    def _gene_entries(self, nodes: pd.DataFrame, size: int) -> Iterator[Entry]:
        column = self.style.column("NODE_BORDER_WIDTH")
        if column not in (IN_REFERENCE, columns.MATCH):
            return
        mark = True if column == IN_REFERENCE else "matched"
        marked = int((is_set(nodes[column]) | nodes[column].isin(["matched"])).sum())
        # A style that an earlier release put in the session marks the genes of the whole source.
        inside = "Gene in the reference" if column == IN_REFERENCE else "Gene with interactions"
        if self.heading.marked_genes:
            inside = self.heading.marked_genes
        elif self._is_by_source and self.heading.sources:
            inside = f"Gene in {next(iter(self.heading.sources.values()))}"
        if marked:
            yield f"{inside} ({marked:,})", [self._swatch({column: mark}, size)]
        if rest := len(nodes) - marked:
            yield f"{'Other gene' if marked else 'Gene'} ({rest:,})", [self._swatch({}, size)]

    def _value_entries(self, size: int) -> Iterator[Entry]:
        if self.style.column(_FILL) != VALUE:
            return
        mapping, name = self.style.mappings[_FILL], self.heading.colour_by
        stops = [(f"{each['value']:.3g}", each["equal"]) for each in mapping.get("points", [])]
        for value, colour in stops or [
            (each["key"], each["value"]) for each in mapping.get("map", [])
        ]:
            yield f"{name}: {value}", [parts.swatch(size, colour, 0, colour)]

    def _decision_entries(self, edges: pd.DataFrame, size: int) -> Iterator[Entry]:
        decisions = edges[columns.DECISION].value_counts()
        for decision in (ACCEPTED, REJECTED):
            mark = self.style.value("EDGE_LABEL", {columns.DECISION: decision})
            if mark and decision in decisions:
                label = f"{decision.capitalize()} ({decisions[decision]:,})"
                yield label, [Text(size, -0.6 * size, mark, size)]

    @property
    def _is_by_source(self) -> bool:
        return self.style.column(STROKE) == LINKED_BY

    def _swatch(self, row: dict[str, object], size: int) -> parts.Shape:
        fill, width, border = (
            self.style.value(name, row)
            for name in (_FILL, "NODE_BORDER_WIDTH", "NODE_BORDER_PAINT")
        )
        return parts.swatch(size, fill, float(width), border)


def _behind(edges: pd.DataFrame, nodes: pd.DataFrame) -> pd.DataFrame:
    """The user's pairs of genes, which a map merges into lines or lists on boxes."""
    lists = [*edges[on_map.STEPS].dropna(), *nodes[on_map.STEPS].dropna()]
    steps = np.array([step for each in lists for step in each], dtype=float)
    scores = np.divide(1, steps, out=np.zeros(len(steps)), where=steps > 0)
    return pd.DataFrame({columns.SCORE: scores}).reindex(columns=marks.STYLED)


def _in_light_ink(item: Item) -> Item:
    return replace(item, colour=for_dark_ground(item.colour)) if isinstance(item, Text) else item
