"""From the names in a user's network to the genes of a reference."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from genenetval_cy.kegg.copy import KeggCopy
from genenetval_cy.progress import Progress, silent
from genenetval_cy.storage import PathLike


@dataclass(frozen=True)
class Resolution:
    table: pd.DataFrame
    warnings: tuple[str, ...]
    complete: bool


class GeneCatalogue:
    def __init__(
        self,
        *,
        organism: str,
        genes: pd.Index,
        map_labels: Mapping[str, str],
        copy: KeggCopy | None,
    ) -> None:
        self._organism, self._genes = organism, genes
        self._labels = {g: t.split(", ")[0].removesuffix("...") for g, t in map_labels.items()}

    def resolve(
        self, names: pd.Index, *, tables: Sequence[PathLike] = (), progress: Progress = silent
    ) -> Resolution:
        bare = pd.Series(names, dtype="str").str.removeprefix(f"{self._organism}:")
        is_id = bare.isin(self._genes)
        by_label = bare.map({label: gene for gene, label in self._labels.items()})
        gene = bare.where(is_id, by_label).astype("str")
        table = pd.DataFrame(
            {
                "gene": gene,
                "symbol": gene.map(self._labels).astype("str"),
                "matched_by": np.where(is_id, "KEGG id", np.where(gene.notna(), "map label", "")),
                "problem": np.where(gene.notna(), "", "unknown"),
                "candidates": "",
            }
        )
        return Resolution(table, (), False)

    def symbols(self, genes: pd.Index, *, tables: Sequence[PathLike] = ()) -> pd.Index:
        return pd.Index([self._labels.get(gene) or gene for gene in genes], dtype="str")

    def best_column(self, columns: pd.DataFrame, *, tables: Sequence[PathLike] = ()) -> str:
        return max(columns, key=lambda c: self.resolve(pd.Index(columns[c])).table.gene.count())
