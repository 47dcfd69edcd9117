"""KEGG as a source, and `load_kegg`."""

import os
import re
from contextlib import suppress
from pathlib import Path

from genenetval_cy.errors import KeggError, SourceError
from genenetval_cy.genes.organisms import Organism
from genenetval_cy.progress import Progress, silent
from genenetval_cy.references.copy import GENE_INFO, Copy, looks_like_copy, open_path
from genenetval_cy.references.downloader import Downloader
from genenetval_cy.references.fetch import fetch_copy
from genenetval_cy.references.kegg.download import COMPOUNDS, CONVERSIONS, GENES, SERVER, download
from genenetval_cy.references.kegg.organisms import find_organism, is_code
from genenetval_cy.references.kegg.reference import Kegg, convert
from genenetval_cy.references.source import Download, Source
from genenetval_cy.storage import PathLike

# A mistyped path should be reported as one. Strain names can hold a slash, but have spaces.
_PATH_SHAPED = re.compile(r"(?i)^\S*[/\\]|\.(zip|xml|kgml|gpml|tsv|csv|txt|gz|sif)$")


class _KeggSource(Source):
    def covers(self, organism: Organism) -> bool:
        return is_code(organism.code)

    @property
    def coverage(self) -> str:
        return "Name the organism by its KEGG code or its Latin name."

    def download(self, organism: Organism, downloader: Downloader) -> Download:
        return download(organism.code, downloader)

    def load(self, copy: Copy, progress: Progress) -> Kegg:
        return convert(self, copy, progress)


KEGG = _KeggSource(
    name="kegg",
    title="KEGG",
    holds="Curated maps of metabolism, signalling and disease.",
    terms="Free for academic use only. Other use needs a licence: kegg.jp/kegg/legal.html.",
    citation=(
        "Kanehisa M, Goto S. KEGG: Kyoto Encyclopedia of Genes and Genomes. Nucleic Acids "
        "Research 28, 27–30 (2000). doi:10.1093/nar/28.1.27"
    ),
    server=SERVER,
    has_pathways=True,
    needs_gene_info=False,
    error=KeggError,
    file_kind="KGML",
    suffixes=(".xml", ".kgml"),
    lists=(GENES, COMPOUNDS, GENE_INFO, *CONVERSIONS),
    signature=b"<pathway",
)


def load_kegg(
    source: PathLike | Copy, *, refresh: bool = False, progress: Progress = silent
) -> Kegg:
    """Load KEGG. An organism is downloaded once, and then used offline.

    Args:
        source: An organism's code or name, or a folder, a zip or one KGML file.
        refresh: Download the organism anew. The earlier copy is kept in the cache.
        progress: Told how long work is going.

    Returns:
        The organism's pathways, ready for `score`.
    """
    if not isinstance(source, Copy):
        source = open_copy(source, refresh=refresh, progress=progress)
    return KEGG.load(source, progress)


def open_copy(source: PathLike, *, refresh: bool = False, progress: Progress = silent) -> Copy:
    """Returns the copy that `load_kegg` converts, given the same arguments."""
    with KEGG.own_errors():
        if isinstance(source, str) and names_organism(source):
            organism = find_organism(source, progress=progress)
            return fetch_copy(KEGG, organism, refresh=refresh, progress=progress)
        return open_path(KEGG, source)


def names_organism(text: str) -> bool:
    """Returns whether text is meant as an organism, and not as a path.

    A folder that merely has an organism's name counts only if it holds KGML.
    """
    if _PATH_SHAPED.search(text):
        return False
    if not os.path.exists(text):  # noqa: PTH110 (Path.exists raises on some names)
        return True
    with suppress(SourceError):
        if looks_like_copy(KEGG, Path(text)):
            return False
    with suppress(SourceError):
        return bool(find_organism(text, ask_kegg=False))
    return is_code(text) and Path(text).is_dir()
