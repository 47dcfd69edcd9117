"""One organism's KEGG pathways as gene networks."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from genenetval_cy import columns
from genenetval_cy.arrays import Floats, Ints
from genenetval_cy.genes.catalogue import GeneCatalogue
from genenetval_cy.network import Network
from genenetval_cy.progress import Progress, silent
from genenetval_cy.references.kegg.copy import KeggCopy, open_copy
from genenetval_cy.references.kegg.derived_cache import prepared
from genenetval_cy.references.kegg.prepare import Drawing
from genenetval_cy.references.model import GLOBAL, Reference
from genenetval_cy.references.narrator import Narrator, text_column
from genenetval_cy.storage import PathLike
from genenetval_cy.validity.distances import WHOLE

if TYPE_CHECKING:
    import networkx as nx


@dataclass(frozen=True, eq=False, repr=False)
class Kegg(Reference):
    """The converted pathways of one KEGG copy, and their union, the global network."""

    organism: str
    copy: KeggCopy
    drawing: Drawing
    is_example: bool = False

    @cached_property
    def compound_names(self) -> dict[str, str]:
        return self.copy.compound_names()

    @property
    def pathways(self) -> pd.DataFrame:
        """Every map's title and its numbers of linked genes and of links, indexed by id."""
        sizes = [self.size(graph) for graph in range(self.distances.graphs)]
        table = pd.DataFrame(sizes, index=self.graph_ids, columns=["genes", "links"])
        table.insert(0, "title", self.graph_titles)
        return table.iloc[WHOLE + 1 :]

    def provenance(self) -> dict[str, Any]:
        record = replace(self.copy.record, organism=self.organism)
        return {
            **super().provenance(),
            **asdict(record),
            "maps": len(self.titles),
            "example": self.is_example,
        }

    def save(self, path: PathLike, *, overwrite: bool = False) -> None:
        """Keep this KEGG copy as a zip, to repeat an analysis with `load_kegg(path)`."""
        self.copy.save(path, overwrite=overwrite)

    def network(self, pathway: str = GLOBAL, *, names: Sequence[PathLike] = ()) -> Network:
        """A converted network. Its nodes are KEGG ids, with symbols and KEGG's coordinates.

        Genes of one box have the same position. A relation runs from source to target.
        """
        graph = self.graph_number(pathway)
        rows = self.links.rows(graph)
        genes = np.flatnonzero(self.distances.slot[graph] >= 0)
        labels = self.catalogue.symbols(self.genes, tables=names)
        narrator = Narrator(self, labels.tolist())
        a, b = self.links.a[rows], self.links.b[rows]
        return Network(
            name=self.describe(graph),
            nodes=self.genes[genes],
            source=np.searchsorted(genes, a),
            target=np.searchsorted(genes, b),
            node_columns=pd.DataFrame(
                {columns.LABEL: labels[genes], columns.KEGG_ID: self.genes[genes]}
            ),
            edge_columns=pd.DataFrame(
                {
                    columns.SUPPORT: text_column(narrator.kinds(rows)),
                    columns.EVIDENCE: pd.array(narrator.sentences(rows), dtype="str"),
                    columns.PATHWAYS: pd.arrays.ArrowExtensionArray(narrator.hit_pathways(a, b, 1)),
                }
            ),
            positions=self._positions(graph, genes),
        )

    def graph(self, pathway: str = GLOBAL) -> "nx.Graph":
        """A converted network of KEGG ids. Edges have `support`, `evidence` and `pathways`."""
        return self.network(pathway).to_networkx()

    def _positions(self, graph: int, genes: Ints) -> Floats | None:
        here = self.drawing.graph == graph
        positions = np.full((len(self.genes), 2), np.nan)
        positions[self.drawing.gene[here]] = self.drawing.position[here]
        return positions[genes] if np.isfinite(positions[genes]).all() else None


def load_kegg(
    source: PathLike | KeggCopy, *, refresh: bool = False, progress: Progress = silent
) -> Kegg:
    """Load KEGG for an organism (code or name), or from a folder, a zip or one KGML file.

    An organism is downloaded once and then used offline, until `refresh` asks for it anew.
    """
    copy = source
    if not isinstance(copy, KeggCopy):
        copy = open_copy(copy, refresh=refresh, progress=progress)
    maps = prepared(copy, progress)
    genes = pd.Index(maps.genes, dtype="str")
    return Kegg(
        name=f"KEGG ({maps.organism})" if maps.organism else "KEGG",
        genes=genes,
        titles=maps.titles,
        links=maps.links,
        distances=maps.distances,
        catalogue=GeneCatalogue(
            organism=maps.organism, genes=genes, map_labels=maps.map_labels, copy=copy
        ),
        organism=maps.organism,
        copy=copy,
        drawing=maps.drawing,
    )
