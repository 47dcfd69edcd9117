"""Sending a network to Cytoscape as a new one, in a collection of its own."""

import logging
from collections.abc import Iterable
from itertools import count
from typing import Any

import numpy as np
import pandas as pd

from genenetval_cy import columns
from genenetval_cy.cytoscape.rest import cell_values as cells
from genenetval_cy.cytoscape.rest import tables, views
from genenetval_cy.cytoscape.rest.client import CyRest
from genenetval_cy.cytoscape.rest.drawn import View
from genenetval_cy.cytoscape.scores import sharing
from genenetval_cy.cytoscape.scores.reading import LiveNetwork
from genenetval_cy.errors import CytoscapeError, InputError
from genenetval_cy.figures.positions import node_positions
from genenetval_cy.network import Network

MAX_EDGES = 1_000_000
DEFAULT_INTERACTION = "interacts with"

# Cytoscape.js JSON joins edges to nodes by these keys, and Cytoscape keeps them as columns.
_JOINING_KEYS: dict[tables.Kind, tuple[str, ...]] = {"node": ("id",), "edge": ("source", "target")}
_TAKEN = {"node": ("SUID", "selected", "name"), "edge": ("SUID", "selected")}
_TEXT_COLUMNS = ("name", "shared name", columns.INTERACTION, "shared interaction")
_MARGIN = 50.0

log = logging.getLogger(__name__)


def check_size(network: Network) -> None:
    if len(network) > MAX_EDGES:
        raise InputError(
            f"{network.name} has {len(network):,} edges, and at most {MAX_EDGES:,} can be sent to "
            "Cytoscape. Keep the strongest with --top or --min-weight."
        )


def create(rest: CyRest, network: Network) -> tuple[int, LiveNetwork]:
    """Make the network with all its columns. Returns its SUID, and it as Cytoscape has it."""
    name = free_name(rest, network.name)
    frames = {"node": _node_table(network), "edge": _edge_table(network)}
    late = {kind: _written_later(frames[kind], kind) for kind in _JOINING_KEYS}
    posted = {kind: frames[kind].drop(columns=late[kind]) for kind in _JOINING_KEYS}
    suid = rest.post("networks", _document(name, network, posted))["networkSUID"]
    # SUIDs rise in the order of creation, which is the order of our rows.
    suids = {kind: tables.suids_of(rest, suid, kind) for kind in _JOINING_KEYS}
    if any(len(suids[kind]) != len(frames[kind]) for kind in suids):
        raise CytoscapeError(f"{name} was edited while it was being sent. Delete it and try again.")
    rename(rest, suid, name)
    for kind, keys in _JOINING_KEYS.items():
        for key in keys:
            tables.delete_column(rest, suid, kind, key)
        if late[kind]:
            tables.write_columns(rest, suid, kind, frames[kind][late[kind]].set_axis(suids[kind]))
    if views.view_of(rest, suid) is None:
        log.warning("%r is too large for Cytoscape to draw. Keep fewer edges with --top.", name)
    return suid, LiveNetwork(
        name,
        network.nodes,
        network.source,
        network.target,
        edge_columns=frames["edge"],
        node_columns=frames["node"].drop(columns="name"),
        node_suids=suids["node"],
        edge_suids=suids["edge"],
    )


def lay_out(
    rest: CyRest, suid: int, nodes: pd.Index, network: Network, labels: Iterable[str] | None = None
) -> None:
    """Place the nodes of a new network, and show them all.

    This is best done last: Cytoscape redraws a spread-out network after every other change.
    """
    view = View.find(rest, suid)
    if view and len(nodes):
        positions = node_positions(network, labels)
        view.move_nodes(nodes, positions)
        view.fit(positions.min(axis=0) - _MARGIN, positions.max(axis=0) + _MARGIN)


def free_name(rest: CyRest, wanted: str) -> str:
    """A name that no open network has, so that `--network NAME` stays unambiguous."""
    taken = {network["name"] for network in rest.get("networks.names")}
    names = (f"{wanted} ({number})" if number > 1 else wanted for number in count(1))
    return next(name for name in names if name not in taken)


def rename(rest: CyRest, suid: int, name: str) -> None:
    """Name a new network and its collection."""
    tables.put_rows(rest, suid, "network", [{"SUID": suid, "name": name, "shared name": name}])
    collection = sharing.collection_of(rest, suid)
    naming = {"key": "SUID", "dataKey": "SUID", "data": [{"SUID": collection, "name": name}]}
    rest.put(f"collections/{collection}/tables/default", naming)


def headings(names: Iterable[str], kind: tables.Kind) -> dict[str, str]:
    """Each column's name in Cytoscape, where names ignore case and some are taken."""
    taken, renamed = {name.lower() for name in _TAKEN[kind]}, {}
    for name in names:
        free = name.lower() if name.lower() in _TEXT_COLUMNS else name
        while free.lower() in taken or not free.strip():
            free = f"input_{free}"
        taken.add(free.lower())
        renamed[name] = free
    return renamed


def _users_table(table: pd.DataFrame, kind: tables.Kind, rows: int) -> pd.DataFrame:
    table = table.rename(columns=headings(table, kind)).reindex(pd.RangeIndex(rows))
    return table.astype({name: "str" for name in _TEXT_COLUMNS if name in table})


def _node_table(network: Network) -> pd.DataFrame:
    return _users_table(network.node_columns, "node", len(network.nodes)).assign(name=network.nodes)


def _edge_table(network: Network) -> pd.DataFrame:
    table = _users_table(network.edge_columns, "edge", len(network))
    if columns.INTERACTION not in table:
        table[columns.INTERACTION] = DEFAULT_INTERACTION
    if "name" not in table:
        source, target = (pd.Series(network.nodes[e]) for e in (network.source, network.target))
        table["name"] = source + " (" + table[columns.INTERACTION].fillna("") + ") " + target
    if network.directed:
        table[columns.ARROW] = "DELTA"
    return table


def _written_later(table: pd.DataFrame, kind: tables.Kind) -> list[str]:
    """Our columns, which must be local, and those that the posted JSON would spoil."""
    return [
        name
        for name, column in table.items()
        if cells.is_ours(name)
        or name.lower() in _JOINING_KEYS[kind]
        or (column.dtype.kind == "f" and np.isinf(column).any())
    ]


def _document(
    name: str, network: Network, frames: dict[tables.Kind, pd.DataFrame]
) -> dict[str, Any]:
    ids = np.arange(len(network.nodes)).astype(str).astype(object)
    ends = {"source": ids[network.source].tolist(), "target": ids[network.target].tolist()}
    node_types, nodes = _elements(frames["node"], {"id": ids.tolist()})
    edge_types, edges = _elements(frames["edge"], ends)
    return {
        "data": {"name": name},
        "columnTypes": {"node": node_types, "edge": edge_types},
        "elements": {"nodes": nodes, "edges": edges},
    }


def _elements(table: pd.DataFrame, keys: dict[str, list[str]]) -> tuple[list[Any], list[Any]]:
    types = {name: cells.type_of(name, column) for name, column in table.items()}
    rows = cells.records(keys | {name: cells.to_json(table[name], types[name]) for name in types})
    for name in types:
        for row in np.flatnonzero(table[name].isna()).tolist():
            del rows[row][name]  # A null would arrive as 0 or as "null".
    declared = [
        {"columnName": name, "type": "List", "listType": kind.removeprefix(cells.LIST)}
        if kind.startswith(cells.LIST)
        else {"columnName": name, "type": kind}
        for name, kind in types.items()
    ]
    return declared, [{"data": row} for row in rows]
