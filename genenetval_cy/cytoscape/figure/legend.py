"""A legend in the view, made of annotations. It says what the network's own columns hold."""

import numpy as np

from genenetval_cy import columns
from genenetval_cy.cytoscape.figure import styling
from genenetval_cy.cytoscape.rest import tables
from genenetval_cy.cytoscape.rest.client import CyRest
from genenetval_cy.cytoscape.rest.drawn import View, annotation_corners
from genenetval_cy.errors import CytoscapeError
from genenetval_cy.figures import former_legend as legend
from genenetval_cy.figures.classes import classify, stored_scores
from genenetval_cy.figures.former_legend import Item, Legend, Text
from genenetval_cy.figures.styles import Json
from genenetval_cy.network import is_set
from genenetval_cy.scoring.wording import count

_Place = tuple[float, float, int]
_HITS_ON_PATHWAY = "The network's hits, over the links of the reference"


def show_legend(rest: CyRest, suid: int) -> None:
    """Add a legend under the network, or bring it up to date, and fit both in the window."""
    view = View.of(rest, suid)
    draw_legend(view)
    view.fit(*view.corners(view.annotations()))


def draw_legend(view: View) -> None:
    """Draw the legend where it is, if that is clear of the nodes, or else under them."""
    if not view.style().draws_scores:
        raise CytoscapeError(
            "This network is not drawn in a GeneNetVal style, so a legend would not describe it. "
            "Score it, or apply one of the styles."
        )
    annotations = view.annotations()
    drawn = _ours(annotations)
    place = _place_of(drawn)
    if place is None or _covers_nodes(view, drawn):
        place = legend.place(*view.corners([each for each in annotations if each not in drawn]))
    _redraw(view, drawn, place)


def refresh_legend(rest: CyRest, suid: int) -> None:
    """Update a legend in place, if there is one. It goes when the style is no longer ours."""
    view = View.find(rest, suid)
    drawn = _ours(view.annotations()) if view else []
    if not view or not drawn:
        return
    if not view.style().draws_scores:
        _delete(rest, drawn)
    elif place := _place_of(drawn):
        _redraw(view, drawn, place)
    else:
        draw_legend(view)


def remove_legend(rest: CyRest, suid: int) -> None:
    if view := View.find(rest, suid):
        _delete(rest, _ours(view.annotations()))


def has_legend(rest: CyRest, suid: int) -> bool:
    view = View.find(rest, suid)
    return bool(view and _ours(view.annotations()))


def _ours(annotations: list[Json]) -> list[Json]:
    return [each for each in annotations if each.get("name") == legend.NAME]


def _place_of(drawn: list[Json]) -> _Place | None:
    """The title's corner and size, which the user may have changed."""
    title = next((each for each in drawn if each.get("fontStyle") == "bold"), None)
    return (float(title["x"]), float(title["y"]), int(title["fontSize"])) if title else None


def _covers_nodes(view: View, drawn: list[Json]) -> bool:
    corners = np.vstack([annotation_corners(each) for each in drawn])
    _, centres, sizes = view.node_boxes()
    inside = (centres + sizes / 2 > corners.min(axis=0)) & (
        centres - sizes / 2 < corners.max(axis=0)
    )
    return bool(inside.all(axis=1).any())


def _redraw(view: View, drawn: list[Json], place: _Place) -> None:
    """Add what is missing before deleting what is stale, so an interruption keeps the place."""
    x, y, size = place
    stale = list(drawn)
    for item in _read(view).items(size):
        item = legend.moved(item, x, y)
        same = next((each for each in stale if _shows(each, item)), None)
        if same:
            stale.remove(same)
        else:
            _add(view, item)
    _delete(view.rest, stale)


def _shows(annotation: Json, item: Item) -> bool:
    if isinstance(item, Text):
        words, numbers = {"text": item.text}, {"fontSize": float(item.size)}
    else:
        words = {"fillColor": item.colour.upper()}
        numbers = {"width": item.width, "height": item.height, "edgeThickness": item.border}
    return all(annotation.get(key) == word for key, word in words.items()) and all(
        abs(float(annotation.get(key, "nan")) - number) < 0.05
        for key, number in (numbers | {"x": item.x, "y": item.y}).items()
    )


def _add(view: View, item: Item) -> None:
    common = {"newName": legend.NAME, "x": item.x, "y": item.y}
    if isinstance(item, Text):
        font = {"fontFamily": legend.FONT, "fontSize": item.size}
        font["fontStyle"] = "bold" if item.bold else "plain"
        view.command("annotation add text", text=item.text, color=item.colour, **font, **common)
        return
    view.command(
        "annotation add shape",
        type="CUSTOM",
        customShape=item.path,
        width=item.width,
        height=item.height,
        fillColor=item.colour,
        borderThickness=item.border,
        borderColor=item.border_colour,
        **common,
    )


def _delete(rest: CyRest, annotations: list[Json]) -> None:
    for annotation in annotations:
        rest.command("annotation delete", uuidOrName=annotation["uuid"])


def _read(view: View) -> Legend:
    rest, suid = view.rest, view.network
    # The session's style, not the file's, so that the legend follows a user's edits.
    style = view.style()
    wanted = [columns.SCORE, columns.SUGGESTED, columns.DECISION, columns.HIDDEN]
    edges = tables.read_columns(rest, suid, "edge", wanted)
    hidden = is_set(edges[columns.HIDDEN])
    edges = edges[~hidden]
    match = tables.read_columns(rest, suid, "node", [columns.MATCH])[columns.MATCH]
    scores = stored_scores(edges)
    row = tables.network_row(rest, suid)
    level = max(row.get(columns.LEVEL, 1), round(1 / scores[scores > 0].min(initial=1)))
    is_pathway = columns.LEVEL not in row and styling.current_style(rest, suid) == "pathway"
    if columns.LEVEL in row:
        reference = row.get(columns.REFERENCE, "")
        if hidden.any():
            reference += f"; validity includes {count(hidden.sum(), 'hidden edge')}"
        headings = legend.headings(row.get(columns.VALIDITY), level, reference)
    elif is_pathway:
        headings = (row.get("name", ""), _HITS_ON_PATHWAY if (scores > 0).any() else "")
    else:
        headings = (row.get("name", ""), "Not scored as a network of its own")
    return Legend(
        style,
        *headings,
        classify(scores, level, style),
        match.isin(["matched"]).value_counts().to_dict(),
        edges[columns.DECISION].value_counts().to_dict(),
        is_pathway,
    )
