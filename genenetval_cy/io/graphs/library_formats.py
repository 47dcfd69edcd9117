"""Graph formats that a library reads: GML and GEXF by networkx, and Pajek by igraph."""

import io
import itertools
import re
import tempfile
from pathlib import Path

from genenetval_cy.io.graphs.attributes import NAME_ATTRIBUTES, Graph, from_networkx


def read_gml(text: str) -> Graph:
    """The graph in GML `text`. networkx is made to keep parallel edges, in their order."""
    import networkx as nx

    counter = itertools.count()

    def annotate(match: re.Match[str]) -> str:
        if match[1] == "edge":
            return f"{match[0]} inputOrder {next(counter)} "
        return f"{match[0]} directed 1 multigraph 1 " if match[1] else match[0]

    try:
        parsed = nx.parse_gml(re.sub(r'"[^"]*"|\b(graph|edge)\s*\[', annotate, text), label=None)
    except nx.NetworkXError as error:
        raise ValueError(error) from error
    graph = from_networkx(parsed)
    graph.name_attributes = NAME_ATTRIBUTES
    graph.directed = re.search(r"\bdirected\s+1", text) is not None
    graph.edges.sort(key=lambda edge: edge[2].pop("inputOrder"))
    for node, values in graph.nodes.items():
        if isinstance(drawn := values.get("graphics"), dict):
            graph.positions[node] = drawn.get("x"), drawn.get("y")
    for values in (*graph.nodes.values(), *(edge[2] for edge in graph.edges)):
        for drawing in [key for key, value in values.items() if isinstance(value, dict)]:
            del values[drawing]
    return graph


def read_gexf(content: bytes) -> Graph:
    """The graph in the `content` of a GEXF file, which Gephi writes."""
    import networkx as nx

    # The versions differ in nothing that we read, and networkx knows only some spellings.
    known = re.sub(rb"http://(www\.)?gexf\.net/1\.\w+", b"http://www.gexf.net/1.2draft", content)
    try:
        graph = from_networkx(nx.read_gexf(io.BytesIO(known)))
    except (nx.NetworkXError, SyntaxError) as error:
        raise ValueError(error) from error
    graph.name_attributes = ("label",)
    for node, values in graph.nodes.items():
        if place := values.pop("viz", {}).get("position"):
            graph.positions[node] = place["x"], -place["y"]  # Gephi's y runs upwards
    for _, _, values in graph.edges:
        values.pop("id", None)
    return graph


def read_pajek(text: str) -> Graph:
    """The graph in the `text` of a Pajek file. networkx would misread its lists of arcs."""
    import igraph

    without_empty_parts = re.sub(r"(?im)^\*(arcs|edges)\w*\s*(?=^\*|\Z)", "", text)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "network.net")
        file.write_text(without_empty_parts, encoding="utf-8")
        try:
            parsed = igraph.Graph.Read_Pajek(str(file))
        except igraph.InternalError as error:
            raise ValueError(str(error).partition(": ")[2]) from error
    graph = Graph(directed=re.search(r"(?im)^\*arcs", without_empty_parts) is not None)
    for vertex in parsed.vs:
        values = vertex.attributes()
        graph.nodes[vertex.index + 1] = {"name": values.get("name") or values.get("id")}
        graph.positions[vertex.index + 1] = values.get("x"), values.get("y")
    for edge in parsed.es:
        weight = {"weight": edge.attributes().get("weight")}
        graph.edges.append((edge.source + 1, edge.target + 1, weight))
    return graph
