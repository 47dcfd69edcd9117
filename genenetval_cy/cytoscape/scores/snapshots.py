"""The present state of a scored network, read once for all that is shown or saved of it."""

from dataclasses import replace

import numpy as np
import pandas as pd

from genenetval_cy import columns
from genenetval_cy.arrays import Bools
from genenetval_cy.cytoscape.networks import origins
from genenetval_cy.cytoscape.networks.decided import CURATED, decided
from genenetval_cy.cytoscape.networks.reading import LiveNetwork
from genenetval_cy.cytoscape.networks.tracked import TrackedNetwork
from genenetval_cy.cytoscape.rest.network import Tables
from genenetval_cy.cytoscape.rest.view import View
from genenetval_cy.cytoscape.scores.scorer import Link, Scorer
from genenetval_cy.cytoscape.scores.summary import from_row
from genenetval_cy.io.weights import with_weight
from genenetval_cy.progress import Progress
from genenetval_cy.scoring.snapshot import Snapshot
from genenetval_cy.scoring.wording import count

CUTOFF_WEIGHT = columns.PREFIX + "cutoff_weight"
"""A network column: the edge column that `columns.CUTOFF` applies to."""


class Snapshots:
    """Takes the snapshots of one network, and keeps the last in step with our own changes.

    Args:
        network: The network.
        scorer: Its scores.
    """

    def __init__(self, network: TrackedNetwork, scorer: Scorer) -> None:
        self._network, self._scorer = network, scorer
        self._last: tuple[Link, Snapshot] | None = None
        self._has_new_edges = False

    def take(self, *, fresh: bool, progress: Progress) -> tuple[Link, Snapshot]:
        """Read the network.

        Args:
            fresh: Whether to look for what the user has changed in Cytoscape since the last one.
            progress: Told how long work is going, if the network has to be scored again.

        Returns:
            The SUIDs of the snapshot's rows, and the snapshot.
        """
        link, last = self._scorer.link, self._last
        tables, row = self._network.tables, self._network.row()
        if fresh or link is None or self._has_new_edges or not self._scorer.holds(from_row(row)):
            self._has_new_edges = False
            link, last = self._scorer.current(progress), None
        if last is None or last[0].network is not link.network:
            curated = decided(tables.edges.read(CURATED)).reindex(link.network.edge_suids)
            decision, note = (curated[name].reset_index(drop=True) for name in CURATED)
            made = Snapshot(link.result, decision, note, drawn_in(tables, link.network))
        else:
            made = last[1]
        cutoff, weight = row.get(columns.CUTOFF), row.get(CUTOFF_WEIGHT) or None
        network = link.result.network
        if cutoff is None or (weight or network.weight) not in network.edge_columns:
            cutoff = weight = None  # There is none, or its column was deleted.
        words = origins.stored(row).leaves_out
        if words in network.cut:
            words = ""  # A subnetwork's own scores say it already.
        made = replace(
            made, result=link.result, cutoff=cutoff, cutoff_weight=weight, leaves_out=words
        )
        if self._last and self._last[0] is link and _is_same(made, self._last[1]):
            made = self._last[1]  # It may have scored its cut-off already.
        self._last = link, made
        return link, made

    def ranked_by(self, weight: str | None) -> LiveNetwork:
        """Returns the network with its present weights in this column, or in the one scored by."""
        link = self._scorer.link
        scored = link.network.weight if link else None
        if link is None or scored is None or weight not in (None, scored):
            return self._network.read(weight=weight)
        network = self._network.read_some(edges=[scored])
        ranked = link.result.network
        return with_weight(network, scored, None if ranked.order_doubt else ranked.weight_order)

    def forget(self, *, new_edges: bool = False) -> None:
        """Makes the next snapshot read what is drawn, and any `new_edges`, fresh or not."""
        self._last, self._has_new_edges = None, self._has_new_edges or new_edges

    def record(self, values: pd.DataFrame) -> None:
        """Takes in these decisions and notes, indexed by SUID, which we have just written."""
        if self._last is None:
            return
        link, last = self._last
        rows = link.network.edge_suids.get_indexer(values.index)
        both = pd.DataFrame(dict(zip(CURATED, (last.decision, last.note), strict=True)))
        both.iloc[rows[rows >= 0]] = decided(values).to_numpy()[rows >= 0]
        self._last = link, replace(last, decision=both[CURATED[0]], note=both[CURATED[1]])


def of_part(part: TrackedNetwork, link: Link, whole: Snapshot, stamp: str) -> Snapshot:
    """Make the snapshot of a part: the whole's, with only the part's edges drawn.

    Args:
        part: The part.
        link: The SUIDs of the whole's rows.
        whole: The whole's snapshot.
        stamp: That of the whole's summary.

    Returns:
        The snapshot, with a sentence on what it leaves out that is true now.
    """
    origin, edges = origins.stored(part.row()), part.tables.edges.suids()
    inside = link.network.edge_suids.isin(edges)
    words = origin.leaves_out
    if origin.true_of != true_of(stamp, whole, len(edges)) or not words:
        words = f"This part has {inside.sum():,} of the network's {count(len(inside), 'edge')}."
    drawn = inside & drawn_in(part.tables, link.network)
    return replace(whole, drawn=drawn, leaves_out=f"{whole.leaves_out} {words}".strip())


def true_of(stamp: str, whole: Snapshot, edges: int) -> str:
    """Say what a part's own sentence rests on. Once that changes, the sentence may be false.

    Args:
        stamp: That of the whole's summary.
        whole: The whole's snapshot.
        edges: How many edges the part has.

    Returns:
        The value for `Origin.true_of`.
    """
    return f"{stamp} {whole.cutoff} {len(whole.drawn)} {edges}"


def drawn_in(tables: Tables, scored: LiveNetwork) -> Bools:
    """Returns which of the `scored` edges this network's view does not hide, nor their ends."""
    view = View.find(tables.rest, tables.suid)
    if view is None:
        return np.ones(len(scored), dtype=bool)
    hidden = scored.node_suids.isin(view.hidden("node"))
    ends = hidden[scored.source] | hidden[scored.target]
    return ~ends & ~scored.edge_suids.isin(view.hidden("edge"))


def _is_same(a: Snapshot, b: Snapshot) -> bool:
    return (
        (a.cutoff, a.cutoff_weight, a.leaves_out) == (b.cutoff, b.cutoff_weight, b.leaves_out)
        and (a.decision is b.decision or a.decision.equals(b.decision))
        and (a.note is b.note or a.note.equals(b.note))
        and np.array_equal(a.drawn, b.drawn)
    )
