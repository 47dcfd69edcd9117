"""Keeping our columns to one network, when other networks of its collection could share them.

We only make local columns, but a file that Cytoscape imports, such as our own network.cx2,
brings shared ones. Writing to those would overwrite the parent of a subnetwork.
"""

from typing import Any

from genenetval_cy.cytoscape.rest import cell_values as cells
from genenetval_cy.cytoscape.rest import tables
from genenetval_cy.cytoscape.rest.client import CyRest
from genenetval_cy.cytoscape.rest.tables import Kind

_COPY = " local copy"
_FILLERS = {"Integer": 0, "Long": 0, "Double": 0.0, "Boolean": False}


def collection_of(rest: CyRest, suid: int) -> int:
    return rest.get("collections", subsuid=suid)[0]


def relatives(rest: CyRest, suid: int) -> list[int]:
    """The other open networks of a network's collection."""
    members = rest.get(f"collections/{collection_of(rest, suid)}/subnetworks")
    return sorted(set(members) & set(rest.get("networks")) - {suid})


def parent_of(rest: CyRest, suid: int) -> int | None:
    """The open network that this one was made from."""
    hidden = rest.command("network get attribute", network=f"SUID:{suid}", namespace="HIDDEN")
    parent = hidden[0].get("__parentNetwork.SUID")
    return parent if parent in relatives(rest, suid) else None


def make_local(rest: CyRest, suid: int, others: list[int]) -> None:
    """Give each network its own copy of any of our columns that they share. No value changes."""
    networks = [suid, *others]
    for kind in ("edge", "node"):
        for network in networks:
            _adopt_copies(rest, network, kind)
        shared = _shared_columns(rest, suid, others, kind)
        if not shared:
            continue
        # The copies are whole before the originals go, so an interruption loses nothing.
        for network in networks:
            values = tables.read_columns(rest, network, kind, shared)
            tables.write_columns(rest, network, kind, values.add_suffix(_COPY))
        for name in shared:
            tables.delete_column(rest, suid, kind, name)
        for network in networks:
            _adopt_copies(rest, network, kind)


def _adopt_copies(rest: CyRest, suid: int, kind: Kind) -> None:
    present = tables.column_types(rest, suid, kind)
    for name in filter(cells.is_ours, present):
        original = name.removesuffix(_COPY)
        if original not in present:
            renaming = {"oldName": name, "newName": original}
            rest.put(f"{tables.table_path(suid, kind)}/columns", renaming)


def _shared_columns(rest: CyRest, suid: int, others: list[int], kind: Kind) -> list[str]:
    types = tables.column_types(rest, suid, kind)
    names = [name for name in types if cells.is_ours(name) and not name.endswith(_COPY)]
    for other in others:
        theirs = tables.column_types(rest, other, kind)
        names = [name for name in names if name in theirs]
    for other in others if names else []:
        common = tables.suids_of(rest, suid, kind).intersection(tables.suids_of(rest, other, kind))
        if len(common):
            return _probe(rest, suid, other, kind, int(common[0]), {n: types[n] for n in names})
    return []


def _probe(
    rest: CyRest, suid: int, other: int, kind: Kind, row: int, types: dict[str, str]
) -> list[str]:
    """CyREST does not say what is shared: change one row here, look there, and change it back."""
    here, there = (f"{tables.table_path(network, kind)}/rows/{row}" for network in (suid, other))
    ours, theirs = rest.get(here), rest.get(there)
    nudged = {name: _nudged(ours.get(name), types[name]) for name in types}
    try:
        tables.put_rows(rest, suid, kind, [{"SUID": row, **nudged}])
        seen = rest.get(there)
    finally:
        tables.put_rows(rest, suid, kind, [{"SUID": row, **{n: ours.get(n) for n in types}}])
    return [name for name in types if seen.get(name) != theirs.get(name)]


def _nudged(value: Any, cytoscape_type: str) -> Any:
    """Text only gains a space, so that a decision or a note outlives an interruption."""
    if cytoscape_type == "String":
        return f"{value or ''} "
    return _FILLERS.get(cytoscape_type, []) if value is None else None
