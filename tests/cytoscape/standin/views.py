"""Views, the values stored in them, and bypasses."""

from tests.cytoscape.standin.model import Failure, View, command, route
from tests.cytoscape.standin.networks import NETWORK, listed, named_network
from tests.cytoscape.standin.styles import styled

VIEW = rf"{NETWORK}/views/(\d+)"
_DEFAULTS = {
    "node": {"NODE_X_LOCATION": 0.0, "NODE_Y_LOCATION": 0.0, "NODE_VISIBLE": True},
    "edge": {"EDGE_VISIBLE": True},
    "network": {
        "NETWORK_CENTER_X_LOCATION": 0.0,
        "NETWORK_CENTER_Y_LOCATION": 0.0,
        "NETWORK_SCALE_FACTOR": 1.0,
        "NETWORK_WIDTH": 900.0,
        "NETWORK_HEIGHT": 500.0,
    },
}


def drawn(app, net, kind, suid):
    """The visual properties of a node, an edge or the view itself."""
    own = net.view.values.get(suid, {}) | net.view.bypasses.get(suid, {})
    return _DEFAULTS[kind] | styled(app, net, kind, suid) | own


def _listing(values, only=None):
    return [{"visualProperty": p, "value": v} for p, v in values.items() if only in (None, p)]


def _store(view, request, suid, listing):
    home = view.bypasses if request.query.get("bypass") == "true" else view.values
    home.setdefault(suid, {}).update({item["visualProperty"]: item["value"] for item in listing})


@route("GET", f"{NETWORK}/views")
def list_views(app, request, suid):
    view = app.network(suid).view
    if view is None:
        raise Failure(404, f"No Views Available for Network with SUID: {suid}")
    return [view.suid]


@route("POST", f"{NETWORK}/views")
def create_view(app, request, suid):
    view = app.network(suid).view = View(app.new_suid())
    return {"networkViewSUID": view.suid}


@route("DELETE", f"{NETWORK}/views")
def destroy_views(app, request, suid):
    app.network(suid).view = None


@route("GET", "networks/views/currentNetworkView")
def current_view(app, request):
    if app.current not in app.networks or not app.network(app.current).view:
        raise Failure(404, "No current network view available")
    return {"data": {"networkViewSUID": app.network(app.current).view.suid}, "errors": []}


@route("PUT", "networks/views/currentNetworkView")
def set_current_view(app, request):
    owners = {net.view.suid: suid for suid, net in app.networks.items() if net.view}
    if request.body["networkViewSUID"] not in owners:
        raise Failure(404, "Could not find view")
    app.current = owners[request.body["networkViewSUID"]]
    return {"data": {}, "errors": []}


@route("GET", f"{VIEW}/(node|edge)s")
def all_values(app, request, suid, view, kind):
    app.view(suid, view)
    net, only = app.network(suid), request.query.get("visualProperty")
    if not net.suids(kind):
        raise Failure(404, "Could not find views.")
    return [{"SUID": s, "view": _listing(drawn(app, net, kind, s), only)} for s in net.suids(kind)]


@route("GET", rf"{VIEW}/(node|edge)s/(\d+)")
def element_values(app, request, suid, view, kind, element):
    app.view(suid, view)
    return _listing(drawn(app, app.network(suid), kind, element))


@route("GET", f"{VIEW}/network")
def view_values(app, request, suid, view):
    return _listing(drawn(app, app.network(suid), "network", app.view(suid, view).suid))


@route("PUT", f"{VIEW}/(?:node|edge)s")
def set_values(app, request, suid, view):
    for entry in request.body:
        _store(app.view(suid, view), request, entry["SUID"], entry["view"])


@route("PUT", f"{VIEW}/network")
def set_view_values(app, request, suid, view):
    _store(app.view(suid, view), request, view, request.body)


def _set_visible(app, arguments, *, visible):
    """A list that is not given means everything, and a node takes its edges with it."""
    net = named_network(app, arguments)
    nodes, edges = (listed(net, k, arguments.get(f"{k}List", "all")) for k in ("node", "edge"))
    edges += [edge for edge, ends in net.edges.items() if ends[0] in nodes or ends[1] in nodes]
    for kind, suids in (("node", nodes), ("edge", edges)):
        for suid in suids if net.view else []:
            bypasses = net.view.bypasses.setdefault(suid, {})
            bypasses.pop(f"{kind.upper()}_VISIBLE", None)
            if not visible:
                bypasses[f"{kind.upper()}_VISIBLE"] = False
                net.column(kind, "selected").values[suid] = False
    return {"nodes": nodes, "edges": edges}


@command("network hide")
def hide(app, arguments):
    return _set_visible(app, arguments, visible=False)


@command("network show")
def show(app, arguments):
    return _set_visible(app, arguments, visible=True)
