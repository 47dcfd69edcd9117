"""The steps from a name to genes: users' tables, then the name itself, then a part of it."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from genenetval_cy.arrays import Bools, Ints, run_starts
from genenetval_cy.errors import InputError
from genenetval_cy.genes.decorations import find_inside
from genenetval_cy.genes.finder import Finder, is_ensembl_gene
from genenetval_cy.genes.index import Matches, NameIndex, NameKind, entries, is_number
from genenetval_cy.genes.mistakes import merely_count
from genenetval_cy.genes.user_files import TwoColumns


class Matcher:
    """A finder behind the user's two-column tables, each turned and ordered to lead to it."""

    def __init__(
        self, finder: Finder, tables: Sequence[TwoColumns] = (), *, ensembl_on_demand: bool = False
    ) -> None:
        self.finder = finder
        self._ensembl_on_demand = ensembl_on_demand
        self._translations: list[Finder] = []
        waiting = list(tables)
        while waiting:
            # Between two columns that are both known, symbols should lead to ids.
            turns = [
                (self.fit(target, id_bonus=0.2), position, source, target)
                for position, (_, first, second) in enumerate(waiting)
                for source, target in ((first, second), (second, first))
            ]
            fit, position, source, target = max(turns, key=lambda turn: turn[0])
            path = waiting.pop(position).path
            if not fit:
                raise InputError(
                    f"Neither column of {path} holds genes of the reference. Check the organism, "
                    "or also give a gene list that knows one of the columns.",
                    option="names",
                )
            translation = NameIndex(entries(NameKind.TABLE, source, target))
            self._translations.insert(0, Finder([translation]))

    def translate(self, names: pa.Array) -> tuple[Ints, pa.Array, Bools]:
        """What the tables make of the names: their rows, the new names, and which changed."""
        rows, changed = np.arange(len(names)), np.zeros(len(names), dtype=bool)
        for translation in self._translations:
            found = _whole_or_inside(names, translation)
            kept = np.flatnonzero(found.counts(len(names)) == 0)
            names = pa.concat_arrays([names.take(kept), translation.genes.take(found.gene)])
            rows = rows[np.concatenate([kept, found.row])]
            changed = np.concatenate([changed[kept], np.ones(len(found.row), dtype=bool)])
        return rows, names, changed

    def match(self, names: pa.Array, finder: Finder | None = None) -> Matches:
        """Each name's genes, sorted by row, from `finder` or else the matcher's own."""
        rows, translated, changed = self.translate(names)
        found = _whole_or_inside(translated, finder or self.finder)
        found = found._replace(kind=np.where(changed[found.row], NameKind.TABLE, found.kind))
        found = found.from_rows(rows)
        pairs = found.row << 32 | found.gene
        order = np.argsort(pairs, kind="stable")
        return found.select(order[run_starts(pairs[order])])

    def unknown_targets(self, names: pa.Array, finder: Finder) -> dict[int, list[str]]:
        """For rows that the tables turn into several names, those names that fit no gene."""
        rows, translated, _ = self.translate(names)
        several = np.flatnonzero(np.bincount(rows)[rows] > 1)
        targets = translated.take(several)
        unknown = finder.find(targets).counts(len(targets)) == 0
        by_row: dict[int, list[str]] = {}
        for row, name in zip(rows[several][unknown], targets.filter(unknown), strict=True):
            by_row.setdefault(int(row), []).append(name.as_py())
        return by_row

    def fit(self, values: pa.Array, *, id_bonus: float = 0) -> float:
        """How many genes a column names. Nothing is downloaded to find out."""
        values = pc.unique(values)
        sure = self.match(values).sure(len(values))
        ids = np.count_nonzero(sure.kind <= NameKind.KEGG_ID)
        genes = len(np.unique(sure.gene)) + id_bonus * ids
        if merely_count(values, sure, complete=False):
            genes = genes / 100 + np.count_nonzero(sure.kind > NameKind.NCBI_GENE)
        if self._ensembl_on_demand:
            # A column that matches now is better than one that may match after a download.
            genes += is_ensembl_gene(values).sum() / 2
        return float(genes)


def _whole_or_inside(names: pa.Array, finder: Finder) -> Matches:
    found = finder.find(names)
    rest = np.flatnonzero((found.counts(len(names)) == 0) & ~is_number(names))
    if not len(rest):
        return found
    return found.joined(find_inside(names.take(rest), finder, len(names)).from_rows(rest))
