"""One open network, followed over time so that nothing lands on another with the same SUIDs."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from genenetval_cy.cytoscape.networks import migration, origins, reading, sharing
from genenetval_cy.cytoscape.networks.reading import LiveNetwork
from genenetval_cy.cytoscape.rest.network import Tables
from genenetval_cy.cytoscape.rest.session import Session
from genenetval_cy.errors import CytoscapeError


class NetworkGone(CytoscapeError):
    """A handle or key has outlived its network."""

    def __str__(self) -> str:
        return (
            "That network is no longer open: it was deleted, its session was closed or "
            "reopened, or Cytoscape restarted. Choose it again."
        )


class Changes:
    """Our changes to one Cytoscape: their `count`, and one `lock` for all its networks."""

    def __init__(self) -> None:
        self.lock, self.count = threading.RLock(), 0


class TrackedNetwork:
    """Reads a network, and guards every change to it.

    Args:
        tables: The network.
        token: The run of Cytoscape in which its SUID means this network.
        changes: Shared by all the networks of that Cytoscape.
    """

    def __init__(self, tables: Tables, token: str, changes: Changes) -> None:
        self.tables, self.session, self.changes = tables, Session(tables.rest), changes
        self.token = token
        self.known: LiveNetwork | None = None
        """A reading that may have the ends of every edge."""
        self._relatives: list[Tables] = []
        self._is_changing = False

    @property
    def name(self) -> str:
        """What the network is called now."""
        return self.row().get("name", "")

    def check(self) -> None:
        """Raises `NetworkGone` unless the network is still open."""
        if self.session.run_token() != self.token or self.tables.suid not in self.session.suids():
            raise NetworkGone

    def row(self) -> dict[str, Any]:
        """Returns the cells that are set in the network's own row."""
        self.check()
        return self.tables.row()

    def origin(self) -> origins.Origin:
        """Returns what kind of network it is, and where it came from."""
        return origins.find(self.tables, self.row())

    def graph(self) -> LiveNetwork:
        """Returns the nodes and edges as they are now, without names or columns."""
        known, graph = self.known, reading.read_graph(self.tables, self.known)
        if known is None or not known.edge_suids.equals(graph.edge_suids):
            self.check()  # What a restarted Cytoscape sent must not be kept.
        # Edges that were deleted stay known, in case Undo brings them back.
        if known is None or not graph.edge_suids.isin(known.edge_suids).all():
            self.known = graph
        return graph

    def read(self, *, weight: str | None = None) -> LiveNetwork:
        """Returns the network with all the user's columns, ranked by the `weight` column."""
        self.check()
        return reading.read_network(self.tables, self.graph(), weight=weight)

    def read_some(self, *, nodes: Iterable[str] = (), edges: Iterable[str] = ()) -> LiveNetwork:
        """Returns the network with only these columns of its `nodes` and `edges`."""
        return reading.with_columns(self.tables, self.graph(), nodes=nodes, edges=edges)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """One change at a time, to the network that we think it is, in today's format."""
        with self.changes.lock:
            within_another = self._is_changing
            if not within_another:
                self._prepare()
            self._is_changing = True
            try:
                yield
            finally:
                self._is_changing = within_another

    def _prepare(self) -> None:
        row = self.row()
        migration.require_known_format(row)
        migration.share_decisions(self.tables)
        relatives = self.tables.relatives()
        if relatives != self._relatives:
            sharing.make_scores_local([self.tables, *relatives])
            parent = self.tables.parent()
            theirs = parent.row() if parent else {}
            if lacking := [n for n in reading.INHERITED if theirs.get(n) and not row.get(n)]:
                self.tables.write_row({name: theirs[name] for name in lacking})
            self._relatives = relatives
