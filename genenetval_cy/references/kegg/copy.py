"""A copy of KEGG: one organism's maps, the lists that name things, and where they came from."""

import hashlib
import json
import os
import re
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field
from pathlib import Path

from genenetval_cy.errors import KeggError
from genenetval_cy.progress import Progress, silent
from genenetval_cy.references.kegg.archive import read_files, write_zip
from genenetval_cy.storage import PathLike

FORMAT = 1
MANIFEST = "genenetval-kegg.json"
GENES, COMPOUNDS, GENE_INFO = "genes.tsv", "compounds.tsv", "gene_info.gz"
CONVERSIONS = {
    "ncbi-geneid.tsv": "NCBI Gene id",
    "ncbi-proteinid.tsv": "NCBI protein id",
    "uniprot.tsv": "UniProt",
}
_LISTS = {GENES, COMPOUNDS, GENE_INFO, *CONVERSIONS}
_MAP_SUFFIXES = (".xml", ".kgml")
_ORGANISM = re.compile(rb"<pathway\s[^<>]*?\borg=[\"'](\w+)")
_COMPOUND = re.compile(r"^(?:cpd:)?(C\d+)\t([^;\r\n]+)", re.MULTILINE)


@dataclass(frozen=True)
class CopyRecord:
    """What identifies a copy. `date` is that of the download; what is not known is empty."""

    source: str
    organism: str = ""
    organism_name: str = ""
    date: str = ""
    release: str = ""
    sha256: str = ""
    skipped: tuple[str, ...] = ()
    """Pathways that KEGG lists but has no map for."""


@dataclass(frozen=True, eq=False)
class KeggCopy:
    """KGML by file name, and KEGG's lists of genes and compounds where the copy has them."""

    maps: dict[str, bytes] = field(repr=False)
    record: CopyRecord
    lists: dict[str, bytes] = field(default_factory=dict, repr=False)
    gene_info_source: Callable[..., bytes] | None = field(default=None, repr=False)
    """Set for a cached download, which alone may go on to fetch NCBI's gene_info."""

    def compound_names(self) -> dict[str, str]:
        """The first name of each compound by id, or nothing if the copy has no such list."""
        return dict(_COMPOUND.findall(self.lists.get(COMPOUNDS, b"").decode("utf-8", "replace")))

    def gene_info(self, *, fetch: bool, progress: Progress = silent) -> bytes:
        """NCBI's gzipped gene_info, or nothing. `fetch` allows a download, the first time."""
        if self.gene_info_source is None:
            return self.lists.get(GENE_INFO, b"")
        return self.gene_info_source(fetch=fetch, progress=progress)

    def save(self, zip_path: PathLike, *, overwrite: bool = False) -> None:
        """Keep the copy as a zip that `open_path` reads back with the same record."""
        write_zip(zip_path, self.files(), overwrite=overwrite, compress=True)

    def files(self) -> dict[str, bytes]:
        """The copy in its stored form, by file name."""
        lists = dict(self.lists)
        if gene_info := self.gene_info(fetch=False):
            lists[GENE_INFO] = gene_info
        manifest = {
            "format": FORMAT,
            "record": asdict(self.record),
            "lists": {name: content_hash([lists[name]]) for name in sorted(lists)},
        }
        maps = {name if _is_map(name) else f"{name}.xml": kgml for name, kgml in self.maps.items()}
        return {MANIFEST: json.dumps(manifest, indent=2).encode(), **lists, **maps}


class NewerFormatError(KeggError):
    """A copy comes from a later release. It is not damaged, so it must not be replaced."""


def open_copy(source: PathLike, *, refresh: bool = False, progress: Progress = silent) -> KeggCopy:
    """Open a folder, a zip or one KGML file; a string that is no path names an organism."""
    if isinstance(source, str) and not _is_path(source):
        return open_organism(source, refresh=refresh, progress=progress)
    return open_path(source)


def open_organism(organism: str, *, refresh: bool = False, progress: Progress = silent) -> KeggCopy:
    """The cached copy for a code, Latin name or common name, downloaded if there is none."""
    from genenetval_cy.references.kegg.cached import cached_or_downloaded  # It imports this module.

    return cached_or_downloaded(organism, refresh=refresh, progress=progress)


def open_path(path: PathLike) -> KeggCopy:
    """Read a folder or zip of KGML files, subfolders included, or one KGML file."""
    path = Path(path).expanduser()
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on some names)
        raise KeggError(f"{path} does not exist. Give a folder, a zip or a KGML file.")
    files = read_files(path, _belongs)
    single = list(files) == [path.name] and path.name != MANIFEST
    maps = {name: content for name, content in files.items() if single or _is_map(name)}
    if not maps:
        raise KeggError(
            f"{path} holds no KGML (.xml or .kgml) files. Give the folder or zip that has them, "
            "or name an organism to download its maps."
        )
    manifests = [name for name in files if _base_name(name) == MANIFEST]
    if len(manifests) > 1:
        raise KeggError(f"{path} holds {len(manifests)} KEGG copies. Give one of them.")
    if manifests:
        return _saved_copy(path, files, maps, manifests[0])
    organism = _shared_organism(maps.values())
    return KeggCopy(maps, CopyRecord(str(path), organism, sha256=content_hash(maps.values())))


def read_record(path: Path) -> CopyRecord:
    """The record of a saved zip, without reading its maps."""
    return _parse_manifest(path, read_files(path, MANIFEST.__eq__).get(MANIFEST, b""))[0]


def content_hash(contents: Iterable[bytes]) -> str:
    """SHA-256 of the files' sorted SHA-256 digests, so that names and order play no part."""
    digests = sorted(hashlib.sha256(content).digest() for content in contents)
    return hashlib.sha256(b"".join(digests)).hexdigest()


def _is_path(text: str) -> bool:
    # A mistyped path should be reported as one. Strain names can hold a slash, but have spaces.
    shaped_like_one = re.search(r"(?i)^\S*[/\\]|\.(zip|xml|kgml)$", text)
    return bool(shaped_like_one) or os.path.exists(text)  # noqa: PTH110


def _base_name(name: str) -> str:
    return name.rpartition("/")[2]


def _is_map(name: str) -> bool:
    return name.lower().endswith(_MAP_SUFFIXES)


def _belongs(name: str) -> bool:
    return _is_map(name) or _base_name(name) == MANIFEST or _base_name(name) in _LISTS


def _shared_organism(maps: Iterable[bytes]) -> str:
    codes = {found[1] for kgml in maps if (found := _ORGANISM.search(kgml, 0, 2000))}
    return codes.pop().decode() if len(codes) == 1 else ""


def _saved_copy(
    path: Path, files: dict[str, bytes], maps: dict[str, bytes], manifest: str
) -> KeggCopy:
    record, list_hashes = _parse_manifest(path, files[manifest])
    folder = manifest.removesuffix(MANIFEST)
    lists = {name: files.get(folder + name, b"") for name in list_hashes}
    changed = [name for name in lists if content_hash([lists[name]]) != list_hashes[name]]
    if changed or content_hash(maps.values()) != record.sha256:
        raise KeggError(
            f"{path} is no longer the KEGG copy that was saved: {', '.join(changed) or 'maps'} "
            f"changed or went missing. Get the original again, or remove {MANIFEST} from it to "
            "use the maps as they are."
        )
    return KeggCopy(maps, record, lists)


def _parse_manifest(path: Path, content: bytes) -> tuple[CopyRecord, dict[str, str]]:
    try:
        manifest = json.loads(content)
        if manifest["format"] > FORMAT:
            raise NewerFormatError(
                f"{path} was saved by a newer GeneNetVal (format {manifest['format']}; this one "
                f"reads {FORMAT}). Upgrade GeneNetVal to open it."
            )
        stored = manifest["record"]
        skipped = tuple(map(str, stored.pop("skipped")))
        record = CopyRecord(**{key: str(text) for key, text in stored.items()}, skipped=skipped)
        return record, dict(manifest["lists"].items())
    except (AttributeError, KeyError, RecursionError, TypeError, ValueError) as error:
        raise KeggError(
            f"{MANIFEST} in {path} is damaged. Get the copy again, or remove that file from it "
            "to use the maps alone."
        ) from error
