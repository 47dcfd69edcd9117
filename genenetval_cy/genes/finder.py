"""Names looked up in one index after another, as they are and in their usual other spellings."""

import re
from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from genenetval_cy.arrays import Bools
from genenetval_cy.genes.index import TEXT, Matches, NameIndex, as_numpy, fits, is_number
from genenetval_cy.genes.lists import ENSEMBL_GENE

_DATABASES = "ncbi-geneid|ncbi-proteinid|ncbigene|geneid|entrez|up|uniprot|uniprotkb|ensembl|sgd"
_WRAPPED = (
    r"^(\d+)\.0+$",  # from a float column
    r"(?i)^(ENS[A-Z]+\d{11}|[A-Z]P_\d+)\.\d+(?:_PAR_Y)?$",  # a version
    r"(?i)^([OPQ]\d[A-Z\d]{3}\d|[A-NR-Z]\d(?:[A-Z][A-Z\d]{2}\d){1,2})-\d+$",  # an isoform
)


def is_ensembl_gene(names: pa.Array) -> Bools:
    """Which names are Ensembl gene ids, with any prefix or version."""
    return fits(names, rf"(\w+[:.])?({ENSEMBL_GENE})(\..*)?")


class Finder:
    """Indexes in order of trust: a later one is asked only what the earlier could not settle.

    Its matches refer by position to `genes`, which holds the ids of all the indexes.
    """

    def __init__(self, indexes: Sequence[NameIndex], organism: str = "") -> None:
        self.indexes, self.organism = tuple(indexes), organism
        self.genes = pc.unique(pa.chunked_array([index.genes for index in indexes], TEXT))
        self._places = [as_numpy(pc.index_in(index.genes, self.genes)) for index in indexes]
        # Another organism's prefix stays: mmu:7157 is not the human gene 7157.
        prefixes = f"{_DATABASES}|{re.escape(organism)}" if organism else _DATABASES
        self._prefix = rf"(?i)^(?:(?:{prefixes}):|\d+\.([a-z]))"

    @cached_property
    def symbols(self) -> pa.Array:
        """The symbol of each of `genes`, or null."""
        each = (i.symbols.take(pc.index_in(self.genes, i.genes)) for i in self.indexes)
        return pc.coalesce(*each, pa.nulls(len(self.genes), TEXT))

    def find(self, names: pa.Array) -> Matches:
        """The genes that each name fits."""
        found = Matches.none()
        for index, place in zip(self.indexes, self._places, strict=True):
            rows = np.flatnonzero(found.counts(len(names)) != 1)
            more = self._find_in(index, names.take(rows)).from_rows(rows)
            found = found.mended_by(more._replace(gene=place[more.gene]), len(names))
        return found

    def sure_genes(self, found: Matches, size: int) -> pa.Array:
        """The gene of each of `size` names, or null unless it has exactly one."""
        sure, gene = found.sure(size), np.full(size, -1)
        gene[sure.row] = sure.gene
        return self.genes.take(pa.array(gene, mask=gene < 0))

    def _find_in(self, index: NameIndex, names: pa.Array) -> Matches:
        found = index.find(names)
        for respell in (self._bare, _with_hyphens):
            rows = np.flatnonzero((found.counts(len(names)) == 0) & ~is_number(names))
            if not len(rows):
                break
            respelled = respell(names.take(rows))
            changed = as_numpy(pc.not_equal(respelled, names.take(rows)))
            found = found.joined(index.find(respelled.filter(changed)).from_rows(rows[changed]))
        return found

    def _bare(self, names: pa.Array) -> pa.Array:
        for pattern in (self._prefix, *_WRAPPED):
            names = pc.replace_substring_regex(names, pattern, r"\1", max_replacements=1)
        return names


def _with_hyphens(names: pa.Array) -> pa.Array:
    """Programs that allow no hyphen write HLA.A or HLA_A, and YOL077WA for YOL077W-A."""
    names = pc.replace_substring_regex(names, r"(?i)^(Y[A-P][LR]\d{3}[WC])[, ]?([A-Z])$", r"\1-\2")
    return pc.replace_substring_regex(names, "[._]", "-")
