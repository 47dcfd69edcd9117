"""Finding, selecting and acting on edges."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from genenetval_cy import columns
from genenetval_cy.arrays import Bools
from genenetval_cy.cytoscape.rest import tables
from genenetval_cy.cytoscape.rest.client import CyRest
from genenetval_cy.cytoscape.rest.drawn import View
from genenetval_cy.figures.classes import classify, stored_scores
from genenetval_cy.figures.styles import load_style
from genenetval_cy.network import is_set
from genenetval_cy.options import one_of
from genenetval_cy.references.links import KIND_NAMES
from genenetval_cy.scoring.edge_tables import STATUSES

ACCEPTED, REJECTED, UNDECIDED = DECISIONS = ("accepted", "rejected", "undecided")
_ROOM = 140.0


def selected(rest: CyRest, suid: int) -> list[int]:
    return sorted(rest.get(f"networks/{suid}/edges/selected"))


def select(rest: CyRest, suid: int, edges: Iterable[int]) -> list[int]:
    """Select these edges and no others. Those that the network no longer has are left out."""
    chosen = tables.suids_of(rest, suid, "edge").intersection(list(edges)).tolist()
    rest.put(f"networks/{suid}/edges/selected", chosen)
    return chosen


def look_at_edge(rest: CyRest, suid: int, edge: int) -> None:
    """Centre the view on an edge, with both of its ends and some room around them."""
    if view := View.find(rest, suid):
        ends = (
            rest.get(f"networks/{suid}/edges/{edge}/{end}")[end] for end in ("source", "target")
        )
        values = [view.settings(f"nodes/{node}") for node in ends]
        points = np.array([[node[f"NODE_{axis}_LOCATION"] for axis in "XY"] for node in values])
        view.fit(points.min(axis=0) - _ROOM, points.max(axis=0) + _ROOM)


def find(
    rest: CyRest,
    suid: int,
    *,
    edge_class: str | None = None,
    style: str = "levels",
    support: str | None = None,
    status: str | None = None,
    decision: str | None = None,
) -> pd.Index:
    """The edges that meet every condition given, less those hidden as too weak.

    `edge_class` is the key of an `EdgeClass` of `style`, such as "level-2" or "failure".
    """
    conditions = {
        columns.SUPPORT: (support, KIND_NAMES),
        columns.STATUS: (status, STATUSES),
        columns.DECISION: (decision, DECISIONS),
    }
    asked = {name: value for name, (value, _) in conditions.items() if value is not None}
    for name, value in asked.items():
        one_of(name.removeprefix(columns.PREFIX), value, conditions[name][1])
    for_class = [columns.SCORE, columns.SUGGESTED] if edge_class else []
    table = tables.read_columns(rest, suid, "edge", [columns.HIDDEN, *asked, *for_class])
    found = ~is_set(table[columns.HIDDEN])
    for name, value in asked.items():
        values = decisions_in(table) if name == columns.DECISION else table[name]
        found = found & (values == value).to_numpy()
    if edge_class:
        level = tables.network_row(rest, suid).get(columns.LEVEL, 1)
        found = found & _in_class(table, edge_class, level, style)
    return table.index[found]


def decisions_in(table: pd.DataFrame) -> pd.Series:
    """Each edge's decision as one of `DECISIONS`, also when it was typed into the table."""
    text = table[columns.DECISION].astype("str").str.strip().str.lower()
    return text.where(text.isin(DECISIONS), UNDECIDED)


def _in_class(table: pd.DataFrame, key: str, level: int, style: str) -> Bools:
    scores = stored_scores(table)
    found = {each.key: each for each in classify(scores, level, load_style(style))}.get(key)
    return found.contains(scores) if found else np.zeros(len(table), dtype=bool)


def as_argument(suids: Iterable[int]) -> str:
    """Nodes or edges as a command's `nodeList` or `edgeList`."""
    return ",".join(f"SUID:{suid}" for suid in suids)


def run_on_edges(rest: CyRest, suid: int, command: str, edges: Iterable[int]) -> None:
    """Run "network delete", "network hide" or "network show" on these edges and on no node."""
    # Given no list, these commands take the selection or everything; and given a network that
    # is gone, they take the current one. Asking for its edges first fails in that case.
    present = tables.suids_of(rest, suid, "edge").intersection(list(edges))
    if len(present):
        listed = as_argument(present.tolist())
        rest.command(command, network=f"SUID:{suid}", edgeList=listed, nodeList="SUID:0")
