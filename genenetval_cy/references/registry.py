"""The sources that there are, and the one place where a reference is chosen."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from genenetval_cy.errors import InputError, SourceError
from genenetval_cy.genes.organisms import Organism
from genenetval_cy.progress import Progress, silent
from genenetval_cy.references import cache
from genenetval_cy.references.copy import Copy, is_saved_copy, looks_like_copy, open_path
from genenetval_cy.references.downloader import Server
from genenetval_cy.references.fetch import fetch_copy, kept_path, open_kept
from genenetval_cy.references.kegg.organisms import find_organism
from genenetval_cy.references.kegg.source import KEGG, load_kegg, names_organism
from genenetval_cy.references.model import Reference
from genenetval_cy.references.own import load_reference
from genenetval_cy.references.plain_tables import Headings, TableSource
from genenetval_cy.references.source import CopyReference, Source
from genenetval_cy.references.wikipathways.source import WIKIPATHWAYS
from genenetval_cy.storage import PathLike

ALL = "all"

_TABLES = (
    TableSource(
        name="collectri",
        title="CollecTRI",
        holds="Transcription factors and their target genes, gathered from twelve resources.",
        terms="CC BY 4.0. Some of the resources inside it have their own terms.",
        citation=(
            "Müller-Dott S, et al. Expanding the coverage of regulons from high-confidence prior "
            "knowledge for accurate estimation of transcription factor activities. Nucleic Acids "
            "Research 51, 10934–10949 (2023). doi:10.1093/nar/gkad841"
        ),
        server=Server("collectri", "https://zenodo.org"),
        address="records/8192729/files/CollecTRI_regulons.csv",
        release="2.0",
        organisms=("hsa",),
        direct_only=True,
        headings=Headings(
            source=("source",),
            target=("target",),
            sign=("weight", "mor"),
            sign_basis=("sign_decision",),
            publications=("references", "pmid"),
        ),
        complexes={
            "AP1": ("FOS", "FOSB", "FOSL1", "FOSL2", "JUN", "JUNB", "JUND"),
            "NFKB": ("NFKB1", "NFKB2", "REL", "RELA", "RELB"),
        },
    ),
    TableSource(
        name="trrust",
        title="TRRUST",
        holds="Transcription factors and their target genes, curated from PubMed abstracts.",
        terms="CC BY-SA 4.0.",
        citation=(
            "Han H, et al. TRRUST v2: an expanded reference database of human and mouse "
            "transcriptional regulatory interactions. Nucleic Acids Research 46, D380–D386 "
            "(2018). doi:10.1093/nar/gkx1013"
        ),
        server=Server("trrust", "https://www.grnpedia.org"),
        address="trrust/data/trrust_rawdata.{common_name}.tsv",
        release="2",
        organisms=("hsa", "mmu"),
        direct_only=True,
        headings=Headings(("tf",), ("target",), sign=("mode",), publications=("pmid",)),
        bare=("tf", "target", "mode", "pmid"),
    ),
    TableSource(
        name="string",
        title="STRING",
        holds="Proteins that bind or share a complex, with high confidence (700 or more).",
        terms="CC BY 4.0.",
        citation=(
            "Szklarczyk D, et al. The STRING database in 2023: protein–protein association "
            "networks and functional enrichment analyses for any sequenced genome of interest. "
            "Nucleic Acids Research 51, D638–D646 (2023). doi:10.1093/nar/gkac1000"
        ),
        server=Server("string", "https://stringdb-downloads.org"),
        address="download/protein.physical.links.v12.0/{taxon}.protein.physical.links.v12.0.txt.gz",
        names_address="download/protein.info.v12.0/{taxon}.protein.info.v12.0.txt.gz",
        release="12.0",
        headings=Headings(("protein1",), ("protein2",), score=("combined_score",)),
        min_score=700,
        detail="physical interaction",
        wrong_file=(
            r"protein\.links\.",
            "has all of STRING's links. They include co-expression, so they would confirm an "
            "inferred network with its own kind of evidence. Give the protein.physical.links file.",
        ),
    ),
)
SOURCES: dict[str, Source] = {source.name: source for source in (KEGG, WIKIPATHWAYS, *_TABLES)}
"""Every source by its name. The first is the default."""


class Sources(list[Reference]):
    """The references of one run. `missing` has, by name, why a source could not be had."""

    def __init__(
        self, references: Iterable[Reference] = (), missing: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(references)
        self.missing = dict(missing or {})


@dataclass(frozen=True)
class Offer:
    """A source that exists for an organism.

    Attributes:
        ticked: Whether it suits the network, and so is chosen by default.
        cached: Whether it loads without a download.
        date: The day on which the cached copy was downloaded, or "".
    """

    name: str
    title: str
    holds: str
    terms: str
    ticked: bool
    cached: bool
    date: str


def offered(organism: str | Organism, directed: bool) -> list[Offer]:
    """The sources to choose from. No server is asked.

    Args:
        organism: The organism, or its name.
        directed: Whether the network's edges have arrows.

    Returns:
        An offer for each source that can be downloaded for it.
    """
    found = _organism(organism, ask_kegg=False)
    sources = [source for source in SOURCES.values() if source.covers(found)]
    offers = []
    for source in sources:
        path = kept_path(source, found.code)
        date = cache.kept_copies(source, found.code)[path].date if path else ""
        ticked = source.suits(found, directed) or len(sources) == 1
        words = (source.name, source.title, source.holds, source.terms)
        offers.append(Offer(*words, ticked=ticked, cached=bool(path), date=date))
    return offers


def load_source(
    name: str,
    organism: str | Organism | None = None,
    *,
    path: PathLike | None = None,
    refresh: bool = False,
    progress: Progress = silent,
) -> Reference:
    """Load one source. It is downloaded once for an organism, and then used offline.

    Args:
        name: "kegg", "wikipathways", "collectri", "trrust" or "string".
        organism: Its code, Latin name, common name or NCBI taxon id.
        path: A saved copy, or the source's own file, to use with no download.
        refresh: Download it anew. The earlier copy is kept in the cache.
        progress: Told how long work is going.

    Returns:
        The reference, ready for `score`.
    """
    source = _source(name)
    found = None
    if organism is not None:
        found = _organism(organism, ask_kegg=source is KEGG and path is None, progress=progress)
    with source.own_errors():
        if path is not None:
            return _local(source, path, found, progress)
        if found is None:
            raise InputError(
                f"{source.title} is downloaded for an organism. Name one, or give a copy.",
                option="organism",
            )
        return source.load(fetch_copy(source, found, refresh=refresh, progress=progress), progress)


def load_sources(
    requests: str | Sequence[str],
    organism: str | Organism | None = None,
    progress: Progress = silent,
    *,
    refresh: bool = False,
) -> Sources:
    """Load several sources. One that cannot be downloaded is left out, unless all are.

    Args:
        requests: A source's name, "NAME=PATH" or "all", or a list of them. With none, KEGG
            is meant.
        organism: What they are downloaded for.
        progress: Told how long work is going.
        refresh: Download them anew.

    Returns:
        The references in the order asked for, and why any is missing.
    """
    requests = [requests] if isinstance(requests, str) else requests
    asked = [_parse(request) for request in requests or [KEGG.name]]
    if organism is not None:
        paths = dict(asked)
        ask_kegg = paths.get(KEGG.name, paths.get(ALL, "")) is None
        organism = _organism(organism, ask_kegg=ask_kegg, progress=progress)
    chosen, loaded, errors = _chosen(asked, organism), {}, {}
    # The user's own files come first, so that a mistake in one does not wait for a download.
    for name, path in sorted(chosen.items(), key=lambda item: item[1] is None):
        try:
            loaded[name] = load_source(
                name, organism, path=path, refresh=refresh, progress=progress
            )
        except SourceError as error:
            if path is not None:
                raise
            errors[name] = error
    missing = {name: str(error) for name, error in errors.items()}
    if not loaded:
        first, *others = errors.values()
        raise SourceError("\n".join(missing.values())) if others else first
    return _of_one_organism(Sources((loaded[name] for name in chosen if name in loaded), missing))


def as_references(reference: object, progress: Progress = silent) -> Sources:
    """Make references of whatever `score` was given.

    Args:
        reference: A reference, an organism (for KEGG), "NAME=PATH", the path of a source's copy,
            a network of the user's own in any form, or a list of the first four.
        progress: Told how long work is going.

    Returns:
        The references.
    """
    if isinstance(reference, list | tuple) and not reference:
        raise InputError("No reference was given. Give a source, an organism or a network.")
    several = isinstance(reference, list | tuple) and all(
        isinstance(each, Reference | Copy | str | os.PathLike) for each in reference
    )
    given = reference if several and isinstance(reference, Iterable) else [reference]
    missing = reference.missing if isinstance(reference, Sources) else {}
    return _of_one_organism(Sources([_as_reference(each, progress) for each in given], missing))


def bookmark(reference: Reference) -> dict[str, Any]:
    """Returns what to store for `reopen`: the provenance, and where the user's own copy is."""
    path = reference.copy.path if isinstance(reference, CopyReference) else None
    return {**reference.provenance(), **({"path": str(path)} if path else {})}


def request_of(provenance: Mapping[str, Any]) -> tuple[str, str] | None:
    """How to ask for a stored scoring's source again.

    Args:
        provenance: From `bookmark`, or from format 1.

    Returns:
        The organism's code or "", and the request for `load_sources`. None for a network of the
        user's own, and for the example.
    """
    if "source" not in provenance or provenance.get("example"):
        return None
    name, origin = provenance.get("key", KEGG.name), provenance["source"]  # Format 1 has no key.
    path = provenance.get("path") or ("" if "://" in origin else origin)
    return provenance.get("organism", ""), f"{name}={path}" if path else name


def reopen(provenance: Mapping[str, Any], progress: Progress = silent) -> Reference:
    """Open the copy that a stored scoring used. Nothing is downloaded.

    Args:
        provenance: From `bookmark`, or from format 1.
        progress: Told how long work is going.

    Returns:
        The reference. If that very copy is gone or has changed, it is the one now in its place,
        so compare the hashes.
    """
    if (request := request_of(provenance)) is None:
        raise InputError(f"The reference was the network {provenance['name']}. Choose it again.")
    code, (name, path) = request[0], _parse(request[1])
    source = _source(name)
    kept = cache.kept_copies(source, code) if code.isalnum() else {}
    same = [place for place in kept if kept[place].sha256 == provenance["sha256"]]
    same.sort(key=lambda place: kept[place].date != provenance.get("date"))
    with source.own_errors():
        if path is not None and (os.path.exists(path) or not same):  # noqa: PTH110
            return _local(source, path, Organism(code, "") if code else None, progress)
        if not kept:
            raise InputError(
                f"This network was scored against {source.title} for {code}, which this computer "
                "has not downloaded. Score it again to download it."
            )
        return source.load(open_kept(source, next(iter(same or kept))), progress)


def _source(name: str) -> Source:
    if (source := SOURCES.get(str(name).strip().lower())) is None:
        raise InputError(
            f"There is no source {name!r}. Choose from: {', '.join(SOURCES)}.", option="source"
        )
    return source


def _organism(organism: str | Organism, *, ask_kegg: bool, progress: Progress = silent) -> Organism:
    if isinstance(organism, Organism):
        return organism
    return find_organism(str(organism), ask_kegg=ask_kegg, progress=progress)


def _parse(request: str) -> tuple[str, str | None]:
    name, equals, path = request.partition("=")
    if request.strip().lower() == ALL:
        return ALL, None
    if equals and not path.strip():
        raise InputError(f"{request} lacks a path after its equals sign.", option="source")
    return _source(name).name, path or None


def _chosen(
    asked: list[tuple[str, str | None]], organism: Organism | None
) -> dict[str, str | None]:
    """Each source once, with its path if it has one."""
    chosen: dict[str, str | None] = {}
    for name, path in asked:
        if name == ALL:
            covering = [key for key in SOURCES if not organism or SOURCES[key].covers(organism)]
            chosen |= {key: chosen.get(key) for key in covering}
        elif path and chosen.get(name) not in (None, path):
            raise InputError(f"{SOURCES[name].title} is given twice. Give one.", option="source")
        else:
            chosen[name] = path or chosen.get(name)
    return chosen


def _local(
    source: Source, path: PathLike, organism: Organism | None, progress: Progress
) -> Reference:
    place = Path(path).expanduser()
    for other in SOURCES.values() if os.path.exists(place) else ():  # noqa: PTH110
        if other is not source and is_saved_copy(other, place):
            raise SourceError(
                f"{path} is a saved copy of {other.title}, not of {source.title}. Give it as "
                f"{other.title}'s copy."
            )
    copy = open_path(source, path)
    names_its_organism = bool(copy.record.organism) or source.has_pathways
    if organism and not copy.record.organism:
        copy = replace(copy, record=replace(copy.record, organism=organism.code))
    reference = source.load(copy, progress)
    held = reference.prepared.notes.get("organism") or copy.record.organism  # Maps name their own.
    if organism and not names_its_organism:
        source.check_local(path, reference.catalogue.nodes, organism)
    if organism and held != organism.code:
        raise InputError(
            f"{path} is a copy for {held}, not for {organism.short_name}. Choose one of the two.",
            option="organism",
        )
    return reference


def _as_reference(reference: object, progress: Progress) -> Reference:
    if isinstance(reference, Reference):
        return reference
    if isinstance(reference, Copy):
        return SOURCES[reference.format.name].load(reference, progress)
    if not isinstance(reference, str | os.PathLike):
        return load_reference(reference)
    if isinstance(reference, str):
        is_request = reference.partition("=")[0].lower() in (*SOURCES, ALL)
        if is_request and not os.path.exists(reference):  # noqa: PTH110
            return load_sources([reference], progress=progress)[0]
        if names_organism(reference):
            return load_kegg(reference, progress=progress)
    source = _source_of(Path(reference).expanduser())
    if source is None:
        return load_reference(reference)
    return load_source(source.name, path=reference, progress=progress)


def _source_of(path: Path) -> Source | None:
    """Whose copy is at `path`, or None if it is a network. What is neither gets KEGG's error."""
    with suppress(SourceError):
        if source := next((each for each in SOURCES.values() if looks_like_copy(each, path)), None):
            return source
        if path.is_file() and path.suffix.lower() != ".kgml":
            return None
    return KEGG


def _of_one_organism(sources: Sources) -> Sources:
    names = {code: each.name for each in sources if (code := each.record.get("organism"))}
    if len(names) > 1:
        raise InputError(
            f"{' and '.join(names.values())} are for different organisms. Choose one organism.",
            option="organism",
        )
    return sources
