"""Any input to a `Network`."""

import os
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from genenetval_cy.networks.delimited import read_text_table
from genenetval_cy.networks.network import Network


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
    """Read a path, DataFrame, networkx graph or list of pairs."""
    if isinstance(source, Network):
        return source
    name = "network"
    if isinstance(source, str | os.PathLike):
        name, table = Path(source).stem, read_text_table(source)
        if Path(source).suffix == ".sif":
            table = table[[0, 2, 1]]
        elif table.iloc[0, 0].lower() == "source":
            table = table.iloc[1:]
    else:
        table = pd.DataFrame(list(source.edges()) if hasattr(source, "adj") else source)
    codes, nodes = pd.factorize(pd.concat([table.iloc[:, 0], table.iloc[:, 1]]))
    first, second = np.split(codes.astype(np.int32), 2)
    return Network(name, nodes.astype("str"), first, second, directed=bool(directed))
