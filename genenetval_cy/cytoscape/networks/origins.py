"""What a view that we opened is, and the way back to the network that it came from.

SUIDs change when a session is reopened, so the way back is a random id in both networks' rows.
"""

import re
import secrets
from dataclasses import dataclass, replace
from typing import Any

import orjson

from genenetval_cy import columns
from genenetval_cy.cytoscape.networks.reading import stored_json
from genenetval_cy.cytoscape.rest.network import Tables
from genenetval_cy.cytoscape.rest.session import Session

NETWORK, PART, SUBNETWORK, PATHWAY, PATH = "network", "part", "subnetwork", "pathway", "path"

ID = columns.PREFIX + "id"
ORIGIN = columns.PREFIX + "origin"
_STORED = ("kind", "title", "leaves_out", "true_of", "id", "name")


@dataclass(frozen=True)
class Origin:
    """How a network came to be.

    Attributes:
        kind: A `PART` shows some edges with the scores of the whole, and a `SUBNETWORK` is scored
            on its own. A `PATHWAY` and a `PATH` are pictures. All else is a `NETWORK`.
        title: What was asked for, such as a gene's name.
        leaves_out: A sentence on what it leaves out.
        true_of: For a part, what that sentence depends on.
        id: The id of the network that it came from.
        name: That network's name at the time.
        suid: That network's SUID, if it is open. This is not stored.
    """

    kind: str = NETWORK
    title: str = ""
    leaves_out: str = ""
    true_of: str = ""
    id: str = ""
    name: str = ""
    suid: int | None = None


def store(tables: Tables, origin: Origin, came_from: Tables | None) -> None:
    """Record what a new network is.

    Args:
        tables: The new network.
        origin: What it is.
        came_from: The network to lead back to, if any.
    """
    if came_from is not None:
        row = came_from.row()
        origin = replace(origin, id=row.get(ID) or secrets.token_hex(8), name=row.get("name", ""))
        if not row.get(ID):
            came_from.write_row({ID: origin.id})
    fields = {name: getattr(origin, name) for name in _STORED if getattr(origin, name)}
    cloned = {ID: None} if tables.row().get(ID) else {}
    tables.write_row({**cloned, ORIGIN: orjson.dumps(fields).decode()})


def stored(row: dict[str, Any]) -> Origin:
    """Returns the origin as this network's row has it, without looking for other networks."""
    found = stored_json(row, ORIGIN)
    return Origin(**{name: str(found[name]) for name in _STORED if name in found}, suid=None)


def find(tables: Tables, row: dict[str, Any]) -> Origin:
    """Look up what a network is now.

    Args:
        tables: The network.
        row: Its own row.

    Returns:
        Its origin. A part whose whole is closed, or that was cloned, is a subnetwork.
    """
    origin, session = stored(row), Session(tables.rest)
    # A clone has its original's id, but is in another collection, and its name has a number.
    found = [s for s in session.having(ID, origin.id) if s != tables.suid] if origin.id else []
    if found and origin.kind in (PART, SUBNETWORK):
        found = [each.suid for each in tables.relatives() if each.suid in found]
    elif found:
        names, clone = session.names(), re.compile(rf"{re.escape(origin.name)}_\d+")
        found = [suid for suid in found if not clone.fullmatch(names.get(suid, ""))]
        found = [suid for suid in found if names.get(suid) == origin.name] or found
    kind = SUBNETWORK if origin.kind == PART and not found else origin.kind
    return replace(origin, kind=kind, suid=min(found, default=None))
