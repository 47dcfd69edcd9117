"""The steps from a name to genes: users' tables, then the name as it is, then its bare form."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from genenetval_cy.arrays import Bools, Ints, run_starts
from genenetval_cy.errors import InputError
from genenetval_cy.genes.index import Kind, Matches, NameIndex, as_numpy, entries, fits
from genenetval_cy.genes.lists import ENSEMBL_GENE, Pairs

_DATABASES = "ncbi-geneid|ncbi-proteinid|ncbigene|geneid|entrez|up|uniprot|uniprotkb|ensembl|sgd"
_SUFFIXES = (
    r"^(\d+)\.0+$",  # from a float column
    r"(?i)^(ENS[A-Z]+\d{11}|[A-Z]P_\d+)\.\d+(?:_PAR_Y)?$",  # a version
    r"(?i)^([OPQ]\d[A-Z\d]{3}\d|[A-NR-Z]\d(?:[A-Z][A-Z\d]{2}\d){1,2})-\d+$",  # an isoform
)


def is_ensembl_gene(names: pa.Array) -> Bools:
    return fits(names, rf"(\w+[:.])?({ENSEMBL_GENE})(\..*)?")


class Finder:
    """An index that also knows a name behind a prefix or version, or as R rewrote it."""

    def __init__(self, tables: Sequence[pa.Table], organism: str) -> None:
        self.index = NameIndex(pa.concat_tables(tables))
        # Another organism's prefix stays: mmu:7157 is not the human gene 7157.
        prefixes = f"{_DATABASES}|{re.escape(organism)}" if organism else _DATABASES
        self._prefix = rf"(?i)^(?:(?:{prefixes}):|\d+\.([a-z]))"

    def find(self, names: pa.Array) -> Matches:
        found = self.index.find(names)
        rows = np.flatnonzero(~as_numpy(pc.ascii_is_alnum(names)))
        for respell in (self._bare, _with_hyphens):
            rows = rows[found.counts(len(names))[rows] == 0]
            if len(rows):
                found = found.joined(self.index.find(respell(names.take(rows))).from_rows(rows))
        return found

    def _bare(self, names: pa.Array) -> pa.Array:
        for pattern in (self._prefix, *_SUFFIXES):
            names = pc.replace_substring_regex(names, pattern, r"\1", max_replacements=1)
        return names


def _with_hyphens(names: pa.Array) -> pa.Array:
    """R turns HLA-A into HLA.A when it reads genes as column names."""
    return pc.replace_substring(names, ".", "-")


class Matcher:
    """A finder behind the user's two-column tables, each turned and ordered to lead to it."""

    def __init__(self, finder: Finder, tables: Sequence[Pairs], *, ensembl_on_demand: bool) -> None:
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
                    "or also give a gene list that knows one of the columns, with --names."
                )
            self._translations.insert(0, Finder([entries(Kind.TABLE, source, target)], ""))

    def translate(self, names: pa.Array) -> tuple[Ints, pa.Array, Bools]:
        """What the tables make of the names: their rows, the new names, and which changed."""
        rows, changed = np.arange(len(names)), np.zeros(len(names), dtype=bool)
        for translation in self._translations:
            found = translation.find(names)
            kept = np.flatnonzero(found.counts(len(names)) == 0)
            names = pa.concat_arrays([names.take(kept), translation.index.genes.take(found.gene)])
            rows = rows[np.concatenate([kept, found.row])]
            changed = np.concatenate([changed[kept], np.ones(len(found.row), dtype=bool)])
        return rows, names, changed

    def match(self, names: pa.Array, finder: Finder | None = None) -> Matches:
        """Each name's genes, sorted by row, from `finder` or else the matcher's own."""
        rows, translated, changed = self.translate(names)
        found = (finder or self.finder).find(translated)
        found = found._replace(kind=np.where(changed[found.row], Kind.TABLE, found.kind))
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
        found = self.match(values)
        sure = found.select(found.counts(len(values))[found.row] == 1)
        genes = len(np.unique(sure.gene)) + id_bonus * np.count_nonzero(sure.kind <= Kind.KEGG_ID)
        if _is_counter(values):
            genes /= 100
        if self._ensembl_on_demand:
            # A column that matches now is better than one that may match after a download.
            genes += is_ensembl_gene(values).sum() / 2
        return float(genes)


def _is_counter(values: pa.Array) -> bool:
    """Row numbers and other serial numbers are valid NCBI Gene ids by accident."""
    numbers = as_numpy(values.filter(fits(values, r"\d{1,9}")).cast(pa.int64()))
    return len(numbers) >= max(20, len(values) - 1) and np.ptp(numbers) < 5 * len(numbers)
