"""The classes of edges that a style tells apart, shared by the panel, legend and report."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np
import pandas as pd

from genenetval_cy import columns
from genenetval_cy.arrays import Bools, Floats, Ints
from genenetval_cy.figures import marks
from genenetval_cy.figures.styles import LINKED_BY, STROKE, Style, load_style
from genenetval_cy.network import is_set
from genenetval_cy.scoring.result import Result

SUGGESTED = -1.0
"""Stands among scores for an edge that was added from a source. It is never stored."""

_SEVERAL_SOURCES = {marks.TWO: "Two sources", marks.MORE: "Three sources or more"}
# Cytoscape's patterns, as lengths drawn and skipped, in line widths.
_DASHES = {"EQUAL_DASH": (2, 2), "LONG_DASH": (4, 2), "DASH_DOT": (4, 2, 1, 2), "DOT": (1, 1)}


@dataclass(frozen=True)
class EdgeClass:
    """Edges that are drawn alike. `dash` is an SVG dash array in line widths, empty if solid.

    `key` is "level-N" for hits from N steps on, "failure", "unjudged" or "suggested". In the
    style "sources", it is a value of `LINKED_BY`, "unlinked" or "suggested".
    """

    key: str
    label: str
    colour: str
    width: float
    dash: tuple[int, ...]
    score_range: tuple[float, float] | None = None
    count: int = 0

    def contains(self, scores: Floats) -> Bools:
        """Which of `stored_scores` are in this class."""
        if self.score_range is None:
            return np.isnan(scores)
        low, high = self.score_range
        return (low <= scores) & (scores <= high)


def stored_scores(table: pd.DataFrame) -> Floats:
    """Each edge's score in a table of our columns: NaN if unjudged, `SUGGESTED` if added."""
    return np.where(is_set(table[columns.SUGGESTED]), SUGGESTED, table[columns.SCORE])


def edge_classes(result: Result, style: str = "levels") -> list[EdgeClass]:
    """The classes present in a result, best first. They count edges, not distinct pairs."""
    return [each for each, _ in _of_result(result, style)]


def rows_in_class(result: Result, key: str, style: str = "levels") -> Ints:
    """The positions of a result's edges in the class of `edge_classes` that has this key."""
    found = [rows for each, rows in _of_result(result, style) if each.key == key]
    return np.flatnonzero(found[0] if found else [])


def split_by_class(
    edges: pd.DataFrame, level: int, style: Style, sources: Mapping[str, str]
) -> list[tuple[EdgeClass, Bools]]:
    """Sort edges into the classes of any of our styles.

    Args:
        edges: Their columns, as `marks.edge_values` gives them.
        level: The level that they were scored at.
        style: What draws them.
        sources: The title of each source that was used, by its name.

    Returns:
        Each class that is present, best first, with which of the edges are in it.
    """
    scores = stored_scores(edges)
    if style.column(STROKE) != LINKED_BY:
        return [(each, each.contains(scores)) for each in classify(scores, level, style)]
    keys = np.where(scores == SUGGESTED, "suggested", edges[LINKED_BY].fillna("unlinked"))
    named = [*marks.coloured_sources(), marks.OTHER]
    others = [title for name, title in sources.items() if name not in named]
    labels = {key: _SEVERAL_SOURCES[key] for key in (marks.MORE, marks.TWO)}
    if len(sources) == 2:
        labels[marks.TWO] = " and ".join(sources.values())
    titles = {**sources, marks.OTHER: " or ".join(others) or "another source"}
    only = " only" if len(sources) > 1 else ""
    labels |= {name: titles.get(name, name) + only for name in named}
    labels |= {"unlinked": "No source links it directly", "suggested": "Added suggestion"}
    return [
        (EdgeClass(key, label, *_drawn(style, {LINKED_BY: key}), count=int(rows.sum())), rows)
        for key, label in labels.items()
        if (rows := keys == key).any()
    ]


def source_titles(result: Result) -> dict[str, str]:
    """The title of each source of a result by its name, with the result's own first."""
    sources = {result.source: result} | result.sources
    return {name: each.reference.title for name, each in sources.items()}


def classify(scores: Floats, level: int, style: Style) -> list[EdgeClass]:
    """The classes present among these scores, best first."""
    failure = "Not supported" if level == 1 else f"Not supported within {level} steps"
    classes = [
        *_hit_classes(level, style),
        EdgeClass("failure", failure, *_look(style, 0.0), (0.0, 0.0)),
        EdgeClass("unjudged", "Not judged", *_look(style, None), None),
        EdgeClass("suggested", "Added suggestion", *_look(style, None), (SUGGESTED, SUGGESTED)),
    ]
    counted = (replace(each, count=int(each.contains(scores).sum())) for each in classes)
    return [each for each in counted if each.count]


def _of_result(result: Result, style: str) -> list[tuple[EdgeClass, Bools]]:
    edges = marks.edge_values(result)
    return split_by_class(edges, result.level, load_style(style), source_titles(result))


def _hit_classes(level: int, style: Style) -> list[EdgeClass]:
    classes = []
    for look, alike in groupby(range(1, level + 1), lambda steps: _look(style, 1 / steps)):
        levels = list(alike)
        first, last = levels[0], levels[-1]
        label = _hit_label(first, last)
        classes.append(EdgeClass(f"level-{first}", label, *look, (1 / last, 1 / first)))
    return classes


def _hit_label(first: int, last: int) -> str:
    if first == 1:
        return "Directly linked" if last == 1 else f"Within {last} steps"
    return f"{first} steps apart" if first == last else f"{first} to {last} steps apart"


def _look(style: Style, score: float | None) -> tuple[str, float, tuple[int, ...]]:
    status = "unjudged" if score is None else "hit" if score else "failure"
    return _drawn(style, {columns.SCORE: score, columns.STATUS: status})


def _drawn(style: Style, row: Mapping[str, object]) -> tuple[str, float, tuple[int, ...]]:
    return (
        style.value(STROKE, row),
        float(style.value("EDGE_WIDTH", row)),
        _DASHES.get(style.value("EDGE_LINE_TYPE", row), ()),
    )
