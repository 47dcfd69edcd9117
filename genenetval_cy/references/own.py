"""A user's own network as the reference."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from genenetval_cy.arrays import unique_pairs
from genenetval_cy.errors import InputError
from genenetval_cy.genes.catalogue import GeneCatalogue
from genenetval_cy.io.read import read_network
from genenetval_cy.network import Network
from genenetval_cy.references.model import Reference
from genenetval_cy.references.prepared import prepare_table
from genenetval_cy.storage import PathLike


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class OwnReference(Reference):
    """A reference whose genes are the names in `original`."""

    original: Network
    _renamed: dict[tuple[PathLike, ...], Reference] = field(default_factory=dict)

    def named_by(self, tables: Sequence[PathLike]) -> Reference:
        key = tuple(tables)
        if key and key not in self._renamed:
            genes = self.catalogue.resolve(self.original.nodes, tables=tables).table["gene"]
            names = genes.fillna(pd.Series(self.original.nodes))
            self._renamed[key] = _from_network(self.original, pd.Index(names))
        return self._renamed.get(key, self)


def load_reference(source: object, **reading: Any) -> Reference:
    """Prepare a network of your own as the reference, once for many scorings.

    Args:
        source: A path, a DataFrame, a networkx graph, a list of pairs or a `Network`.
        reading: The options of `read_network`.

    Returns:
        The reference. Its name, which is the network's, is also its key in `Result.sources`.
    """
    network = read_network(source, **reading)
    return _from_network(network, network.nodes)


def _from_network(network: Network, names: pd.Index) -> OwnReference:
    links = pd.DataFrame({"source": names[network.source], "target": names[network.target]})
    prepared = prepare_table(links.assign(directed=network.directed), genes=names)
    if not len(prepared.links.a):
        raise InputError(f"The reference {network.name} links no two genes. Choose another.")
    genes = pd.Index(prepared.genes, dtype="str")
    return OwnReference(
        key=network.name,
        title=network.name,
        name=network.name,
        record={"sha256": _content_hash(network), "notes": list(network.notes)},
        prepared=prepared,
        catalogue=GeneCatalogue(organism="", genes=genes, map_labels={}, copy=None),
        original=network,
    )


def _content_hash(network: Network) -> str:
    """A hash of the linked names, in which the order of rows and of ends plays no part."""
    code, names = pd.factorize(network.nodes, sort=True)
    pairs = np.stack(unique_pairs(code[network.source], code[network.target], len(names)))
    return hashlib.sha256("\n".join(names).encode() + pairs.astype("<i8").tobytes()).hexdigest()
