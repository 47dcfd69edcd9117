"""An organism's copy from the cache. Only what is missing there is downloaded."""

import logging
from dataclasses import replace
from functools import partial
from pathlib import Path

from genenetval_cy.errors import KeggError
from genenetval_cy.progress import Progress
from genenetval_cy.references.kegg import cache
from genenetval_cy.references.kegg.copy import KeggCopy, NewerFormatError, open_path, read_record
from genenetval_cy.references.kegg.organisms import find_organism
from genenetval_cy.references.kegg.replies import check_gene_info

log = logging.getLogger(__name__)

_WAITING = "Waiting for another download"

GENE_INFO_FILES = {
    "hsa": "Mammalia/Homo_sapiens",
    "mmu": "Mammalia/Mus_musculus",
    "rno": "Mammalia/Rattus_norvegicus",
    "bta": "Mammalia/Bos_taurus",
    "cfa": "Mammalia/Canis_familiaris",
    "ptr": "Mammalia/Pan_troglodytes",
    "ssc": "Mammalia/Sus_scrofa",
    "dre": "Non-mammalian_vertebrates/Danio_rerio",
    "gga": "Non-mammalian_vertebrates/Gallus_gallus",
    "xla": "Non-mammalian_vertebrates/Xenopus_laevis",
    "xtr": "Non-mammalian_vertebrates/Xenopus_tropicalis",
    "cel": "Invertebrates/Caenorhabditis_elegans",
    "dme": "Invertebrates/Drosophila_melanogaster",
    "zma": "Plants/Zea_mays",
}
"""Organisms that have both a gene_info file of their own and Ensembl ids that are not KEGG's."""


def cached_or_downloaded(text: str, *, refresh: bool, progress: Progress) -> KeggCopy:
    organism = find_organism(text)
    path = cache.copy_path(organism.code)
    seen = cache.modified(path)
    copy = None if refresh else _open_cached(path)
    if copy is None:
        from genenetval_cy.references.kegg.download import (
            download_copy,  # requests is slow to import.
        )

        with cache.locked(path.stem, partial(progress, _WAITING, 0, 1)):
            finished_meanwhile = _open_cached(path) if cache.modified(path) != seen else None
            copy = finished_meanwhile or download_copy(organism, progress)
    if organism.code in GENE_INFO_FILES:
        return replace(copy, gene_info_source=partial(_gene_info, organism.code))
    return copy


def _open_cached(path: Path) -> KeggCopy | None:
    if not cache.modified(path):
        return None
    try:
        read_record(path)  # Without one, the zip would open as a user's own maps.
        return open_path(path)
    except KeggError as error:
        if isinstance(error, NewerFormatError) or isinstance(error.__cause__, PermissionError):
            raise
        log.warning(
            "The cached copy %s is damaged, so KEGG is downloaded again. Scores may differ from "
            "earlier ones if KEGG has changed since.",
            path,
        )
        return None


def _gene_info(code: str, *, fetch: bool, progress: Progress) -> bytes:
    path = cache.gene_info_path(code)
    kept = cache.read_file(path, check_gene_info)
    if kept or not fetch:
        return kept
    from genenetval_cy.references.kegg.download import download_gene_info

    with cache.locked(path.stem, partial(progress, _WAITING, 0, 1)):
        if not (kept := cache.read_file(path, check_gene_info)):
            kept = download_gene_info(GENE_INFO_FILES[code], progress)
            cache.write_file(path, kept)
    return kept
