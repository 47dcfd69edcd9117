"""Any input as a `Network`."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import pandas as pd

from genenetval_cy.errors import GeneNetValError, InputError
from genenetval_cy.io.cell_types import cell_text
from genenetval_cy.io.choices import Choices
from genenetval_cy.io.cuts import check_cut, cut
from genenetval_cy.io.formats import Content, GraphFile, network_in, open_file
from genenetval_cy.io.objects import read_object
from genenetval_cy.io.tables.edge_table import named_ends
from genenetval_cy.io.weights import with_weight
from genenetval_cy.network import Network, WeightOrder
from genenetval_cy.storage import PathLike

PREVIEW_ROWS = 6
PREVIEW_COLUMNS = 60
PREVIEW_CELL = 80


def read_network(
    source: Any,
    *,
    source_column: str | None = None,
    target_column: str | None = None,
    weight: str | None = None,
    order: WeightOrder | None = None,
    top: int | None = None,
    min_weight: float | None = None,
    directed: bool | None = None,
) -> Network:
    """Read a network, and keep its strongest edges if asked.

    Args:
        source: A path, a DataFrame, a networkx graph, a list of pairs or triples, or a `Network`.
        source_column: The column of regulators or first genes, by heading or by number from 1.
            Like the options below, it is found unless it is given.
        target_column: The column of the other genes.
        weight: The column that ranks the edges, or "none".
        order: Which weights are the strongest: the "largest", the "smallest", or the largest in
            "size" whatever their sign.
        top: Keep only this many of the strongest edges.
        min_weight: Keep only the edges that are at least this strong.
        directed: Whether the edges point from source to target.

    Returns:
        The network, in input order. Its `notes` say what was chosen and what was left out.

    Raises:
        InputError: If the input is no network, or a cut depends on an order that is not clear.

    >>> network = read_network([("HXK1", "PGI1", 0.4), ("PGI1", "PFK1", -0.9)], top=1)
    >>> list(network.nodes)
    ['PGI1', 'PFK1']
    """
    check_cut(top, min_weight)
    choices = Choices(source_column, target_column, weight, order)
    if isinstance(source, Network):
        network, cutting = source, top is not None or min_weight is not None
        if weight not in (None, source.weight) or order or (cutting and source.weight is None):
            network = with_weight(source, weight or source.weight, order)
    elif isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        network = _with_edges(network_in(open_file(path, choices), path, choices))
    else:
        network = _with_edges(read_object(source, choices))
    return cut(_with_chosen_direction(network, directed), top=top, min_weight=min_weight)


def _with_edges(network: Network) -> Network:
    if not len(network):
        raise InputError(f"{network.name} has no edges. Check that it is the right input.")
    return network


def _with_chosen_direction(network: Network, directed: bool | None) -> Network:
    if directed is None or directed == network.directed:
        return network
    return replace(network, directed=directed, arrowless=None)


@dataclass(frozen=True)
class Preview:
    """How a file would be read.

    Attributes:
        headings: The table's headings, each of which can name a column. Without a header they
            are "column 1" and so on.
        rows: Its first rows, as text. Of a graph or a matrix, they are the first edges.
        source: The column of sources, or None if the format leaves no choice.
        target: The column of targets.
        weight: The column of weights, if any.
        order: Which weights are the strongest.
        order_doubt: Why that is only a guess, or "".
        directed: Whether the edges point from source to target.
        edges: How many edges there are before any cut.
        notes: What was chosen and left out.
        error: Why the file cannot be read like this, or "".
        option: The argument of `read_network` that mends the error, if one does.
    """

    headings: list[str] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)
    source: str | None = None
    target: str | None = None
    weight: str | None = None
    order: WeightOrder = "largest"
    order_doubt: str = ""
    directed: bool = False
    edges: int = 0
    notes: tuple[str, ...] = ()
    error: str = ""
    option: str | None = None


def preview(path: PathLike, **reading: Any) -> Preview:
    """Try to read a file, so that the user can see and change what is chosen.

    Args:
        path: The file.
        **reading: Any options of `read_network`.

    Returns:
        The first rows and the choices, as far as reading got, with the error if there is one.
    """
    path, shown = Path(path).expanduser(), Preview()
    top, min_weight = reading.pop("top", None), reading.pop("min_weight", None)
    try:
        choices = Choices(*map(reading.get, ("source_column", "target_column", "weight", "order")))
        content = open_file(path, choices)
        shown = _first_rows(content, None)
        network = _with_edges(network_in(content, path, choices))
        source, target = network.end_columns or (None, None)
        shown = replace(
            _first_rows(content, network),
            source=source,
            target=target,
            weight=network.weight,
            order=network.weight_order,
            order_doubt=network.order_doubt,
            directed=_with_chosen_direction(network, reading.get("directed")).directed,
            edges=len(network),
            notes=network.notes,
        )
        return replace(shown, notes=read_network(network, top=top, min_weight=min_weight).notes)
    except GeneNetValError as error:
        return replace(shown, error=str(error), option=error.option)


def _first_rows(content: Content, network: Network | None) -> Preview:
    if isinstance(content, GraphFile):
        frame = _first_edges(content.network)
    elif network is None:
        frame = min(content, key=lambda table: named_ends(table) is None).frame
    else:
        ends = set(network.end_columns)
        read = (table.frame for table in content if ends and ends <= set(table.frame))
        frame = next(read, _first_edges(network))
    first = frame.iloc[:PREVIEW_ROWS, :PREVIEW_COLUMNS].astype(object)
    rows = [[cell_text(cell)[:PREVIEW_CELL] for cell in row] for row in first.to_numpy()]
    return Preview(list(first.columns), rows)


def _first_edges(network: Network) -> pd.DataFrame:
    ends = {"source": network.source, "target": network.target}
    names = pd.DataFrame({end: network.nodes[nodes[:PREVIEW_ROWS]] for end, nodes in ends.items()})
    return pd.concat([names, network.edge_columns.head(PREVIEW_ROWS)], axis=1)
