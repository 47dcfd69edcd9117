"""A reference's links and paths, in words."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from genenetval_cy.arrays import Ints
from genenetval_cy.scoring.reference import Reference
from genenetval_cy.validity.links import KIND_NAMES, WHOLE, Kind
from genenetval_cy.validity.scores import is_hit

CROSSING = "This path crosses pathways."
_COMPOUNDS_NAMED = 3


@dataclass(frozen=True, eq=False)
class Narrator:
    """Puts links into words, calling each of the reference's genes by its label."""

    reference: Reference
    labels: Sequence[str]

    def sentences(self, rows: Ints) -> list[str]:
        """Why each of these links exists."""
        links, labels = self.reference.links, self.labels
        reasons, which = np.unique(links.reason[rows], return_inverse=True)
        wordings = [self._wording(reason) for reason in reasons.tolist()]
        return [
            f"{labels[a]}{wordings[i][0]}{labels[b]}{wordings[i][1]}"
            for a, b, i in zip(*(x.tolist() for x in (links.a[rows], links.b[rows], which)))  # noqa: B905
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
        lengths, steps = self.reference.paths.steps(graph, a, b)
        offsets = np.append(0, np.cumsum(lengths))
        first = offsets[:-1]
        distinct, which = np.unique(steps, return_inverse=True)
        words = pa.array(self.sentences(distinct), pa.string()).take(which)
        text = pc.binary_join(pa.LargeListArray.from_arrays(offsets, words), "; ")
        pathway = self.pathways_of(steps)
        strays = np.append(0, np.cumsum(pathway != np.repeat(pathway[first], lengths)))
        crosses = strays[offsets[1:]] > strays[first]
        text = pc.if_else(crosses, pc.binary_join_element_wise(text, CROSSING, ". "), text)
        return pc.if_else(lengths == 1, self.kinds(steps[first]), None), text

    def hit_pathways(self, a: Ints, b: Ints, level: int) -> pa.Array:
        """For pairs of the reference's genes: the ids of the pathways in which each is a hit."""
        pairs, graphs = [np.zeros(0, dtype=np.int64)], [np.zeros(0, dtype=np.int64)]
        for pair, graph, distance in self.reference.distances.in_pathways(a, b):
            hit = is_hit(distance, level)
            pairs.append(pair[hit])
            graphs.append(graph[hit])
        offsets = np.searchsorted(np.concatenate(pairs), np.arange(len(a) + 1))
        ids = pa.array(list(self.reference.graph_ids)).take(np.concatenate(graphs))
        return pa.ListArray.from_arrays(offsets, ids)

    def _wording(self, reason: int) -> tuple[str, str]:
        """What goes between the two genes' labels, and what goes after them."""
        reasons = self.reference.links.reasons
        graph, kind = reasons.graph[reason], reasons.kind[reason]
        subtypes, compounds = reasons.subtypes[reason], self._compounds(reasons.compounds[reason])
        place = f" in {self.reference.graph_titles[graph]}"
        if graph == WHOLE:
            return " and ", f" are linked{place}"
        if kind == Kind.RELATION and compounds and not subtypes:
            return " → ", f" share {compounds}{place}"
        if kind == Kind.RELATION:
            through = f", through {compounds}" if compounds else ""
            return " → ", f" ({subtypes or 'relation'}{through}){place}"
        if kind == Kind.COMPOUND:
            return " and ", f" share {compounds}{place}"
        return " and ", f" are in one {'complex' if kind == Kind.GROUP else 'box'}{place}"

    def _compounds(self, ids: str) -> str:
        known = self.reference.compound_names
        names = [known.get(compound, compound) for compound in ids.split()]
        if len(names) < 2:
            return "".join(names)
        more = len(names) - _COMPOUNDS_NAMED
        listed = " / ".join(names[:_COMPOUNDS_NAMED])
        return f"the linked compounds {listed}" + (f" and {more} more" if more > 0 else "")


def text_column(values: pa.Array, index: Ints | None = None) -> pd.arrays.ArrowStringArray:
    """The values, or those at `index`, as pandas text. An index of -1 gives a missing value."""
    if index is not None:
        values = values.take(pa.array(index, mask=index < 0))
    return pd.array(values, dtype="str")
