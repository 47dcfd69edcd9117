"""One open network's scores, curation and figure, and how a change reaches all of its views."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

import numpy as np
import pandas as pd

from genenetval_cy import columns
from genenetval_cy.cytoscape.curation.curator import Curator
from genenetval_cy.cytoscape.figure.figure import Figure
from genenetval_cy.cytoscape.networks import migration, subnetworks
from genenetval_cy.cytoscape.networks.origins import PART
from genenetval_cy.cytoscape.networks.reading import LiveNetwork
from genenetval_cy.cytoscape.networks.tracked import TrackedNetwork
from genenetval_cy.cytoscape.rest.view import View
from genenetval_cy.cytoscape.scores import snapshots
from genenetval_cy.cytoscape.scores.scorer import Look, Scorer
from genenetval_cy.cytoscape.scores.snapshots import CUTOFF_WEIGHT, Snapshots
from genenetval_cy.cytoscape.scores.summary import Summary
from genenetval_cy.cytoscape.scores.writing import Cells
from genenetval_cy.errors import InputError
from genenetval_cy.progress import Progress, silent
from genenetval_cy.scoring.snapshot import Snapshot


class Workings:
    """What is behind an `OpenNetwork`, which describes the calls that both have.

    A part has a `figure` of its own, and uses the `scorer`, `snapshots` and `curator` of its whole.

    Args:
        network: The network.
        other: Gives the workings of another network of the same Cytoscape, by SUID.
    """

    def __init__(self, network: TrackedNetwork, other: Callable[[int], "Workings"]) -> None:
        self.network, self.other, self.tables = network, other, network.tables
        self.rest, self.suid = self.tables.rest, self.tables.suid
        self.scorer = Scorer(network, self._show_scores)
        self.snapshots = Snapshots(network, self.scorer)
        self.curator = Curator(network, self.scorer, self._show_decisions, self._show_suggested)
        self.figure = Figure(self)
        self.last_whole = self
        """The last answer of `whole`, for what must not wait for Cytoscape."""
        self._is_redrawing = False

    def whole(self) -> "Workings":
        """Returns the network that this one is a part of, or else this one."""
        origin = self.network.origin()
        self.last_whole = self.other(origin.suid) if origin.kind == PART and origin.suid else self
        return self.last_whole

    def with_parts(self) -> list["Workings"]:
        """Returns this network, followed by its open parts."""
        return [self, *map(self.other, subnetworks.parts_of(self.tables))]

    def origin(self) -> "Workings | None":
        """Returns the network that this one was made from, if that is still open."""
        suid = self.network.origin().suid
        if suid is None and (parent := self.tables.parent()):
            suid = parent.suid
        return None if suid is None else self.other(suid)

    def view(self) -> View | None:
        """Returns the network's view, if it has one."""
        self.network.check()
        return View.find(self.rest, self.suid)

    def make_current(self) -> None:
        """Brings the network to the front."""
        view = self.view()
        self.network.session.make_current(self.suid)
        if view:
            view.make_current()

    def changing(self) -> AbstractContextManager[None]:
        """Returns a context in which no other call of ours changes Cytoscape."""
        return self.network.changing()

    def graph(self) -> LiveNetwork:
        """Returns its nodes and edges, without names or columns."""
        return self.network.graph()

    def read(self, *, weight: str | None = None) -> LiveNetwork:
        """Returns it with the user's columns, ranked by the `weight` column."""
        return self.network.read(weight=weight)

    def summary(self) -> Summary | None:
        """Returns the whole's stored scoring."""
        return self.whole().scorer.summary()

    def is_out_of_date(self) -> bool:
        """Returns whether the whole was edited since it was scored."""
        whole = self.whole()
        return (
            whole.scorer.was_out_of_date if whole._is_redrawing else whole.scorer.is_out_of_date()
        )

    def snapshot(self, *, fresh: bool = True, progress: Progress = silent) -> Snapshot:
        """Returns the whole's snapshot, with what this network draws."""
        whole = self.whole()
        if fresh:
            self.follow_the_user()
        link, taken = whole.snapshots.take(fresh=fresh, progress=progress)
        if whole is self:
            return taken
        return snapshots.of_part(self.network, link, taken, whole.scorer.stamp)

    def hide_weaker(self, cutoff: float, weight: str | None) -> int:
        """Sets this `cutoff` on the `weight` column, and returns how many edges are weaker."""
        with self.changing():
            network, before = self.snapshots.ranked_by(weight), self.tables.row()
            self.tables.write_row({CUTOFF_WEIGHT: network.weight})  # First: the legends name it.
            try:
                return self._change_cutoff(lambda figure: figure.hide_weaker(network, cutoff))[0]
            except InputError:
                self.tables.write_row({CUTOFF_WEIGHT: before.get(CUTOFF_WEIGHT)})
                raise

    def show_weaker(self) -> None:
        """Drops the cut-off, here and in the parts."""
        self._change_cutoff(Figure.show_weaker)

    def follow_the_user(self) -> None:
        """Catches up with a session of format 1, with Show All, and with Undo in a part."""
        whole = self.whole()
        if migration.is_due(self.tables):
            with self.changing():  # This migrates, before Delete and Undo can lose a decision.
                self.network.changes.count += 1
        if columns.CUTOFF in self.network.row():
            with self.changing():
                view, weak = self.view(), self.tables.edges.having(columns.HIDDEN, True)
                if view and weak and not view.hidden("edge").isin(weak).any():
                    whole.show_weaker()
        if whole is not self and subnetworks.unscored(self.tables):
            with self.changing(), whole.redrawing():
                if subnetworks.copy_scores(whole.tables, self.tables) and self.figure.style:
                    self.figure.show_scores()

    @contextmanager
    def redrawing(self) -> Iterator[None]:
        """Within this, a legend does not read the whole network to see that its scores hold."""
        before, self._is_redrawing = self._is_redrawing, True
        try:
            yield
        finally:
            self._is_redrawing = before

    def _show_scores(self, cells: Cells, look: Look | None) -> None:
        with self.redrawing():
            for each in self.with_parts():
                if each is not self:
                    cells.write(each.tables)
                if look and (each is self or each.figure.style):
                    each.figure.show_scores(*look)
                else:
                    each.figure.refresh()

    def _show_decisions(self, values: pd.DataFrame) -> None:
        family = [self, *(self.other(each.suid) for each in self.tables.relatives())]
        for each in family:
            each.snapshots.record(values)
        for each in family:
            if each.figure.has_legend and each.tables.edges.suids().isin(values.index).any():
                with each.whole().redrawing():
                    each.figure.refresh()

    def _show_suggested(self, added: list[int], removed: list[int]) -> None:
        self.snapshots.forget(new_edges=True)
        graph, networks = self.graph(), self.with_parts()
        new = graph.edge_suids.isin(added)
        ends = graph.node_suids.to_numpy()[np.stack([graph.source[new], graph.target[new]])]
        for part in networks[1:]:
            fitting = graph.edge_suids[new][np.isin(ends, part.tables.nodes.suids()).all(axis=0)]
            part.tables.delete_edges(removed)
            part.tables.include_edges(fitting)
            subnetworks.copy_scores(self.tables, part.tables)
        with self.redrawing():
            for each in networks:
                each.figure.refresh()

    def _change_cutoff(self, change: Callable[[Figure], Any]) -> list[Any]:
        with self.changing(), self.redrawing():
            self.network.changes.count += 1
            try:
                return [change(each.figure) for each in self.with_parts()]
            finally:
                if self.view():
                    self.snapshots.forget()
