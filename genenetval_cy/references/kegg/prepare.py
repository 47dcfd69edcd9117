"""From a KEGG copy's maps to the arrays that scoring needs."""

import gc
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np

from genenetval_cy.arrays import Floats, Ints, expand_ranges, pair_keys, run_starts
from genenetval_cy.errors import KeggError
from genenetval_cy.progress import Progress
from genenetval_cy.references.kegg.convert import Bundle, bundles
from genenetval_cy.references.kegg.kgml import PathwayMap, is_overview, parse_kgml
from genenetval_cy.references.links import Links, Reasons
from genenetval_cy.validity.distances import WHOLE, Distances

MAX_PAIRS = 40_000_000
"""Most gene pairs that the maps may spell out, repeats included."""


class Drawing(NamedTuple):
    """Where each gene is first drawn on each map."""

    graph: Ints
    gene: Ints
    position: Floats


@dataclass(frozen=True)
class Prepared:
    """Everything derived from the maps. Pathway i is graph i + 1."""

    organism: str
    genes: list[str]
    map_labels: dict[str, str]
    titles: dict[str, str]
    drawing: Drawing
    links: Links
    distances: Distances


@contextmanager
def _without_cycle_collection() -> Iterator[None]:
    """Conversion makes many small objects and no cycles; scanning them costs a tenth."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_without_cycle_collection()
def prepare(files: dict[str, bytes], progress: Progress) -> Prepared:
    """Convert the maps and compute all of their distances."""
    parsed: dict[str, PathwayMap] = {}
    with ThreadPoolExecutor(2) as pool:  # libxml2 parses one map while Python reads another.
        for name, pathway in zip(files, pool.map(parse_kgml, files.values(), files), strict=True):
            progress("Converting maps", len(parsed), len(files))
            parsed[name] = pathway
    organism = _only_organism(parsed)
    maps = _distinct_maps(parsed)
    boxes = [box for pathway in maps for box in pathway.boxes.values() if box.genes]
    genes = sorted({gene for box in boxes for gene in box.genes})
    code = {gene: index for index, gene in enumerate(genes)}
    links = _links(maps, code)
    distances = Distances.prepare(
        links.graph, links.a, links.b, graphs=len(maps) + 1, genes=len(genes)
    )
    progress("Converting maps", len(files), len(files))
    return Prepared(
        organism=organism,
        genes=genes,
        map_labels={box.genes[0]: box.label for box in boxes if box.label},
        titles={pathway.id: pathway.title for pathway in maps},
        drawing=_drawing(maps, code),
        links=links,
        distances=distances,
    )


def _only_organism(parsed: dict[str, PathwayMap]) -> str:
    example = {pathway.organism: name for name, pathway in parsed.items() if pathway.organism}
    if len(example) > 1:
        found = ", ".join(f"{organism} ({name})" for organism, name in sorted(example.items()))
        raise KeggError(f"The maps mix organisms: {found}. Keep each organism in its own folder.")
    return next(iter(example), "")


def _distinct_maps(parsed: dict[str, PathwayMap]) -> list[PathwayMap]:
    first: dict[str, str] = {}
    for name, pathway in parsed.items():
        earlier = first.setdefault(pathway.id, name)
        if parsed[earlier] != pathway:
            raise KeggError(
                f"{earlier} and {name} are different versions of {pathway.id}. Keep one of them."
            )
    return [parsed[first[pathway_id]] for pathway_id in sorted(first)]


def _links(maps: list[PathwayMap], code: dict[str, int]) -> Links:
    by_strength: dict[tuple[int, bool], list[tuple[int, Bundle]]] = defaultdict(list)
    pairs = 0
    for graph, pathway in enumerate(maps, start=WHOLE + 1):
        overview = is_overview(pathway.id)
        for bundle in bundles(pathway):
            by_strength[bundle.kind, overview].append((graph, bundle))
            pairs += len(bundle.left) * len(bundle.right)
            if pairs > MAX_PAIRS:
                raise KeggError(
                    f"The maps up to {pathway.id} link over {MAX_PAIRS:,} gene pairs, which is "
                    "the limit. Use fewer maps."
                )
    ranked = [item for strength in sorted(by_strength) for item in by_strength[strength]]
    ordered = [bundle for _, bundle in ranked]
    reasons = Reasons(
        graph=np.array([graph for graph, _ in ranked], dtype=np.int32),
        kind=np.array([bundle.kind for bundle in ordered], dtype=np.int8),
        subtypes=[bundle.subtypes for bundle in ordered],
        compounds=[bundle.compounds for bundle in ordered],
    )
    a, b, reason = _spell_out(ordered, code)
    # A stable sort keeps the strongest reason first among the repeats of a pair.
    keys = pair_keys(a, b, len(code))
    by_pair = np.argsort(keys, kind="stable")
    whole = by_pair[run_starts(keys[by_pair])]
    graph_of = reasons.graph[reason]
    by_graph = by_pair[np.argsort(graph_of[by_pair], kind="stable")]
    within = by_graph[run_starts(graph_of[by_graph]) | run_starts(keys[by_graph])]
    kept = np.concatenate([whole, within])
    graphs = np.concatenate([np.full(len(whole), WHOLE, dtype=np.int32), graph_of[within]])
    return Links(graphs, a[kept], b[kept], reason[kept], reasons)


def _spell_out(ordered: list[Bundle], code: dict[str, int]) -> tuple[Ints, Ints, Ints]:
    """Every (left gene, right gene, bundle). A clique gives each of its pairs once."""
    sides = [side for bundle in ordered for side in (bundle.left, bundle.right)]
    genes = np.fromiter(map(code.__getitem__, chain.from_iterable(sides)), dtype=np.int32)
    sizes = np.fromiter(map(len, sides), dtype=np.int64)
    starts = np.cumsum(sizes) - sizes
    is_clique = np.array([bundle.left is bundle.right for bundle in ordered], dtype=bool)
    bundle, left = expand_ranges(starts[0::2], sizes[0::2])
    skipped = np.where(is_clique[bundle], left - starts[0::2][bundle] + 1, 0)
    row, right = expand_ranges(starts[1::2][bundle] + skipped, sizes[1::2][bundle] - skipped)
    a, b, reason = genes[left][row], genes[right], bundle.astype(np.int32)[row]
    return a[a != b], b[a != b], reason[a != b]


def _drawing(maps: list[PathwayMap], code: dict[str, int]) -> Drawing:
    places = {
        (graph, code[gene]): box.position or (np.nan, np.nan)
        for graph, pathway in enumerate(maps, start=WHOLE + 1)
        for box in reversed(pathway.boxes.values())
        for gene in box.genes
    }
    graph, gene = np.array(list(places), dtype=np.int32).reshape(-1, 2).T
    return Drawing(graph, gene, np.array(list(places.values())).reshape(-1, 2))
