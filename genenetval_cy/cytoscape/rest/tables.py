"""Reading and writing a network's tables in bulk. Every column that we make is local."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, Literal

import numpy as np
import pandas as pd

from genenetval_cy import columns
from genenetval_cy.cytoscape.rest import cell_values as cells
from genenetval_cy.cytoscape.rest.client import CyRest
from genenetval_cy.errors import CytoscapeError

Kind = Literal["node", "edge", "network"]
KINDS: tuple[Kind, ...] = ("edge", "node", "network")

_CURATORS_COLUMNS = (columns.DECISION, columns.NOTE, columns.SUGGESTED)
_SAFE_IN_A_PATH = re.compile(r"\w[\w :-]*", re.ASCII)
_ROWS_PER_CALL = 50_000


def table_path(suid: int, kind: Kind) -> str:
    return f"networks/{suid}/tables/default{kind}"


def column_types(rest: CyRest, suid: int, kind: Kind) -> dict[str, str]:
    """Each column's type, such as "Double" or "List of String"."""
    return {
        column["name"]: cells.LIST + column["listType"] if "listType" in column else column["type"]
        for column in rest.get(f"{table_path(suid, kind)}/columns")
        if column["name"] != "SUID"
    }


def read_columns(
    rest: CyRest, suid: int, kind: Kind, names: Iterable[str] | None = None
) -> pd.DataFrame:
    """These columns, or all, indexed by SUID in ascending order. An absent one comes empty."""
    types = column_types(rest, suid, kind)
    wanted = list(types if names is None else names)
    present = [name for name in wanted if name in types]
    path = table_path(suid, kind)
    values = _by_column(rest, path, present) or _by_row(rest, path, present)
    frame = pd.DataFrame(
        {
            name: cells.to_series(values[name], types[name])
            if name in types
            else cells.to_series([], cells.OUR_TYPES.get(name, "String"))
            for name in wanted
        },
        index=pd.RangeIndex(len(values["SUID"])),
    )
    return frame.set_axis(pd.Index(values["SUID"], dtype="int64", name="SUID")).sort_index()


def _by_column(rest: CyRest, path: str, names: list[str]) -> dict[str, list[Any]] | None:
    """Several times faster than rows, but None if the columns cannot be trusted to line up.

    That is when a row came or went meanwhile, or a list is unset, which CyREST leaves out.
    """
    if not all(map(_SAFE_IN_A_PATH.fullmatch, names)):
        return None
    values = {name: rest.get(f"{path}/columns/{name}")["values"] for name in ["SUID", *names]}
    if len({len(column) for column in values.values()}) > 1:
        return None
    unchanged = not names or rest.get(f"{path}/columns/SUID")["values"] == values["SUID"]
    return values if unchanged else None


def _by_row(rest: CyRest, path: str, names: list[str]) -> dict[str, list[Any]]:
    rows = rest.get(f"{path}/rows")
    return {name: [row.get(name) for row in rows] for name in ["SUID", *names]}


def write_columns(
    rest: CyRest, suid: int, kind: Kind, frame: pd.DataFrame, *, old: pd.DataFrame | None = None
) -> None:
    """Make the cells equal to `frame`, which is indexed by SUID, sending only those that differ.

    `old` saves reading the table again. Rows that the network no longer has are skipped.
    """
    types = {name: cells.type_of(name, column) for name, column in frame.items()}
    made = ensure_columns(rest, suid, kind, types)
    kept = [name for name in frame if name not in made]
    if kept and old is None:
        old = read_columns(rest, suid, kind, kept)
    old = (pd.DataFrame() if old is None else old[kept]).reindex(frame.index, columns=frame.columns)
    changed = {name: cells.differs(old[name], frame[name]) for name in frame}
    for name in kept:
        if types[name].startswith(cells.LIST):
            # CyREST edits a list in place, and a subnetwork holds the very lists of its parent.
            stale = frame.index[changed[name] & old[name].notna().to_numpy()].tolist()
            put_rows(rest, suid, kind, [{"SUID": row, name: None} for row in stale])
    put_rows(rest, suid, kind, _changed_cells(frame, changed, types))


def _changed_cells(
    frame: pd.DataFrame, changed: Mapping[str, Any], types: Mapping[str, str]
) -> list[dict[str, Any]]:
    """Rows that change in the same columns are made together, which avoids a loop over cells."""
    rows: list[dict[str, Any]] = []
    for places in pd.DataFrame(changed).groupby(list(changed)).indices.values():
        names = [name for name in changed if changed[name][places[0]]]
        if names:
            values = {name: cells.to_json(frame[name].take(places), types[name]) for name in names}
            rows += cells.records({"SUID": frame.index[places].tolist(), **values})
    return rows


def put_rows(rest: CyRest, suid: int, kind: Kind, rows: list[dict[str, Any]]) -> None:
    """Set cells as given. Unlike a column's PUT, this one makes no row for an unknown SUID."""
    for start in range(0, len(rows), _ROWS_PER_CALL):
        body = {"key": "SUID", "dataKey": "SUID", "data": rows[start : start + _ROWS_PER_CALL]}
        rest.put(table_path(suid, kind), body, **{"class": "local"})


def ensure_columns(rest: CyRest, suid: int, kind: Kind, types: Mapping[str, str]) -> list[str]:
    """Make the columns that are absent, or that a file gave another type. Returns those made."""
    present = column_types(rest, suid, kind)
    made = [name for name in types if present.get(name) != types[name]]
    for name in set(made) & set(present):
        if name in _CURATORS_COLUMNS or not cells.is_ours(name):
            raise CytoscapeError(
                f"The {kind} column {name!r} is of type {present[name]}, not {types[name]}. "
                "Rename or delete it in Cytoscape's table, and try again."
            )
        delete_column(rest, suid, kind, name)
    if made:
        body = [
            {
                "name": name,
                "type": types[name].removeprefix(cells.LIST),
                "list": types[name].startswith(cells.LIST),
                "local": True,
            }
            for name in made
        ]
        rest.post(f"{table_path(suid, kind)}/columns", body)
    return made


def delete_column(rest: CyRest, suid: int, kind: Kind, name: str) -> None:
    rest.delete(f"{table_path(suid, kind)}/columns/{name}")


def network_row(rest: CyRest, suid: int) -> dict[str, Any]:
    """The cells that are set in the network's own row."""
    return rest.get(f"{table_path(suid, 'network')}/rows/{suid}")


def write_network_row(rest: CyRest, suid: int, values: Mapping[str, Any]) -> None:
    """Set some of our cells of the network's own row, in one call and in the order given."""
    types = {name: cells.OUR_TYPES.get(name, "String") for name in values}
    ensure_columns(rest, suid, "network", types)
    put_rows(rest, suid, "network", [{"SUID": suid, **values}])


def suids_of(rest: CyRest, suid: int, kind: Kind) -> pd.Index:
    """The nodes or edges that a network has now, oldest first."""
    return pd.Index(np.sort(np.array(rest.get(f"networks/{suid}/{kind}s"), dtype=np.int64)))
