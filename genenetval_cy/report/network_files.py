"""A converted pathway as a file for other programs."""

from pathlib import Path

import pandas as pd

from genenetval_cy import columns
from genenetval_cy.errors import InputError
from genenetval_cy.io.writing.csv_files import LIST_SEPARATOR, write_csv
from genenetval_cy.network import Network
from genenetval_cy.storage import PathLike, atomic_path


def edge_list(network: Network) -> pd.DataFrame:
    """A row for each link of a reference's `network`: its genes' ids and symbols, and why."""
    labels = pd.Index(network.node_columns[columns.LABEL])
    ends = {
        "source": network.nodes[network.source],
        "target": network.nodes[network.target],
        "source_label": labels[network.source],
        "target_label": labels[network.target],
    }
    reasons = network.edge_columns.rename(columns=lambda name: name.removeprefix(columns.PREFIX))
    return pd.DataFrame(ends).join(reasons)


def write_network(network: Network, path: PathLike, *, overwrite: bool = False) -> Path:
    """Write a converted pathway for other programs.

    Args:
        network: What `Reference.network` gave.
        path: The file, whose name ends in .csv, .sif or .graphml.
        overwrite: Whether a file that is there may be replaced.

    Returns:
        The file's path.
    """
    path, table = Path(path), edge_list(network)
    ending = path.suffix.lower()
    if ending == ".csv":
        return write_csv(table, path, overwrite=overwrite)
    if ending not in (".sif", ".graphml"):
        raise InputError(f"Cannot write {path.name}. End its name in .csv, .sif or .graphml.")
    with atomic_path(path, overwrite=overwrite) as partial:
        if ending == ".sif":
            table[["source", "support", "target"]].to_csv(
                partial, sep="\t", header=False, index=False
            )
        else:
            import networkx as nx

            graph = network.to_networkx()
            for *_, values in graph.edges(data=True):
                values["pathways"] = LIST_SEPARATOR.join(values["pathways"])
            nx.write_graphml(graph, partial)
    return path
