"""One organism's KEGG pathways as gene networks."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from genenetval_cy.genes.catalogue import GeneCatalogue
from genenetval_cy.genes.lists import Form, NameList
from genenetval_cy.progress import Progress, silent
from genenetval_cy.references.kegg.copy import KeggCopy, open_copy
from genenetval_cy.references.kegg.prepare import prepare
from genenetval_cy.references.model import Reference
from genenetval_cy.references.prepared_store import stored
from genenetval_cy.storage import PathLike

_LISTS: dict[str, Form] = {
    "genes.tsv": "kegg",
    "ncbi-geneid.tsv": "ncbi-geneid",
    "ncbi-proteinid.tsv": "ncbi-proteinid",
    "uniprot.tsv": "uniprot",
}


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Kegg(Reference):
    """The converted pathways of one KEGG copy, and their union, the global network."""

    organism: str
    copy: KeggCopy
    is_example: bool = False

    @cached_property
    def compound_names(self) -> dict[str, str]:
        return self.copy.compound_names()

    def provenance(self) -> dict[str, Any]:
        return {**super().provenance(), "example": self.is_example}

    def save(self, path: PathLike, *, overwrite: bool = False) -> None:
        """Keep this KEGG copy as a zip, to repeat an analysis with `load_kegg(path)`."""
        self.copy.save(path, overwrite=overwrite)

    def other_ids(self, pathway_id: str) -> Iterable[str]:
        ids = (pathway_id.lower(), pathway_id[-5:], f"map{pathway_id[-5:]}")
        return [prefix + short for prefix in ("", "path:") for short in ids]


def load_kegg(
    source: PathLike | KeggCopy, *, refresh: bool = False, progress: Progress = silent
) -> Kegg:
    """Load KEGG for an organism (code or name), or from a folder, a zip or one KGML file.

    An organism is downloaded once and then used offline, until `refresh` asks for it anew.
    """
    copy = source
    if not isinstance(copy, KeggCopy):
        copy = open_copy(copy, refresh=refresh, progress=progress)
    # A file's name counts too, since it is the id of a map that has none.
    prepared = stored(
        [copy.record.sha256, *sorted(copy.maps)], lambda: prepare(copy.maps, progress)
    )
    organism, genes = prepared.notes["organism"], pd.Index(prepared.genes, dtype="str")
    return Kegg(
        key="kegg",
        title="KEGG",
        name=f"KEGG ({organism})" if organism else "KEGG",
        record={**asdict(copy.record), "organism": organism, "maps": len(prepared.titles)},
        prepared=prepared,
        catalogue=GeneCatalogue(
            organism,
            genes=genes,
            labels=prepared.notes["map_labels"],
            lists=[
                NameList(copy.lists[name], form, "The KEGG copy's gene list")
                for name, form in _LISTS.items()
                if copy.lists.get(name)
            ],
            gene_info=(lambda progress: copy.gene_info(fetch=True, progress=progress))
            if copy.gene_info_source or "gene_info.gz" in copy.lists
            else None,
        ),
        organism=organism,
        copy=copy,
    )
