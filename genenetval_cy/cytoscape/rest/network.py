"""A network in Cytoscape: its three tables, its edges' ends, and its place in a collection."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from genenetval_cy.cytoscape.rest import cell_values as cells
from genenetval_cy.cytoscape.rest.client import CyRest
from genenetval_cy.cytoscape.rest.tables import Table


@dataclass(frozen=True)
class Tables:
    """What a network holds, apart from its view.

    Args:
        rest: The client.
        suid: The network's SUID.
    """

    rest: CyRest
    suid: int

    @property
    def nodes(self) -> Table:
        """The table of nodes."""
        return Table(self.rest, self.suid, "node")

    @property
    def edges(self) -> Table:
        """The table of edges."""
        return Table(self.rest, self.suid, "edge")

    @property
    def own(self) -> Table:
        """The table of the network itself, which has one row."""
        return Table(self.rest, self.suid, "network")

    def row(self) -> dict[str, Any]:
        """Returns the cells that are set in the network's own row."""
        return self.own.row(self.suid)

    def write_row(self, values: Mapping[str, Any]) -> None:
        """Sets some of our cells of the network's own row, in one call and in the order given."""
        self.own.ensure({name: cells.OUR_TYPES.get(name, "String") for name in values})
        self.own.put([{"SUID": self.suid, **cells.to_row(values)}])

    def delete_edges(self, edges: Iterable[int]) -> None:
        """Takes these edges out of this network, and leaves their nodes."""
        # Given no list, the command takes the selection; and given a network that is gone, it
        # takes the current one. Asking for its edges first fails in that case.
        present = self.edges.suids().intersection(list(edges))
        if len(present):
            self.rest.command(
                "network delete",
                network=f"SUID:{self.suid}",
                edgeList=as_argument(present),
                nodeList="SUID:0",
            )


def as_argument(suids: Iterable[int]) -> str:
    """Returns nodes or edges as a command's `nodeList` or `edgeList`."""
    return ",".join(f"SUID:{suid}" for suid in suids)
