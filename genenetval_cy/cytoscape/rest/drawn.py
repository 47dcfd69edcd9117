"""What a network's view draws: its values, its nodes' boxes, and where it looks."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np
import pandas as pd

from genenetval_cy.arrays import Floats
from genenetval_cy.cytoscape.rest import views
from genenetval_cy.cytoscape.rest.client import CyRest
from genenetval_cy.errors import CytoscapeError
from genenetval_cy.figures.spacing import bounds
from genenetval_cy.figures.styles import Json, Style
from genenetval_cy.figures.text import text_width

CAMERA = ("NETWORK_CENTER_X_LOCATION", "NETWORK_CENTER_Y_LOCATION", "NETWORK_SCALE_FACTOR")
_LOCATION = ("NODE_X_LOCATION", "NODE_Y_LOCATION")


@dataclass(frozen=True)
class View:
    """A network's first view."""

    rest: CyRest
    network: int
    suid: int

    @classmethod
    def find(cls, rest: CyRest, network: int) -> Self | None:
        suid = views.view_of(rest, network)
        return None if suid is None else cls(rest, network, suid)

    @classmethod
    def of(cls, rest: CyRest, network: int) -> Self:
        view = cls.find(rest, network)
        if view is None:
            raise CytoscapeError(
                "This network has no view to draw. In Cytoscape, choose Edit > Create Views."
            )
        return view

    @property
    def path(self) -> str:
        return f"networks/{self.network}/views/{self.suid}"

    def command(self, command: str, /, **arguments: Any) -> Any:
        return self.rest.command(command, view=f"SUID:{self.suid}", **arguments)

    def style(self) -> Style:
        """The style as the session has it, with any edits, but without its dependencies."""
        return Style.from_cyrest(self.rest.get(f"{self.path}/currentStyle"), [])

    def values(self, kind: Literal["node", "edge"], visual_property: str) -> pd.Series:
        """One property of every node or edge, by SUID."""
        if not self.rest.get(f"networks/{self.network}/{kind}s/count")["count"]:
            return pd.Series()
        return views.drawn_values(self.rest, self.network, self.suid, kind, visual_property)

    def node_boxes(self) -> tuple[pd.Index, Floats, Floats]:
        """The nodes' SUIDs, centres and sizes."""
        names = (*_LOCATION, "NODE_WIDTH", "NODE_HEIGHT")
        table = pd.DataFrame({name: self.values("node", name) for name in names}).sort_index()
        if table.empty:
            raise CytoscapeError("This network has no nodes to draw. Choose another.")
        centres, sizes = np.hsplit(table.to_numpy(dtype=float), 2)
        return table.index, centres, sizes

    def annotations(self) -> list[Json]:
        return self.command("annotation list") or []

    def corners(self, annotations: list[Json]) -> tuple[Floats, Floats]:
        """The top left and bottom right of the nodes together with these annotations."""
        _, centres, sizes = self.node_boxes()
        boxes = [box for each in annotations if "x" in each for box in annotation_corners(each)]
        points = np.vstack([*bounds(centres, sizes), *boxes])
        return points.min(axis=0), points.max(axis=0)

    def settings(self, of: str = "network") -> Json:
        """The view's own properties, such as its size and `CAMERA`, or those of "edges/SUID"."""
        listed = self.rest.get(f"{self.path}/{of}")
        return {each["visualProperty"]: each["value"] for each in listed}

    def look_at(self, x: float, y: float, scale: float) -> None:
        values = zip(CAMERA, (x, y, scale), strict=True)
        self.rest.put(f"{self.path}/network", _listed(values))

    def move_nodes(self, suids: pd.Index, centres: Floats) -> None:
        moves = [
            {"SUID": suid, "view": _listed(zip(_LOCATION, centre, strict=True))}
            for suid, centre in zip(suids.tolist(), centres, strict=True)
        ]
        self.rest.put(f"{self.path}/nodes", moves)

    def fit(self, low: Floats, high: Floats, *, share: float = 0.92) -> None:
        """Look at a rectangle so that it fills a share of the window, unlike CyREST's own fit."""
        settings = self.settings()
        window = np.array([settings["NETWORK_WIDTH"], settings["NETWORK_HEIGHT"]])
        x, y = (low + high) / 2
        self.look_at(x, y, share * (window / np.maximum(high - low, 1)).min())


def _listed(values: Iterable[tuple[str, float]]) -> list[Json]:
    return [{"visualProperty": name, "value": float(value)} for name, value in values]


def annotation_corners(annotation: Json) -> tuple[Floats, Floats]:
    """Cytoscape does not list the size of a text, which is estimated."""
    corner = np.array([annotation["x"], annotation["y"]], dtype=float)
    font = float(annotation.get("fontSize", 0))
    lines = annotation.get("text", "").split("\\n")
    width = annotation.get("width", max(text_width(line, font) for line in lines))
    height = annotation.get("height", 1.3 * font * len(lines))
    return corner, corner + np.array([width, height], dtype=float)
