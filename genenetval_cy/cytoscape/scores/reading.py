"""A network that is open in Cytoscape, as a `Network` that remembers its SUIDs."""

import hashlib
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import orjson
import pandas as pd

from genenetval_cy import columns
from genenetval_cy.arrays import Ints
from genenetval_cy.cytoscape.rest import cell_values as cells
from genenetval_cy.cytoscape.rest import tables, views
from genenetval_cy.cytoscape.rest.client import CyRest
from genenetval_cy.io.weights import with_weight
from genenetval_cy.network import Network, suggested_in
from genenetval_cy.scoring.matching import NODE_NAME, name_columns

_BOOKKEEPING = {"selected", "shared interaction"}
_KEPT_OF_OURS = (columns.DECISION, columns.NOTE, columns.SUGGESTED, columns.ARROW)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class LiveNetwork(Network):
    """`node_suids` and `edge_suids` are in row order. `whole` is what a cut was taken from."""

    node_suids: pd.Index
    edge_suids: pd.Index
    whole: "LiveNetwork | None" = None

    def take(self, rows: Ints) -> Self:
        return replace(
            super().take(rows),
            node_suids=self.node_suids[self.nodes_of(rows)],
            edge_suids=self.edge_suids[rows],
            whole=self if self.whole is None else self.whole,
        )

    def is_same_as(self, other: "LiveNetwork", name_column: str) -> bool:
        """Whether both have the very same nodes, names and edges, suggested ones aside."""
        names = [name_columns(network).get(name_column) for network in (self, other)]
        own = [np.stack([n.edge_suids, n.source, n.target])[:, ~n.suggested] for n in (self, other)]
        same_names = names[0] is not None and names[0].equals(names[1])
        return (
            same_names
            and self.node_suids.equals(other.node_suids)
            and np.array_equal(own[0], own[1])
        )

    def fingerprint(self, name_column: str) -> str:
        """A hash of what scoring depends on. Saving and reopening the session keeps it."""
        names = name_columns(self).get(name_column)
        if names is None:
            return ""
        code, distinct = pd.factorize(names, sort=True)
        own = ~self.suggested
        pairs = np.sort(code[self.source[own]] * len(distinct) + code[self.target[own]])
        content = orjson.dumps(distinct.tolist()) + pairs.astype("<i8").tobytes()
        return hashlib.sha256(content).hexdigest()


def read_graph(rest: CyRest, suid: int, known: LiveNetwork | None = None) -> LiveNetwork:
    """Nodes and edges, oldest first, without names or columns.

    An edge's ends never change, so `known`, an earlier reading, is used if it has every edge.
    """
    if known is not None:
        edges, nodes = tables.suids_of(rest, suid, "edge"), tables.suids_of(rest, suid, "node")
        rows = known.edge_suids.get_indexer(edges)
        if (rows >= 0).all():
            place = nodes.get_indexer(known.node_suids)
            source, target = place[known.source[rows]], place[known.target[rows]]
            if (source >= 0).all() and (target >= 0).all():
                return bare_graph(nodes, edges, source, target)
    # CX2 is no quicker, and its ids are not SUIDs once a network has come from a CX file.
    elements = rest.get(f"networks/{suid}")["elements"]
    nodes = pd.Index(sorted(node["data"]["SUID"] for node in elements["nodes"]), dtype="int64")
    data = [edge["data"] for edge in elements["edges"]]
    ends = np.array([(e["SUID"], int(e["source"]), int(e["target"])) for e in data], np.int64)
    edges, source, target = ends.reshape(-1, 3)[np.argsort(ends.reshape(-1, 3)[:, 0])].T
    return bare_graph(nodes, pd.Index(edges), nodes.get_indexer(source), nodes.get_indexer(target))


def bare_graph(nodes: pd.Index, edges: pd.Index, source: Ints, target: Ints) -> LiveNetwork:
    unnamed = pd.Index([""] * len(nodes), dtype="str")
    return LiveNetwork("", unnamed, source, target, node_suids=nodes, edge_suids=edges)


def with_columns(
    rest: CyRest, suid: int, graph: LiveNetwork, *, nodes: list[str], edges: list[str]
) -> LiveNetwork:
    """The graph with its nodes' names, which edges are suggested, and the columns asked for."""
    node_table = tables.read_columns(rest, suid, "node", dict.fromkeys([NODE_NAME, *nodes]))
    node_table = node_table.reindex(graph.node_suids).reset_index(drop=True)
    wanted = dict.fromkeys([*edges, columns.INTERACTION, columns.SUGGESTED])
    edge_table = tables.read_columns(rest, suid, "edge", wanted)
    edge_table = edge_table.reindex(graph.edge_suids).reset_index(drop=True)
    suggested = suggested_in(edge_table, len(graph))
    del edge_table[columns.SUGGESTED]
    if suggested.any():
        edge_table[columns.SUGGESTED] = suggested
    names = pd.Index(node_table.pop(NODE_NAME).fillna("")).rename(None)
    return replace(graph, nodes=names, node_columns=node_table, edge_columns=edge_table)


def users_columns(rest: CyRest, suid: int, kind: tables.Kind) -> list[str]:
    """The columns that are neither ours nor Cytoscape's bookkeeping."""
    skipped = _BOOKKEEPING | ({"shared name"} if kind == "edge" else set())
    return [
        name
        for name in tables.column_types(rest, suid, kind)
        if name not in skipped and not name.startswith("__") and not cells.is_ours(name)
    ]


def read_network(
    rest: CyRest, suid: int, graph: LiveNetwork, *, weight: str | None = None
) -> LiveNetwork:
    """The graph with the user's columns, their decisions, its layout and its weight column."""
    network = with_columns(
        rest,
        suid,
        graph,
        nodes=users_columns(rest, suid, "node"),
        edges=[*users_columns(rest, suid, "edge"), *_KEPT_OF_OURS],
    )
    row, edge_table = tables.network_row(rest, suid), network.edge_columns
    network = replace(
        network,
        name=row.get("name") or f"network {suid}",
        edge_columns=edge_table.drop(columns=columns.ARROW).dropna(axis=1, how="all"),
        positions=views.read_positions(rest, suid, graph.node_suids),
        directed=bool((edge_table[columns.ARROW].fillna("NONE") != "NONE").any()),
        curated_from=row.get(columns.CURATED_FROM) or "",
    )
    return with_weight(network, weight)  # type: ignore[return-value]
