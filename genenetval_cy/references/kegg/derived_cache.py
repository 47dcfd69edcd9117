"""Prepared maps on disk. They can always be made again, so any fault here is only a miss."""

import hashlib
import logging
from contextlib import suppress
from pathlib import Path

import numpy as np
import orjson

from genenetval_cy.errors import OutputError
from genenetval_cy.progress import Progress
from genenetval_cy.references.kegg.copy import KeggCopy
from genenetval_cy.references.kegg.prepare import Drawing, Prepared, prepare
from genenetval_cy.references.links import Links, Reasons
from genenetval_cy.storage import atomic_path, cache_folder
from genenetval_cy.validity.distances import Distances

log = logging.getLogger(__name__)

_KEPT = 12
_PACKAGE = Path(__file__).parents[2]
_DERIVING_CODE = (
    "arrays.py",
    "references/kegg/convert.py",
    "references/kegg/derived_cache.py",
    "references/kegg/kgml.py",
    "references/kegg/prepare.py",
    "validity/distances.py",
    "references/links.py",
    "validity/shortest_paths.py",
)


def prepared(copy: KeggCopy, progress: Progress) -> Prepared:
    """The copy's maps converted: from the cache, or anew and then cached."""
    path = cache_folder() / "derived" / f"{_key(copy)}.npz"
    # A damaged zip fails in many ways, and its checksums catch what would not fail.
    with suppress(Exception):
        return _load(path)
    fresh = prepare(copy.maps, progress)
    try:
        _save(fresh, path)
    except OutputError as error:
        log.warning("The converted maps were not cached, so the next run is slower. %s", error)
    _prune(path.parent)
    return fresh


def _key(copy: KeggCopy) -> str:
    """Changes with the maps, with their file names (an id may be one) and with the code."""
    digest = hashlib.sha256(
        "\n".join([copy.record.sha256, *sorted(copy.maps)]).encode(errors="replace")
    )
    for name in _DERIVING_CODE:
        digest.update((_PACKAGE / name).read_bytes())
    return digest.hexdigest()[:32]


def _save(maps: Prepared, path: Path) -> None:
    links, distances, reasons = maps.links, maps.distances, maps.links.reasons
    text = [maps.organism, maps.genes, maps.map_labels, maps.titles, *reasons[2:]]
    with atomic_path(path) as partial, partial.open("wb") as file:
        np.savez(
            file,
            text=np.frombuffer(orjson.dumps(text), dtype=np.uint8),
            links=np.stack([links.graph, links.a, links.b, links.reason]),
            reasons=np.stack([reasons.graph, reasons.kind]),
            drawn=np.stack([maps.drawing.graph, maps.drawing.gene]),
            position=maps.drawing.position,
            slot=distances.slot,
            table=distances.table,
            histogram=distances.histogram,
        )


def _load(path: Path) -> Prepared:
    with path.open("rb") as file, np.load(file) as stored:
        organism, genes, labels, titles, subtypes, compounds = orjson.loads(stored["text"].data)
        graph, a, b, reason = stored["links"]
        reason_graph, kind = stored["reasons"]
        drawn_graph, drawn_gene = stored["drawn"]
        return Prepared(
            organism=organism,
            genes=genes,
            map_labels=labels,
            titles=titles,
            drawing=Drawing(drawn_graph, drawn_gene, stored["position"]),
            links=Links(graph, a, b, reason, Reasons(reason_graph, kind, subtypes, compounds)),
            distances=Distances(stored["slot"], stored["table"], stored["histogram"]),
        )


def _prune(folder: Path) -> None:
    with suppress(OSError):
        for old in sorted(folder.iterdir(), key=lambda file: -file.stat().st_mtime)[_KEPT:]:
            old.unlink()
