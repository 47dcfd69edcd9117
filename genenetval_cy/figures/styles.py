"""The styles of styles/*.xml as data, in the form that CyREST also speaks."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Self
from xml.etree import ElementTree

from genenetval_cy import columns
from genenetval_cy.options import STYLES, one_of

Json = dict[str, Any]
_COLUMN_TYPES = {"string": "String", "float": "Double", "boolean": "Boolean"}
_ARROW_COLOUR = "arrowColorMatchesEdge"


@dataclass(frozen=True)
class Style:
    """A Cytoscape style. `defaults` and `mappings` are keyed by visual property."""

    title: str
    defaults: dict[str, Any]
    mappings: dict[str, Json]
    dependencies: dict[str, bool]

    @classmethod
    def from_cyrest(cls, body: Json, dependencies: list[Json]) -> Self:
        return cls(
            body["title"],
            {item["visualProperty"]: item.get("value") for item in body["defaults"]},
            {item["visualProperty"]: item for item in body["mappings"]},
            {item["visualPropertyDependency"]: item["enabled"] for item in dependencies},
        )

    def to_cyrest(self) -> tuple[Json, list[Json]]:
        """The style's body, and its dependencies, which CyREST takes apart from it."""
        body = {
            "title": self.title,
            "defaults": [{"visualProperty": p, "value": v} for p, v in self.defaults.items()],
            "mappings": list(self.mappings.values()),
        }
        dependencies = self.dependencies.items()
        return body, [{"visualPropertyDependency": d, "enabled": on} for d, on in dependencies]

    @property
    def draws_scores(self) -> bool:
        """True of ours, and of a user's copy of one under any name."""
        colour = self.mappings.get("EDGE_STROKE_UNSELECTED_PAINT", {})
        return colour.get("mappingColumn") == columns.SCORE

    def only(self, kind: str) -> tuple[Json, Json]:
        """The defaults and mappings of the "NODE", "EDGE" or "NETWORK" properties."""
        return (
            {key: value for key, value in self.defaults.items() if key.startswith(kind)},
            {key: value for key, value in self.mappings.items() if key.startswith(kind)},
        )

    def with_edges_of(self, other: "Style") -> "Style":
        """This style, with the edge properties that the other sets taken from it."""
        defaults, mappings = other.only("EDGE")
        kept = {key: value for key, value in self.mappings.items() if key not in defaults}
        dependencies = self.dependencies | {_ARROW_COLOUR: other.dependencies[_ARROW_COLOUR]}
        return Style(self.title, self.defaults | defaults, kept | mappings, dependencies)

    def value(self, visual_property: str, row: Mapping[str, object]) -> Any:
        """What is drawn for a node or edge with these columns.

        Continuous mappings are read as steps: ours have a point for each class of edge.
        """
        mapping = self.mappings.get(visual_property, {})
        cell: Any = row.get(mapping.get("mappingColumn", ""))
        default = self.defaults.get(visual_property)
        if cell is None:
            return default
        if mapping["mappingType"] == "passthrough":
            return cell
        if mapping["mappingType"] == "discrete":
            key = str(cell).lower() if isinstance(cell, bool) else str(cell)
            return next((pair["value"] for pair in mapping["map"] if pair["key"] == key), default)
        for point in mapping["points"]:
            if cell <= point["value"]:
                return point["equal" if cell == point["value"] else "lesser"]
            default = point["greater"]
        return default


def style_file(name: str) -> Path:
    """The file of one of `STYLES`, for Cytoscape's File > Import > Styles from File."""
    one_of("style", name, STYLES)
    package = Path(__file__).parents[1]
    # The wheel ships the folder inside the package; a checkout has it beside the package.
    home = package if (package / "styles").is_dir() else package.parent
    return home / "styles" / f"{name}.xml"


@cache
def load_style(name: str) -> Style:
    """One of `STYLES`.

    >>> load_style("levels").value("EDGE_LINE_TYPE", {"GeneNetVal::status": "failure"})
    'LONG_DASH'
    """
    style = ElementTree.parse(style_file(name)).getroot()[0]
    properties = {element.attrib["name"]: element for element in style.iter("visualProperty")}
    return Style(
        style.attrib["name"],
        {key: element.attrib["default"] for key, element in properties.items()},
        {key: _mapping(key, element[0]) for key, element in properties.items() if len(element)},
        {d.attrib["name"]: d.attrib["value"] == "true" for d in style.iter("dependency")},
    )


def _mapping(visual_property: str, element: ElementTree.Element) -> Json:
    kind = element.tag.removesuffix("Mapping")
    mapping: Json = {
        "visualProperty": visual_property,
        "mappingType": kind,
        "mappingColumn": element.attrib["attributeName"],
        "mappingColumnType": _COLUMN_TYPES[element.attrib["attributeType"]],
    }
    entries = [entry.attrib for entry in element]
    if kind == "discrete":
        mapping["map"] = [{"key": e["attributeValue"], "value": e["value"]} for e in entries]
    if kind == "continuous":
        sides = ("lesser", "equal", "greater")
        mapping["points"] = [
            {"value": float(e["attrValue"]), **{side: e[f"{side}Value"] for side in sides}}
            for e in entries
        ]
    return mapping
