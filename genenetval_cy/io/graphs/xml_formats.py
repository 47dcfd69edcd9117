"""Graphs in XML: GraphML and XGMML are read here, and GEXF is passed on.

XGMML has no Python library, and those for GraphML lose the edges' order and orientation.
"""

import io
import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from genenetval_cy.errors import InputError
from genenetval_cy.io.graphs.attributes import Attributes, Graph, typed_value
from genenetval_cy.io.graphs.library_formats import read_gexf

Element = Any


def read_xml(content: bytes) -> Graph:
    """The graph in a file's `content`. Raises ValueError if it is in none of the formats."""
    if b"<!ENTITY" in content:
        raise ValueError("it declares XML entities, which are not allowed")
    try:
        elements = _elements(content)
        root = next(elements)
        if _tag(root) == "graphml":
            return _graphml(elements)
        if _tag(root) == "graph":
            return _xgmml(root, elements)
    except etree.XMLSyntaxError as error:
        raise ValueError(error) from error
    if _tag(root) == "gexf":
        return read_gexf(content)
    if _tag(root) == "pathway":
        raise InputError("This is a KEGG map. Give it as the reference.", option="kegg")
    raise ValueError(f"it is <{_tag(root)}>, and not GraphML, XGMML or GEXF")


def _tag(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _elements(content: bytes) -> Iterator[Element]:
    """The root, and then each part of the graph once it is complete. Used parts are freed."""
    options: dict[str, Any] = {"resolve_entities": False, "no_network": True}
    yield next(etree.iterparse(io.BytesIO(content), events=("start",), **options))[1]
    parts = [f"{{*}}{tag}" for tag in ("key", "node", "edge", "hyperedge", "graph")]
    for _, element in etree.iterparse(io.BytesIO(content), tag=parts, **options):
        yield element
        element.clear()


def _graphml(elements: Iterator[Element]) -> Graph:
    graph = Graph()
    keys: dict[str, tuple[str, str]] = {}
    defaults: dict[str, Attributes] = {"node": {}, "edge": {}}
    for element in elements:
        tag = _tag(element)
        if tag == "key" and element.get("attr.name"):
            name, kind = element.get("attr.name"), element.get("attr.type", "string")
            keys[element.get("id")] = name, kind
            for owner, values in defaults.items():
                default = element.findtext("{*}default")
                if default is not None and element.get("for", "all") in (owner, "all"):
                    values[name] = typed_value(default, kind)
        elif tag == "graph":
            graph.directed = element.get("edgedefault") == "directed"
        elif tag == "hyperedge":
            raise ValueError("it has hyperedges, which join more than two genes")
        elif tag in defaults:
            values = dict(defaults[tag])
            for data in element.iterfind("{*}data"):
                if data.get("key") in keys:
                    name, kind = keys[data.get("key")]
                    values[name] = typed_value(data.text, kind)
            if tag == "edge":
                graph.edges.append((element.attrib["source"], element.attrib["target"], values))
            else:
                _add_graphml_node(graph, element, values)
    for source, target, _ in graph.edges if not graph.nodes else ():
        graph.nodes.update({source: {}, target: {}})
    # Cytoscape, igraph and yEd number their nodes; networkx writes the genes as ids.
    if not any(re.fullmatch(r"(n?\d+:*)+", str(node)[:20]) for node in graph.nodes):
        graph.name_attributes = ()
    return graph


def _add_graphml_node(graph: Graph, element: Element, values: Attributes) -> None:
    node = element.attrib["id"]
    graph.nodes[node] = values
    if (label := element.findtext("{*}data/*/{*}NodeLabel")) is not None:  # yEd
        values.setdefault("label", label)
    if (drawn := element.find("{*}data/*/{*}Geometry")) is not None:
        graph.positions[node] = drawn.get("x"), drawn.get("y")
    elif "x" in values and "y" in values:
        graph.positions[node] = values.pop("x"), values.pop("y")


def _xgmml(root: Element, elements: Iterator[Element]) -> Graph:
    graph = Graph(directed=root.get("directed") == "1")
    for element in elements:
        tag = _tag(element)
        if tag not in ("node", "edge") or any(key.endswith("}href") for key in element.attrib):
            continue  # a link to a node or edge that is listed elsewhere
        values = dict(_xgmml_attributes(element))
        if tag == "edge":
            if "weight" in element.attrib:
                values.setdefault("weight", typed_value(element.get("weight"), "real"))
            graph.edges.append((element.attrib["source"], element.attrib["target"], values))
            continue
        node = element.get("id") or element.attrib["label"]
        graph.nodes[node] = {"name": element.get("label")} | values
        if (drawn := element.find("{*}graphics")) is not None:
            graph.positions[node] = drawn.get("x"), drawn.get("y")
    return graph


def _xgmml_attributes(element: Element) -> Iterator[tuple[str, Any]]:
    for att in element.iterfind("{*}att"):
        if att.get("name") and att.get("{http://www.cytoscape.org}hidden") != "1":
            listed = att.get("type") == "list"
            items = att.iterfind("{*}att") if listed else [att]
            values = [typed_value(item.get("value"), item.get("type", "")) for item in items]
            yield att.get("name"), values if listed else values[0]
