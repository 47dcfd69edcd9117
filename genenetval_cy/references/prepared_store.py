"""Prepared sources on disk. They can always be made again, so any fault here is only a miss."""

import hashlib
import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import fields
from functools import cache
from pathlib import Path

import numpy as np
import orjson

from genenetval_cy.errors import OutputError
from genenetval_cy.references.links import Links, Reasons
from genenetval_cy.references.prepared import Members, Prepared
from genenetval_cy.storage import atomic_path, cache_folder
from genenetval_cy.validity.arrows import Arrows
from genenetval_cy.validity.distances import Distances

log = logging.getLogger(__name__)

_KEPT = 24
_DERIVING_CODE = ("arrays.py", "validity/*.py", "genes/*.py", "references/**/*.py")
_REASON_ARRAYS = 5


def stored(inputs: Iterable[str], prepare: Callable[[], Prepared]) -> Prepared:
    """What `prepare` gives: from the cache, or anew and then cached.

    `inputs` must name all that it depends on, such as the hashes of the source and the gene list.
    """
    text = "\n".join(inputs).encode(errors="replace")
    key = hashlib.sha256(_code_digest() + text).hexdigest()[:32]
    path = cache_folder() / "derived" / f"{key}.npz"
    # A damaged zip fails in many ways, and its checksums catch what would not fail.
    with suppress(Exception):
        return _load(path)
    fresh = prepare()
    try:
        _save(fresh, path)
    except OutputError as error:
        log.warning("The converted source was not cached, so the next run is slower. %s", error)
    _prune(path.parent)
    return fresh


@cache
def _code_digest() -> bytes:
    """A cache must not outlive the code that filled it."""
    package = Path(__file__).parents[1]
    files = sorted(file for pattern in _DERIVING_CODE for file in package.glob(pattern))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).digest()


def _save(prepared: Prepared, path: Path) -> None:
    links, distances, members = prepared.links, prepared.distances, prepared.members
    text = [prepared.genes, prepared.titles, prepared.notes, *links.reasons[_REASON_ARRAYS:]]
    with atomic_path(path) as partial, partial.open("wb") as file:
        np.savez(
            file,
            text=np.frombuffer(orjson.dumps(text), dtype=np.uint8),
            flags=np.stack([prepared.is_overview, prepared.is_disease]),
            links=np.stack([links.a, links.b, links.reason]),
            reasons=np.stack(links.reasons[:_REASON_ARRAYS]),
            members=np.stack([members.graph, members.gene]),
            position=members.position,
            **{field.name: getattr(distances, field.name) for field in fields(distances)},
        )


def _load(path: Path) -> Prepared:
    with path.open("rb") as file, np.load(file) as arrays:
        genes, titles, notes, *words = orjson.loads(arrays["text"].data)
        graph, kind, directed, sign, expression = arrays["reasons"]
        reasons = Reasons(graph, kind, directed != 0, sign, expression != 0, *words)
        (a, b, reason), (on_graph, gene) = arrays["links"], arrays["members"]
        is_overview, is_disease = arrays["flags"]
        kind_of_distances = Arrows if "row" in arrays else Distances
        return Prepared(
            genes=genes,
            titles=titles,
            is_overview=is_overview,
            is_disease=is_disease,
            members=Members(on_graph, gene, arrays["position"]),
            links=Links(a, b, reason, reasons),
            distances=kind_of_distances(*(arrays[f.name][()] for f in fields(kind_of_distances))),
            notes=notes,
        )


def _prune(folder: Path) -> None:
    with suppress(OSError):
        for old in sorted(folder.iterdir(), key=lambda file: -file.stat().st_mtime)[_KEPT:]:
            old.unlink()
