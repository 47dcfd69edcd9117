"""Networks that are already in Python: DataFrames, networkx graphs and lists of pairs."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from genenetval_cy.errors import InputError
from genenetval_cy.io.choices import Choices
from genenetval_cy.io.graphs.attributes import from_networkx, with_choices
from genenetval_cy.io.tables.edge_table import table_network
from genenetval_cy.io.tables.table import Table, frame_table, make_table
from genenetval_cy.network import Network

NAME = "network"


def read_object(source: Any, choices: Choices) -> Network:
    """The network in `source`, read with the user's `choices`."""
    if isinstance(source, pd.DataFrame):
        return table_network(frame_table(source), NAME, choices)
    if hasattr(source, "adj") and hasattr(source, "is_multigraph"):
        return with_choices(from_networkx(source).to_network(str(source.name or NAME)), choices)
    table = _list_table(source)
    if list(table.frame) in (["node 1", "node 2"], ["node 1", "node 2", "weight"]):
        choices = replace(choices, source=choices.source or "1", target=choices.target or "2")
    return table_network(table, NAME, choices)


def _list_table(source: Any) -> Table:
    listed = isinstance(source, Iterable) and not isinstance(source, bytes | Mapping)
    edges: list[Any] = list(source) if listed else [None]
    kinds = {type(edge) for edge in edges}
    if kinds & {set, frozenset}:
        edges = [
            sorted(edge, key=str) if isinstance(edge, set | frozenset) else edge for edge in edges
        ]
    sequences = all(issubclass(kind, tuple | list | np.ndarray | set | frozenset) for kind in kinds)
    if not sequences or not set(map(len, edges)) <= {2, 3}:
        raise InputError(
            f"Cannot read this {type(source).__name__} as a network. Give a path, a DataFrame, "
            "a networkx graph, or a list of (source, target) or (source, target, weight)."
        )
    frame = pd.DataFrame(edges, dtype=object).infer_objects()
    if frame.shape[1] == 3 and isinstance(frame.iloc[0, 2], dict):  # graph.edges(data=True)
        values = pd.DataFrame([cell if isinstance(cell, dict) else {} for cell in frame.pop(2)])
        frame = pd.concat([frame.set_axis(["node 1", "node 2"], axis=1), values], axis=1)
    elif frame.shape[1] == 2 or (frame.shape[1] == 3 and frame[2].dtype.kind in "iuf"):
        frame.columns = ["node 1", "node 2", "weight"][: frame.shape[1]]
    return make_table(frame, from_text=False)
