"""A running Cytoscape."""

import threading
from dataclasses import dataclass, replace
from difflib import get_close_matches
from numbers import Integral

from genenetval_cy import columns
from genenetval_cy.cytoscape import browser, graph_cache
from genenetval_cy.cytoscape.figure import derived
from genenetval_cy.cytoscape.open_network import OpenNetwork
from genenetval_cy.cytoscape.rest import session, tables
from genenetval_cy.cytoscape.rest.client import CyRest
from genenetval_cy.cytoscape.rest.transport import Refused, Unreachable
from genenetval_cy.cytoscape.scored_network import Link, NetworkGone
from genenetval_cy.cytoscape.scores import pushing, summary, writing
from genenetval_cy.cytoscape.scores.summary import Summary
from genenetval_cy.errors import InputError
from genenetval_cy.network import Network
from genenetval_cy.options import STYLES, one_of
from genenetval_cy.scoring.explanation import Explanation
from genenetval_cy.scoring.matching import NODE_NAME
from genenetval_cy.scoring.result import Result


@dataclass(frozen=True)
class State:
    """The current network at one moment. `cutoff` is set while weaker edges are hidden."""

    network: OpenNetwork
    name: str
    nodes: int
    edges: int
    selected: list[int]
    summary: Summary | None
    out_of_date: bool
    cutoff: float | None


class Cytoscape:
    """The Cytoscape at `url`, at GENENETVAL_CYTOSCAPE, or at http://127.0.0.1:1234.

    Nothing is sent until a method is called. It can be shared between threads.
    """

    def __init__(self, url: str | None = None) -> None:
        self.rest = CyRest(url)
        self._handles: dict[tuple[str, int], OpenNetwork] = {}
        self._lock = threading.Lock()

    def __repr__(self) -> str:
        return f"<Cytoscape at {self.rest.url}>"

    def is_running(self) -> bool:
        try:
            self.rest.version()
        except Unreachable:
            return False
        return True

    def run_token(self) -> str:
        """A word that changes when Cytoscape restarts, and a docked page is therefore gone."""
        with self._lock:
            return session.run_token(self.rest)

    def networks(self) -> dict[int, str]:
        """The names of the open networks, by SUID, oldest first."""
        listed = self.rest.get("networks.names")
        return dict(sorted((network["SUID"], network["name"] or "") for network in listed))

    def network(self, name: str | int = "current") -> OpenNetwork:
        """A network by its name, SUID or `key`, or the current one. Each has a single handle."""
        token, names = self.run_token(), self.networks()
        suid = self._find(name, token, names)
        with self._lock:
            self._handles = {
                key: handle
                for key, handle in self._handles.items()
                if key[0] == token and (key[1] in names or key[1] > max(names))
            }
            return self._handles.setdefault((token, suid), OpenNetwork(self, token, suid))

    def poll(self) -> State | None:
        """The state of the current network, or None if there is none. Cheap enough to repeat."""
        suid = session.current_network(self.rest)
        if suid is None:
            return None
        try:
            return self._state(self.network(suid))
        except (InputError, NetworkGone, Refused):
            if suid in self.networks():
                raise
            return None  # It was closed while we looked.

    def push(
        self, what: Result | Network | Explanation, *, style: str | None = None
    ) -> OpenNetwork:
        """Make a new network of a result, of an edge's path, or of a converted pathway.

        Any other `Network` is unscored, and keeps Cytoscape's own look.
        """
        if style is not None:
            one_of("style", style, STYLES)
        if isinstance(what, Result):
            return self._push_result(what, style)
        if isinstance(what, Explanation):
            what = derived.path_network(what)
        if not isinstance(what, Network):
            raise InputError(
                f"Cannot push a {type(what).__name__}. Give a result, or use `read_network` first."
            )
        pushing.check_size(what)
        from_kegg = columns.KEGG_ID in what.node_columns
        if style and columns.LABEL not in what.node_columns:
            what = replace(
                what, node_columns=what.node_columns.assign(**{columns.LABEL: what.nodes})
            )
        suid, created = pushing.create(self.rest, what)
        handle = self.network(suid)
        pushing.lay_out(self.rest, suid, created.node_suids, what)
        if style or from_kegg:
            handle.apply_style(style or "pathway")
        return handle

    def push_pathway(self, result: Result, pathway: str) -> OpenNetwork:
        """A converted pathway at KEGG's coordinates, with the result's genes and hits marked."""
        return self.push(derived.pathway_with_hits(result, pathway))

    def dock(self, url: str, *, title: str = "GeneNetVal") -> bool:
        """Show a page in the Control Panel, replacing our last one. False without CyBrowser."""
        return browser.dock(self.rest, url, title)

    def undock(self) -> None:
        browser.undock(self.rest)

    def open_link(self, url: str) -> bool:
        """Open a web page in the user's own browser. False without CyBrowser."""
        return browser.open_link(self.rest, url)

    def _push_result(self, result: Result, style: str | None) -> OpenNetwork:
        network = result.network
        pushing.check_size(network)
        earlier = [*writing.EDGE_COLUMNS, *writing.NODE_COLUMNS.values(), columns.HIDDEN]
        users = replace(
            network,
            edge_columns=network.edge_columns.drop(columns=earlier, errors="ignore"),
            node_columns=network.node_columns.drop(columns=earlier, errors="ignore"),
        )
        suid, created = pushing.create(self.rest, users)
        column = result.matching.name_column
        if column != NODE_NAME:
            column = pushing.headings(users.node_columns, "node")[column]
        handle = self.network(suid)
        graph_cache.save(handle.key, created)
        handle._graph = created
        handle._show(Link(result, created, column, {}), style)
        pushing.lay_out(self.rest, suid, created.node_suids, network, result.genes["label"])
        return handle

    def _find(self, wanted: str | int, token: str, names: dict[int, str]) -> int:
        text = str(wanted)
        if text == "current":
            if (suid := session.current_network(self.rest)) and suid in names:
                return suid
            if len(names) == 1:
                return min(names)
            raise InputError("Cytoscape has no current network. Open one, or click on its name.")
        by_number = [suid for suid in names if text in (str(suid), f"{token}-{suid}")]
        by_name = [suid for suid, name in names.items() if name == text]
        loosely = [suid for suid, name in names.items() if name.lower() == text.strip().lower()]
        found = by_number if isinstance(wanted, Integral) else by_name or by_number or loosely
        if len(found) == 1:
            return found[0]
        if found:
            raise InputError(
                f"{len(found)} networks are named {text!r}. Click on one and use 'current', or "
                f"give its SUID: {', '.join(map(str, found))}."
            )
        if session.is_key(text):
            raise NetworkGone
        near = get_close_matches(text, names.values(), n=8, cutoff=0)
        remedy = f"Open ones are: {', '.join(near)}." if near else "Open it there first."
        raise InputError(f"Cytoscape has no network {text!r}. {remedy}")

    def _state(self, network: OpenNetwork) -> State:
        path = f"networks/{network.suid}"
        row = tables.network_row(self.rest, network.suid)
        nodes, edges = (self.rest.get(f"{path}/{k}/count")["count"] for k in ("nodes", "edges"))
        stored = summary.from_row(row)
        return State(
            network,
            row.get("name", ""),
            nodes,
            edges,
            network.selected_edges(),
            stored,
            out_of_date=stored is not None and network.seems_out_of_date(stored, nodes, edges),
            cutoff=row.get(columns.CUTOFF),
        )
