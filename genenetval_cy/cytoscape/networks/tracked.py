"""One open network, followed over time so that nothing lands on another with the same SUIDs."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from genenetval_cy.cytoscape.networks import migration, origins, reading, sharing
from genenetval_cy.cytoscape.networks.reading import LiveNetwork
from genenetval_cy.cytoscape.rest.network import Tables
from genenetval_cy.cytoscape.rest.session import Session
from genenetval_cy.errors import CytoscapeError

T = TypeVar("T")


class NetworkGone(CytoscapeError):
    """A handle or key has outlived its network."""

    def __str__(self) -> str:
        return (
            "That network is no longer open: it was deleted, its session was closed or "
            "reopened, or Cytoscape restarted. Choose it again."
        )


class Changes:
    """Our changes to one Cytoscape: one at a time, since one may touch several networks.

    Attributes:
        count: Rises with each change that a panel would have to show.
    """

    def __init__(self) -> None:
        self.count, self._lock = 0, threading.RLock()
        self._thread = threading.local()

    @contextmanager
    def one_at_a_time(self) -> Iterator[None]:
        """Waits for the changes of other threads. It may be nested."""
        with self._lock:
            outer = getattr(self._thread, "answers", None)
            self._thread.answers = {} if outer is None else outer
            try:
                yield
            finally:
                self._thread.answers = outer

    def once(self, question: Callable[[], T]) -> T:
        """Returns the answer to a question, which within one change is asked only once."""
        answers = getattr(self._thread, "answers", None)
        if answers is None:
            return question()
        if question not in answers:
            answers[question] = question()
        return answers[question]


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
        self._has_own_scores = False

    @property
    def name(self) -> str:
        """What the network is called now."""
        return self.row().get("name", "")

    def was_made(self, graph: LiveNetwork, source: "TrackedNetwork | None" = None) -> None:
        """Note what is known of a network that we have just made, which spares asking.

        Args:
            graph: Its nodes and edges.
            source: The network that it is a subnetwork of, if any.
        """
        self.known, self._has_own_scores = graph, source is None or source._has_own_scores

    def check(self) -> None:
        """Raises `NetworkGone` unless the network is still open."""
        if self.session.run_token() != self.token or self.tables.suid not in self.session.suids():
            raise NetworkGone

    def row(self) -> dict[str, Any]:
        """Returns the cells that are set in the network's own row."""
        self.changes.once(self.check)
        return self.tables.row()

    def origin(self) -> origins.Origin:
        """Returns what kind of network it is, and where it came from."""
        return self.changes.once(self._find_origin)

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
        self.changes.once(self.check)
        return reading.read_network(self.tables, self.graph(), weight=weight)

    def read_some(self, *, nodes: Iterable[str] = (), edges: Iterable[str] = ()) -> LiveNetwork:
        """Returns the network with only these columns of its `nodes` and `edges`."""
        return reading.with_columns(self.tables, self.graph(), nodes=nodes, edges=edges)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """One change at a time, to the network that we think it is, in today's format."""
        with self.changes.one_at_a_time():
            self.changes.once(self._prepare)
            yield

    def _find_origin(self) -> origins.Origin:
        return origins.find(self.tables, self.row())

    def _prepare(self) -> None:
        row = self.row()
        migration.require_known_format(row)
        migration.share_decisions(self.tables)
        relatives = self.tables.relatives()
        if relatives != self._relatives:
            if relatives and not self._has_own_scores:
                self._has_own_scores = sharing.make_scores_local([self.tables, *relatives])
            parent = self.tables.parent()
            theirs = parent.row() if parent else {}
            if lacking := [n for n in reading.INHERITED if theirs.get(n) and not row.get(n)]:
                self.tables.write_row({name: theirs[name] for name in lacking})
            self._relatives = relatives
