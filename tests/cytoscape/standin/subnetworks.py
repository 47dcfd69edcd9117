"""Subnetworks made from lists of nodes and edges."""

from tests.cytoscape.standin.model import command
from tests.cytoscape.standin.networks import listed, named_network, subnetwork


@command("network create")
def create(app, arguments):
    parent = named_network(app, arguments, "source")
    nodes, edges = (listed(parent, kind, arguments[f"{kind}List"]) for kind in ("node", "edge"))
    if arguments.get("excludeEdges") != "true":
        edges += [edge for edge, ends in parent.edges.items() if set(ends[:2]) <= set(nodes)]
    return {"network": subnetwork(app, parent, arguments["networkName"], nodes, edges).suid}
