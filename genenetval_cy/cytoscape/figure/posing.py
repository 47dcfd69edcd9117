"""Changing a view for the moment of an export, and putting everything back."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from genenetval_cy import columns
from genenetval_cy.arrays import Bools
from genenetval_cy.cytoscape.figure.scene import Scene
from genenetval_cy.cytoscape.figure.view_legend import ViewLegend
from genenetval_cy.cytoscape.figure.view_style import ViewStyle
from genenetval_cy.cytoscape.networks.reading import LiveNetwork
from genenetval_cy.cytoscape.rest.tables import Table
from genenetval_cy.cytoscape.rest.view import View
from genenetval_cy.figures.heading import Heading
from genenetval_cy.figures.marks import flags
from genenetval_cy.figures.spacing import unlevel
from genenetval_cy.figures.styles import Style

_LEFT_OUT, _WIDTH = columns.PREFIX + "left_out", columns.PREFIX + "width"
_THINNEST, _THICKEST = 0.8, 6.0
_MARKS = ("EDGE_LABEL", "EDGE_LABEL_BACKGROUND_SHAPE")


@dataclass(frozen=True)
class Pose:
    """How a figure differs from the view on screen.

    Attributes:
        width_mm: The printed width, which sets the size of the legend.
        legend: Whether there is one.
        title: The legend's first line, in place of ours.
        marks: Whether decisions get their tick or cross.
        weighted: The network with its weights, if they set the edges' widths.
    """

    width_mm: float
    legend: bool
    title: str | None
    marks: bool
    weighted: LiveNetwork | None


@contextmanager
def posed(style: ViewStyle, scene: Scene, heading: Heading, pose: Pose) -> Iterator[Scene]:
    """Make the view look like the figure, and afterwards as it was.

    Args:
        style: The view's style.
        scene: What it draws now.
        heading: The words above its legend.
        pose: What is to differ.

    Yields:
        What the figure draws.
    """
    view, tables, legend = style.view, style.tables, ViewLegend(style.view)
    with ExitStack() as undo:
        undo.callback(view.look_at, *view.camera())
        for table in (tables.nodes, tables.edges):
            if selected := table.selected():
                undo.callback(table.select, selected)
                table.select([])
        on_screen = view.style()
        if not on_screen.draws_scores:
            legend.remove()  # It was left by a style that is no longer drawn.
            yield scene
            return
        figure = scene.without_stranded()
        if before := legend.place():
            undo.callback(legend.draw, scene.legend(on_screen, heading), scene, before)
        else:
            undo.callback(legend.remove)
        if pose.marks:
            undo.enter_context(_without_level_edges(view, scene))
        note = undo.enter_context(_restyled(style, scene, figure, pose))
        if pose.legend:
            heading = replace(heading, notes=(*heading.notes, *note)).titled(pose.title)
            at = legend.place_for(figure, pose.width_mm, on_screen=scene)
            legend.draw(figure.legend(view.style(), heading), figure, at)
        else:
            legend.remove()
        yield figure


@contextmanager
def _without_level_edges(view: View, scene: Scene) -> Iterator[None]:
    network = scene.network
    marked = network.edge_columns[columns.DECISION].notna().to_numpy()
    centres = unlevel(scene.centres, network.source[marked], network.target[marked])
    moved = (centres != scene.centres).any(axis=1)
    try:
        view.move_nodes(network.node_suids[moved], centres[moved])
        yield
    finally:
        view.move_nodes(network.node_suids[moved], scene.centres[moved])


@contextmanager
def _restyled(style: ViewStyle, scene: Scene, figure: Scene, pose: Pose) -> Iterator[list[str]]:
    """Yields what the legend must add."""
    network, tables = scene.network, style.tables
    nodes, edges = scene.nodes_drawn & ~figure.nodes_drawn, scene.edges_drawn & ~scene.lines
    unmarked = not pose.marks and network.edge_columns[columns.DECISION].notna().any()
    if not (nodes.any() or edges.any() or unmarked or pose.weighted is not None):
        yield []
        return
    edge_values, notes = pd.DataFrame({_LEFT_OUT: flags(edges)}, network.edge_suids), []
    if pose.weighted is not None:
        scale = 0.4 if (choice := style.choice()) and choice.is_fine else 1
        widths, note = _widths(pose.weighted, network.edge_suids, scene.edges_drawn)
        edge_values[_WIDTH], notes = scale * widths, [note]

    def change(style: Style) -> Style:
        hiding = {"mappingType": "discrete", "map": [{"key": "true", "value": "false"}]}
        for name in ("NODE_VISIBLE", "EDGE_VISIBLE"):
            style = style.mapping(name, _LEFT_OUT, mappingColumnType="Boolean", **hiding)
        for name in _MARKS if unmarked else ():
            style = style.mapping(name, None)
        if pose.weighted is not None:
            passing = {"mappingType": "passthrough", "mappingColumnType": "Double"}
            style = style.mapping("EDGE_WIDTH", _WIDTH, **passing)
        return style

    node_values = pd.DataFrame({_LEFT_OUT: flags(nodes)}, network.node_suids)
    with _lent(tables.nodes, node_values), _lent(tables.edges, edge_values), style.changed(change):
        yield notes


@contextmanager
def _lent(table: Table, values: pd.DataFrame) -> Iterator[None]:
    try:
        table.write(values)
        yield
    finally:
        for name in values.columns.intersection(list(table.types())):
            table.delete(name)


def _widths(weighted: LiveNetwork, edges: pd.Index, drawn: Bools) -> tuple[pd.Series, str]:
    """Widths in proportion to the drawn edges' strength, and a sentence that gives the scale."""
    strength = pd.Series(weighted.strength(), weighted.edge_suids).reindex(edges)
    strength = strength.where(np.isfinite(strength) & drawn)
    low, high, name = strength.min(), strength.max(), str(weighted.weight)
    widths = _THINNEST + (_THICKEST - _THINNEST) * ((strength - low) / (high - low)).fillna(0)
    name = f"|{name}|" if weighted.weight_order == "size" else name
    sign = -1 if weighted.weight_order == "smallest" else 1
    return (
        widths,
        f"Line width shows {name}, from {sign * low:.3g} to {sign * high:.3g} (thickest).",
    )
