"""Any input as a `Network`."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from genenetval_cy.errors import InputError
from genenetval_cy.io.graphs.attributes import Graph, from_networkx, read_gml
from genenetval_cy.io.opening import decode, read_start, read_whole
from genenetval_cy.io.tables.delimited import Table, file_pieces, read_table
from genenetval_cy.io.tables.edge_table import Choices, table_network
from genenetval_cy.io.tables.sheets import read_workbook
from genenetval_cy.io.tables.sif import looks_like_sif, read_sif
from genenetval_cy.io.tables.workbooks import is_workbook
from genenetval_cy.io.weights import check_cut, cut, with_weight
from genenetval_cy.network import Network

_GRAPH_STARTS = {
    "XML": re.compile(r"\s*<(\?xml|!|\w*:?(graph|pathway|html))"),
    "JSON": re.compile(r'\s*(\{\s*["}]|\[\s*[\[{\]])'),
    "GML": re.compile(r"(\s*(#.*|(Creator|Version)\b.*)\n)*\s*graph\s*\["),
}


def read_network(
    source: Any,
    *,
    source_column: str | None = None,
    target_column: str | None = None,
    weight: str | None = None,
    top: int | None = None,
    min_weight: float | None = None,
    directed: bool | None = None,
) -> Network:
    """Read a path, DataFrame, networkx graph, list of pairs or triples, or cut a `Network`.

    Columns are found unless they are named, by heading or by number from 1. `top` and
    `min_weight` keep the strongest edges, in input order. `Network.notes` says what was chosen.

    >>> network = read_network([("HXK1", "PGI1", 0.4), ("PGI1", "PFK1", -0.9)], top=1)
    >>> list(network.nodes)
    ['PGI1', 'PFK1']
    """
    check_cut(top, min_weight)
    choices = Choices(source_column, target_column, weight)
    if isinstance(source, Network):
        unranked = source.weight is None and (top is not None or min_weight is not None)
        network = with_weight(source, weight) if weight is not None or unranked else source
    else:
        network = _read(source, choices)
        if not len(network):
            raise InputError(f"{network.name} has no edges. Check that it is the right input.")
    if directed is not None:
        network = replace(network, directed=directed)
    return cut(network, top=top, min_weight=min_weight)


def _read(source: Any, choices: Choices) -> Network:
    if isinstance(source, str | os.PathLike):
        return _read_file(Path(source).expanduser(), choices)
    if isinstance(source, pd.DataFrame):
        frame = _with_index(source).copy(deep=False)
        for position in np.flatnonzero(frame.dtypes == "category"):
            frame.isetitem(position, frame.iloc[:, position].cat.remove_unused_categories())
        return table_network(Table(frame), "network", choices, from_file=False)
    if hasattr(source, "adj") and hasattr(source, "is_multigraph"):
        return _with_choices(
            from_networkx(source).to_network(str(source.name or "network")), choices
        )
    return _read_pairs(source, choices)


def _with_index(frame: pd.DataFrame) -> pd.DataFrame:
    """An index that holds names, as in a matrix or a stacked one, becomes the first columns."""
    index = frame.index
    if index.nlevels == 1 and index.dtype.kind in "iu" and index.name is None:
        numbered = list(frame.columns) == list(range(frame.shape[1]))
        square = len(index) == frame.shape[1] and set(index) == set(frame.columns)
        if numbered or not square:
            return frame
    levels = [
        level if level is not None else "" if index.nlevels == 1 else f"node {number}"
        for number, level in enumerate(index.names, 1)
    ]
    flat = frame.set_axis(frame.columns.to_flat_index(), axis=1)
    return flat.reset_index(names=levels, allow_duplicates=True)


def _read_pairs(source: Any, choices: Choices) -> Network:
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
        choices = replace(choices, source=choices.source or "1", target=choices.target or "2")
    return table_network(Table(frame), "network", choices, from_file=False)


def _read_file(path: Path, choices: Choices) -> Network:
    """The content decides the format, since extensions often mislead; only SIF needs its own."""
    inner = Path(path.stem) if path.suffix.lower() == ".gz" else path
    name, extension = inner.stem, inner.suffix.lower()
    start = read_start(path, 4096)
    if extension == ".cys":
        raise InputError(
            f"{path.name} is a Cytoscape session. Open it in Cytoscape, and give the network's "
            "name with --network (or --network current)."
        )
    if is_workbook(path):
        return read_workbook(path, name, choices)
    text = start.decode("utf-8-sig", errors="replace")
    for kind, pattern in _GRAPH_STARTS.items():
        if pattern.match(text):
            return _with_choices(_read_graph(path, kind, name), choices)
    named_ends = choices.source is not None or choices.target is not None
    spaced = " " in text or "\t" in text
    if spaced and not named_ends and (extension == ".sif" or looks_like_sif(text)):
        return _with_choices(read_sif(decode(read_whole(path), path.name), name), choices)
    table = read_table(file_pieces(path), path.name, headings=choices.headings)
    return table_network(table, name, choices)


def _read_graph(path: Path, kind: str, name: str) -> Network:
    from genenetval_cy.io.graphs.json_formats import read_json
    from genenetval_cy.io.graphs.xml_formats import read_xml

    content = read_whole(path)
    try:
        if kind == "XML":
            graph: Graph = read_xml(content)
        else:
            graph = (read_json if kind == "JSON" else read_gml)(decode(content, path.name))
        return graph.to_network(name)
    except InputError:
        raise
    except (
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        OverflowError,
        RecursionError,
    ) as error:
        # A document of the wrong shape fails wherever a part is missing or of another type.
        causes = {KeyError: f"{error} is missing", RecursionError: "it is nested too deeply"}
        cause = causes.get(type(error), str(error))
        raise InputError(
            f"{path.name} cannot be read as a network in {kind}: {cause[:200]}. If it is cut short "
            "or damaged, export it again."
        ) from error


def _with_choices(network: Network, choices: Choices) -> Network:
    if choices.source is not None or choices.target is not None:
        raise InputError(
            f"{network.name} is a graph, so it has no source and target columns to choose. Leave "
            "those options out."
        )
    return with_weight(network, choices.weight)
