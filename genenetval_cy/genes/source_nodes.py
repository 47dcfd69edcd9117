"""The genes of the nodes of a source that is written in names."""

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from genenetval_cy.genes.finder import Finder
from genenetval_cy.genes.index import NameKind, fits, text_array
from genenetval_cy.genes.matcher import Matcher


def place_named(nodes: pa.Array, finder: Finder) -> pa.Array:
    """The gene of each node of a network or table, or null."""
    return finder.sure_genes(Matcher(finder).match(nodes), len(nodes))


def place_drawn(ids: pa.Array, labels: pa.Array, finder: Finder, *, complete: bool) -> pa.Array:
    """The gene of each node of a drawing: by its id, or else by its label, or else null.

    What a `complete` gene list does not know is a family or a virus's protein, and gets "".
    """
    genes = _by_id_or_label(ids, labels, finder)
    return genes.fill_null("") if complete else pc.coalesce(genes, _as_namesakes(labels, genes))


class Spellings:
    """Makes one gene of names that different sources write in different case."""

    def __init__(self) -> None:
        self._first: dict[str, str] = {}

    def shared(self, names: pa.Array) -> pa.Array:
        """One source's names, each as the first source that had it wrote it."""
        distinct = pd.Series(pc.unique(names), dtype="str")
        # A source that has both dl and Dl means two genes.
        single = distinct[~distinct.str.upper().duplicated(keep=False)]
        spelled = {name: self._first.setdefault(name.upper(), name) for name in single}
        return text_array([spelled.get(name, name) for name in names.to_pylist()])


def _by_id_or_label(ids: pa.Array, labels: pa.Array, finder: Finder) -> pa.Array:
    """A label's alias counts only if it is specific: PKC and RAF are aliases of unrelated genes."""
    labels = labels.fill_null("")
    found = finder.find(labels)
    specific = fits(labels, r".{4,}") & fits(labels, r".*\d.*")
    found = found.select(
        (found.kind != NameKind.ALIAS) | (specific[found.row] & ~found.case_ignored)
    )
    by_id = finder.sure_genes(finder.find(ids), len(ids))
    return pc.coalesce(by_id, finder.sure_genes(found, len(ids)))


def _as_namesakes(labels: pa.Array, genes: pa.Array) -> pa.Array:
    """For each label, the gene of the nodes that bear it, if they have one between them."""
    known = pd.DataFrame({"label": labels, "gene": genes}, dtype="str").dropna().drop_duplicates()
    known = known.drop_duplicates("label", keep=False)
    return text_array(known["gene"]).take(pc.index_in(labels, text_array(known["label"])))
