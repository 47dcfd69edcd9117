"""Which edges go into a part or a subnetwork, and the words for what that leaves out.

Each function takes the SUIDs of a snapshot's rows, and the snapshot. It returns a `Choice` among
the edges that the cut-off keeps.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from genenetval_cy.arrays import Ints
from genenetval_cy.cytoscape.scores.scorer import Link
from genenetval_cy.errors import InputError
from genenetval_cy.options import UNJUDGED
from genenetval_cy.scoring.gene_card import nodes_named
from genenetval_cy.scoring.snapshot import Snapshot
from genenetval_cy.scoring.wording import count
from genenetval_cy.validity.distances import WHOLE

_MOST_DRAWN_AT_A_CUTOFF = 2_000


@dataclass(frozen=True, eq=False)
class Choice:
    """Some edges of a network.

    Attributes:
        title: What they are, for the new network's name.
        edges: Their SUIDs.
        leaves_out: A sentence on the others.
        centre: The SUID of the node to put in the middle, if any.
        options: For a subnetwork, the options of `score` that differ from its origin's.
        is_drawn: Whether it is drawn even if it is too large to read as a whole.
    """

    title: str
    edges: pd.Index
    leaves_out: str = ""
    centre: int | None = None
    options: dict[str, Any] = field(default_factory=dict)
    is_drawn: bool = True


def best_supported(link: Link, snapshot: Snapshot) -> Choice:
    """Returns as many of the best-supported edges as can be read."""
    rows, leaves_out = snapshot.after_cutoff.result.best_supported()
    return Choice("best supported", _kept(link, snapshot)[rows], leaves_out)


def neighbourhood(link: Link, snapshot: Snapshot, gene: str | int) -> Choice:
    """Returns the edges of one `gene`, given by name or by position."""
    nodes = nodes_named(snapshot.result.matching, gene)
    label, network = snapshot.result.genes["label"][nodes[0]], link.network
    remaining: Ints = np.arange(len(network.nodes))
    if snapshot.cutoff is not None:
        remaining = network.nodes_of(np.flatnonzero(snapshot.passes_cutoff))
    positions = np.flatnonzero(np.isin(remaining, nodes))
    if not len(positions):
        raise InputError(f"{label} has no edge that the cut-off keeps. Lower the cut-off.")
    rows, leaves_out = snapshot.after_cutoff.result.neighbourhood(int(positions[0]))
    edges = _kept(link, snapshot)[rows]
    drawn = np.intersect1d(network.nodes_of(network.edge_suids.get_indexer(edges)), nodes)
    return Choice(label, edges, leaves_out, int(network.node_suids[drawn[0]]))


def listed(
    link: Link, snapshot: Snapshot, edges: Iterable[int], title: str, leaves_out: str
) -> Choice:
    """Returns these `edges`, under this `title`, with a sentence on what that `leaves_out`."""
    return Choice(title, _kept(link, snapshot).intersection(list(edges)), leaves_out)


def at_cutoff(link: Link, snapshot: Snapshot) -> Choice:
    """Returns all the edges that the cut-off keeps."""
    if snapshot.cutoff is None:
        raise InputError(f"{link.network.name} has no cut-off. Choose one first.")
    weight = snapshot.cutoff_weight
    options = {} if weight in (None, link.network.weight) else {"weight": weight}
    title, edges = f"cut-off {snapshot.cutoff!r}", _kept(link, snapshot)
    is_drawn = len(edges) <= _MOST_DRAWN_AT_A_CUTOFF
    return Choice(title, edges, snapshot.cutoff_words, options=options, is_drawn=is_drawn)


def judged(link: Link, snapshot: Snapshot, pathway: str | None = None) -> Choice:
    """Returns the edges that were judged, or that this `pathway` judges."""
    result = snapshot.after_cutoff.result
    if pathway is not None:
        result = result.rescore(pathway=pathway, draws=0)
    is_judged = (result.edges["status"] != UNJUDGED).to_numpy()
    judge = result.reference.title if result.graph == WHOLE else result.reference_name
    left = int((~is_judged).sum())
    words = f"Left out: {count(left, 'edge')} that {judge} cannot judge." if left else ""
    return Choice(
        "judged edges" if pathway is None else result.reference_name,
        _kept(link, snapshot)[is_judged],
        f"{snapshot.cutoff_words} {words}".strip(),
        options={"pathway": result.pathway},
    )


def _kept(link: Link, snapshot: Snapshot) -> pd.Index:
    return link.network.edge_suids[snapshot.passes_cutoff]
