"""The classes of edges that a style tells apart, shared by the panel, legend and report."""

from dataclasses import dataclass, replace
from itertools import groupby
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from genenetval_cy import columns
from genenetval_cy.arrays import Bools, Floats, pair_keys
from genenetval_cy.figures.styles import Style, load_style
from genenetval_cy.network import Network, is_set
from genenetval_cy.validity.scores import edge_score

if TYPE_CHECKING:
    from genenetval_cy.scoring.result import Result

SUGGESTED = -1.0
"""Stands among scores for an edge that was added from KEGG. It is never stored."""

# Cytoscape's patterns, as lengths drawn and skipped, in line widths.
_DASHES = {"EQUAL_DASH": (2, 2), "LONG_DASH": (4, 2), "DASH_DOT": (4, 2, 1, 2), "DOT": (1, 1)}


@dataclass(frozen=True)
class EdgeClass:
    """Edges that are drawn alike. `dash` is an SVG dash array in line widths, empty if solid.

    `key` is "level-N" for hits from N steps on, "failure", "unjudged" or "suggested".
    """

    key: str
    label: str
    colour: str
    width: float
    dash: tuple[int, ...]
    score_range: tuple[float, float] | None
    count: int = 0

    def contains(self, scores: Floats) -> Bools:
        """Which of `edge_scores` are in this class."""
        if self.score_range is None:
            return np.isnan(scores)
        low, high = self.score_range
        return (low <= scores) & (scores <= high)


def edge_scores(result: "Result") -> Floats:
    """Each edge's score: NaN if it is unjudged, and `SUGGESTED` if it came from KEGG."""
    scores = edge_score(*result.matching.pairs.levels(result.graph), result.level)
    scores[result.network.suggested] = SUGGESTED
    return scores


def stored_scores(table: pd.DataFrame) -> Floats:
    """As `edge_scores`, from a network's `score` and `suggested` columns."""
    return np.where(is_set(table[columns.SUGGESTED]), SUGGESTED, table[columns.SCORE])


def edge_classes(result: "Result", style: str = "levels") -> list[EdgeClass]:
    """The classes present in a result, best first. They count edges, not distinct pairs."""
    return classify(edge_scores(result), result.level, load_style(style))


def classify(scores: Floats, level: int, style: Style) -> list[EdgeClass]:
    """The classes present among these scores, best first."""
    failure = "Not directly linked" if level == 1 else f"No path within {level} steps"
    classes = [
        *_hit_classes(level, style),
        EdgeClass("failure", failure, *_look(style, 0.0), (0.0, 0.0)),
        EdgeClass("unjudged", "Not judged", *_look(style, None), None),
        EdgeClass("suggested", "Added suggestion", *_look(style, None), (SUGGESTED, SUGGESTED)),
    ]
    counted = (replace(each, count=int(each.contains(scores).sum())) for each in classes)
    return [each for each in counted if each.count]


def repeat_marks(network: Network) -> dict[str, pd.arrays.BooleanArray]:
    """The column that marks pairs with three edges or more, or none if there is no such pair.

    Our styles draw those as one line: fanned out, a well-studied pair would be a blot.
    """
    pair = pd.factorize(pair_keys(network.source, network.target, len(network.nodes)))[0]
    marked = (np.bincount(pair)[pair] > 2) & (network.source != network.target)
    return {columns.REPEATED: pd.arrays.BooleanArray(marked, ~marked)} if marked.any() else {}


def level_colour(level: int) -> str:
    """The colour of hits at one level in the "levels" style."""
    return _look(load_style("levels"), 1 / level)[0]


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
    row = {columns.SCORE: score, columns.STATUS: status}
    return (
        style.value("EDGE_STROKE_UNSELECTED_PAINT", row),
        float(style.value("EDGE_WIDTH", row)),
        _DASHES.get(style.value("EDGE_LINE_TYPE", row), ()),
    )
