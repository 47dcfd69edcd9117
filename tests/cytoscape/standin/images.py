"""Pictures of a view's window. Everything is a filled polygon, and text is a bar."""

import io
from html import escape
from pathlib import Path

import numpy as np
from PIL import Image, ImageColor, ImageDraw
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject

from tests.cytoscape.standin.annotations import annotations
from tests.cytoscape.standin.model import command, route
from tests.cytoscape.standin.views import VIEW, drawn

_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
_LETTER, _A0 = (612, 792), (3370, 2384)


def _visible(app, net):
    """The nodes and edges that are drawn, each with its values and where it is."""
    nodes = {suid: drawn(app, net, "node", suid) for suid in net.nodes}
    at = {
        suid: np.array([node["NODE_X_LOCATION"], node["NODE_Y_LOCATION"]], "f4")
        for suid, node in nodes.items()
        if node["NODE_VISIBLE"]
    }
    edges = [
        (suid, edge, at[a], at[b])
        for suid, (a, b, _) in net.edges.items()
        if a in at and b in at and (edge := drawn(app, net, "edge", suid))["EDGE_VISIBLE"]
    ]
    return [(nodes[suid], place) for suid, place in at.items()], edges


def _shapes(app, net):
    nodes, edges = _visible(app, net)
    for suid, edge, a, b in edges:
        side = (b - a)[::-1] * [1, -1] / (np.hypot(*(b - a)) or 1) * edge["EDGE_WIDTH"] / 2
        selected = net.row("edge", suid).get("selected")
        colour = edge.get("EDGE_STROKE_SELECTED_PAINT", "#FF0000") if selected else None
        corners = np.array([a - side, b - side, b + side, a + side])
        yield corners, colour or edge["EDGE_STROKE_UNSELECTED_PAINT"]
    for node, place in nodes:
        size = [node["NODE_WIDTH"], node["NODE_HEIGHT"]]
        yield place + (_SQUARE - 0.5) * size, node["NODE_FILL_COLOR"]
    for note in annotations(net.view):
        font = float(note.get("fontSize", 0))
        size = note.get("width", 0.5 * font * len(note.get("text", ""))), note.get("height", font)
        corner = np.array([note["x"], note["y"]], float)
        yield corner + _SQUARE * np.array(size, float), note.get("fillColor", "#000000")


def _texts(app, net):
    """As SVG. Cytoscape divides by an edge's slope to place its label, so a level one gets NaN."""
    nodes, edges = _visible(app, net)
    texts = [(node["NODE_LABEL"], 0) for node, _ in nodes]
    texts += [(edge["EDGE_LABEL"], "NaN" if a[1] == b[1] else 0) for _, edge, a, b in edges]
    texts += [(note.get("text"), 0) for note in annotations(net.view)]
    return "".join(f'<text y="{y}">{escape(text)}</text>' for text, y in texts if text)


def _window(app, net):
    """Its size, and its shapes in pixels from its top left.

    While Cytoscape is busy, it exports what it last drew: as many times as `extras["lag"]` says.
    """
    extras = net.view.extras
    if extras.get("lag") and "last drawn" in extras:
        extras["lag"] -= 1
    else:
        extras["last drawn"] = _drawn_now(app, net)
    return extras["last drawn"]


def _drawn_now(app, net):
    view = drawn(app, net, "network", net.view.suid)
    size = np.array([view["NETWORK_WIDTH"], view["NETWORK_HEIGHT"]])
    centre = [view["NETWORK_CENTER_X_LOCATION"], view["NETWORK_CENTER_Y_LOCATION"]]
    scale = view["NETWORK_SCALE_FACTOR"]
    return size, [((p - centre) * scale + size / 2, colour) for p, colour in _shapes(app, net)]


@route("GET", rf"{VIEW}\.png")
def png(app, request, suid, view):
    size, shapes = _window(app, app.network(suid))
    zoom, out = int(request.query.get("h", 600)) / size[1], io.BytesIO()
    image = Image.new("RGB", tuple((size * zoom).round().astype(int)), "white")
    for corners, colour in shapes:
        ImageDraw.Draw(image).polygon((corners * zoom).ravel().tolist(), colour)
    image.save(out, "PNG", compress_level=1)
    return out.getvalue()


@route("GET", rf"{VIEW}\.svg")
def svg(app, request, suid, view):
    (width, height), shapes = _window(app, app.network(suid))
    body = "".join(
        f'<polygon points="{" ".join(map(str, corners.ravel()))}" fill="{colour.lower()}"/>'
        for corners, colour in shapes
    )
    size = f'width="{width:g}px" height="{height:g}px" viewBox="0 0 {width:g} {height:g}"'
    body = (body + _texts(app, app.network(suid))).encode("ascii", "xmlcharrefreplace")
    # Cytoscape 3.10.0 and 3.10.1 write the local date in the system's charset, undeclared.
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size}><desc>Date: 3 März</desc>'
    return head.encode("cp1252") + body + b"</svg>"


def _pdf(app, net, page):
    size, shapes = _window(app, net)
    scale = min(page / size)
    lines = [f"{scale} 0 0 {-scale} 0 {page[1]} cm"]
    for corners, colour in shapes:
        lines += [" ".join(f"{part / 255:.3f}" for part in ImageColor.getrgb(colour)) + " rg"]
        lines += [f"{x:.2f} {y:.2f} {op}" for (x, y), op in zip(corners, "mlll", strict=True)]
        lines += ["f"]
    writer, content, out = PdfWriter(), DecodedStreamObject(), io.BytesIO()
    content.set_data("\n".join(lines).encode())
    writer.add_blank_page(*page).replace_contents(content)
    writer.write(out)
    return out.getvalue()


@route("GET", rf"{VIEW}\.pdf")
def pdf(app, request, suid, view):
    return _pdf(app, app.network(suid), _LETTER)


@command("view export pdf")
def export_pdf(app, arguments):
    views = {f"SUID:{net.view.suid}": net for net in app.networks.values() if net.view}
    Path(arguments["outputFile"]).write_bytes(_pdf(app, views[arguments["view"]], _A0))
    return {"file": arguments["outputFile"]}
