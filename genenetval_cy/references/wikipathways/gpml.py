"""One GPML file, of version 2013a or 2021, as plain records."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePath
from typing import Literal, NamedTuple

from lxml import etree

from genenetval_cy.errors import SourceError

_REMEDY = "Download it again, or take it out of the WikiPathways copy."
_PATHWAY_ID = re.compile(r"(?<![A-Za-z])WP\d+")
_GENE_TYPES = {"geneproduct", "protein", "rna", "dna"}
_NCBI_GENE = re.compile(r"(?i)entrez.?gene|ncbi.?gene")
_GENE_DATABASE = re.compile(
    r"(?i)ensembl|uniprot|hgnc|sgd|refseq|ncbi.?protein|tair|flybase|fb$|wormbase|wb$"
)
_CHEMICAL_DATABASE = re.compile(r"(?i)chebi|hmdb|cas$|pubchem|lipid.?maps|kegg.compound|chemspider")
_DISEASE = re.compile(
    r"(?i)disease|disorder|syndrome|cancer|tumou?r\b(?! (necrosis|suppress))|[a-z]oma\b|leuka?emia"
    r"|infect|vir(us|al)\b|covid|sars|deficiency|pathy\b|diabet|sclerosis"
)

NodeKind = Literal["gene", "compound", "pathway", "other", "text", "shape"]


class Node(NamedTuple):
    """Something drawn, by its centre and size. `identifier` is a gene's id in any database."""

    kind: NodeKind
    label: str
    x: float
    y: float
    width: float
    height: float
    identifier: str = ""


class Group(NamedTuple):
    """Nodes and other groups drawn as one. `kind` is "complex", "pathway" or another word."""

    kind: str
    members: list[str]
    publications: tuple[str, ...]


class Waypoint(NamedTuple):
    """A point of a line. An end has the id that it is attached `to`, and the `side` there."""

    x: float
    y: float
    to: str
    head: str
    side: tuple[float, float]


class Connector(NamedTuple):
    """A line. If it has one arrowhead, that is at its last point."""

    points: tuple[Waypoint, ...]
    anchors: tuple[str, ...]
    publications: tuple[str, ...]
    dashed: bool
    has_corners: bool

    @property
    def start(self) -> Waypoint:
        return self.points[0]

    @property
    def end(self) -> Waypoint:
        return self.points[-1]


@dataclass(frozen=True)
class PathwayFile:
    """A pathway's content. Nodes and groups are keyed by their ids in the file."""

    id: str
    title: str
    organism: str
    is_disease: bool
    nodes: dict[str, Node]
    groups: dict[str, Group]
    lines: list[Connector]

    def inside(self, element: str) -> list[str]:
        """The element and all that it holds, however deeply its groups nest."""
        found, waiting = {element: None}, [element]
        while waiting:
            group = self.groups.get(waiting.pop())
            new = [member for member in (group.members if group else ()) if member not in found]
            found.update(dict.fromkeys(new))
            waiting += new
        return list(found)


def parse_gpml(content: bytes, file_name: str) -> PathwayFile:
    """Read a pathway as WikiPathways serves it, or as PathVisio saves it."""
    root = _pathway_element(content, file_name)
    try:
        return _Reader(root).pathway(file_name)
    except ValueError as error:
        raise SourceError(f"{file_name} is damaged: {error}. {_REMEDY}") from error


def _pathway_element(content: bytes, file_name: str) -> etree._Element:
    # No DOCTYPE's URL is loaded, and libxml2 itself limits nesting and entity growth.
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_blank_text=True)
    try:
        root = etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        raise SourceError(
            f"{file_name} is empty, cut or not XML ({error.msg}). {_REMEDY}"
        ) from error
    prefix, _, tag = root.tag.rpartition("}")
    if tag != "Pathway" or "GPML" not in prefix:
        raise SourceError(f"{file_name} is not GPML: it starts with <{tag}>. {_REMEDY}")
    if (version := prefix.rpartition("/")[2]) not in ("2013a", "2021"):
        raise SourceError(
            f"{file_name} is GPML {version}, and only 2013a and 2021 can be read. Open it in "
            "PathVisio and save it in one of those."
        )
    return root


class _Reader:
    """The two versions have mostly the same names, with the first letter in another case."""

    def __init__(self, root: etree._Element) -> None:
        self._root, self._is_2021 = root, "2021}" in root.tag
        self._id = "elementId" if self._is_2021 else "GraphId"
        self._papers = dict(self._pubmed_ids())
        self._stands_for: dict[str, str] = {}

    def pathway(self, file_name: str) -> PathwayFile:
        root, stem = self._root, PurePath(file_name).stem
        groups = self._groups()
        nodes = {}
        for number, element in enumerate(root.iter("{*}DataNode", "{*}Label", "{*}Shape")):
            key = element.get(self._id) or f"node {number}"
            nodes[key] = self._node(element)
            if group := groups.get(self._get(element, "GroupRef")):
                group[1].members.append(key)
            if alias := element.get("aliasRef"):
                self._stands_for[key] = alias
        for state in root.iter("{*}State"):
            owner = next(state.iterancestors("{*}DataNode"), None)
            parent = state.get("GraphRef", "") if owner is None else owner.get(self._id, "")
            self._stands_for[state.get(self._id) or "state"] = parent
        found = _PATHWAY_ID.search(stem) or _PATHWAY_ID.search(self._get(root, "Version"))
        pathway_id = found[0] if found else stem
        title = _one_line(root.get("title") or root.get("Name") or "") or pathway_id
        return PathwayFile(
            id=pathway_id,
            title=title,
            organism=self._get(root, "Organism"),
            is_disease=any(map(_DISEASE.search, [title, *self._pathway_terms()])),
            nodes=nodes,
            groups=dict(groups.values()),
            lines=list(self._lines()),
        )

    def _get(self, element: etree._Element, name: str) -> str:
        return element.get(name[0].lower() + name[1:] if self._is_2021 else name, "")

    def _number(self, element: etree._Element, name: str) -> float:
        text = self._get(element, name)
        try:
            if math.isfinite(number := float(text or 0)):
                return number
        except ValueError:
            pass
        raise ValueError(f"line {element.sourceline} has {text[:20]!r} for the number {name}")

    def _child(self, element: etree._Element, tag: str) -> etree._Element:
        return next(element.iterchildren(f"{{*}}{tag}"), _ABSENT)

    def _xref(self, element: etree._Element) -> tuple[str, str]:
        xref = self._child(element, "Xref")
        names = ("dataSource", "identifier") if self._is_2021 else ("Database", "ID")
        return xref.get(names[0], ""), xref.get(names[1], "").strip()

    def _node(self, element: etree._Element) -> Node:
        graphics = self._child(element, "Graphics")
        x, y, width, height = (
            self._number(graphics, name) for name in ("CenterX", "CenterY", "Width", "Height")
        )
        label = _one_line(self._get(element, "TextLabel"))
        if not element.tag.endswith("DataNode"):
            return Node(
                "text" if element.tag.endswith("Label") else "shape", label, x, y, width, height
            )
        stated, (database, identifier) = self._get(element, "Type").lower(), self._xref(element)
        identifier = _gene_identifier(database, identifier)
        kind: NodeKind = "other"
        if stated == "metabolite" or _CHEMICAL_DATABASE.match(database):
            kind = "compound"
        elif stated == "pathway":
            kind = "pathway"
        elif stated in _GENE_TYPES or identifier:
            kind = "gene"
        return Node(kind, label, x, y, width, height, identifier if kind == "gene" else "")

    def _groups(self) -> dict[str, tuple[str, Group]]:
        """By the id that members use, with the id that lines use. In 2013a the two differ."""
        groups, outer = {}, []
        for number, element in enumerate(self._root.iter("{*}Group")):
            key = element.get(self._id) or f"group {number}"
            kind = (element.get("type") or element.get("Style") or "").lower()
            groups[element.get("GroupId") or key] = key, Group(kind, [], self._cited(element))
            outer.append((key, self._get(element, "GroupRef")))
        for key, parent in outer:
            if parent in groups:
                groups[parent][1].members.append(key)
        return groups

    def _lines(self) -> Iterator[Connector]:
        for element in self._root.iter("{*}Interaction", "{*}GraphicalLine"):
            points = tuple(map(self._waypoint, element.iter("{*}Point")))
            if len(points) < 2:
                raise ValueError(f"the line at line {element.sourceline} has no two ends")
            if points[0].head and not points[-1].head:
                points = points[::-1]
            # With no arrowhead, a graphical line is a bracket, a rule or a pointer.
            if points[-1].head or element.tag.endswith("Interaction"):
                graphics = self._child(element, "Graphics")
                yield Connector(
                    points,
                    anchors=tuple(
                        filter(None, (a.get(self._id) for a in element.iter("{*}Anchor")))
                    ),
                    publications=self._cited(element),
                    dashed=self._get(graphics, "LineStyle") in ("Broken", "Dashed"),
                    has_corners=self._get(graphics, "ConnectorType") in ("Elbow", "Curved"),
                )

    def _waypoint(self, point: etree._Element) -> Waypoint:
        to = point.get("elementRef" if self._is_2021 else "GraphRef", "")
        head = self._get(point, "ArrowHead").lower().removeprefix("mim-").replace("-", "")
        return Waypoint(
            self._number(point, "X"),
            self._number(point, "Y"),
            self._stands_for.get(to, to),
            "" if head in ("line", "undirected") else head,
            (self._number(point, "RelX"), self._number(point, "RelY")),
        )

    def _cited(self, element: etree._Element) -> tuple[str, ...]:
        references = element.iterchildren("{*}BiopaxRef", "{*}CitationRef", "{*}EvidenceRef")
        keys = (each.get("elementRef") or each.text for each in references)
        return tuple(dict.fromkeys(self._papers[key] for key in keys if key in self._papers))

    def _pubmed_ids(self) -> Iterator[tuple[str | None, str]]:
        for paper in self._root.iter("{*}PublicationXref", "{*}Citation", "{*}Evidence"):
            key, (database, number) = paper.get("elementId"), self._xref(paper)
            if not self._is_2021:
                key = paper.get("{http://www.w3.org/1999/02/22-rdf-syntax-ns#}id")
                database, number = (paper.findtext(tag, "").strip() for tag in ("{*}DB", "{*}ID"))
            if database.lower() == "pubmed" and re.fullmatch(r"[1-9][0-9]*", number):
                yield key, number

    def _pathway_terms(self) -> Iterator[str]:
        """The terms of the Pathway Ontology. Healthy pathways are tagged with diseases too."""
        for term in self._root.iter("{*}openControlledVocabulary"):
            if term.findtext("{*}ID", "").startswith("PW"):
                yield term.findtext("{*}TERM", "")
        for term in self._root.iter("{*}Annotation"):
            if any(part.lower().startswith(("pw", "pathway")) for part in self._xref(term)):
                yield term.get("value", "")


_ABSENT = etree.Element("absent")


def _gene_identifier(database: str, identifier: str) -> str:
    """A number is a Gene id only if its database says so."""
    if re.fullmatch(r"(\w+:)?[\d.]+", identifier):
        return identifier if _NCBI_GENE.match(database) else ""
    known = _GENE_DATABASE.match(database) or _NCBI_GENE.match(database)
    return identifier if known or identifier.startswith("ENS") else ""


def _one_line(text: str) -> str:
    return " ".join(text.split())
