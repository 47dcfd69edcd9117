"""The rules that turn one pathway into links between genes. docs/wikipathways.md numbers them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from genenetval_cy.errors import SourceError
from genenetval_cy.references.links import Bundle, LinkKind
from genenetval_cy.references.wikipathways.gpml import Connector, PathwayFile

MAX_BRANCHES = 200
"""Most lines that may hang together by their anchors."""
_GROUP_KINDS = {"complex": LinkKind.GROUP, "paralog": LinkKind.BOX}


class Meaning(NamedTuple):
    """What an arrowhead says. The fields are those of `Bundle`."""

    directed: bool
    sign: int
    expression: bool
    detail: str


_PLAIN = Meaning(False, 0, False, "")
_ARROW = Meaning(True, 0, False, "arrow")
_BINDING = Meaning(False, 0, False, "binding")
_CONVERSION = Meaning(True, 0, False, "conversion")
_STIMULATION = Meaning(True, 1, False, "stimulation")
_INHIBITION = Meaning(True, -1, False, "inhibition")
_MEANINGS = {
    "": _PLAIN,
    "conversion": _CONVERSION,
    "stimulation": _STIMULATION,
    "necessarystimulation": _STIMULATION,
    "inhibition": _INHIBITION,
    "tbar": _INHIBITION,
    "transcriptiontranslation": Meaning(True, 0, True, "transcription"),
    **{
        w: Meaning(True, 0, False, w)
        for w in ("catalysis", "modification", "cleavage", "translocation")
    },
    **dict.fromkeys(("binding", "covalentbond", "ligandround", "ligandsquare"), _BINDING),
    **dict.fromkeys(("receptor", "receptorround", "receptorsquare"), _BINDING),
    **dict.fromkeys(("branchingleft", "branchingright", "gap"), _PLAIN),
}


def meaning_of(head: str) -> Meaning:
    """What an arrowhead of this name says."""
    return _MEANINGS.get(head, _ARROW)


def bundles(pathway: PathwayFile, gene_of: Mapping[str, str]) -> list[Bundle]:
    """All of a pathway's links. `gene_of` has the gene of each node that has one, by its id."""
    contents, wiring = _Contents(pathway, gene_of), _Wiring(pathway)
    found: dict[Bundle, None] = {}
    touching: dict[str, set[str]] = defaultdict(set)
    joined: list[tuple[str, str]] = []
    for step in wiring.steps():
        left, right = contents.genes(step.left), contents.genes(step.right)
        if left and right:
            papers = "\t".join(step.publications)
            found[Bundle(left, right, LinkKind.RELATION, *step.meaning, "", papers)] = None
        for genes, other_end in ((left, step.right), (right, step.left)):
            for compound in contents.compounds(other_end):
                touching[compound].update(genes)
        joined += _joined_compounds(step, contents)
    for chain in [*([compound] for compound in touching), *_chains(joined)]:
        genes = tuple(sorted({gene for compound in chain for gene in touching.get(compound, ())}))
        names = dict.fromkeys(pathway.nodes[each].label or "a metabolite" for each in chain)
        if len(genes) > 1:
            found[Bundle(genes, genes, LinkKind.COMPOUND, compounds="\t".join(names))] = None
    found.update(dict.fromkeys(_group_bundles(pathway, contents)))
    return list(found)


def wired_groups(pathway: PathwayFile) -> set[str]:
    """The groups that a line starts or ends on."""
    ends = {end.to for line in pathway.lines for end in (line.start, line.end)}
    return ends & pathway.groups.keys()


def _group_bundles(pathway: PathwayFile, contents: "_Contents") -> Iterator[Bundle]:
    wired = wired_groups(pathway)
    for key, group in pathway.groups.items():
        if (group.kind == "complex" or key in wired) and len(genes := contents.genes([key])) > 1:
            kind = _GROUP_KINDS.get(group.kind, LinkKind.SET)
            yield Bundle(genes, genes, kind, publications="\t".join(group.publications))


def _joined_compounds(step: "_Step", contents: "_Contents") -> list[tuple[str, str]]:
    """A reaction joins none, or else a whole metabolic pathway would be one compound."""
    nodes, is_relation = contents.pathway.nodes, step.meaning.sign or step.meaning == _BINDING
    return [
        (one, other)
        for one in (contents.compounds(step.left) if step.is_alone else ())
        for other in contents.compounds(step.right)
        if is_relation or nodes[one].label == nodes[other].label
    ]


def _chains(joined: list[tuple[str, str]]) -> list[list[str]]:
    import networkx as nx  # It is slow to import, and only a first conversion needs it.

    return [sorted(chain) for chain in nx.connected_components(nx.Graph(joined))]


class _Step(NamedTuple):
    """What one line says of the elements at its two ends. `is_alone` if no other line meets it."""

    left: list[str]
    right: list[str]
    meaning: Meaning
    publications: tuple[str, ...]
    is_alone: bool = False


class _Wiring:
    """The lines of a pathway, followed through the anchors by which they meet."""

    def __init__(self, pathway: PathwayFile) -> None:
        self._id, self._lines, self._nodes = pathway.id, pathway.lines, pathway.nodes
        self._owner = {anchor: at for at, line in enumerate(self._lines) for anchor in line.anchors}
        self._joining: dict[int, list[int]] = defaultdict(list)
        self._leaving: dict[int, list[int]] = defaultdict(list)
        self._met: set[int] = set()
        for at, line in enumerate(self._lines):
            if (source := self._owner.get(line.start.to)) is not None:
                self._leaving[source].append(at)
                self._met |= {at, source}
            if (target := self._owner.get(line.end.to)) is not None:
                self._met |= {at, target}
                if self._joins(line):
                    self._joining[target].append(at)

    def steps(self) -> Iterator[_Step]:
        for at, line in enumerate(self._lines):
            left, right = self._origins(line.start.to), self._reach(line.end.to)
            meaning, papers = meaning_of(line.end.head), line.publications
            target, source = self._owner.get(line.end.to), self._owner.get(line.start.to)
            if (parent := target if target is not None else source) is not None:
                trunk = self._lines[parent]
                papers = tuple(dict.fromkeys(papers + trunk.publications))
                if target is not None and not self._joins(line):
                    yield from self._control(left, line, trunk, papers)
                    continue
                if target is not None and _BINDING in (meaning, meaning_of(trunk.end.head)):
                    yield _Step(left, self._origins(trunk.start.to), _BINDING, papers)
                if meaning == _PLAIN:
                    meaning = meaning_of(trunk.end.head)
            yield _Step(left, right, meaning, papers, at not in self._met)
            if (back := meaning_of(line.start.head)).directed:
                yield _Step(right, left, back, papers)

    def _joins(self, line: Connector) -> bool:
        """Whether a line that ends on another adds to its start, or else controls it."""
        meaning, start = meaning_of(line.end.head), self._nodes.get(line.start.to)
        is_substrate = meaning == _ARROW and start is not None and start.kind == "compound"
        return is_substrate or meaning in (_PLAIN, _BINDING, _CONVERSION)

    def _control(
        self, left: list[str], line: Connector, trunk: Connector, papers: tuple[str, ...]
    ) -> Iterator[_Step]:
        """A line that acts on another acts on what that leads to, and meets what it starts from."""
        own, theirs = meaning_of(line.end.head), meaning_of(trunk.end.head)
        detail = "an effect" if own == _ARROW else own.detail
        if theirs.sign or theirs.expression:
            detail += f" {'on' if own == _ARROW else 'of'} {theirs.detail}"
        sign = own.sign * (theirs.sign or 1)
        effect = Meaning(True, sign, own.expression or theirs.expression, detail)
        yield _Step(left, self._reach(line.end.to), effect, papers)
        meeting = Meaning(False, 0, False, "one acts on an interaction of the other")
        yield _Step(left, self._origins(line.end.to), meeting, papers)

    def _origins(self, element: str) -> list[str]:
        """The element itself, or for an anchor, all that its line comes from."""
        return self._follow(element, self._joining, 0)

    def _reach(self, element: str) -> list[str]:
        """The element itself, or for an anchor, all that its line leads to."""
        return self._follow(element, self._leaving, -1)

    def _follow(self, element: str, branches: Mapping[int, list[int]], end: int) -> list[str]:
        if element not in self._owner:
            return [element]
        found, lines = [], [self._owner[element]]
        for at in lines:
            to = self._lines[at].points[end].to
            found += [] if to in self._owner else [to]
            further = [*branches.get(at, ()), self._owner.get(to, at)]
            lines += [line for line in dict.fromkeys(further) if line not in lines]
            if len(lines) > MAX_BRANCHES:
                raise SourceError(
                    f"{self._id} has over {MAX_BRANCHES} lines that hang together by anchors, "
                    "which is the limit. Take this pathway out of the WikiPathways copy."
                )
        return found


class _Contents:
    """The genes and compounds that elements stand for, with groups opened."""

    def __init__(self, pathway: PathwayFile, gene_of: Mapping[str, str]) -> None:
        self.pathway, self._gene_of = pathway, gene_of
        # A group that stands for a pathway is a process, in which a line picks out no gene.
        self._inside = {
            key: [] if group.kind == "pathway" else pathway.inside(key)
            for key, group in pathway.groups.items()
        }

    def genes(self, elements: Iterable[str]) -> tuple[str, ...]:
        return tuple(
            sorted({self._gene_of[k] for k in self._opened(elements) if k in self._gene_of})
        )

    def compounds(self, elements: Iterable[str]) -> list[str]:
        nodes = self.pathway.nodes
        return [k for k in self._opened(elements) if k in nodes and nodes[k].kind == "compound"]

    def _opened(self, elements: Iterable[str]) -> list[str]:
        return [key for element in elements for key in self._inside.get(element, (element,))]
