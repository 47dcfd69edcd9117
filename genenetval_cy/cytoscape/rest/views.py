"""A network's view, and the values drawn in it."""

from typing import Literal

import numpy as np
import pandas as pd

from genenetval_cy.arrays import Floats
from genenetval_cy.cytoscape.rest.client import CyRest


def view_of(rest: CyRest, suid: int) -> int | None:
    """The network's first view. Cytoscape makes none for a very large network."""
    return min(rest.find(f"networks/{suid}/views") or [], default=None)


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
