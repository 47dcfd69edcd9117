"""A network's view: positions, and where it looks."""

from collections.abc import Mapping
from typing import Literal

import numpy as np
import pandas as pd

from genenetval_cy.arrays import Floats
from genenetval_cy.cytoscape.cyrest import CyRest

_MARGIN = 160.0
_CLOSEST_ZOOM = 1.5


def view_of(rest: CyRest, suid: int) -> int | None:
    """The network's first view. Cytoscape makes none for a very large network."""
    return min(rest.get(f"networks/{suid}/views"), default=None)


def drawn_values(
    rest: CyRest, suid: int, view: int, kind: Literal["node", "edge"], visual_property: str
) -> pd.Series:
    """One visual property of every node or edge, by SUID."""
    drawn = rest.get(f"networks/{suid}/views/{view}/{kind}s", visualProperty=visual_property)
    return pd.Series([item["view"][0]["value"] for item in drawn], [i["SUID"] for i in drawn])


def read_positions(rest: CyRest, suid: int, nodes: pd.Index) -> Floats | None:
    """Where these nodes are, or None if they have not been laid out."""
    view = view_of(rest, suid)
    if view is None or nodes.empty:
        return None
    axes = [drawn_values(rest, suid, view, "node", f"NODE_{axis}_LOCATION") for axis in "XY"]
    positions = np.column_stack([axis.reindex(nodes).to_numpy(dtype=float) for axis in axes])
    return positions if np.isfinite(positions).all() and positions.any() else None


def look_at_edge(rest: CyRest, suid: int, edge: int) -> None:
    """Centre the view on an edge, as close as shows both of its ends."""
    view = view_of(rest, suid)
    if view is None:
        return
    path = f"networks/{suid}/views/{view}"
    ends = [rest.get(f"networks/{suid}/edges/{edge}/{end}")[end] for end in ("source", "target")]
    nodes = [_properties(rest, f"{path}/nodes/{node}") for node in ends]
    points = np.array([[node[f"NODE_{axis}_LOCATION"] for axis in "XY"] for node in nodes])
    window = _properties(rest, f"{path}/network")
    size = np.array([window["NETWORK_WIDTH"], window["NETWORK_HEIGHT"]])
    x, y = points.mean(axis=0)
    zoom = min(_CLOSEST_ZOOM, *(size / (np.ptp(points, axis=0) + 2 * _MARGIN)))
    camera = {"CENTER_X_LOCATION": x, "CENTER_Y_LOCATION": y, "SCALE_FACTOR": zoom}
    body = [{"visualProperty": f"NETWORK_{key}", "value": value} for key, value in camera.items()]
    rest.put(f"{path}/network", body)


def _properties(rest: CyRest, path: str) -> Mapping[str, float]:
    return {item["visualProperty"]: item["value"] for item in rest.get(path)}
