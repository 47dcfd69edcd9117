"""From the names in a user's network to the genes of a reference."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from genenetval_cy.errors import InputError
from genenetval_cy.genes import lists as name_tables
from genenetval_cy.genes.index import Kind, entries, of_kind, text_array
from genenetval_cy.genes.lists import Pairs
from genenetval_cy.genes.matcher import Finder, Matcher, is_ensembl_gene
from genenetval_cy.genes.resolution import (
    Resolution,
    check_share,
    date_warnings,
    fates,
    name_warnings,
)
from genenetval_cy.progress import Progress, silent
from genenetval_cy.references.kegg.copy import GENE_INFO, KeggCopy
from genenetval_cy.storage import PathLike

__all__ = ["GeneCatalogue", "Resolution"]


class GeneCatalogue:
    """The genes that a reference knows, and the names that they go by.

    `genes` are the ids of the genes on KEGG's maps, and `map_labels` their boxes' labels. With
    no organism and no copy, they are the node names of a user's own reference network.
    """

    def __init__(
        self,
        *,
        organism: str,
        genes: pd.Index,
        map_labels: Mapping[str, str],
        copy: KeggCopy | None,
    ) -> None:
        self._organism, self._map_labels, self._copy = organism, map_labels, copy
        self._genes = text_array(genes)
        self._loaded = lru_cache(maxsize=4)(self._load)

    def resolve(
        self, names: pd.Index, *, tables: Sequence[PathLike] = (), progress: Progress = silent
    ) -> Resolution:
        """The gene that each name means, or why there is none."""
        return self._names(tables).resolve(_trimmed(names), progress)

    def symbols(self, genes: pd.Index, *, tables: Sequence[PathLike] = ()) -> pd.Index:
        """Each gene's symbol, or its id where none is known."""
        index, ids = self._names(tables).finder.index, text_array(genes)
        symbols = index.symbols.take(pc.index_in(ids, index.genes))
        return pd.Index(pd.array(pc.coalesce(symbols, ids), dtype="str"))

    def best_column(self, columns: pd.DataFrame, *, tables: Sequence[PathLike] = ()) -> str:
        """The column that names the most genes. The first wins a tie."""
        matcher = self._names(tables).matcher
        return max(columns, key=lambda column: matcher.fit(_trimmed(columns[column])))

    def _names(self, tables: Sequence[PathLike]) -> "_KeggNames | _OwnNames":
        return self._loaded(tuple(_version(Path(table).expanduser()) for table in tables))

    def _load(self, versions: tuple[tuple[Path, int, int], ...]) -> "_KeggNames | _OwnNames":
        own = self._copy is None and not self._organism
        read = [name_tables.read_name_table(v[0], None if own else self._genes) for v in versions]
        lists = [table for table in read if not isinstance(table, Pairs)]
        pairs = [table for table in read if isinstance(table, Pairs)]
        if own:
            return _OwnNames(self._genes, lists, pairs)
        if self._copy:
            lists += name_tables.copy_entries(self._copy)
        labels = name_tables.label_entries(self._map_labels)
        return _KeggNames(self._organism, self._genes, lists, labels, pairs, self._copy)


class _KeggNames:
    """Names for the genes of KEGG's maps, given one choice of tables."""

    def __init__(
        self,
        organism: str,
        genes: pa.Array,
        lists: list[pa.Table],
        labels: pa.Table,
        pairs: list[Pairs],
        copy: KeggCopy | None,
    ) -> None:
        self._organism, self._genes = organism, genes
        self._tables = [name_tables.id_entries(genes), *lists, labels]
        # A list that lacks most of the maps' genes is an extract, not all of the organism's.
        listed = [of_kind(table, Kind.KEGG_ID)["gene"] for table in lists]
        self._complete = any(2 * pc.is_in(genes, ids).true_count > len(genes) for ids in listed)
        has_ensembl = any(len(of_kind(table, Kind.ENSEMBL)) for table in lists)
        has_gene_info = copy and (copy.gene_info_source or GENE_INFO in copy.lists)
        self._ensembl_from = copy if has_gene_info and not has_ensembl else None
        self._ensembl_finder: Finder | None = None
        self.finder = Finder(self._tables, organism)
        self.matcher = Matcher(self.finder, pairs, ensembl_on_demand=bool(self._ensembl_from))

    def resolve(self, names: pa.Array, progress: Progress) -> Resolution:
        finder = self.finder
        if self._ensembl_from and self._needs_gene_info(names):
            finder = self._with_ensembl(self._ensembl_from, progress)
        found = self.matcher.match(names, finder)
        # Without a full list, a probe's second gene is unknown, yet makes the probe ambiguous.
        unknown = {} if self._complete else self.matcher.unknown_targets(names, finder)
        table = fates(names, found, finder.index, unknown)
        if self._complete:
            check_share(names, table, self._organism)
        warnings = name_warnings(names, found, complete=self._complete)
        return Resolution(table, warnings + date_warnings(names, table), self._complete)

    def _needs_gene_info(self, names: pa.Array) -> bool:
        """Whether Ensembl ids remain, unless the user's own table is there to translate them."""
        rows, translated, changed = self.matcher.translate(names)
        by_table = is_ensembl_gene(names.take(rows[changed])).any()
        return not by_table and bool(is_ensembl_gene(translated).any())

    def _with_ensembl(self, copy: KeggCopy, progress: Progress) -> Finder:
        # Only its Ensembl ids are taken, so other names resolve alike with and without the file.
        if self._ensembl_finder is None:
            packed = copy.gene_info(fetch=True, progress=progress)
            lists = name_tables.downloaded_gene_info(packed, self._genes)
            ensembl = [of_kind(table, Kind.ENSEMBL) for table in lists]
            self._ensembl_finder = Finder([*self._tables, *ensembl], self._organism)
        return self._ensembl_finder


class _OwnNames:
    """Names for the nodes of a user's reference. A node that no table knows is its own gene."""

    def __init__(self, nodes: pa.Array, lists: list[pa.Table], pairs: list[Pairs]) -> None:
        self._has_lists = bool(lists)
        nodes = pc.unique(nodes)
        unlisted = nodes
        if lists:
            unlisted = nodes.filter(Finder(lists, "").find(nodes).counts(len(nodes)) != 1)
        self.finder = Finder([entries(Kind.NODE, unlisted, unlisted), *lists], "")
        self.matcher = Matcher(self.finder, pairs, ensembl_on_demand=False)

    def resolve(self, names: pa.Array, progress: Progress) -> Resolution:
        found = self.matcher.match(names)
        # A node that a table cannot place still matches itself.
        rest = np.flatnonzero(found.counts(len(names)) != 1)
        direct = self.finder.find(names.take(rest)).from_rows(rest)
        found = found.select(~np.isin(found.row, direct.row)).joined(direct)
        table = fates(names, found, self.finder.index)
        return Resolution(table, date_warnings(names, table), self._has_lists)


def _trimmed(names: pd.Index | pd.Series) -> pa.Array:
    return pc.utf8_trim_whitespace(text_array(names))


def _version(path: Path) -> tuple[Path, int, int]:
    """A key that changes when the file is edited."""
    try:
        status = path.stat()
    except OSError as error:
        raise InputError(
            f"Cannot read the name table {path}: {error.strerror}. Check the path."
        ) from error
    return path.absolute(), status.st_mtime_ns, status.st_size
