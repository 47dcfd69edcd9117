"""The rules that turn one map into links between genes. docs/method.md numbers them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from genenetval_cy.errors import KeggError
from genenetval_cy.references.kegg.kgml import PathwayMap
from genenetval_cy.references.links import Bundle, LinkKind

MAX_CLIQUE = 3_000
"""Most genes in one box or group, or around one compound."""


_SIGNS = {"activation": 1, "expression": 1, "inhibition": -1, "repression": -1}
_OF_EXPRESSION = {"expression", "repression"}
_WITHOUT_DIRECTION = {"binding/association", "dissociation", "state change", "missing interaction"}


def bundles(pathway: PathwayMap) -> Iterator[Bundle]:
    """All of a map's links, in bundles, so that the pairs can be spelled out by array work."""
    entries = _Entries(pathway)
    touching: dict[str, set[str]] = defaultdict(set)
    named: set[str] = set()
    joined: list[tuple[str, str]] = []

    for relation in pathway.relations:
        first, second = entries[relation.entry1], entries[relation.entry2]
        named.update(first.boxes, second.boxes)
        via = [entry for entry in relation.compounds if entry in pathway.compounds]
        if first.genes and second.genes and relation.type != "maplink":
            compounds = _compound_ids(pathway, via)
            meaning = _meaning(relation.subtypes)
            yield Bundle(first.genes, second.genes, LinkKind.RELATION, *meaning, compounds)
        for compound in via:
            touching[compound].update(first.boxes, second.boxes)
        for here, there in ((first, second), (second, first)):
            for compound in here.compounds:
                touching[compound].update(there.boxes)
        if first.compounds and second.compounds:
            joined += [(first.compounds[0], c) for c in (*first.compounds, *second.compounds)]

    for reaction in pathway.reactions:
        boxes = [box for entry in reaction.boxes for box in entries[entry].boxes]
        named.update(boxes)
        for compound in (*reaction.substrates, *reaction.products):
            if compound in pathway.compounds:
                touching[compound].update(boxes)

    for chain in [*([compound] for compound in touching), *_chains(joined)]:
        genes = entries.genes_of({box for compound in chain for box in touching[compound]})
        if len(genes) > 1:
            yield Bundle(genes, genes, LinkKind.COMPOUND, compounds=_compound_ids(pathway, chain))
    for kind, members in ((LinkKind.GROUP, pathway.groups), (LinkKind.BOX, sorted(named))):
        for entry in members:
            if len(genes := entries[entry].genes) > 1:
                yield Bundle(genes, genes, kind)


@lru_cache(maxsize=1024)
def _meaning(subtypes: str) -> tuple[bool, int, bool, str]:
    """A relation's direction, sign, whether it regulates expression, and its words."""
    names = set(subtypes.split(", ")) - {""}
    signs = {_SIGNS[name] for name in names if name in _SIGNS}
    return bool(names - _WITHOUT_DIRECTION), sum(signs), bool(names & _OF_EXPRESSION), subtypes


class _Content(NamedTuple):
    boxes: list[str]
    compounds: list[str]
    genes: list[str]


class _Entries(dict[str, _Content]):
    """What each entry stands for, with groups opened."""

    def __init__(self, pathway: PathwayMap) -> None:
        self.pathway = pathway

    def __missing__(self, entry: str) -> _Content:
        parts, waiting = {entry: None}, [entry]
        while waiting:
            new = [part for part in self.pathway.groups.get(waiting.pop(), ()) if part not in parts]
            parts.update(dict.fromkeys(new))
            waiting += new
        boxes = [part for part in parts if part in self.pathway.boxes]
        compounds = [part for part in parts if part in self.pathway.compounds]
        self[entry] = _Content(boxes, compounds, self.genes_of(boxes))
        return self[entry]

    def genes_of(self, boxes: Iterable[str]) -> list[str]:
        genes = {gene for box in boxes for gene in self.pathway.boxes[box].genes}
        if len(genes) > MAX_CLIQUE:
            raise KeggError(
                f"{self.pathway.id} puts {len(genes):,} genes in one box or group, or around one "
                f"compound; the limit is {MAX_CLIQUE:,}. Take this map out of the KEGG copy."
            )
        return sorted(genes)


def _chains(joined: list[tuple[str, str]]) -> list[list[str]]:
    """Compound entries that relations join, transitively."""
    chain_of: dict[str, list[str]] = {}
    for pair in joined:
        short, long = sorted((chain_of.setdefault(entry, [entry]) for entry in pair), key=len)
        if short is not long:
            long += short
            chain_of.update(dict.fromkeys(short, long))
    return [chain for entry, chain in chain_of.items() if chain[0] == entry]


def _compound_ids(pathway: PathwayMap, entries: list[str]) -> str:
    return "\t".join(dict.fromkeys(pathway.compounds[entry] for entry in entries))
