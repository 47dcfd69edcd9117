"""The ends of the last large network's edges, kept on disk for the next command.

CyREST only gives them in an export of the whole network, which is most of the time of scoring
again. They never change while Cytoscape runs. The file holds SUIDs, and no names.
"""

from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
import pandas as pd

from genenetval_cy.cytoscape.scores.reading import LiveNetwork, bare_graph
from genenetval_cy.errors import OutputError
from genenetval_cy.storage import atomic_path, cache_folder

MIN_EDGES = 20_000


def load(key: str) -> LiveNetwork | None:
    """The graph that was saved under this `OpenNetwork.key`, if it is still there and whole."""
    with (
        suppress(OSError, ValueError, KeyError, EOFError, BadZipFile),
        _path().open("rb") as file,
        np.load(file) as saved,
    ):
        if saved["key"] == key:
            nodes, edges = pd.Index(saved["nodes"]), pd.Index(saved["edges"])
            return bare_graph(nodes, edges, saved["source"], saved["target"])
    return None


def save(key: str, graph: LiveNetwork) -> None:
    if len(graph) < MIN_EDGES:
        return
    nodes, edges = graph.node_suids.to_numpy(), graph.edge_suids.to_numpy()
    with suppress(OutputError), atomic_path(_path()) as partial, partial.open("wb") as file:
        np.savez(file, key=key, nodes=nodes, edges=edges, source=graph.source, target=graph.target)


def _path() -> Path:
    return cache_folder() / "cytoscape-graph-1.npz"
