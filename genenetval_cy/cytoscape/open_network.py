"""A network that is open in Cytoscape: the public handle, whose calls pass to its workings."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from genenetval_cy import columns
from genenetval_cy.arrays import Ints
from genenetval_cy.cytoscape import new_views
from genenetval_cy.cytoscape.curation import selection
from genenetval_cy.cytoscape.curation.decision_files import Imported
from genenetval_cy.cytoscape.curation.removal import Removal
from genenetval_cy.cytoscape.curation.tally import Curation
from genenetval_cy.cytoscape.figure.figure import Figure
from genenetval_cy.cytoscape.networks import reading
from genenetval_cy.cytoscape.networks.decided import CURATED, decided
from genenetval_cy.cytoscape.networks.reading import LiveNetwork
from genenetval_cy.cytoscape.new_views import Chooser
from genenetval_cy.cytoscape.scores import choices
from genenetval_cy.cytoscape.scores.scorer import Link
from genenetval_cy.cytoscape.scores.summary import Summary
from genenetval_cy.cytoscape.workings import Workings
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

    def __init__(self, workings: Workings, handle_of: Callable[[int], "OpenNetwork"]) -> None:
        self.tables, self.rest, self.suid = workings.tables, workings.rest, workings.suid
        self.key, self.figure = f"{workings.network.token}-{self.suid}", workings.figure
        self._own, self._network, self._whole = workings, workings.network, workings.whole
        self._handle_of = handle_of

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
        return self._own.view() is not None

    def read(self, *, weight: str | None = None) -> LiveNetwork:
        """Returns it with the user's columns and layout, ranked by the `weight` column."""
        return self._network.read(weight=weight)

    def graph(self) -> LiveNetwork:
        """Returns its nodes and edges, without names or columns."""
        return self._network.graph()

    def is_directed(self) -> bool:
        """Returns whether any of its edges has an arrow."""
        return bool(reading.read_arrows(self._whole().tables).any())

    def name_columns(self) -> list[str]:
        """Returns the node columns that could hold gene names."""
        return reading.gene_name_columns(self._whole().tables)

    def weight_columns(self) -> list[str]:
        """Returns the user's edge columns that hold numbers."""
        types = reading.users_columns(self._whole().tables.edges)
        return [name for name, kind in types.items() if kind in _NUMBERS]

    def whole(self) -> "OpenNetwork":
        """Returns the network that this one is a part of, or else this one."""
        return self._handle_of(self._whole().suid)

    def origin(self) -> "OpenNetwork | None":
        """Returns the network that this one was made from, if that is still open."""
        origin = self._own.origin()
        return self._handle_of(origin.suid) if origin else None

    def make_current(self) -> None:
        """Brings the network to the front in Cytoscape."""
        self._own.make_current()

    # Scoring

    @property
    def result(self) -> Result | None:
        """What was last scored, written or resumed in this process."""
        link = self._own.last_whole.scorer.link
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
        link = self._whole().scorer.compute(reference, progress, options)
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
        self._write(self._whole().scorer.link_to(result), style, None, progress)

    def rescore(self, *, progress: Progress = silent, **options: Any) -> Result:
        """Show another level or pathway, without reading or matching again.

        Args:
            progress: Told how long work is going.
            options: What to change, such as `level`, `pathway` or `draws`.

        Returns:
            The new result.
        """
        link = self._whole().scorer.linked()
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
        link = self._whole().scorer.linked()
        result = link.result
        one_of("source", source, (*result.sources, ANY_SOURCE))
        if source not in (ANY_SOURCE, result.source):
            result = result.rescore(pathway=None, progress=progress) if result.pathway else result
            result = result.sources[source]
        was_any = any(each.figure.style == _BY_SOURCES for each in self._whole().with_parts())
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
        return self._whole().scorer.score_again(progress, **options).result

    def resume(self, reference: object = None, *, progress: Progress = silent) -> Result:
        """Get `result` back from the stored scoring, as after a restart.

        Args:
            reference: The very references that were used. By default they are opened from where
                they were, and nothing is downloaded.
            progress: Told how long work is going.

        Returns:
            The result.
        """
        return self._whole().scorer.resume(reference, progress).result

    def summary(self) -> Summary | None:
        """Returns the stored scoring; None if there is none, or it was interrupted."""
        return self._whole().scorer.summary()

    def holds(self, stored: Summary | None) -> bool:
        """Returns whether `result` is the scoring that this summary describes."""
        return self._own.last_whole.scorer.holds(stored)

    def is_out_of_date(self) -> bool:
        """Returns whether edges, nodes or gene names have changed since the stored scoring."""
        return self._whole().scorer.is_out_of_date()

    def snapshot(self, *, fresh: bool = True, progress: Progress = silent) -> Snapshot:
        """Read the network's present state, which every table, legend and report is made from.

        Args:
            fresh: Whether to look for what the user has changed in Cytoscape, and to score again
                if need be. If not, it is the last one, kept in step with our own changes.
            progress: Told how long work is going.

        Returns:
            The scores, decisions, cut-off and what is drawn. A part has the whole's scores.
        """
        return self._own.snapshot(fresh=fresh, progress=progress)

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
        return self._whole().scorer.explain(edge)

    def evidence(self, edge: int) -> str:
        """Returns this edge's stored evidence. Unlike `explain`, it needs no result."""
        return self._whole().tables.edges.row(edge).get(columns.EVIDENCE, "")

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
        taken = self._whole().snapshot(progress=progress)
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
        if (view := self._own.view()) and len(self.tables.edges.read_rows([edge], [])):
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
        return self._whole().curator.decide(decision, chosen, note, replace_notes=replace_notes)

    def decision(self, edge: int) -> tuple[str, str]:
        """Returns this edge's decision and note."""
        row = pd.DataFrame([self._whole().tables.edges.row(edge)], columns=CURATED)
        decision, note = decided(row).fillna("").iloc[0]
        return decision or UNDECIDED, note

    @property
    def undoable(self) -> str | None:
        """What `undo` would take back, such as "Reject TP53 → MDM2"."""
        edit = self._own.last_whole.curator.last_edit
        return edit.label if edit else None

    @property
    def undoable_edges(self) -> list[int]:
        """The edges whose decisions or notes `undo` would take back."""
        edit = self._own.last_whole.curator.last_edit
        return edit.before.index.tolist() if edit else []

    def undo(self) -> str | None:
        """Takes back our last decision, import or addition, selects its edges, and names it."""
        edit = self._whole().curator.undo()
        if edit and len(edit.before) and len(edges := self.select(edit.before.index)) == 1:
            self.look_at(edges[0])
        return edit.label if edit else None

    def curation(self) -> Curation:
        """Returns the counts of decisions, and the validity after curation."""
        return self._whole().curator.curation()

    def create_curated(self, name: str | None = None) -> "OpenNetwork":
        """Returns a copy of this `name` without the rejected edges, with decisions of its own."""
        return self._handle_of(new_views.curated(self._own, name).suid)

    def export_decisions(self, path: PathLike, *, overwrite: bool = False) -> Path:
        """Write the decisions and notes as CSV, by source, target and interaction.

        Args:
            path: The file.
            overwrite: Whether it may exist already.

        Returns:
            The file.
        """
        return self._whole().curator.export_decisions(path, overwrite=overwrite)

    def import_decisions(self, path: PathLike) -> Imported:
        """Applies such a file, with its suggested edges, and returns what became of its rows."""
        return self._whole().curator.import_decisions(path)

    def suggestions(self) -> pd.DataFrame:
        """Returns the reference's links between the network's genes that it lacks, best first."""
        return self._whole().curator.suggestions()

    def add_suggestions(self, ids: Iterable[str]) -> list[int]:
        """Adds these rows of `suggestions()` as edges that are never scored, and returns them."""
        return self._whole().curator.add_suggestions(ids)

    def hide_weaker(self, cutoff: float, *, weight: str | None = None) -> int:
        """Set a cut-off, which hides the weaker edges and which every output then states.

        Args:
            cutoff: The weakest weight to keep.
            weight: Its column, if not the one that ranks the edges.

        Returns:
            How many edges are weaker. Those that the user hid stay hidden.
        """
        return self._whole().hide_weaker(cutoff, weight)

    def show_weaker(self) -> None:
        """Drops the cut-off, and shows the edges that it hid."""
        self._whole().show_weaker()

    def remove(self, *, confirm: bool = False) -> None:
        """Restore the user's style, and drop our columns, legend, hiding and suggested edges.

        Args:
            confirm: Whether decisions, notes and suggested edges may be lost. If they would be,
                and it is false, `ConfirmationNeeded` is raised and nothing changes.
        """
        whole = self._whole()
        with whole.changing():
            networks = whole.with_parts()
            removal = Removal([each.tables for each in networks])
            if not confirm and (lost := removal.losses()):
                raise ConfirmationNeeded(
                    f"Clearing the results deletes {lost}. Your own edges stay, rejected ones "
                    "too. Export the decisions first if you want to keep them, and then confirm."
                )
            whole.scorer.forget()
            whole.curator.edits.clear()
            for each in networks:
                each.figure.clear()
            removal.run()

    # Views of some of the edges

    def best_supported(self, *, progress: Progress = silent) -> "OpenNetwork":
        """Opens and returns a part with as many of the best-supported edges as can be read."""
        return self._part(choices.best_supported, progress)

    def neighbourhood(self, gene: str | int, *, progress: Progress = silent) -> "OpenNetwork":
        """Open a part with one gene and its targets around it.

        Args:
            gene: Its name, symbol or id, or its position in the result's `genes`.
            progress: Told how long work is going.

        Returns:
            The part.
        """
        return self._part(partial(choices.neighbourhood, gene=gene), progress)

    def open_part(
        self, edges: Iterable[int], title: str, *, leaves_out: str = "", progress: Progress = silent
    ) -> "OpenNetwork":
        """Open a part with any edges of the whole network.

        Args:
            edges: Which ones.
            title: What they are, for the part's name.
            leaves_out: How they were chosen, for the legend. By default it only counts them.
            progress: Told how long work is going.

        Returns:
            The part.
        """
        choose = partial(choices.listed, edges=edges, title=title, leaves_out=leaves_out)
        return self._part(choose, progress)

    def at_cutoff(self, *, progress: Progress = silent) -> "OpenNetwork":
        """Opens and returns a subnetwork of the edges that the cut-off keeps, scored alone."""
        return self._subnetwork(choices.at_cutoff, progress)

    def judged_subnetwork(self, *, progress: Progress = silent) -> "OpenNetwork":
        """Opens and returns a subnetwork of the edges that were judged, scored alone."""
        return self._subnetwork(choices.judged, progress)

    def pathway_subnetwork(self, pathway: str, *, progress: Progress = silent) -> "OpenNetwork":
        """Opens and returns a subnetwork of the edges that this pathway judges, scored by it."""
        return self._subnetwork(partial(choices.judged, pathway=pathway), progress)

    def show_view(self, *, progress: Progress = silent) -> None:
        """Draws the network if it has no view, however large it is, and brings it to the front."""
        new_views.of_everything(self._own, progress)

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

    def _drawn(self) -> Figure:
        """Asking for a figure of a network that was too large to be given a view asks for one."""
        if not self.has_view and not is_readable(self.graph()):
            self.show_view()
        return self.figure

    def _scored(self) -> LiveNetwork:
        return self._own.last_whole.scorer.linked().network

    def _find(self, **conditions: Any) -> pd.Index:
        level = self._whole().tables.row().get(columns.LEVEL, 1)
        return selection.find(self.tables, level, **conditions)

    def _write(
        self, link: Link, style: str | None, keep_own: bool | None, progress: Progress
    ) -> Result:
        if style is not None:
            one_of("style", style, STYLES)
        self._whole().scorer.write(link, progress, (style, keep_own))
        return link.result

    def _part(self, choose: Chooser, progress: Progress) -> "OpenNetwork":
        return self._handle_of(new_views.part(self._own, choose, progress).suid)

    def _subnetwork(self, choose: Chooser, progress: Progress) -> "OpenNetwork":
        return self._handle_of(new_views.subnetwork(self._own, choose, progress).suid)
