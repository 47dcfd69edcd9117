"""Guards against two ways in which Cytoscape itself loses a curator's work."""

import threading

import pandas as pd

from genenetval_cy.cytoscape.curation import decisions as curation
from genenetval_cy.cytoscape.rest import tables
from genenetval_cy.cytoscape.rest.client import CyRest

_KINDS: tuple[tables.Kind, ...] = ("node", "edge")


class ParkedSelection:
    """A selection that is put aside while the user types.

    Keys pressed in a docked page also reach Cytoscape's menus, where Delete and Ctrl+X remove
    whatever is selected. The page cannot stop them, but it can leave them nothing to remove.
    """

    def __init__(self, rest: CyRest, suid: int) -> None:
        self._rest, self._suid = rest, suid
        self._parked: dict[tables.Kind, list[int]] = {}
        self._lock = threading.Lock()

    @property
    def edges(self) -> list[int]:
        return sorted(self._parked.get("edge", ()))

    def park(self) -> None:
        """Called again, this drops what was selected meanwhile, as by Ctrl+A."""
        with self._lock:
            now = self._selected()
            self._parked = self._parked or now
            for kind in filter(now.get, _KINDS):
                self._rest.put(self._path(kind), [])

    def restore(self) -> None:
        """Select it again, unless the user has gone on to something else."""
        with self._lock:
            if self._parked and not any(self._selected().values()):
                for kind, suids in self._parked.items():
                    present = tables.suids_of(self._rest, self._suid, kind).intersection(suids)
                    self._rest.put(self._path(kind), present.tolist())
            self._parked = {}

    def _selected(self) -> dict[tables.Kind, list[int]]:
        return {kind: self._rest.get(self._path(kind)) for kind in _KINDS}

    def _path(self, kind: tables.Kind) -> str:
        return f"networks/{self._suid}/{kind}s/selected"


class DecisionKeeper:
    """Cytoscape's Edit > Undo brings deleted edges back without their local columns."""

    def __init__(self, rest: CyRest, suid: int) -> None:
        self._rest, self._suid = rest, suid
        self._present = self._deleted = pd.DataFrame(columns=curation.CURATED, dtype="str")

    def look(self) -> None:
        """Remember the decisions of deleted edges, and give them back to any that returned."""
        now = curation.decided(
            tables.read_columns(self._rest, self._suid, "edge", curation.CURATED)
        )
        known = pd.concat([self._present, self._deleted])
        returned = self._deleted.index.intersection(now.index)
        if len(returned):
            now.loc[returned] = now.loc[returned].fillna(self._deleted.loc[returned])
            tables.write_columns(self._rest, self._suid, "edge", now.loc[returned])
        self._present, self._deleted = now.dropna(how="all"), known[~known.index.isin(now.index)]
