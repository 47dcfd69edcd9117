"""A reference's links and paths, in words."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from genenetval_cy.arrays import Bools, Ints
from genenetval_cy.references.links import KIND_NAMES, Kind
from genenetval_cy.references.model import Reference
from genenetval_cy.validity.distances import WHOLE
from genenetval_cy.validity.scores import is_hit

CROSSING = "This path crosses pathways."
_COMPOUNDS_NAMED = 3


@dataclass(frozen=True, eq=False)
class Narrator:
    """Puts links into words, calling each of the reference's genes by its label."""

    reference: Reference
    labels: Sequence[str]

    def sentences(self, rows: Ints, backwards: Bools | bool = False) -> list[str]:
        """Why each of these links exists. An arrow always shows KEGG's own direction."""
        links, labels = self.reference.links, self.labels
        reasons, which = np.unique(links.reason[rows], return_inverse=True)
        templates = [self._template(reason) for reason in reasons.tolist()]
        a, b = links.a[rows], links.b[rows]
        genes = np.stack([np.where(backwards, b, a), np.where(backwards, a, b), a, b], axis=1)
        return [
            templates[template].format(labels[here], labels[there], labels[tail], labels[head])
            for template, (here, there, tail, head) in zip(which, genes.tolist(), strict=True)
        ]

    def kinds(self, rows: Ints) -> pa.Array:
        links = self.reference.links
        return pa.array(KIND_NAMES).take(links.reasons.kind[links.reason[rows]])

    def pathways_of(self, rows: Ints) -> Ints:
        """The graph that each link's reason comes from."""
        links = self.reference.links
        return links.reasons.graph[links.reason[rows]]

    def paths(self, graph: int, a: Ints, b: Ints) -> tuple[pa.Array, pa.Array]:
        """For connected pairs: the kind of a direct link, and a shortest path in words."""
        lengths, steps, backwards = self.reference.paths.steps(graph, a, b)
        offsets = np.append(0, np.cumsum(lengths))
        first = offsets[:-1]
        distinct, which = np.unique(steps * 2 + backwards, return_inverse=True)
        words = pa.array(self.sentences(distinct // 2, distinct % 2 == 1), pa.string()).take(which)
        text = pc.binary_join(pa.LargeListArray.from_arrays(offsets, words), "; ")
        pathway = self.pathways_of(steps)
        strays = np.append(0, np.cumsum(pathway != np.repeat(pathway[first], lengths)))
        crosses = strays[offsets[1:]] > strays[first]
        text = pc.if_else(crosses, pc.binary_join_element_wise(text, CROSSING, ". "), text)
        return pc.if_else(lengths == 1, self.kinds(steps[first]), None), text

    def hit_pathways(self, a: Ints, b: Ints, level: int) -> pa.Array:
        """For pairs of the reference's genes: the ids of the pathways in which each is a hit."""
        pairs: list[Ints] = [np.zeros(0, dtype=np.int64)]
        graphs = pairs.copy()
        for pair, graph, distance in self.reference.distances.in_pathways(a, b):
            hit = is_hit(distance, level)
            pairs.append(pair[hit])
            graphs.append(graph[hit])
        offsets = np.searchsorted(np.concatenate(pairs), np.arange(len(a) + 1))
        ids = pa.array(list(self.reference.graph_ids)).take(np.concatenate(graphs))
        return pa.ListArray.from_arrays(offsets, ids)

    def _template(self, reason: int) -> str:
        """A sentence with places for the genes: 0 and 1 as walked, 2 and 3 as KEGG has them."""
        reasons = self.reference.links.reasons
        graph, kind = reasons.graph[reason], reasons.kind[reason]
        subtypes = _literal(reasons.subtypes[reason])
        compounds = _literal(self._compounds(reasons.compounds[reason]))
        place = "in " + _literal(self.reference.graph_titles[graph])
        if graph == WHOLE:
            return "{0} and {1} are linked " + place
        if kind == Kind.RELATION and (subtypes or not compounds):
            through = f", through {compounds}" if compounds else ""
            return "{2} → {3} " + f"({subtypes or 'relation'}{through}) {place}"
        if kind in (Kind.RELATION, Kind.COMPOUND):
            arrow = " (relation {2} → {3})" if kind == Kind.RELATION else ""
            return "{0} and {1} share " + f"{compounds} {place}{arrow}"
        return "{0} and {1} are in one " + ("complex " if kind == Kind.GROUP else "box ") + place

    def _compounds(self, ids: str) -> str:
        known = self.reference.compound_names
        names = [known.get(compound, compound) for compound in ids.split()]
        if len(names) < 2:
            return "".join(names)
        more = len(names) - _COMPOUNDS_NAMED
        listed = " / ".join(names[:_COMPOUNDS_NAMED])
        return f"the linked compounds {listed}" + (f" and {more} more" if more > 0 else "")


def _literal(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def text_column(values: pa.Array, index: Ints | None = None) -> pd.arrays.ArrowStringArray:
    """The values, or those at `index`, as pandas text. An index of -1 gives a missing value."""
    if index is not None:
        values = values.take(pa.array(index, mask=index < 0))
    return pd.array(values, dtype="str")
