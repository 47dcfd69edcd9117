"""report.html, and the summary that a notebook shows."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined

from genenetval_cy import __version__, columns
from genenetval_cy.figures.classes import EdgeClass, classify, edge_classes
from genenetval_cy.figures.styles import load_style
from genenetval_cy.report import drawing, methods
from genenetval_cy.report.figure import make_figure
from genenetval_cy.scoring import wording
from genenetval_cy.scoring.matching import FATES
from genenetval_cy.scoring.result import Result
from genenetval_cy.validity.scores import all_pairs

MAX_EDGES = 1_200
MAX_NODES = 400

_PATHWAYS_LISTED = 15
_NAMES_LISTED = 100


@dataclass(frozen=True)
class _Outcome:
    """A class of judged pairs, with its share of them and the share that any genes would give."""

    look: EdgeClass
    pairs: int
    share: float
    by_chance: float


def render_report(result: Result) -> str:
    """One page that needs no other file, no network connection and no script."""
    return _render(
        "report.html",
        result,
        figure=make_figure(result, max_edges=MAX_EDGES, max_nodes=MAX_NODES),
        drawing=drawing,
        outcomes=_outcomes(result),
        pathways=result.pathways.head(_PATHWAYS_LISTED),
        unmatched=_unmatched(result),
        methods=methods.methods(result),
        citations=methods.citations(result),
        provenance=result.reference.provenance(),
    )


def summary_html(result: Result) -> str:
    """A compact fragment: the verdict, a bar of edges, and the three best pathways."""
    classes = edge_classes(result)
    return _render("summary.html", result, classes=classes, pathways=result.pathways.head(3))


def _render(template: str, result: Result, **values: Any) -> str:
    return _templates().get_template(template).render(result=result, **values)


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals |= {"version": __version__, "columns": columns}
    templates.filters |= {
        "score": wording.number,
        "thousands": "{:,}".format,
        "percent": lambda share: f"{share:.1%}" if 0 < share < 0.1 else f"{share:.0%}",
        "counted": wording.count,
    }
    return templates


def _outcomes(result: Result) -> list[_Outcome]:
    if not result.scores.judged:
        return []
    observed = result.counts[result.graph].table
    possible = all_pairs(result.reference.distances, result.level)[result.graph].table
    steps = np.arange(max(len(observed), len(possible)))
    scores = (steps > 0) / np.maximum(steps, 1)
    outcomes = []
    for look in classify(scores, result.level, load_style("levels")):
        inside = look.contains(scores)
        pairs, by_chance = (table[inside[: len(table)]].sum() for table in (observed, possible))
        outcomes.append(
            _Outcome(look, int(pairs), pairs / observed.sum(), by_chance / possible.sum())
        )
    return outcomes


def _unmatched(result: Result) -> list[tuple[str, int, list[str]]]:
    """For each way of not matching, those that the user can mend first: words, count and names."""
    genes, groups = result.genes, []
    for fate in reversed(FATES[1:]):
        rows = genes[genes["match"] == fate]
        if len(rows):
            names = [_described(row) for row in rows.head(_NAMES_LISTED).itertuples()]
            groups.append((result.matching.words_for(fate, len(rows)), len(rows), names))
    return groups


def _described(gene: Any) -> str:
    if pd.notna(gene.candidates) and gene.candidates:
        return f"{gene.name} ({gene.candidates})"
    return gene.name if gene.name == gene.label else f"{gene.name} ({gene.label})"
