"""Groups. A collapsed one takes its nodes and their edges out of the network."""

from tests.cytoscape.standin.model import command
from tests.cytoscape.standin.networks import listed, named_network


@command("group create")
def create(app, arguments):
    net = named_network(app, arguments)
    net.group = listed(net, "node", arguments["nodeList"])
    return {"name": arguments["groupName"]}


@command("group collapse")
def collapse(app, arguments):
    net = named_network(app, arguments)
    net.collapsed = {e: ends for e, ends in net.edges.items() if set(ends[:2]) & set(net.group)}
    net.nodes = [node for node in net.nodes if node not in net.group]
    net.edges = {edge: ends for edge, ends in net.edges.items() if edge not in net.collapsed}
    return {}


@command("group expand")
def expand(app, arguments):
    net = named_network(app, arguments)
    net.nodes, net.edges, net.collapsed = [*net.nodes, *net.group], net.edges | net.collapsed, {}
    return {}
