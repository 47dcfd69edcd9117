"""How one open network looks: its layout, style and legend, and its export."""

import logging
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from genenetval_cy import columns
from genenetval_cy.arrays import Floats
from genenetval_cy.cytoscape.figure import cutoff
from genenetval_cy.cytoscape.figure.camera import MM_PER_INCH, Paper, Shot, photograph
from genenetval_cy.cytoscape.figure.handle import (
    Handle,
    heading_of,
    present_state,
    recent_state,
    store_heading,
    users_style,
)
from genenetval_cy.cytoscape.figure.posing import Pose, posed
from genenetval_cy.cytoscape.figure.scene import Scene, centre_of, read_styled
from genenetval_cy.cytoscape.figure.view_layout import ViewLayout
from genenetval_cy.cytoscape.figure.view_legend import ViewLegend
from genenetval_cy.cytoscape.figure.view_style import Choice, ViewStyle
from genenetval_cy.cytoscape.networks.reading import LiveNetwork
from genenetval_cy.cytoscape.rest.view import View
from genenetval_cy.errors import CytoscapeError, InputError
from genenetval_cy.figures import legibility, marks
from genenetval_cy.figures.colouring import VALUE
from genenetval_cy.figures.legend_layout import TWO_COLUMNS_MM
from genenetval_cy.figures.legibility import Preview
from genenetval_cy.figures.pathway_map import EDGES, NOT_GENES, SHAPE
from genenetval_cy.figures.pictures import Picture
from genenetval_cy.figures.positions import is_converted_pathway
from genenetval_cy.figures.styles import CENTRE, IN_REFERENCE, PLAIN
from genenetval_cy.figures.text import node_sizes
from genenetval_cy.network import Network
from genenetval_cy.options import STYLES, one_of
from genenetval_cy.scoring.snapshot import Snapshot
from genenetval_cy.storage import PathLike, atomic_path

_PREVIEW_PIXELS = 900

_log = logging.getLogger(__name__)


class Figure:
    """The look of an open network. Get it as the network's `figure`."""

    def __init__(self, handle: Handle) -> None:
        self._handle = handle
        self._layout = ViewLayout()

    @property
    def style(self) -> str | None:
        """Which of our styles the network has, if any."""
        choice = self._choice()
        return choice.name if choice else None

    @property
    def keeps_own_style(self) -> bool:
        """Whether the edges are coloured on a copy of the user's style."""
        choice = self._choice()
        return bool(choice and choice.keeps_own)

    @property
    def has_legend(self) -> bool:
        """Whether the view has our legend."""
        view = self._find_view()
        return bool(view and ViewLegend(view).place())

    def draw(
        self,
        network: Network | None = None,
        *,
        style: str | None = None,
        like: "Figure | None" = None,
        centre: int | None = None,
        legend: bool = False,
    ) -> None:
        """Lay out, style and show a network that we have just made.

        Args:
            network: What it was made from, in the order of its SUIDs, if that has a layout to keep.
            style: One of our styles. By default that of `like`, or "levels", or a plain one if
                the network is not scored.
            like: The figure of the network that it is a part of.
            centre: The SUID of a node to put in the middle, with the others around it.
            legend: Whether to add one.
        """
        with self._handle.changing():
            view = View.ensure(self._handle.rest, self._handle.suid)
            if like:  # Cytoscape copies what is hidden in a network into its subnetworks.
                view.set_edges_visible(view.hidden("edge"), True)
            styled = self._styled()
            is_pathway = network is not None and is_converted_pathway(network)
            if style or styled.node_columns[columns.LABEL].notna().any():
                inherited = like._choice() if like else None
                inherited = inherited or Choice("pathway" if is_pathway else "levels")
                middle = styled.node_suids.get_loc(centre) if centre else marks.hub_of(styled)
                styled, sizes = self._labelled(styled, None if is_pathway else middle)
                choice = Choice(
                    style or inherited.name, inherited.keeps_own, marks.is_dense(styled)
                )
                self._style(view).choose(choice, remember=False)
                if choice.keeps_own:
                    sizes = np.maximum(sizes, view.node_boxes(styled.node_suids)[1])
            else:
                sizes = self._draw_plain(view, styled)
            self._layout.arrange(view, styled, sizes, network)
            if legend:
                self._draw_legend(view, present_state(self._handle, fresh=False), fit=True)

    def draw_picture(self, picture: Picture) -> None:
        """Lay out and style the network that was made from a picture, and give it its legend."""
        with self._handle.changing():
            view, network = View.ensure(self._handle.rest, self._handle.suid), picture.network
            store_heading(self._handle, picture.heading)
            if network.positions is not None:
                view.move_nodes(self._handle.graph().node_suids, network.positions)
            style = self._style(view)
            (style.use_own_copy if VALUE in network.node_columns else style.use)(picture.style)
            self._draw_legend(view, None, fit=True)

    def show_scores(self, style: str | None = None, keep_own: bool | None = None) -> None:
        """Bring the style and the legend up to date with scores that were just written.

        Args:
            style: One of our styles. By default one of ours stays, and any other gives way to
                "levels".
            keep_own: Whether to colour the edges on a copy of the user's style. None leaves that.
        """
        with self._handle.changing():
            if (view := self._find_view()) is None:
                return
            current = self._style(view).choice() or Choice("levels")
            keep_own = current.keeps_own if keep_own is None else keep_own
            styled = self._apply(view, style or current.name, keep_own)
            sizes, had_legend = node_sizes(styled.nodes, centre_of(styled)), self.has_legend
            if not keep_own and self._layout.follow_scores(view, styled, sizes) and had_legend:
                ViewLegend(view).remove()
                self._draw_legend(view, present_state(self._handle, fresh=False), fit=True)
            else:
                self.refresh()

    def apply_style(self, style: str = "levels", *, keep_own: bool = False) -> None:
        """Draw the network in one of our styles. A network without a view is left alone.

        Args:
            style: "levels", "hits", "sources", "print" or "pathway".
            keep_own: Whether to colour the edges on a copy of the user's own style.
        """
        one_of("style", style, STYLES)
        with self._handle.changing():
            if view := self._find_view():
                self._apply(view, style, keep_own)
                self.refresh()

    def restore_style(self) -> None:
        """Go back to the style that the network had before ours."""
        with self._handle.changing():
            if view := self._find_view():
                self._style(view).restore()
                self.refresh()

    def show_legend(self) -> None:
        """Add a legend under the network, or bring it up to date, and fit both in the window."""
        with self._handle.changing():
            view = self._view()
            if not view.style().draws_scores:
                raise CytoscapeError(
                    "This network is not drawn in a GeneNetVal style, so a legend would not "
                    "describe it. Score it, or apply one of the styles."
                )
            self._draw_legend(view, present_state(self._handle, fresh=True), fit=True)

    def remove_legend(self) -> None:
        """Delete the legend, and no annotation of the user's."""
        with self._handle.changing():
            if view := self._find_view():
                ViewLegend(view).remove()

    def refresh(self) -> None:
        """Update the legend in place, if there is one. It goes if the style is no longer ours."""
        if not self.has_legend:
            return
        with self._handle.changing():
            view = self._view()
            if not view.style().draws_scores:
                ViewLegend(view).remove()
            else:
                self._draw_legend(view, present_state(self._handle, fresh=False))

    def tidy_layout(self) -> None:
        """Move the nodes so that none overlap and none hides a hit. A legend follows them."""
        with self._handle.changing():
            view, styled = self._view(), self._styled()
            if styled.node_columns[SHAPE].notna().any():
                raise InputError(
                    "This pathway is laid out as its database draws it. Open it gene by gene to "
                    "lay it out anew."
                )
            had_legend = self.has_legend
            ViewLegend(view).remove()
            self._layout.arrange(view, styled, view.node_boxes(styled.node_suids)[1])
            if had_legend and view.style().draws_scores:
                self.show_legend()

    def hide_weaker(self, network: LiveNetwork, weakest: float) -> int:
        """Hide the edges under a cut-off, and show the others. Those that the user hid stay so.

        Args:
            network: This network, or the one that it is a part of, with its weights.
            weakest: The weakest weight to keep.

        Returns:
            How many edges of `network` are weaker.
        """
        with self._handle.changing():
            weaker = cutoff.hide_weaker(self._handle.tables, self._find_view(), network, weakest)
            self.refresh()
            return weaker

    def show_weaker(self) -> None:
        """Show the edges that `hide_weaker` hid."""
        with self._handle.changing():
            cutoff.show_weaker(self._handle.tables, self._find_view())
            self.refresh()

    def clear(self) -> None:
        """Undo all that we did to the view, but for its layout."""
        with self._handle.changing():
            self.remove_legend()
            self.show_weaker()
            self.restore_style()

    def edges_behind(self, edges: Iterable[int] = (), nodes: Iterable[int] = ()) -> list[str]:
        """List the user's edges that some lines and boxes of a pathway view stand for.

        Args:
            edges: The SUIDs of lines.
            nodes: The SUIDs of boxes, for the edges within them.

        Returns:
            Texts such as "CDK1 – CCNB1". `figures.pictures.rows_behind` finds them in a result.
        """
        tables = self._handle.tables
        chosen = [tables.edges.read_rows(edges, [EDGES]), tables.nodes.read_rows(nodes, [EDGES])]
        return [text for table in chosen for listed in table[EDGES].dropna() for text in listed]

    def export(
        self,
        path: PathLike,
        *,
        width_mm: float = TWO_COLUMNS_MM,
        dpi: int = 300,
        legend: bool = True,
        title: str | None = None,
        weight_width: bool = False,
        marks: bool = True,
        overwrite: bool = False,
    ) -> Path:
        """Save the view as it is now. A network that has changed is scored again first.

        Args:
            path: The file, ending in .png, .svg or .pdf.
            width_mm: The printed width. The height follows from the drawing.
            dpi: The resolution of a PNG.
            legend: Whether the figure has a legend, if it is in one of our styles.
            title: A first line for the legend.
            weight_width: Whether the edges' widths show their weights.
            marks: Whether accepted and rejected edges get their tick and cross.
            overwrite: Whether a file that exists may be replaced.

        Returns:
            The file.
        """
        target = Path(path).expanduser()
        paper = Paper(target.suffix.lower(), width_mm, dpi)
        with self._handle.changing(), atomic_path(target, overwrite=overwrite) as partial:
            snapshot = present_state(self._handle, fresh=True)
            pose = Pose(width_mm, legend, title, marks, self._weighted(snapshot, weight_width))
            shot, sizes = self._photograph(snapshot, pose, paper)
            partial.write_bytes(shot.content)
        if not sizes.is_legible:
            _log.warning(sizes.text)
        return target

    def preview(
        self,
        *,
        width_mm: float = TWO_COLUMNS_MM,
        dpi: int = 300,
        ending: str = ".png",
        legend: bool = True,
        title: str | None = None,
        weight_width: bool = False,
        marks: bool = True,
    ) -> Preview:
        """See what `export` would give, and have its sizes checked, without writing a file.

        Args:
            width_mm: The printed width.
            dpi: The resolution that a PNG would have.
            ending: ".png", ".svg" or ".pdf".
            legend: Whether the figure has a legend.
            title: A first line for the legend.
            weight_width: Whether the edges' widths show their weights.
            marks: Whether accepted and rejected edges get their tick and cross.

        Returns:
            A small picture, the size of its labels on paper, and if they are too small, the
            figures in which they would not be.
        """
        paper = Paper(ending, width_mm, dpi)
        small = Paper(".png", _PREVIEW_PIXELS / 100 * MM_PER_INCH, 100)
        with self._handle.changing():
            snapshot = recent_state(self._handle, int(self._scene(self._view()).edges_drawn.sum()))
            pose = Pose(width_mm, legend, title, marks, self._weighted(snapshot, weight_width))
            shot, preview = self._photograph(snapshot, pose, small)
        paper.check(shot.crop)
        offers = () if preview.is_legible else legibility.alternatives(preview, snapshot)
        return replace(preview, png=shot.content, alternatives=offers)

    def _find_view(self) -> View | None:
        return View.find(self._handle.rest, self._handle.suid)

    def _view(self) -> View:
        return View.of(self._handle.rest, self._handle.suid)

    def _style(self, view: View) -> ViewStyle:
        return ViewStyle(view, self._handle.tables, lambda: users_style(self._handle))

    def _choice(self) -> Choice | None:
        view = self._find_view()
        return self._style(view).choice() if view else None

    def _styled(self) -> LiveNetwork:
        return read_styled(self._handle.tables, self._handle.graph())

    def _scene(self, view: View) -> Scene:
        return Scene.read(view, self._handle.tables, self._handle.graph())

    def _apply(self, view: View, style: str, keep_own: bool) -> LiveNetwork:
        styled, nodes = self._styled(), self._handle.tables.nodes
        if styled.node_columns[SHAPE].notna().any():
            self._style(view).choose_for_map(Choice(style, keep_own))
            return styled
        if IN_REFERENCE not in nodes.types() and self._handle.summary():  # Stored in format 1.
            matched = styled.node_columns[columns.MATCH].isin(["matched"]).to_numpy()
            nodes.write(pd.DataFrame({IN_REFERENCE: marks.flags(matched)}, styled.node_suids))
        centre = centre_of(styled)
        styled, _ = self._labelled(styled, marks.hub_of(styled) if centre is None else centre)
        self._style(view).choose(Choice(style, keep_own, marks.is_dense(styled)))
        return styled

    def _labelled(self, styled: LiveNetwork, centre: int | None) -> tuple[LiveNetwork, Floats]:
        """Fit the nodes to their labels. Returns the network as it is then, and their sizes."""
        labels = pd.Series(styled.nodes, styled.node_suids)
        values = marks.size_marks(labels, centre).assign(**{columns.LABEL: labels})
        self._handle.tables.nodes.write(values)
        nodes = styled.node_columns.assign(**{CENTRE: values[CENTRE].array})
        return replace(styled, node_columns=nodes), node_sizes(labels, centre)

    def _draw_plain(self, view: View, styled: LiveNetwork) -> Floats:
        """Returns the nodes' sizes."""
        tables, sizes = self._handle.tables, node_sizes(styled.nodes)
        tables.nodes.write(pd.DataFrame({columns.LABEL_WIDTH: sizes[:, 0]}, styled.node_suids))
        if (repeats := marks.repeats(styled)).any():
            tables.edges.write(pd.DataFrame({columns.REPEATED: repeats}, styled.edge_suids))
        self._style(view).use(marks.style_for(styled, PLAIN))
        return sizes

    def _draw_legend(self, view: View, snapshot: Snapshot | None, *, fit: bool = False) -> None:
        legend, scene = ViewLegend(view), self._scene(view)
        words = heading_of(self._handle, scene, snapshot)
        legend.draw(scene.legend(view.style(), words), scene, legend.place_for(scene))
        if fit:
            view.fit(*legend.all_corners(scene))

    def _weighted(self, snapshot: Snapshot | None, wanted: bool) -> LiveNetwork | None:
        if not wanted:
            return None
        weight = (snapshot.cutoff_weight or snapshot.result.network.weight) if snapshot else None
        network = self._handle.read(weight=weight)
        if network.weight is None:
            raise InputError(
                f"{network.name} has no weight column to set the width of its edges.",
                option="weight_width",
            )
        return network

    def _photograph(
        self, snapshot: Snapshot | None, pose: Pose, paper: Paper
    ) -> tuple[Shot, Preview]:
        """The picture, and its measures at the pose's width."""
        view = self._view()
        scene = self._scene(view)
        heading = heading_of(self._handle, scene, snapshot)
        with posed(self._style(view), scene, heading, pose) as figure:
            shot = photograph(view, ViewLegend(view).all_corners(figure), paper)
        fonts = view.values("node", "NODE_LABEL_FONT_SIZE").astype(float)
        is_gene = ~scene.network.node_columns[SHAPE].isin(NOT_GENES).to_numpy()
        font = float(np.median(fonts[is_gene] if is_gene.any() else fonts))
        points = legibility.label_points(font, shot.width, pose.width_mm)
        height_mm = pose.width_mm * shot.crop.height / shot.crop.width
        return shot, Preview(b"", heading.title, pose.width_mm, height_mm, points)
