"""What a figure knows of its open network, and asks of it."""

from contextlib import AbstractContextManager, suppress
from dataclasses import asdict
from typing import Protocol

import orjson

from genenetval_cy import columns
from genenetval_cy.cytoscape.figure.scene import Scene
from genenetval_cy.cytoscape.figure.view_style import DEFAULT
from genenetval_cy.cytoscape.networks import origins
from genenetval_cy.cytoscape.networks.reading import LiveNetwork
from genenetval_cy.cytoscape.rest.client import CyRest
from genenetval_cy.cytoscape.rest.network import Tables
from genenetval_cy.cytoscape.scores.summary import Summary
from genenetval_cy.errors import InputError, SourceError
from genenetval_cy.figures.heading import IN_NETWORK, Heading
from genenetval_cy.scoring.snapshot import Snapshot

_QUICK_TO_READ = 10_000
_PICTURE = columns.PREFIX + "picture"
"""In the row of a pathway or path view: its heading, as JSON."""


class Handle(Protocol):
    """What a figure needs of an open network. `Workings` describes each member."""

    rest: CyRest
    suid: int

    @property
    def tables(self) -> Tables: ...
    def changing(self) -> AbstractContextManager[None]: ...
    def graph(self) -> LiveNetwork: ...
    def read(self, *, weight: str | None = None) -> LiveNetwork: ...
    def summary(self) -> Summary | None: ...
    def snapshot(self, *, fresh: bool = True) -> Snapshot: ...
    def is_out_of_date(self) -> bool: ...
    def origin(self) -> "Handle | None": ...


def present_state(handle: Handle, *, fresh: bool) -> Snapshot | None:
    """A network's snapshot, or None if it is not scored or its reference cannot be had.

    Only with `fresh` is a network that has changed scored again.
    """
    if handle.summary() is None or (not fresh and handle.is_out_of_date()):
        return None
    with suppress(InputError, SourceError):
        return handle.snapshot(fresh=fresh)
    return None


def recent_state(handle: Handle, edges_drawn: int) -> Snapshot | None:
    """As `present_state`, but a large network is not read again for a look at a small part.

    The last snapshot serves while it agrees with the number of edges that the part draws.
    """
    if handle.summary() and origins.stored(handle.tables.row()).kind == origins.PART:
        with suppress(InputError, SourceError):
            last = handle.snapshot(fresh=False)
            if len(last.drawn) > _QUICK_TO_READ and last.drawn.sum() == edges_drawn:
                return last
    return present_state(handle, fresh=True)


def store_heading(handle: Handle, heading: Heading) -> None:
    """Keep a picture's heading with its network, so that it outlives the session."""
    handle.tables.write_row({_PICTURE: orjson.dumps(asdict(heading)).decode()})


def heading_of(handle: Handle, scene: Scene, snapshot: Snapshot | None) -> Heading:
    """The words above a scene's legend: from the snapshot, or else from the network's row."""
    hidden = ~scene.edges_drawn
    if snapshot:
        return Heading.of(snapshot, hidden=int((hidden & ~scene.cut_off).sum()))
    row, stored = handle.tables.row(), handle.summary()
    if row.get(_PICTURE):
        return Heading(**orjson.loads(row[_PICTURE]))
    scores, nodes = scene.network.edge_columns[columns.SCORE], scene.network.node_columns
    deepest = round(1 / min(scores[scores > 0], default=1))
    if stored is None:
        is_users = nodes[columns.MATCH].notna().all()
        notes = ("Not scored as a network of its own",) if is_users else ()
        return Heading(
            row.get("name", ""), notes, deepest, marked_genes="" if is_users else IN_NETWORK
        )
    level = max(stored.level, deepest)
    if handle.is_out_of_date():
        note = "The network has changed since it was scored. Validate it again."
        return Heading("Scores out of date", (note,), level)
    return Heading.scored(
        stored.validity,
        level,
        stored.reference_words,
        is_part=origins.stored(row).kind == origins.PART,
        hidden=int(hidden.sum()),
    )


def users_style(handle: Handle) -> str:
    """The title of the style that a network had before ours, or else that its origin had."""
    if own := handle.tables.row().get(columns.PREVIOUS_STYLE):
        return own
    origin = handle.origin()
    return users_style(origin) if origin else DEFAULT
