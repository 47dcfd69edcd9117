"""What a scoring says of one gene."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from numbers import Integral

import numpy as np
import pandas as pd

from genenetval_cy.arrays import Ints
from genenetval_cy.errors import InputError
from genenetval_cy.scoring.evidence import linked_directly
from genenetval_cy.scoring.matching import Matching
from genenetval_cy.scoring.parts import other_ends, own_edges
from genenetval_cy.validity.distances import WHOLE
from genenetval_cy.validity.scores import is_hit


@dataclass(frozen=True)
class GeneCard:
    """One gene of a scored network.

    Attributes:
        node: Its position among the network's nodes.
        name: What the network calls it.
        label: Its symbol, where one is known.
        gene: The id that it was matched to, if any.
        matched: What became of the name, in sentences.
        partner: "target", or "regulator" if it has none, or "neighbour" without directions.
        partners: Its partners' labels by their evidence, strongest first. Each is listed once.
        pathways: The titles of the pathways that it is drawn in, by id.
    """

    node: int
    name: str
    label: str
    gene: str | None
    matched: str
    partner: str
    partners: dict[str, list[str]]
    pathways: dict[str, str]

    def __str__(self) -> str:
        groups = (f"{why} ({len(them)}): {', '.join(them)}" for why, them in self.partners.items())
        pathways = [f"Pathways: {'; '.join(self.pathways.values())}"] if self.pathways else []
        return "\n".join([self.matched, *groups, *pathways])


def nodes_named(matching: Matching, gene: str | int) -> Ints:
    """The positions of all nodes that are this gene, given by name, symbol, id or position."""
    genes = matching.genes
    if isinstance(gene, Integral):
        if not 0 <= gene < len(genes):
            raise InputError(f"There is no node {gene}. Give 0 to {len(genes) - 1}, or a name.")
        return _same_gene(matching, int(gene))
    wanted = str(gene).strip()
    names = [pd.Series(matching.network.nodes), genes["name"], genes["label"], genes["gene"]]
    for fits in (
        *(column == wanted for column in names),
        *(column.str.lower() == wanted.lower() for column in names),
    ):
        if fits.any():
            return _same_gene(matching, int(fits.to_numpy().argmax()))
    by_lower = dict(zip(genes["label"].str.lower(), genes["label"], strict=True))
    near = [by_lower[name] for name in get_close_matches(wanted.lower(), by_lower)]
    remedy = f"Did you mean {', '.join(near)}?" if near else "Check the spelling."
    raise InputError(f"{matching.network.name} has no gene {wanted!r}. {remedy}")


def gene_card(matchings: Sequence[Matching], graph: int, level: int, gene: str | int) -> GeneCard:
    """The card in the first source, with the direct links of all."""
    matching = matchings[0]
    nodes, network, reference = nodes_named(matching, gene), matching.network, matching.reference
    node = int(nodes[0])
    found = matching.genes.iloc[node]
    rows, partner = own_edges(network, nodes)
    rows = rows[np.argsort(network.rank[rows], kind="stable")]
    judged, distance = matching.pairs.take(rows).levels(graph)
    place = reference.title if graph == WHOLE else reference.describe(graph)
    groups = {
        **{
            f"Linked directly in {each.reference.title}": linked_directly(each, rows)
            for each in matchings
        },
        **{
            f"{steps} steps apart in {place}": distance == steps
            for steps in np.unique(distance[is_hit(distance, level) & (distance > 1)])
        },
        f"Not supported by {place}": judged,
        f"Not judged by {place}": ~judged,
    }
    labels = matching.genes["label"].to_numpy()[other_ends(network, rows, nodes)]
    listed: set[str] = set()
    partners = {}
    for why, chosen in groups.items():
        if new := [label for label in dict.fromkeys(labels[chosen]) if label not in listed]:
            partners[why] = new
            listed.update(new)
    members = reference.prepared.members
    graphs = members.graph[members.gene == matching.code[node]]
    listed_last = reference.is_overview | reference.is_disease
    graphs = graphs[np.argsort(listed_last[graphs], kind="stable")]
    return GeneCard(
        node=node,
        name=found["name"],
        label=found["label"],
        gene=found["gene"] if pd.notna(found["gene"]) else None,
        matched=_matched(matchings, node),
        partner=partner,
        partners=partners,
        pathways=dict(
            zip(reference.graph_ids[graphs], reference.graph_titles[graphs], strict=True)
        ),
    )


def _same_gene(matching: Matching, node: int) -> Ints:
    """This node, and then any others that were matched to its gene."""
    twins = np.flatnonzero((matching.code == matching.code[node]) & matching.genes["gene"].notna())
    return np.append(node, twins[twins != node])


def _matched(matchings: Sequence[Matching], node: int) -> str:
    found = matchings[0].genes.iloc[node]
    if pd.isna(found["gene"]):
        return matchings[0].fate_of(node) + "."
    linked = [m.reference.title for m in matchings if m.genes["match"].iat[node] == "matched"]
    others = [m.reference.title for m in matchings if m.reference.title not in linked]
    gene = found["label"] + ("" if found["gene"] == found["label"] else f" (gene {found['gene']})")
    sentences = [f"{found['name']} was matched to {gene}, by its {found['matched_by']}."]
    sentences += [f"It has interactions in {', '.join(linked)}."] if linked else []
    sentences += [f"It has no interactions in {', '.join(others)}."] if others else []
    return " ".join(sentences)
