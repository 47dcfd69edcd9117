"""What a network is scored against."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from genenetval_cy.arrays import unique_pairs
from genenetval_cy.errors import InputError
from genenetval_cy.genes.catalogue import GeneCatalogue
from genenetval_cy.io.read import read_network
from genenetval_cy.network import Network
from genenetval_cy.references.kegg.kgml import is_overview
from genenetval_cy.references.links import Kind, Links, Reasons
from genenetval_cy.references.paths import PathFinder
from genenetval_cy.storage import PathLike
from genenetval_cy.validity.distances import WHOLE, Distances

GLOBAL = "global"


@dataclass(frozen=True, eq=False, repr=False)
class Reference:
    """A whole network, and any pathways inside it, with their distances prepared."""

    name: str
    genes: pd.Index
    titles: dict[str, str]
    links: Links
    distances: Distances
    catalogue: GeneCatalogue

    def __repr__(self) -> str:
        genes, links = self.size(WHOLE)
        return f"<{self.name}: {genes:,} genes, {links:,} links>"

    @cached_property
    def graph_ids(self) -> pd.Index:
        """The id of each graph: "global", then the pathways."""
        return pd.Index([GLOBAL, *self.titles], dtype="str", name="id")

    @cached_property
    def graph_titles(self) -> pd.Index:
        return pd.Index([self.name, *self.titles.values()], dtype="str")

    @cached_property
    def paths(self) -> PathFinder:
        overview = np.array([is_overview(graph_id) for graph_id in self.graph_ids])
        return PathFinder(self.links, self.distances, overview)

    @property
    def compound_names(self) -> dict[str, str]:
        return {}

    def size(self, graph: int) -> tuple[int, int]:
        """The numbers of linked genes and of links in one graph."""
        linked = int(np.count_nonzero(self.distances.slot[graph] >= 0))
        return linked, int(self.distances.histogram[graph, 1])

    def graph_number(self, pathway: str | None) -> int:
        """The graph of a pathway given by id, by number or by title. None is the whole."""
        if pathway is None:
            return WHOLE
        wanted = str(pathway).strip().lower().removeprefix("path:")
        names = {title.lower(): graph for graph, title in enumerate(self.graph_titles)}
        for graph, graph_id in enumerate(self.graph_ids):
            names |= {graph_id[-5:]: graph, f"map{graph_id[-5:]}": graph, graph_id.lower(): graph}
        if wanted in names:
            return names[wanted]
        if not self.titles:
            raise InputError(f"{self.name} has no pathways. Leave out the pathway, or use KEGG.")
        near = [name for name in names if wanted in name] or get_close_matches(wanted, names)
        graphs = list(dict.fromkeys(names[name] for name in near))[:3]
        offers = ", ".join(f"{self.graph_ids[g]} ({self.graph_titles[g]})" for g in graphs)
        remedy = f"Did you mean {offers}?" if offers else f"Give an id like {self.graph_ids[1]}."
        raise InputError(f"There is no pathway {pathway!r} in {self.name}. {remedy}")

    def describe(self, graph: int) -> str:
        """One graph's name, as it reads in a sentence."""
        if graph == WHOLE:
            return self.name
        return f"{self.graph_titles[graph]} ({self.graph_ids[graph]})"

    def provenance(self) -> dict[str, Any]:
        """What a reader needs to find this reference again."""
        return {"name": self.name}

    def named_by(self, tables: Sequence[PathLike]) -> "Reference":
        """The reference as it is when gene names go through these tables."""
        return self


@dataclass(frozen=True, eq=False, repr=False)
class NetworkReference(Reference):
    """A user's own network as the reference."""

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
    """Prepare a network of your own as the reference. Options are those of `read_network`."""
    network = read_network(source, **reading)
    return _from_network(network, network.nodes)


def _from_network(network: Network, names: pd.Index) -> NetworkReference:
    code, genes = pd.factorize(names, sort=True)
    a, b = unique_pairs(code[network.source], code[network.target], len(genes))
    if not len(a):
        raise InputError(f"The reference {network.name} links no two genes. Choose another.")
    zeros = np.zeros(len(a), dtype=np.int32)
    reasons = Reasons(np.array([WHOLE]), np.array([Kind.RELATION]), [""], [""])
    return NetworkReference(
        name=network.name,
        genes=genes,
        titles={},
        links=Links(zeros, a, b, zeros, reasons),
        distances=Distances.prepare(zeros, a, b, graphs=1, genes=len(genes)),
        catalogue=GeneCatalogue(organism="", genes=genes, map_labels={}, copy=None),
        original=network,
    )
