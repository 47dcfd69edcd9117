"""Tables and columns."""

import math

from tests.cytoscape.standin.model import Column, Failure, route

TABLE = r"networks/(\d+)/tables/default(node|edge|network)"
_IMMUTABLE = ("name", "shared name", "selected", "interaction", "shared interaction")


def convert(value, cytoscape_type):
    """As Jackson's asText, asInt and the like, which never fail."""
    if cytoscape_type == "String":
        return str(value).lower() if isinstance(value, bool) else str(value)
    if cytoscape_type == "Boolean":
        return value in (True, "true")
    try:
        return float(value) if cytoscape_type == "Double" else int(value)
    except (TypeError, ValueError):
        return 0


def guessed_column(value):
    """Any number makes a column of doubles."""
    if isinstance(value, list):
        return Column(guessed_column(value[0]).type if value else "String", is_list=True)
    kinds = {bool: "Boolean", int: "Double", float: "Double"}
    return Column(kinds.get(type(value), "String"))


def set_cell(net, kind, suid, name, value):
    column = net.column(kind, name)
    if value is None:
        column.values.pop(suid, None)
    elif column.is_list:
        # In place, so that any network which holds the same list sees the change.
        column.values.setdefault(suid, [])[:] = [convert(item, column.type) for item in value]
    else:
        column.values[suid] = convert(value, column.type)


def as_json(value):
    if isinstance(value, float) and not math.isfinite(value):
        return "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
    return value


def _table_order(net, kind):
    """A table is a hash map, in no useful order."""
    return sorted(net.suids(kind), key=lambda suid: (suid % 7, suid))


def _row(net, kind, suid):
    return {name: as_json(value) for name, value in net.row(kind, suid).items()}


@route("GET", f"{TABLE}/columns")
def list_columns(app, request, suid, kind):
    described = [
        {"name": name, **({"type": "List", "listType": c.type} if c.is_list else {"type": c.type})}
        for name, c in app.network(suid).columns(kind).items()
    ]
    return [{"name": "SUID", "type": "Long"}, *described]


@route("POST", f"{TABLE}/columns")
def create_columns(app, request, suid, kind):
    net = app.network(suid)
    for wanted in request.body if isinstance(request.body, list) else [request.body]:
        if net.column(kind, wanted["name"]):
            raise Failure(500, f"Column already exists: {wanted['name']}")
        home = net.local if wanted.get("local") else net.shared
        home[kind][wanted["name"]] = Column(wanted["type"], wanted.get("list", False))


@route("PUT", f"{TABLE}/columns")
def rename_column(app, request, suid, kind):
    net, old, new = app.network(suid), request.body["oldName"], request.body["newName"]
    if net.column(kind, new) or not net.column(kind, old):
        raise Failure(500, f"Cannot rename {old} to {new}")
    home = net.local[kind] if old in net.local[kind] else net.shared[kind]
    home[new] = home.pop(old)


@route("DELETE", f"{TABLE}/columns/([^/]+)")
def delete_column(app, request, suid, kind, name):
    if name in _IMMUTABLE:
        raise Failure(500, f"Cannot delete the immutable column {name}")
    net = app.network(suid)
    net.local[kind].pop(str(name), None)
    net.shared[kind].pop(str(name), None)


@route("GET", f"{TABLE}/columns/([^/]+)")
def column_values(app, request, suid, kind, name):
    net = app.network(suid)
    if name == "SUID":
        return {"name": name, "values": _table_order(net, kind)}
    column = net.column(kind, str(name))
    if column is None:
        raise Failure(500, '"column" is null')
    values = [as_json(column.values.get(row)) for row in _table_order(net, kind)]
    return {"name": name, "values": [v for v in values if v is not None or not column.is_list]}


@route("GET", f"{TABLE}/rows")
def rows(app, request, suid, kind):
    net = app.network(suid)
    return [_row(net, kind, row) for row in net.suids(kind)]


@route("GET", rf"{TABLE}/rows/(\d+)")
def one_row(app, request, suid, kind, row):
    net = app.network(suid)
    if row not in net.suids(kind):
        raise Failure(404, f"Could not find the row with primary key: {row}")
    return _row(net, kind, row)


@route("PUT", TABLE)
def update_table(app, request, suid, kind):
    net = app.network(suid)
    key, data_key = request.body.get("key", "SUID"), request.body.get("dataKey", "SUID")
    home = net.local if request.query.get("class") == "local" else net.shared
    matching = {}
    for row in net.suids(kind):
        value = row if key == "SUID" else net.column(kind, key).values.get(row)
        matching.setdefault(value, []).append(row)
    for entry in request.body["data"]:
        for row in matching.get(entry.get(data_key), []):
            for name in entry.keys() - {"SUID"}:
                if not net.column(kind, name):
                    home[kind][name] = guessed_column(entry[name])
                set_cell(net, kind, row, name, entry[name])


@route("GET", "commands/edge/get attribute")
def edge_attribute_as_text(app, request):
    suid, edge = (int(request.query[key].removeprefix("SUID:")) for key in ("network", "edgeList"))
    name = request.query["columnList"]
    column = app.network(suid).column("edge", name)
    value = column.equations.get(edge, column.values.get(edge, "null"))
    return f"{{directed: true:{{{name}:{value}}}}}\nFinished\n".encode()
