"""The one form that every input network takes."""

from dataclasses import dataclass, field, replace
from typing import Literal, Self

import numpy as np
import pandas as pd

from genenetval_cy.arrays import Floats, Ints
from genenetval_cy.errors import InputError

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

    def __len__(self) -> int:
        return len(self.source)

    def __repr__(self) -> str:
        return f"<Network {self.name!r}: {len(self.nodes):,} nodes, {len(self):,} edges>"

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

    def take(self, rows: Ints) -> Self:
        """The network of these edges, with only the nodes that they touch."""
        source, target = self.source[rows], self.target[rows]
        used = np.zeros(len(self.nodes), dtype=bool)
        used[source] = used[target] = True
        kept = np.flatnonzero(used)
        renumbered = np.cumsum(used, dtype=np.int32) - 1
        return replace(
            self,
            nodes=self.nodes[kept],
            source=renumbered[source],
            target=renumbered[target],
            edge_columns=_take_rows(self.edge_columns, rows),
            node_columns=_take_rows(self.node_columns, kept),
            positions=None if self.positions is None else self.positions[kept],
        )


def _take_rows(table: pd.DataFrame, rows: Ints) -> pd.DataFrame:
    return table.take(rows).reset_index(drop=True) if len(table.columns) else pd.DataFrame()
