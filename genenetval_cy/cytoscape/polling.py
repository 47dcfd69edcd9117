"""The state of the current network, asked for so cheaply that a panel can ask all the time."""

import itertools
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from genenetval_cy import columns
from genenetval_cy.cytoscape.networks import origins
from genenetval_cy.cytoscape.networks.tracked import Changes
from genenetval_cy.cytoscape.open_network import OpenNetwork
from genenetval_cy.cytoscape.rest.session import Session
from genenetval_cy.cytoscape.rest.view import View
from genenetval_cy.cytoscape.scores import summary
from genenetval_cy.cytoscape.scores.summary import Summary
from genenetval_cy.cytoscape.workings import Workings

_READ_AT_EVERY_CHANGE = 5_000
"""Up to this many edges, a mere change of the selection is reason to look for edits."""


@dataclass(frozen=True)
class State:
    """The current network at one moment. A part has the scoring and the cut-off of its whole.

    Attributes:
        network: Its handle.
        name: What it is called.
        nodes: How many it has.
        edges: How many it has.
        selected: The selected edges.
        selected_nodes: The selected nodes.
        summary: The stored scoring, if any.
        out_of_date: Whether it was edited since.
        cutoff: The weight under which edges are hidden, if any.
        kind: "network", "part", "subnetwork", "pathway" or "path".
        origin: The network that we made it from, if that is open.
        origin_name: What that is called.
        leaves_out: What it left out when it was made.
        has_view: Whether Cytoscape draws it.
        has_result: Whether the handle's `result` is the stored scoring.
        undoable: What `undo` would take back.
        revision: A number that changes with anything but the selection.
    """

    network: OpenNetwork
    name: str
    nodes: int
    edges: int
    selected: list[int]
    selected_nodes: list[int]
    summary: Summary | None
    out_of_date: bool
    cutoff: float | None
    kind: str
    origin: OpenNetwork | None
    origin_name: str
    leaves_out: str
    has_view: bool
    has_result: bool
    undoable: str | None
    revision: int


class Poller:
    """Reads the state, and knows when the last one still holds.

    Args:
        session: The Cytoscape to ask.
        changes: Our own changes to it.
        opened: Gives the workings and the handle of a network, by SUID.
    """

    def __init__(
        self,
        session: Session,
        changes: Changes,
        opened: Callable[[int], tuple[Workings, OpenNetwork]],
    ) -> None:
        self._session, self._changes, self._opened = session, changes, opened
        self._lock, self._turns = threading.Lock(), itertools.count()
        self._last: State | None = None
        self._signs: list[Any] = []
        self._count = -1
        self._judged: object = None
        self._revisions = itertools.count(1)

    def poll(self, *, quick: bool) -> State | None:
        """Does what `Cytoscape.poll` says, and returns the state."""
        with self._lock:
            last, self._last = self._last, None  # So that a failure leaves nothing to trust.
            suid = self._session.current()
            if suid is not None:
                holds = quick and last is not None and self._still_holds(last, suid)
                self._last = last if holds else self._read(suid, last, quick=quick)
            return self._last

    def _still_holds(self, last: State, suid: int) -> bool:
        """Besides the selection there is room for one request, so the other signs take turns."""
        tables, signs = last.network.tables, self._askers(last.network)
        turn = next(self._turns) % len(signs)
        return (
            (suid, self._changes.count) == (tables.suid, self._count)
            and tables.edges.selected() == last.selected
            and tables.nodes.selected() == last.selected_nodes
            and signs[turn]() == self._signs[turn]
        )

    def _askers(self, network: OpenNetwork) -> list[Callable[[], Any]]:
        return [
            network.tables.row,
            network.tables.edges.count,
            lambda: View.find(network.rest, network.suid),
            self._session.run_token,
        ]

    def _read(self, suid: int, last: State | None, *, quick: bool) -> State:
        workings, network = self._opened(suid)
        if not quick or network.tables.edges.count() <= _READ_AT_EVERY_CHANGE:
            workings.follow_the_user()
        count = self._changes.count
        row, edges, view, _ = self._signs = [ask() for ask in self._askers(network)]
        origin = origins.find(network.tables, row)
        came_from = None if origin.suid is None else self._opened(origin.suid)[1]
        theirs = came_from.tables.row() if came_from else {}
        whole, scored = workings.last_whole, theirs if origin.kind == origins.PART else row
        stored, tables = summary.from_row(scored), whole.tables
        size = tables.edges.count()
        judged = (network.key, stored, tables.nodes.count(), size)
        if stored and (not quick or size <= _READ_AT_EVERY_CHANGE or judged != self._judged):
            whole.scorer.is_out_of_date()
        state = State(
            network,
            row.get("name", ""),
            network.tables.nodes.count(),
            edges,
            [],
            [],
            stored,
            stored is not None and whole.scorer.was_out_of_date,
            scored.get(columns.CUTOFF),
            origin.kind,
            came_from,
            theirs.get("name", ""),
            origin.leaves_out,
            view is not None,
            network.holds(stored),
            network.undoable,
            last.revision if last else 0,
        )
        same = (
            last and count == self._count and state == replace(last, selected=[], selected_nodes=[])
        )
        self._count, self._judged = count, judged
        return replace(
            state,
            selected=network.tables.edges.selected(),
            selected_nodes=network.tables.nodes.selected(),
            revision=state.revision if same else next(self._revisions),
        )
