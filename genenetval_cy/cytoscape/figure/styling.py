"""Putting our styles on a network, and the user's own back.

A style that is already in the session is used as it is, so a user's edits to it survive.
"""

import itertools
import re
import time
from dataclasses import replace

import pandas as pd

from genenetval_cy import columns
from genenetval_cy.cytoscape.rest import tables
from genenetval_cy.cytoscape.rest.client import CyRest
from genenetval_cy.cytoscape.rest.drawn import View
from genenetval_cy.errors import CytoscapeError
from genenetval_cy.figures.styles import Style, load_style
from genenetval_cy.figures.text import node_sizes
from genenetval_cy.options import STYLES

_OUR_TITLE = re.compile(rf"(?P<own>.+ \+ )?GeneNetVal (?P<style>{'|'.join(STYLES)})( \(\d+\))?")
_DEFAULT = "default"
_ARROW_SHAPE = "EDGE_TARGET_ARROW_SHAPE"
_TELLTALE = "EDGE_SOURCE_ARROW_SIZE"
"""Unmapped in our styles and unlike Cytoscape's default, so it shows which style is drawn."""
_PAUSES = (0.15, 0.3, 0.6, 1.2, 2.4)
"""Seconds. Cytoscape draws a view afresh 0.12 s after a change of style."""


def apply_style(rest: CyRest, suid: int, style: str = "levels", *, keep_own: bool = False) -> None:
    """Draw a network in one of `STYLES`; with `keep_own`, on a copy of the user's own style.

    A network without a view is left alone.
    """
    ours, view = load_style(style), View.find(rest, suid)
    if view is None:
        return
    before = view.style()
    found = _OUR_TITLE.fullmatch(before.title)
    if not found:
        _remember(view, before)
    if not keep_own:
        _fit_nodes_to_labels(rest, suid)
    if found and found["style"] == style and bool(found["own"]) == keep_own:
        return
    if keep_own:
        wanted = _copy_with_our_edges(rest, _read_style(rest, _users_title(rest, suid)), ours)
    elif ours.title in rest.get("styles"):
        wanted = _read_style(rest, ours.title)
    else:
        wanted = _create(rest, ours)
    _apply_until_drawn(view, wanted)


def restore_style(rest: CyRest, suid: int) -> None:
    """Go back to the style that the network had before ours, unless the user has chosen another."""
    if current_style(rest, suid):
        _apply(View.of(rest, suid), _users_title(rest, suid))


def current_style(rest: CyRest, suid: int) -> str | None:
    """Which of `STYLES` draws the network's edges, if any."""
    found = _our_title(rest, suid)
    return found["style"] if found else None


def keeps_own_style(rest: CyRest, suid: int) -> bool:
    """Whether the network is drawn on a copy of the user's style."""
    found = _our_title(rest, suid)
    return bool(found and found["own"])


def _read_style(rest: CyRest, title: str) -> Style:
    if "/" in title or title.endswith(".json"):
        raise CytoscapeError(
            f"The style '{title}' cannot be copied under that name. Give it a plainer one in "
            "Cytoscape's Style panel, choose it for this network, and try again."
        )
    return Style.from_cyrest(rest.get(f"styles/{title}"), rest.get(f"styles/{title}/dependencies"))


def _our_title(rest: CyRest, suid: int) -> re.Match[str] | None:
    view = View.find(rest, suid)
    return _OUR_TITLE.fullmatch(view.style().title) if view else None


def _remember(view: View, own: Style) -> None:
    """Note the user's style, and the arrows that it draws, which ours then keeps."""
    rest, suid = view.rest, view.network
    tables.write_network_row(rest, suid, {columns.PREVIOUS_STYLE: own.title})
    if _ARROW_SHAPE in own.mappings or own.defaults.get(_ARROW_SHAPE, "NONE") != "NONE":
        arrows = view.values("edge", _ARROW_SHAPE).astype("str")
        tables.write_columns(rest, suid, "edge", arrows.to_frame(columns.ARROW))


def _users_title(rest: CyRest, suid: int) -> str:
    title = tables.network_row(rest, suid).get(columns.PREVIOUS_STYLE, _DEFAULT)
    return title if title in rest.get("styles") else _DEFAULT


def _fit_nodes_to_labels(rest: CyRest, suid: int) -> None:
    nodes = tables.read_columns(rest, suid, "node", [columns.LABEL, columns.LABEL_WIDTH])
    labels = nodes[columns.LABEL].dropna()
    widths = pd.DataFrame({columns.LABEL_WIDTH: node_sizes(labels)[:, 0]}, index=labels.index)
    if len(widths):
        tables.write_columns(rest, suid, "node", widths, old=nodes)


def _copy_with_our_edges(rest: CyRest, own: Style, ours: Style) -> Style:
    """The user's nodes with our edges. An earlier copy is used while its nodes look the same."""
    titles = rest.get("styles")
    # CyREST puts a title into its reply without escaping it.
    name = re.sub(r'["\\]', "-", own.title) + f" + {ours.title}"
    numbered = (f"{name} ({number})" for number in itertools.count(2))
    for title in itertools.chain([name], numbered):
        if title not in titles:
            break
        earlier = _read_style(rest, title)
        if earlier.only("NODE") == own.only("NODE"):
            return earlier
    return _create(rest, replace(own.with_edges_of(ours), title=title))


def _create(rest: CyRest, style: Style) -> Style:
    body, dependencies = style.to_cyrest()
    rest.post("styles", body)
    rest.put(f"styles/{style.title}/dependencies", dependencies)
    return style


def _apply(view: View, title: str) -> None:
    # CyREST's own apply/styles also restyles whichever network is current.
    view.rest.command("vizmap apply", network=f"SUID:{view.network}", styles=title)


def _apply_until_drawn(view: View, style: Style) -> None:
    """A view that was just made may fall back to the default style, while naming ours."""
    edges = view.rest.get(f"networks/{view.network}/edges")
    for pause in _PAUSES:
        began = time.monotonic()
        _apply(view, style.title)
        if not edges or _TELLTALE in style.mappings:
            return
        # A large view takes about as long again to redraw, and applying anew would restart that.
        until = time.monotonic() + pause + 3 * (time.monotonic() - began)
        while time.monotonic() < until:
            time.sleep(pause)
            drawn = view.settings(f"edges/{edges[0]}")[_TELLTALE]
            if float(drawn) == float(style.defaults[_TELLTALE]):
                return
    raise CytoscapeError(
        f"Cytoscape did not draw the style '{style.title}'. Choose it in the Style panel."
    )
