"""A network's nodes matched with a reference's genes."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from genenetval_cy import columns
from genenetval_cy.arrays import Floats, Ints
from genenetval_cy.errors import InputError
from genenetval_cy.genes.catalogue import Resolution
from genenetval_cy.network import Network
from genenetval_cy.progress import Progress, silent
from genenetval_cy.references.model import Reference
from genenetval_cy.references.narrator import Narrator, text_column
from genenetval_cy.storage import PathLike
from genenetval_cy.validity.distances import WHOLE
from genenetval_cy.validity.pairs import Pairs

NODE_NAME = "name"
FATES = ("matched", "unwired", "no map", "ambiguous", "date", "unknown")

_KEGG_WORDS = {
    "unwired": "on a map but unwired",
    "no map": "on no map",
    "date": "turned into a date by a spreadsheet",
}
_OWN_WORDS = {
    **_KEGG_WORDS,
    "unwired": "without a link in the reference",
    "no map": "not in the reference",
    "unknown": "not in the reference",
}


@dataclass(frozen=True, eq=False, repr=False)
class Matching:
    """Which gene each node is. `code` is its place in the reference's genes, or past them."""

    network: Network
    reference: Reference
    name_column: str
    name_tables: tuple[PathLike, ...]
    names: pd.Index
    resolution: Resolution
    code: Ints

    def __repr__(self) -> str:
        return f"<Matching: {self.summary()}>"

    @cached_property
    def pairs(self) -> Pairs:
        a, b = self.code.take(self.network.source), self.code.take(self.network.target)
        b[self.network.suggested] = a[self.network.suggested]
        return Pairs(self.reference.distances, a, b)

    @cached_property
    def genes(self) -> pd.DataFrame:
        """Each node's name, gene id, label and fate, which is one of `FATES`."""
        found = self.resolution.table
        fate = np.select(
            [
                self.reference.distances.contains(WHOLE, self.code),
                self.code < len(self.reference.genes),
                found["gene"].notna(),
                found["problem"] == "ambiguous",
                found["problem"] == "date",
            ],
            range(len(FATES) - 1),
            default=len(FATES) - 1,
        )
        names = pd.Series(self.names)
        return pd.DataFrame(
            {
                "name": names,
                "gene": found["gene"],
                "label": found["symbol"].fillna(names.where(names != "", self.network.nodes)),
                "match": text_column(pa.array(FATES), fate),
                "matched_by": found["matched_by"],
                "candidates": found["candidates"],
            }
        )

    @cached_property
    def narrator(self) -> Narrator:
        """Words the evidence, calling the network's genes what its nodes are labelled."""
        reference = self.reference
        labels = reference.catalogue.symbols(reference.genes, tables=self.name_tables)
        labels = labels.to_numpy(dtype=object, copy=True)
        on_maps = self.code < len(labels)
        labels[self.code[on_maps]] = self.genes["label"][on_maps]
        return Narrator(reference, labels.tolist())

    @cached_property
    def p_values(self) -> dict[tuple[object, ...], Floats]:
        """Those drawn so far. One set of draws serves every pathway."""
        return {}

    def counts(self) -> dict[str, int]:
        """How many nodes met each fate."""
        counted = self.genes["match"].value_counts()
        return {fate: int(counted.get(fate, 0)) for fate in FATES}

    def words_for(self, fate: str) -> str:
        """A fate as it reads after "is"."""
        if not self.reference.titles:
            return _OWN_WORDS.get(fate, fate)
        if fate == "unknown" and not self.resolution.complete:
            return "on no map or unknown"
        return _KEGG_WORDS.get(fate, fate)

    def summary(self) -> str:
        """How the names matched, in a sentence."""
        tally = {"matched and wired": 0}
        for fate, count in self.counts().items():
            words = "matched and wired" if fate == "matched" else self.words_for(fate)
            if count:
                tally[words] = tally.get(words, 0) + count
        listed = ", ".join(f"{count:,} {words}" for words, count in tally.items())
        column = "" if self.name_column == NODE_NAME else f" in the column '{self.name_column}'"
        return f"Of {len(self.names):,} names{column}: {listed}."

    def take(self, rows: Ints) -> Self:
        """The matching of some of the edges, with only the nodes that they touch."""
        kept = self.network.nodes_of(rows)
        table = self.resolution.table.take(kept).reset_index(drop=True)
        return replace(
            self,
            network=self.network.take(rows),
            names=self.names[kept],
            resolution=replace(self.resolution, table=table),
            code=self.code[kept],
        )


def match(
    network: Network,
    reference: Reference,
    *,
    names: PathLike | Sequence[PathLike] = (),
    name_column: str | None = None,
    progress: Progress = silent,
) -> Matching:
    """Match the nodes by the given node column, or by the one that matches best."""
    tables = tuple(names) if isinstance(names, list | tuple) else (names,)
    if not all(isinstance(table, str | os.PathLike) for table in tables):
        raise InputError("names takes files. Save the table of names as CSV, and give its path.")
    reference = reference.named_by(tables)
    options = name_columns(network)
    if name_column is None and len(options.columns) > 1:
        name_column = reference.catalogue.best_column(options, tables=tables)
    name_column = name_column or NODE_NAME
    if name_column not in options:
        raise InputError(
            f"{network.name} has no node column {name_column!r} that could hold gene names. "
            f"Choose one of: {', '.join(options.columns)}."
        )
    node_names = pd.Index(options[name_column], name=None)
    resolution = reference.catalogue.resolve(node_names, tables=tables, progress=progress)
    code = _codes(reference.genes, resolution.table["gene"], node_names)
    return Matching(network, reference, name_column, tables, node_names, resolution, code)


def name_columns(network: Network) -> pd.DataFrame:
    """The node columns that could hold gene names, as text. The nodes' own names come first."""
    options = {NODE_NAME: pd.Series(network.nodes, dtype="str")}
    for column, values in network.node_columns.items():
        if column in options or column.startswith(columns.PREFIX):
            continue
        # Whole numbers with a gap among them, such as NCBI Gene ids, arrive as floats.
        if values.dtype.kind == "f" and _is_whole(values.dropna()).all():
            values = values.astype("Int64")
        if values.dtype.kind in "iu" or pd.api.types.infer_dtype(values) == "string":
            options[column] = values.astype("str").fillna("")
    return pd.DataFrame(options)


def _is_whole(numbers: pd.Series) -> pd.Series:
    return (numbers % 1 == 0) & (numbers.abs() < 2**53)


def _codes(known: pd.Index, genes: pd.Series, names: pd.Index) -> Ints:
    """Number the reference's genes first, then other genes, then names that are no gene."""
    genes = pa.array(genes)
    identity = pc.coalesce(genes, pc.utf8_replace_slice(pa.array(names), 0, 0, "?"))
    code = pc.index_in(genes, value_set=pa.array(known)).fill_null(-1).to_numpy().copy()
    others = pd.factorize(pd.array(identity.filter(code < 0), dtype="str"))[0]
    code[code < 0] = len(known) + others
    return code
