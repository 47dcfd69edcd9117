"""network.cx2: the scored network with positions and style, for Cytoscape and NDEx."""

from html import escape

import numpy as np
import orjson
import pandas as pd

from genenetval_cy import __version__, columns
from genenetval_cy.figures.classes import repeat_marks
from genenetval_cy.figures.legend import NAME as LEGEND_NAME
from genenetval_cy.figures.styles import Json
from genenetval_cy.report.cx2_style import annotations, visual_properties
from genenetval_cy.report.figure import Figure, make_figure, reference_text
from genenetval_cy.scoring.result import Result

MAX_EDGES = 20_000
MAX_NODES = 5_000

_TAKEN = {"id", "suid", "selected", "shared name", "shared interaction"}
"""Names that CX2 reserves, or that Cytoscape would take for its own columns."""
_TYPES = {"b": "boolean", "i": "long", "u": "long", "f": "double"}
_SMALL_WINDOW = np.array([900, 500])


def render_cx2(result: Result) -> bytes:
    """The network in CX2. Past `MAX_EDGES` or `MAX_NODES`, the part that its description states."""
    figure = make_figure(result, max_edges=MAX_EDGES, max_nodes=MAX_NODES)
    network = figure.shown.network
    node_types, node_rows = _attributes(_node_table(figure))
    edge_types, edge_rows = _attributes(_edge_table(figure.shown))
    network_types, network_rows = _attributes(_network_table(result, figure))
    nodes = enumerate(zip(figure.positions.round(1).tolist(), node_rows, strict=True))
    edges = enumerate(zip(network.source.tolist(), network.target.tolist(), edge_rows, strict=True))
    declared = {*node_types, *edge_types} - {columns.ARROW}
    aspects = {
        "attributeDeclarations": [
            {"networkAttributes": network_types, "nodes": node_types, "edges": edge_types}
        ],
        "networkAttributes": network_rows,
        "nodes": [{"id": i, "x": x, "y": y, "v": row} for i, ((x, y), row) in nodes],
        "edges": [{"id": i, "s": s, "t": t, "v": row} for i, (s, t, row) in edges],
        "visualEditorProperties": [{"properties": figure.style.dependencies | _viewport(figure)}],
        "visualProperties": [
            visual_properties(figure.style, directed=network.directed, declared=declared)
        ],
    }
    counts = [{"name": name, "elementCount": len(items)} for name, items in aspects.items()]
    return orjson.dumps(
        [
            {"CXVersion": "2.0", "hasFragments": False},
            {"metaData": counts},
            *({name: items} for name, items in aspects.items()),
            {"status": [{"error": "", "success": True}]},
        ]
    )


def _network_table(result: Result, figure: Figure) -> pd.DataFrame:
    sentences = [*result.summary(), f"Scored by GeneNetVal for Cytoscape {__version__}."]
    if figure.part:
        sentences.insert(0, f"This file holds {figure.part}; edges.csv has every edge.")
    row = {
        "name": result.network.name + (" (part)" if figure.part else ""),
        # NDEx shows a description as HTML.
        "description": escape(" ".join(sentences), quote=False),
        columns.VALIDITY: np.nan if result.validity is None else result.validity,
        columns.LEVEL: result.level,
        columns.REFERENCE: reference_text(result, figure.part),
        "__Annotations": annotations(figure.legend, LEGEND_NAME),
    }
    return pd.DataFrame([row])


def _node_table(figure: Figure) -> pd.DataFrame:
    network, genes = figure.shown.network, figure.shown.genes
    ours = {
        "name": network.nodes,
        columns.LABEL: genes["label"],
        columns.LABEL_WIDTH: figure.sizes[:, 0],
        columns.KEGG_ID: genes["gene"],
        columns.MATCH: genes["match"],
    }
    return _joined(pd.DataFrame(ours), network.node_columns)


def _edge_table(result: Result) -> pd.DataFrame:
    table = result.edge_table(evidence=True)
    ours = table[list(columns.COMPUTED)].add_prefix(columns.PREFIX)
    ours = ours.assign(**repeat_marks(result.network))
    if result.network.directed:
        ours[columns.ARROW] = "DELTA"
    if result.network.suggested.any():
        ours[columns.SUGGESTED] = result.network.suggested
    theirs = table.drop(columns=["source", "target", "source_gene", "target_gene"])
    joined = _joined(ours, theirs.drop(columns=list(columns.COMPUTED)))
    if "name" not in joined.columns.str.lower():
        joined["name"] = table["source"] + " (interacts with) " + table["target"]
    return joined


def _joined(ours: pd.DataFrame, theirs: pd.DataFrame) -> pd.DataFrame:
    """Add the user's columns, under another name where theirs is taken. Case does not count."""
    joined = {name: ours[name] for name in ours}
    for name, values in theirs.items():
        if name.startswith(columns.PREFIX) and name in joined:
            continue
        while name.lower() in _TAKEN.union(map(str.lower, joined)):
            name = f"input_{name}"
        joined[name] = values
    return pd.DataFrame(joined)


def _attributes(table: pd.DataFrame) -> tuple[Json, list[Json]]:
    """The columns' declarations, and the cells of each row that are set."""
    declarations = {}
    rows: list[Json] = [{} for _ in range(len(table))]
    for name, column in table.items():
        present = column.dropna()
        if present.dtype.kind == "f":
            present = present[np.isfinite(present)]
        kind, cells = _typed(present)
        declarations[name] = {"d": "integer" if name == columns.LEVEL else kind}
        for row, cell in zip(present.index, cells, strict=True):
            rows[row][name] = cell
    return declarations, rows


def _typed(column: pd.Series) -> tuple[str, list[object]]:
    cells = column.tolist()
    if column.dtype.kind in _TYPES:
        return _TYPES[column.dtype.kind], cells
    if cells and all(isinstance(cell, list) for cell in cells):
        return "list_of_string", [list(map(str, cell)) for cell in cells]
    return "string", list(map(str, cells))


def _viewport(figure: Figure) -> dict[str, float]:
    x, y = ((figure.low + figure.high) / 2).tolist()
    return {
        "NETWORK_CENTER_X_LOCATION": x,
        "NETWORK_CENTER_Y_LOCATION": y,
        "NETWORK_SCALE_FACTOR": float((_SMALL_WINDOW / (figure.high - figure.low)).min()),
    }
