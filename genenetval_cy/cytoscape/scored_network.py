"""A handle on one open network: reading it, scoring it, and knowing whether its scores hold."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from genenetval_cy import columns
from genenetval_cy.cytoscape import graph_cache
from genenetval_cy.cytoscape.rest import session, tables
from genenetval_cy.cytoscape.scores import reading, sharing, summary, writing
from genenetval_cy.cytoscape.scores.reading import LiveNetwork
from genenetval_cy.cytoscape.scores.summary import Summary
from genenetval_cy.errors import CytoscapeError, InputError
from genenetval_cy.network import Network
from genenetval_cy.progress import Progress, silent
from genenetval_cy.scoring import run
from genenetval_cy.scoring.edge_tables import UNJUDGED
from genenetval_cy.scoring.explanation import Explanation
from genenetval_cy.scoring.result import Result

if TYPE_CHECKING:
    from genenetval_cy.cytoscape.desktop import Cytoscape

_CUT_OPTIONS = ("weight", "top", "min_weight")


class NetworkGone(CytoscapeError):
    """A handle or key has outlived its network."""

    def __str__(self) -> str:
        return (
            "That network is no longer open: it was deleted, its session was closed or "
            "reopened, or Cytoscape restarted. Choose it again."
        )


class NetworkEdited(CytoscapeError):
    """The network is no longer the one that was scored."""


@dataclass(frozen=True)
class Link:
    """A result, with the SUIDs of its rows and the name that its name column has in Cytoscape."""

    result: Result
    network: LiveNetwork
    name_column: str
    cut: dict[str, Any]


class ScoredNetwork:
    """The part of `OpenNetwork` that keeps state. `key` names it in this run of Cytoscape only."""

    def __init__(self, cytoscape: "Cytoscape", token: str, suid: int) -> None:
        self.cytoscape, self.rest, self.suid = cytoscape, cytoscape.rest, suid
        self.key, self._token = f"{token}-{suid}", token
        self._lock = threading.RLock()
        self._graph: LiveNetwork | None = None
        self._link: Link | None = None
        self._held: Summary | None = None
        self._separate_from: list[int] = []

    def __repr__(self) -> str:
        return f"<Network {self.suid} in Cytoscape at {self.rest.url}>"

    @property
    def name(self) -> str:
        return self._row().get("name", "")

    @property
    def result(self) -> Result | None:
        """What this handle last scored, wrote or resumed."""
        return self._link.result if self._link else None

    def summary(self) -> Summary | None:
        """The scoring stored on the network; None if there is none, or it was interrupted."""
        return summary.from_row(self._row())

    def holds(self, stored: Summary | None) -> bool:
        """Whether `result` is the scoring that this summary describes. It asks nothing."""
        return self._link is not None and stored is not None and stored == self._held

    def read(self, *, weight: str | None = None) -> LiveNetwork:
        """The network with the user's columns and layout, and the SUID of each row."""
        self._check()
        return reading.read_network(self.rest, self.suid, self._read_graph(), weight=weight)

    def is_out_of_date(self) -> bool:
        """Whether edges, nodes or gene names have changed since the stored scoring."""
        stored = self.summary()
        if stored is None:
            return False
        now = self._read_some(nodes=[stored.name_column], edges=[columns.STATUS])
        unscored = now.edge_columns[columns.STATUS].isna().to_numpy() & ~now.suggested
        return bool(unscored.any()) or now.fingerprint(stored.name_column) != stored.fingerprint

    def resume(self, reference: object = None, *, progress: Progress = silent) -> Result:
        """Compute the stored scoring again, as after a restart, without changing the network."""
        stored = self.summary()
        if stored is None:
            raise InputError(f"{self.name} has not been scored. Score it first.")
        if self.is_out_of_date():
            raise self._edited()
        if reference is None:
            reference = stored.load_reference(progress)
        reference = run.as_reference(reference, progress)
        if not stored.was_scored_against(reference):
            raise InputError(
                f"{self.name} was scored against another copy of {stored.source.get('name')}. "
                "Choose that copy, or score the network again."
            )
        network = self.read(weight=stored.options.get("weight"))
        link = self._scored(network, reference, progress, stored.options)
        with self._lock:
            if self.summary() == stored:  # Unless another thread has scored it meanwhile.
                self._link, self._held = link, stored
        return link.result

    def explain(self, edge: int) -> Explanation:
        """Why an edge, given by its SUID, has its status in `result`."""
        self._check()
        link = self._linked()
        if edge in link.network.edge_suids:
            return link.result.explain(link.network.edge_suids.get_loc(edge))
        now = self._read_some(nodes=[columns.LABEL], edges=[columns.EVIDENCE])
        if edge not in now.edge_suids:
            raise InputError(f"{self.name} has no edge with the SUID {edge}. Select another.")
        row, labels = now.edge_suids.get_loc(edge), now.node_columns[columns.LABEL]
        nodes = (now.source[row], now.target[row])
        source, target = (labels.fillna("")[node] or now.nodes[node] for node in nodes)
        text = "This edge was not scored: it was added since, or is weaker than the cut-off."
        if now.suggested[row]:
            reason = now.edge_columns[columns.EVIDENCE].fillna("")[row]
            text = f"This edge was suggested from the reference, so it is never scored. {reason}"
        return Explanation(source, target, UNJUDGED, None, text.strip())

    def _scored(
        self, network: Network, reference: object, progress: Progress, options: dict[str, Any]
    ) -> Link:
        if not len(network):
            raise InputError(f"{network.name} has no edges. Choose another network.")
        result = run.score(network, reference, progress=progress, **options)
        cut = {key: options[key] for key in _CUT_OPTIONS if options.get(key) is not None}
        return Link(result, _live(result.network), result.matching.name_column, cut)

    def _link_to(self, result: Result) -> Link:
        last = self._link
        if last and result.network is last.result.network:
            same = result.matching.name_column == last.result.matching.name_column
            column = last.name_column if same else result.matching.name_column
            return Link(result, last.network, column, last.cut)
        return Link(result, _live(result.network), result.matching.name_column, {})

    def _write(self, link: Link) -> None:
        """The summary goes first and comes back last, so nothing half-written looks complete."""
        with self._changing():
            now = self._unedited(link)
            summary.clear(self.rest, self.suid)
            writing.write_scores(self.rest, self.suid, link.result, link.network, now)
            self._check()
            fingerprint = self._unedited(link).fingerprint(link.name_column)
            options = {"name_column": link.name_column, **link.cut}
            summary.store(
                self.rest, self.suid, summary.summarise(link.result, fingerprint, **options)
            )
            self._link, self._held = link, self.summary()

    def _unedited(self, link: Link) -> LiveNetwork:
        """The network as it is now, provided that it differs only in its suggested edges."""
        then = link.network if link.network.whole is None else link.network.whole
        now = self._read_some(nodes=[link.name_column])
        if not now.is_same_as(then, link.name_column):
            raise self._edited()
        return now

    def _edited(self) -> NetworkEdited:
        return NetworkEdited(f"{self.name} has changed since it was read. Score it again.")

    def _linked(self) -> Link:
        if (link := self._link) is None:
            raise InputError(
                f"{self.name} has no result here yet. Score it, or resume its scoring."
            )
        return link

    def _read_graph(self) -> LiveNetwork:
        known = graph_cache.load(self.key) if self._graph is None else self._graph
        graph = reading.read_graph(self.rest, self.suid, known)
        if known is None or not known.edge_suids.equals(graph.edge_suids):
            self._check()  # What a restarted Cytoscape sent must not be kept under our key.
            graph_cache.save(self.key, graph)
        self._graph = graph
        return graph

    def _read_some(self, *, nodes: Iterable[str] = (), edges: Iterable[str] = ()) -> LiveNetwork:
        graph = self._read_graph()
        return reading.with_columns(self.rest, self.suid, graph, nodes=[*nodes], edges=[*edges])

    def _row(self) -> dict[str, Any]:
        self._check()
        return tables.network_row(self.rest, self.suid)

    def _check(self) -> None:
        if session.run_token(self.rest) != self._token or self.suid not in self.rest.get(
            "networks"
        ):
            raise NetworkGone

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """One change at a time, to the network that we think it is, and to no other."""
        with self._lock:
            summary.from_row(self._row())
            others = sharing.relatives(self.rest, self.suid)
            if others != self._separate_from:
                sharing.make_local(self.rest, self.suid, others)
                self._inherit_curation()
                self._separate_from = others
            yield

    def _inherit_curation(self) -> None:
        """A part of a curated network must not pass for the inference's own, either."""
        parent = sharing.parent_of(self.rest, self.suid)
        if parent and (original := tables.network_row(self.rest, parent).get(columns.CURATED_FROM)):
            tables.write_network_row(self.rest, self.suid, {columns.CURATED_FROM: original})


def _live(network: Network) -> LiveNetwork:
    if not isinstance(network, LiveNetwork):
        raise InputError(
            f"The result for {network.name} did not come from this network. Push it as a new "
            "network, or score what `read()` returns."
        )
    return network
