"""One KGML file as plain records."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePath
from typing import NamedTuple

from lxml import etree

from genenetval_cy.errors import KeggError

_BOX_TYPE = {"ko": "ortholog", "ec": "enzyme", "map": "enzyme"}
_COMPOUND_SUBTYPES = {"compound", "hidden compound"}
_REMEDY = "Download the map again, or take it out of the KEGG copy."


class Box(NamedTuple):
    genes: tuple[str, ...]
    label: str
    position: tuple[float, float] | None


class Relation(NamedTuple):
    entry1: str
    entry2: str
    type: str
    subtypes: str
    compounds: tuple[str, ...]


class Reaction(NamedTuple):
    boxes: tuple[str, ...]
    substrates: tuple[str, ...]
    products: tuple[str, ...]
    reversible: bool


@dataclass(frozen=True)
class PathwayMap:
    """A map's content. Boxes, compounds and groups are keyed by entry id."""

    id: str
    organism: str
    title: str
    boxes: dict[str, Box]
    compounds: dict[str, str]
    groups: dict[str, list[str]]
    relations: list[Relation]
    reactions: list[Reaction]


def parse_kgml(content: bytes, file_name: str) -> PathwayMap:
    """Returns a map of KGML 0.6.1 or later, as KEGG serves it or as editors save it."""
    return read_map(pathway_element(content, file_name), file_name)


def read_map(root: etree._Element, file_name: str) -> PathwayMap:
    """Returns the content under a KGML root. `file_name` gives the id of a map that has none."""
    organism = root.get("org", "")
    boxes, compounds, groups = {}, {}, {}
    box_type = _BOX_TYPE.get(organism, "gene")
    for entry in root.iterchildren("entry"):
        kind = entry.get("type")
        if kind == box_type:
            boxes[entry.get("id", "")] = _box(entry)
            organism = organism or _prefix(entry.get("name", ""))
        elif kind == "compound":
            compounds[entry.get("id", "")] = next(iter(_names(entry)), "")
        elif kind == "group":
            parts = entry.iterchildren("component")
            groups[entry.get("id", "")] = [part.get("id", "") for part in parts]
    pathway_id = root.get("name", "").removeprefix("path:") or PurePath(file_name).stem
    return PathwayMap(
        id=pathway_id,
        organism=organism,
        title=root.get("title") or pathway_id,
        boxes=boxes,
        compounds=compounds,
        groups=groups,
        relations=[_relation(element) for element in root.iterchildren("relation")],
        reactions=_reactions(root),
    )


def pathway_element(content: bytes, file_name: str) -> etree._Element:
    """Returns the root of a KGML file. `file_name` is for errors."""
    # The DOCTYPE's URL is never loaded, and libxml2 itself limits nesting and entity growth.
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_blank_text=True)
    try:
        root = etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        raise KeggError(f"{file_name} is empty, cut or not XML ({error.msg}). {_REMEDY}") from error
    if root.tag != "pathway":
        raise KeggError(f"{file_name} is not KGML: it starts with <{root.tag}>. {_REMEDY}")
    return root


def _prefix(names: str) -> str:
    return names.partition(":")[0].strip() if ":" in names else ""


def _names(element: etree._Element) -> tuple[str, ...]:
    return _without_prefixes(element.get("name", ""))


@lru_cache(maxsize=1 << 14)
def _without_prefixes(text: str) -> tuple[str, ...]:
    names = (name.split(":", 1)[-1] for name in text.split())
    return tuple(name for name in names if name and name != "undefined")


def _box(entry: etree._Element) -> Box:
    graphics = next(entry.iterchildren("graphics"), None)
    if graphics is None:
        return Box(_names(entry), "", None)
    return Box(_names(entry), graphics.get("name", ""), position(graphics))


def position(graphics: etree._Element) -> tuple[float, float] | None:
    """Returns a shape's centre, if it has one. Overview maps draw a gene as a line instead."""
    try:
        if line := graphics.get("coords"):
            points = [float(number) for number in line.split(",")]
            return (points[0] + points[-2]) / 2, (points[1] + points[-1]) / 2
        return float(graphics.get("x", "")), float(graphics.get("y", ""))
    except (ValueError, IndexError):
        return None


def _relation(element: etree._Element) -> Relation:
    subtypes, compounds = [], []
    for subtype in element.iterchildren("subtype"):
        name = subtype.get("name", "")
        if name in _COMPOUND_SUBTYPES:
            compounds.append(subtype.get("value", ""))
        else:
            subtypes.append(name)
    return Relation(
        element.get("entry1", ""),
        element.get("entry2", ""),
        element.get("type", ""),
        ", ".join(subtypes),
        tuple(compounds),
    )


def _reactions(root: etree._Element) -> list[Reaction]:
    reactions = []
    named: dict[str, list[str]] | None = None
    for element in root.iterchildren("reaction"):
        sides = [[element], element.findall("substrate"), element.findall("product")]
        if element.get("id") is not None:
            entries = [tuple(part.get("id", "") for part in side) for side in sides]
        else:
            named = _entries_by_name(root) if named is None else named
            entries = [_look_up(side, named) for side in sides]
        boxes, substrates, products = entries
        reactions.append(Reaction(boxes, substrates, products, element.get("type") == "reversible"))
    return reactions


def _entries_by_name(root: etree._Element) -> dict[str, list[str]]:
    """KGML 0.6.1 has no ids on reactions: boxes go by their reaction, compounds by name."""
    named: dict[str, list[str]] = {}
    for entry in root.iterchildren("entry"):
        attribute = "name" if entry.get("type") == "compound" else "reaction"
        for name in entry.get(attribute, "").split():
            named.setdefault(name, []).append(entry.get("id", ""))
    return named


def _look_up(elements: list[etree._Element], named: dict[str, list[str]]) -> tuple[str, ...]:
    names = (name for element in elements for name in element.get("name", "").split())
    return tuple(entry for name in names for entry in named.get(name, ()))
