"""A network that is open in Cytoscape: the public handle, which composes the jobs beneath it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from genenetval_cy import columns
from genenetval_cy.arrays import Ints
from genenetval_cy.cytoscape.curation import curated_copy, selection
from genenetval_cy.cytoscape.curation.curator import Curator
from genenetval_cy.cytoscape.curation.decision_files import Imported
from genenetval_cy.cytoscape.curation.removal import Removal
from genenetval_cy.cytoscape.curation.tally import Curation
from genenetval_cy.cytoscape.figure.figure import Figure
from genenetval_cy.cytoscape.networks import origins, reading, subnetworks
from genenetval_cy.cytoscape.networks.decided import CURATED, decided
from genenetval_cy.cytoscape.networks.origins import PART, SUBNETWORK, Origin
from genenetval_cy.cytoscape.networks.reading import LiveNetwork
from genenetval_cy.cytoscape.networks.tracked import TrackedNetwork
from genenetval_cy.cytoscape.rest.view import View
from genenetval_cy.cytoscape.scores import choices, snapshots
from genenetval_cy.cytoscape.scores.choices import Choice
from genenetval_cy.cytoscape.scores.scorer import Link, Look, Scorer
from genenetval_cy.cytoscape.scores.snapshots import CUTOFF_WEIGHT, Snapshots
from genenetval_cy.cytoscape.scores.summary import Summary
from genenetval_cy.cytoscape.scores.writing import Cells
from genenetval_cy.errors import InputError
from genenetval_cy.figures.positions import is_readable
from genenetval_cy.options import STYLES, UNDECIDED, one_of
from genenetval_cy.progress import Progress, silent
from genenetval_cy.report.output import write_outputs
from genenetval_cy.scoring.explanation import Explanation
from genenetval_cy.scoring.result import Result
from genenetval_cy.scoring.snapshot import Snapshot
from genenetval_cy.storage import PathLike

ANY_SOURCE = "any"
_BY_SOURCES = "sources"
_NUMBERS = ("Double", "Float", "Integer", "Long")


class ConfirmationNeeded(InputError):
    """The call would lose the curator's work. The message says what; repeat it to confirm."""


class OpenNetwork:
    """A network in Cytoscape. Get one from `Cytoscape.network` or `Cytoscape.push`.

    Edges and nodes are given and returned as SUIDs. A part, such as a gene's neighbourhood, stands
    for the network that it came from: scoring and curating it act on that whole network, and only
    selecting and drawing act on the part. A handle can be shared between threads.

    Once its network is deleted, its session reopened or Cytoscape restarted, every call raises
    `NetworkGone`, so that nothing lands on whatever has the same SUIDs then.

    Attributes:
        suid: The network's SUID, as py4cytoscape gives it too.
        key: A name for it that holds in this run of Cytoscape only.
        figure: Its style, layout, legend and export.
        tables: Its tables, for reading and writing other columns.
    """

    def __init__(self, network: TrackedNetwork, handle_of: Callable[[int], "OpenNetwork"]) -> None:
        self.tables, self.rest, self.suid = network.tables, network.tables.rest, network.tables.suid
        self.key = f"{network.token}-{self.suid}"
        self.figure = Figure(self)
        self._network, self._handle_of, self._whole = network, handle_of, self
        self._scorer = Scorer(network, self._show_scores)
        self._snapshots = Snapshots(network, self._scorer)
        self._curator = Curator(network, self._scorer, self._show_decisions, self._show_suggested)
        self._is_redrawing = False

    def __repr__(self) -> str:
        return f"<Network {self.suid} in Cytoscape at {self.rest.url}>"

    # The network, and those that it is related to

    @property
    def name(self) -> str:
        """What it is called in Cytoscape."""
        return self._network.name

    @property
    def kind(self) -> str:
        """What it is: "network", "part", "subnetwork", or the picture of a "pathway" or "path"."""
        return self._network.origin().kind

    @property
    def has_view(self) -> bool:
        """Whether Cytoscape draws it."""
        return self._view() is not None

    def read(self, *, weight: str | None = None) -> LiveNetwork:
        """Returns it with the user's columns and layout, ranked by the `weight` column."""
        return self._network.read(weight=weight)

    def graph(self) -> LiveNetwork:
        """Returns its nodes and edges, without names or columns."""
        return self._network.graph()

    def changing(self) -> AbstractContextManager[None]:
        """Returns a context in which no other call of ours changes Cytoscape."""
        return self._network.changing()

    def is_directed(self) -> bool:
        """Returns whether any of its edges has an arrow."""
        return bool(reading.read_arrows(self.whole().tables).any())

    def name_columns(self) -> list[str]:
        """Returns the node columns that could hold gene names."""
        return reading.gene_name_columns(self.whole().tables)

    def weight_columns(self) -> list[str]:
        """Returns the user's edge columns that hold numbers."""
        types = reading.users_columns(self.whole().tables.edges)
        return [name for name, kind in types.items() if kind in _NUMBERS]

    def whole(self) -> "OpenNetwork":
        """Returns the network that this one is a part of, or else this one."""
        origin = self._network.origin()
        self._whole = self._handle_of(origin.suid) if origin.kind == PART and origin.suid else self
        return self._whole

    def origin(self) -> "OpenNetwork | None":
        """Returns the network that this one was made from, if that is still open."""
        suid = self._network.origin().suid
        if suid is None and (parent := self.tables.parent()):
            suid = parent.suid
        return None if suid is None else self._handle_of(suid)

    def make_current(self) -> None:
        """Brings the network to the front in Cytoscape."""
        view = self._view()
        self._network.session.make_current(self.suid)
        if view:
            view.make_current()

    # Scoring

    @property
    def result(self) -> Result | None:
        """What was last scored, written or resumed in this process."""
        link = self._whole._scorer.link
        return link.result if link else None

    def score(
        self,
        reference: object,
        *,
        style: str | None = None,
        keep_own_style: bool | None = None,
        progress: Progress = silent,
        **options: Any,
    ) -> Result:
        """Read the network, score it, write our columns and colour its edges.

        Args:
            reference: One reference or a list, as `genenetval_cy.score` takes them. The first
                colours the edges.
            style: One of our styles. By default ours stays, and any other gives way to "levels".
            keep_own_style: Whether to colour the edges on a copy of the user's style. None
                leaves that as it is.
            progress: Told how long work is going.
            options: Those of `genenetval_cy.score`.

        Returns:
            The result.
        """
        link = self.whole()._scorer.compute(reference, progress, options)
        return self._write(link, style, keep_own_style, progress)

    def write(
        self, result: Result, *, style: str | None = None, progress: Progress = silent
    ) -> None:
        """Show a result for this network. Only the cells that change are sent.

        Args:
            result: Made from this network, such as `result.rescore(level=3)`.
            style: As in `score`.
            progress: Told how many rows have been sent.
        """
        self._write(self.whole()._scorer.link_to(result), style, None, progress)

    def rescore(self, *, progress: Progress = silent, **options: Any) -> Result:
        """Show another level or pathway, without reading or matching again.

        Args:
            progress: Told how long work is going.
            options: What to change, such as `level`, `pathway` or `draws`.

        Returns:
            The new result.
        """
        link = self.whole()._scorer.linked()
        result = link.result.rescore(progress=progress, **options)
        return self._write(replace(link, result=result), None, None, progress)

    def colour_by(self, source: str, *, progress: Progress = silent) -> Result:
        """Choose which of the sources that were scored colours the edges.

        Args:
            source: Its name, or "any" to show each edge by the sources that link it directly.
            progress: Told how many rows have been sent.

        Returns:
            The result that the columns now hold.
        """
        link = self.whole()._scorer.linked()
        result = link.result
        one_of("source", source, (*result.sources, ANY_SOURCE))
        if source not in (ANY_SOURCE, result.source):
            result = result.rescore(pathway=None, progress=progress) if result.pathway else result
            result = result.sources[source]
        was_any = any(each.style == _BY_SOURCES for each in self._whole._with_parts())
        style = _BY_SOURCES if source == ANY_SOURCE else "levels" if was_any else None
        return self._write(replace(link, result=result), style, None, progress)

    def score_again(self, *, progress: Progress = silent, **options: Any) -> Result:
        """Score the network as it is now, with the stored sources.

        Args:
            progress: Told how long work is going.
            options: Any options of `score` that differ from the stored ones.

        Returns:
            The new result.
        """
        return self.whole()._scorer.score_again(progress, **options).result

    def resume(self, reference: object = None, *, progress: Progress = silent) -> Result:
        """Get `result` back from the stored scoring, as after a restart.

        Args:
            reference: The very references that were used. By default they are opened from where
                they were, and nothing is downloaded.
            progress: Told how long work is going.

        Returns:
            The result.
        """
        return self.whole()._scorer.resume(reference, progress).result

    def summary(self) -> Summary | None:
        """Returns the stored scoring; None if there is none, or it was interrupted."""
        return self.whole()._scorer.summary()

    def holds(self, stored: Summary | None) -> bool:
        """Returns whether `result` is the scoring that this summary describes."""
        return self._whole._scorer.holds(stored)

    def is_out_of_date(self, *, look: bool = True) -> bool:
        """Tell whether edges, nodes or gene names have changed since the stored scoring.

        Args:
            look: Whether to read the network, or only to repeat what was last found.

        Returns:
            Whether it must be scored again.
        """
        if look and not self._whole._is_redrawing:
            return self.whole()._scorer.is_out_of_date()
        return self._whole._scorer.was_out_of_date

    def snapshot(self, *, fresh: bool = True, progress: Progress = silent) -> Snapshot:
        """Read the network's present state, which every table, legend and report is made from.

        Args:
            fresh: Whether to look for what the user has changed in Cytoscape, and to score again
                if need be. If not, it is the last one, kept in step with our own changes.
            progress: Told how long work is going.

        Returns:
            The scores, decisions, cut-off and what is drawn. A part has the whole's scores.
        """
        whole = self.whole()
        if fresh:
            self.follow_show_all()
        link, taken = whole._snapshots.take(fresh=fresh, progress=progress)
        if whole is self:
            return taken
        return snapshots.of_part(self._network, link, taken, whole._scorer.stamp)

    def edge_suids(self, rows: Ints) -> pd.Index:
        """Returns the edges at these rows of the latest snapshot or result."""
        return self._scored().edge_suids[rows]

    def edge_rows(self, edges: Iterable[int]) -> Ints:
        """Returns the rows of these edges in the latest snapshot or result, or -1."""
        return self._scored().edge_suids.get_indexer(list(edges))

    def node_suids(self, positions: Ints) -> pd.Index:
        """Returns the nodes at these positions of the latest result's `genes`."""
        return self._scored().node_suids[positions]

    def node_positions(self, nodes: Iterable[int]) -> Ints:
        """Returns the positions of these nodes in the latest result's `genes`, or -1."""
        return self._scored().node_suids.get_indexer(list(nodes))

    def explain(self, edge: int) -> Explanation:
        """Returns why this edge has its status in `result`."""
        return self.whole()._scorer.explain(edge)

    def evidence(self, edge: int) -> str:
        """Returns this edge's stored evidence. Unlike `explain`, it needs no result."""
        return self.whole().tables.edges.row(edge).get(columns.EVIDENCE, "")

    def save_results(
        self, folder: PathLike, *, overwrite: bool = False, progress: Progress = silent
    ) -> list[Path]:
        """Write the report and the tables of the whole network as it is now.

        Args:
            folder: Where to put them.
            overwrite: Whether other results there may be replaced.
            progress: Told how long work is going.

        Returns:
            The files.
        """
        taken = self.whole().snapshot(progress=progress)
        return write_outputs(taken, folder, overwrite=overwrite, progress=progress)

    # Selecting and curating

    def selected_edges(self) -> list[int]:
        """Returns the selected edges."""
        self._network.check()
        return self.tables.edges.selected()

    def select(self, edges: Iterable[int] | None = None, **conditions: Any) -> list[int]:
        """Select some edges, and no others.

        Args:
            edges: Which ones. Those that this network lacks are left out.
            conditions: Or any of `edge_class`, `support`, `status` and `decision`.

        Returns:
            The edges that are now selected.
        """
        self._network.check()
        return self.tables.edges.select(self._find(**conditions) if edges is None else edges)

    def select_nodes(self, nodes: Iterable[int]) -> list[int]:
        """Selects these nodes and no others, and returns those that this network has."""
        self._network.check()
        return self.tables.nodes.select(nodes)

    def look_at(self, edge: int) -> None:
        """Brings this edge into view, if the network has a view and the edge."""
        if (view := self._view()) and len(self.tables.edges.read_rows([edge], [])):
            view.look_at_nodes(self.tables.ends(edge))

    def next_undecided(self, **conditions: Any) -> int | None:
        """Select the undecided edge after the selected one, and bring it into view.

        Args:
            conditions: As in `select`.

        Returns:
            The edge, or None if none is left.
        """
        last = max(self.selected_edges(), default=0)
        waiting = self._find(decision=UNDECIDED, **conditions)
        if waiting.empty:
            return None
        (edge,) = self.select([waiting[waiting.searchsorted(last, side="right") % len(waiting)]])
        self.look_at(edge)
        return edge

    def decide(
        self,
        decision: str | None,
        edges: Iterable[int] | None = None,
        *,
        note: str | None = None,
        replace_notes: bool = False,
    ) -> int:
        """Decide on edges. That holds in every network of the collection that has them.

        Args:
            decision: "accepted", "rejected" or "undecided". None leaves it as it is.
            edges: Which ones. By default, those that are selected.
            note: One edge's new note, or "" for none. On several, it is added to their own.
            replace_notes: Whether the note of several edges takes the place of their own.

        Returns:
            The number of edges.
        """
        chosen = self.selected_edges() if edges is None else edges
        return self.whole()._curator.decide(decision, chosen, note, replace_notes=replace_notes)

    def decision(self, edge: int) -> tuple[str, str]:
        """Returns this edge's decision and note."""
        row = pd.DataFrame([self.whole().tables.edges.row(edge)], columns=CURATED)
        decision, note = decided(row).fillna("").iloc[0]
        return decision or UNDECIDED, note

    @property
    def undoable(self) -> str | None:
        """What `undo` would take back, such as "Reject TP53 → MDM2"."""
        edit = self._whole._curator.last_edit
        return edit.label if edit else None

    @property
    def undoable_edges(self) -> list[int]:
        """The edges whose decisions or notes `undo` would take back."""
        edit = self._whole._curator.last_edit
        return edit.before.index.tolist() if edit else []

    def undo(self) -> str | None:
        """Takes back our last decision, import or addition, selects its edges, and names it."""
        edit = self.whole()._curator.undo()
        if edit and len(edit.before) and len(edges := self.select(edit.before.index)) == 1:
            self.look_at(edges[0])
        return edit.label if edit else None

    def curation(self) -> Curation:
        """Returns the counts of decisions, and the validity after curation."""
        return self.whole()._curator.curation()

    def create_curated(self, name: str | None = None) -> "OpenNetwork":
        """Returns a copy of this `name` without the rejected edges, with decisions of its own."""
        with self.changing():
            whole, session = self.whole(), self._network.session
            stored = None if self.is_out_of_date() else self.summary()
            if stored:
                validity = whole._curator.curation(self._network).validity_after_curation
                stored = replace(stored, validity=validity)
            name = session.free_name(name or f"{self.name} (curated)")
            words = self._network.origin().leaves_out
            if whole is not self:
                words = f"Made from a part of {whole.name}, {self._network.origin().title}."
            copy = self._handle_of(self.tables.clone().suid)
            with session.closing_on_failure(copy.suid):
                curated_copy.finish(copy._network, self._network, name, stored, words)
                if stored and (link := whole._scorer.link) and whole.holds(whole.summary()):
                    copy._scorer.resume(link.sources, silent)
                if self.has_legend and copy.style:
                    copy.show_legend()
            return copy

    def export_decisions(self, path: PathLike, *, overwrite: bool = False) -> Path:
        """Write the decisions and notes as CSV, by source, target and interaction.

        Args:
            path: The file.
            overwrite: Whether it may exist already.

        Returns:
            The file.
        """
        return self.whole()._curator.export_decisions(path, overwrite=overwrite)

    def import_decisions(self, path: PathLike) -> Imported:
        """Applies such a file, with its suggested edges, and returns what became of its rows."""
        return self.whole()._curator.import_decisions(path)

    def suggestions(self) -> pd.DataFrame:
        """Returns the reference's links between the network's genes that it lacks, best first."""
        return self.whole()._curator.suggestions()

    def add_suggestions(self, ids: Iterable[str]) -> list[int]:
        """Adds these rows of `suggestions()` as edges that are never scored, and returns them."""
        return self.whole()._curator.add_suggestions(ids)

    def hide_weaker(self, cutoff: float, *, weight: str | None = None) -> int:
        """Set a cut-off, which hides the weaker edges and which every output then states.

        Args:
            cutoff: The weakest weight to keep.
            weight: Its column, if not the one that ranks the edges.

        Returns:
            How many edges are weaker. Those that the user hid stay hidden.
        """
        whole = self.whole()
        with whole.changing():
            network = whole._snapshots.ranked_by(weight)
            network.passes(0)  # It has no weights, or no known order: say so before any change.
            whole.tables.write_row({CUTOFF_WEIGHT: network.weight})
            return max(whole._change_cutoff(lambda figure: figure.hide_weaker(network, cutoff)))

    def show_weaker(self) -> None:
        """Drops the cut-off, and shows the edges that it hid."""
        self.whole()._change_cutoff(Figure.show_weaker)

    def follow_show_all(self) -> None:
        """Drops the cut-off if Cytoscape's own Show All has brought back the edges that it hid."""
        if columns.CUTOFF in self._network.row():
            with self.changing():
                view, weak = self._view(), self.tables.edges.having(columns.HIDDEN, True)
                if view and weak and not view.hidden("edge").isin(weak).any():
                    self.show_weaker()

    def remove(self, *, confirm: bool = False) -> None:
        """Restore the user's style, and drop our columns, legend, hiding and suggested edges.

        Args:
            confirm: Whether decisions, notes and suggested edges may be lost. If they would be,
                and it is false, `ConfirmationNeeded` is raised and nothing changes.
        """
        whole = self.whole()
        with whole.changing():
            networks = whole._with_parts()
            removal = Removal([each.tables for each in networks])
            if not confirm and (lost := removal.losses()):
                raise ConfirmationNeeded(
                    f"Clearing the results deletes {lost}. Your own edges stay, rejected ones "
                    "too. Export the decisions first if you want to keep them, and then confirm."
                )
            whole._scorer.forget()
            whole._curator.edits.clear()
            for each in networks:
                each.figure.clear()
            removal.run()

    # Views of some of the edges

    def best_supported(self, *, progress: Progress = silent) -> "OpenNetwork":
        """Opens and returns a part with as many of the best-supported edges as can be read."""
        return self._open_part(choices.best_supported, progress)

    def neighbourhood(self, gene: str | int, *, progress: Progress = silent) -> "OpenNetwork":
        """Open a part with one gene and its targets around it.

        Args:
            gene: Its name, symbol or id, or its position in the result's `genes`.
            progress: Told how long work is going.

        Returns:
            The part.
        """
        return self._open_part(lambda *state: choices.neighbourhood(*state, gene), progress)

    def open_part(
        self, edges: Iterable[int], title: str, *, progress: Progress = silent
    ) -> "OpenNetwork":
        """Open a part with any edges of the whole network.

        Args:
            edges: Which ones.
            title: What they are, for the part's name.
            progress: Told how long work is going.

        Returns:
            The part.
        """
        return self._open_part(lambda *state: choices.listed(*state, edges, title), progress)

    def at_cutoff(self, *, progress: Progress = silent) -> "OpenNetwork":
        """Opens and returns a subnetwork of the edges that the cut-off keeps, scored alone."""
        return self._open_subnetwork(choices.at_cutoff, progress)

    def judged_subnetwork(self, *, progress: Progress = silent) -> "OpenNetwork":
        """Opens and returns a subnetwork of the edges that were judged, scored alone."""
        return self._open_subnetwork(choices.judged, progress)

    def pathway_subnetwork(self, pathway: str, *, progress: Progress = silent) -> "OpenNetwork":
        """Opens and returns a subnetwork of the edges that this pathway judges, scored by it."""
        return self._open_subnetwork(lambda *state: choices.judged(*state, pathway), progress)

    def show_view(self, *, progress: Progress = silent) -> None:
        """Draws the network if it has no view, however large it is, and brings it to the front."""
        with self.changing():
            if not self.has_view:
                progress("Laying the network out", 0, 1)
                parts = self._with_parts()[1:]
                self.figure.draw(like=parts[-1].figure if parts else None)
                row = self.tables.row()
                if columns.CUTOFF in row:
                    self.hide_weaker(row[columns.CUTOFF], weight=row.get(CUTOFF_WEIGHT) or None)
                self._network.changes.count += 1
        self.make_current()

    # Figures. `figure` has these and more, and describes their arguments.

    @property
    def style(self) -> str | None:
        """Which of our styles the network has, if any."""
        self._network.check()
        return self.figure.style

    @property
    def keeps_own_style(self) -> bool:
        """Whether the edges are coloured on a copy of the user's style."""
        self._network.check()
        return self.figure.keeps_own_style

    @property
    def has_legend(self) -> bool:
        """Whether the view has our legend."""
        self._network.check()
        return self.figure.has_legend

    def apply_style(self, style: str = "levels", *, keep_own: bool = False) -> None:
        """Applies this `style` of ours; with `keep_own`, to the edges of a copy of the user's."""
        self.figure.apply_style(style, keep_own=keep_own)

    def restore_style(self) -> None:
        """Goes back to the style that the network had before ours."""
        self.figure.restore_style()

    def show_legend(self) -> None:
        """Adds a legend, or brings it up to date."""
        self._drawn().show_legend()

    def remove_legend(self) -> None:
        """Deletes the legend."""
        self.figure.remove_legend()

    def tidy_layout(self) -> None:
        """Moves the nodes so that none overlap and none hides a hit."""
        self._drawn().tidy_layout()

    def export(self, path: PathLike, **options: Any) -> Path:
        """Saves the view at this `path`, with the `options` of `Figure.export`, and returns it."""
        return self._drawn().export(path, **options)

    def _view(self) -> View | None:
        self._network.check()
        return View.find(self.rest, self.suid)

    def _drawn(self) -> Figure:
        """Asking for a figure of a network that was too large to be given a view asks for one."""
        if not self.has_view and not is_readable(self.graph()):
            self.show_view()
        return self.figure

    def _scored(self) -> LiveNetwork:
        return self._whole._scorer.linked().network

    def _find(self, **conditions: Any) -> pd.Index:
        level = self.whole().tables.row().get(columns.LEVEL, 1)
        return selection.find(self.tables, level, **conditions)

    def _with_parts(self) -> list["OpenNetwork"]:
        return [self, *(self._part(suid) for suid in subnetworks.parts_of(self.tables))]

    def _part(self, suid: int) -> "OpenNetwork":
        part = self._handle_of(suid)
        part._whole = self
        return part

    def _write(
        self, link: Link, style: str | None, keep_own: bool | None, progress: Progress
    ) -> Result:
        if style is not None:
            one_of("style", style, STYLES)
        self._whole._scorer.write(link, progress, (style, keep_own))
        return link.result

    @contextmanager
    def _redrawing(self) -> Iterator[None]:
        """Each legend would otherwise read the whole network to see that its scores hold."""
        before, self._is_redrawing = self._is_redrawing, True
        try:
            yield
        finally:
            self._is_redrawing = before

    def _show_scores(self, cells: Cells, look: Look | None) -> None:
        with self._redrawing():
            for each in self._with_parts():
                if each is not self:
                    cells.write(each.tables)
                if look and (each is self or each.figure.style):
                    each.figure.show_scores(*look)
                else:
                    each.figure.refresh()

    def _show_decisions(self, values: pd.DataFrame) -> None:
        family = [self, *(self._handle_of(each.suid) for each in self.tables.relatives())]
        for each in family:
            each._snapshots.record(values)
        for each in family:
            if each.figure.has_legend and each.tables.edges.suids().isin(values.index).any():
                with each.whole()._redrawing():
                    each.figure.refresh()

    def _show_suggested(self, added: list[int], removed: list[int]) -> None:
        self._snapshots.forget(new_edges=True)
        graph = self.graph()
        new = graph.edge_suids.isin(added)
        ends = graph.node_suids.to_numpy()[np.stack([graph.source[new], graph.target[new]])]
        values = self.tables.edges.read_rows(added, [columns.STATUS, columns.EVIDENCE])
        networks = self._with_parts()
        for part in networks[1:]:
            fitting = graph.edge_suids[new][np.isin(ends, part.tables.nodes.suids()).all(axis=0)]
            part.tables.delete_edges(removed)
            part.tables.include_edges(fitting)
            if len(fitting):
                part.tables.edges.write(values.loc[fitting])
        for each in networks:
            each.figure.refresh()

    def _change_cutoff(self, change: Callable[[Figure], Any]) -> list[Any]:
        with self.changing(), self._redrawing():
            self._network.changes.count += 1
            try:
                return [change(each.figure) for each in self._with_parts()]
            finally:
                if self.has_view:
                    self._snapshots.forget()

    def _open_part(
        self, choose: Callable[[Link, Snapshot], Choice], progress: Progress
    ) -> "OpenNetwork":
        whole = self.whole()
        with whole.changing():
            self.follow_show_all()
            link, taken = whole._snapshots.take(fresh=True, progress=progress)
            chosen = choose(link, taken)
            true_of = snapshots.true_of(whole._scorer.stamp, taken, len(chosen.edges))
            origin = Origin(PART, chosen.title, chosen.leaves_out, true_of)
            progress(f"Drawing {chosen.title}", 0, 2)
            with whole._redrawing():
                if found := subnetworks.open_already(whole.tables, chosen.title, chosen.edges):
                    origins.store(found, origin, whole.tables)
                    part = whole._part(found.suid)
                    part.figure.refresh()
                else:
                    with subnetworks.created(whole._network, chosen.edges, origin) as (suid, graph):
                        progress(f"Drawing {chosen.title}", 1, 2)
                        part = whole._part(suid)
                        part._network.was_made(graph, whole._network)
                        part.figure.draw(like=self.figure, centre=chosen.centre, legend=True)
        part.make_current()
        return part

    def _open_subnetwork(
        self, choose: Callable[[Link, Snapshot], Choice], progress: Progress
    ) -> "OpenNetwork":
        whole = self.whole()
        with whole.changing():
            self.follow_show_all()
            link, taken = whole._snapshots.take(fresh=True, progress=progress)
            chosen = choose(link, taken)
            origin = Origin(SUBNETWORK, chosen.title, chosen.leaves_out)
            progress(f"Drawing {chosen.title}", 0, 1)
            with subnetworks.created(whole._network, chosen.edges, origin) as made:
                part = self._handle_of(made[0])
                part._network.was_made(made[1], whole._network)
                is_drawn = chosen.is_for_a_figure or is_readable(made[1])
                if not is_drawn:
                    part.tables.delete_views()
                part._scorer.score_like(whole._scorer, chosen.options, progress)
                if is_drawn:
                    part.figure.draw(like=self.figure, legend=True)
        (part if is_drawn else part.best_supported(progress=progress)).make_current()
        return part
