"""A user's own network as the reference."""

import hashlib
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from genenetval_cy.arrays import unique_pairs
from genenetval_cy.errors import InputError
from genenetval_cy.genes.catalogue import GeneCatalogue
from genenetval_cy.io.read import read_network
from genenetval_cy.network import Network
from genenetval_cy.references.model import Reference
from genenetval_cy.references.prepared import Prepared, prepare_table


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class OwnReference(Reference):
    """A reference whose genes are the names in `original`."""

    original: Network
    _renamed: dict[str, Prepared] = field(default_factory=dict)

    def named_by(self, catalogue: GeneCatalogue) -> Reference:
        """Returns the reference as it is when its names go through a run's catalogue."""
        genes = catalogue.identify(self.catalogue)
        if (key := "\n".join(genes)) not in self._renamed:
            self._renamed.clear()
            self._renamed[key] = _prepare(self.original, self.catalogue.nodes, genes)
        return replace(self, prepared=self._renamed[key])


def load_reference(source: object, **reading: Any) -> Reference:
    """Prepare a network of your own as the reference, once for many scorings.

    Args:
        source: A path, a DataFrame, a networkx graph, a list of pairs or a `Network`.
        reading: The options of `read_network`.

    Returns:
        The reference. Its name, which is the network's, is also its key in `Result.sources`.
    """
    network = read_network(source, **reading)
    nodes = network.nodes.unique()
    prepared = _prepare(network, nodes, nodes)
    return OwnReference(
        key=network.name,
        title=network.name,
        name=network.name,
        record={"sha256": _content_hash(network), "notes": list(network.notes)},
        prepared=prepared,
        catalogue=GeneCatalogue(nodes=nodes),
        original=network,
        _renamed={"\n".join(nodes): prepared},
    )


def _prepare(network: Network, nodes: pd.Index, genes: pd.Index) -> Prepared:
    """The network's links, with each of its distinct `nodes` taken for that one of `genes`."""
    ids = genes[nodes.get_indexer(network.nodes)]
    links = pd.DataFrame({"source": ids[network.source], "target": ids[network.target]})
    prepared = prepare_table(links.assign(directed=network.directed), genes=genes)
    if not len(prepared.links.a):
        raise InputError(f"The reference {network.name} links no two genes. Choose another.")
    return prepared


def _content_hash(network: Network) -> str:
    """A hash of the linked names, in which the order of rows and of ends plays no part."""
    code, names = pd.factorize(network.nodes, sort=True)
    pairs = np.stack(unique_pairs(code[network.source], code[network.target], len(names)))
    return hashlib.sha256("\n".join(names).encode() + pairs.astype("<i8").tobytes()).hexdigest()
