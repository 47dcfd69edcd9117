"""The one form that every input network takes."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal, Self

import numpy as np
import pandas as pd

from genenetval_cy import columns
from genenetval_cy.arrays import Bools, Floats, Ints
from genenetval_cy.errors import InputError

if TYPE_CHECKING:
    import networkx as nx

WeightOrder = Literal["largest", "size", "smallest"]


@dataclass(frozen=True, eq=False, repr=False)
class Network:
    """Nodes and edges in input order, with the user's own columns.

    `source` and `target` are positions in `nodes`, which holds text and may repeat a name.
    `node_columns` and `edge_columns` have a default index and one row for each node and edge,
    or no columns. `weight` names one of `edge_columns`. `notes` say how the input was read.
    """

    name: str
    nodes: pd.Index
    source: Ints
    target: Ints
    edge_columns: pd.DataFrame = field(default_factory=pd.DataFrame)
    node_columns: pd.DataFrame = field(default_factory=pd.DataFrame)
    positions: Floats | None = None
    directed: bool = False
    weight: str | None = None
    weight_order: WeightOrder = "largest"
    notes: tuple[str, ...] = ()
    curated_from: str = ""
    """For a network without its rejected edges, the name of the original."""

    def __len__(self) -> int:
        return len(self.source)

    def __repr__(self) -> str:
        return f"<Network {self.name!r}: {len(self.nodes):,} nodes, {len(self):,} edges>"

    @cached_property
    def suggested(self) -> Bools:
        """Edges that were added from a reference, and are not the user's inference."""
        return suggested_in(self.edge_columns, len(self))

    def strength(self, weights: Floats | None = None) -> Floats:
        """The edges' weights, or the given ones, turned so that larger is stronger."""
        if self.weight is None:
            raise InputError(
                f"{self.name} has no weight column, so its edges cannot be ranked. "
                "Name one with --weight."
            )
        if weights is None:
            weights = self.edge_columns[self.weight].to_numpy(dtype=float, na_value=np.nan)
        if self.weight_order == "size":
            return np.abs(weights)
        return -weights if self.weight_order == "smallest" else weights

    def passes(self, cutoff: float) -> Bools:
        """Which edges are at least as strong as this weight. Those with no weight are not."""
        return self.strength() >= self.strength(np.array([float(cutoff)]))[0]

    def nodes_of(self, rows: Ints) -> Ints:
        """The positions of the nodes that these edges touch, in order."""
        used = np.zeros(len(self.nodes), dtype=bool)
        used[self.source[rows]] = used[self.target[rows]] = True
        return np.flatnonzero(used)

    def take(self, rows: Ints) -> Self:
        """The network of these edges, with only the nodes that they touch."""
        kept = self.nodes_of(rows)
        renumbered = np.zeros(len(self.nodes), dtype=np.int32)
        renumbered[kept] = np.arange(len(kept))
        return replace(
            self,
            nodes=self.nodes[kept],
            source=renumbered[self.source[rows]],
            target=renumbered[self.target[rows]],
            edge_columns=_take_rows(self.edge_columns, rows),
            node_columns=_take_rows(self.node_columns, kept),
            positions=None if self.positions is None else self.positions[kept],
        )

    def to_networkx(self) -> "nx.Graph":
        """A graph with one node for each name and one edge for each pair, and their columns."""
        import networkx as nx

        graph = nx.DiGraph(name=self.name) if self.directed else nx.Graph(name=self.name)
        names = self.nodes.to_numpy(dtype=object)
        graph.add_nodes_from(zip(names, _records(self.node_columns, len(names)), strict=True))
        attributes = _records(self.edge_columns, len(self))
        graph.add_edges_from(zip(names[self.source], names[self.target], attributes, strict=True))
        return graph


def is_set(flags: pd.Series) -> Bools:
    """A column of booleans, which a file may have turned into text."""
    return flags.astype("str").str.lower().eq("true").to_numpy(dtype=bool)


def suggested_in(table: pd.DataFrame, rows: int) -> Bools:
    found = np.zeros(rows, dtype=bool)
    if columns.SUGGESTED in table:
        found |= is_set(table[columns.SUGGESTED])
    if columns.INTERACTION in table:
        found |= table[columns.INTERACTION].isin([columns.SUGGESTED_INTERACTION]).to_numpy()
    return found


def _records(table: pd.DataFrame, count: int) -> list[dict[str, object]]:
    names = [name.removeprefix(columns.PREFIX) for name in table.columns]
    values = [table[name].tolist() for name in table.columns]
    rows = zip(*values, strict=True) if values else [()] * count
    return [dict(zip(names, row, strict=True)) for row in rows]


def _take_rows(table: pd.DataFrame, rows: Ints) -> pd.DataFrame:
    return table.take(rows).reset_index(drop=True) if len(table.columns) else pd.DataFrame()
