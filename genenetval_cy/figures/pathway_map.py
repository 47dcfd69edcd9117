"""A pathway as its database draws it, as a network: one node for each shape on the map."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

import numpy as np
import pandas as pd

from genenetval_cy import columns
from genenetval_cy.arrays import Floats
from genenetval_cy.figures.curves import as_bend, route
from genenetval_cy.figures.spacing import unlevel
from genenetval_cy.figures.styles import MAP, load_style
from genenetval_cy.figures.text import text_width, wrapped
from genenetval_cy.network import Network
from genenetval_cy.references.diagram import Diagram, Shape

MAP_LINE, USERS_EDGE = "reference link", "your edge"
"""The `interaction` of the two kinds of edge in a picture."""
SHAPE, HEIGHT, FONT_SIZE, WRAP_WIDTH, GENES = (
    columns.PREFIX + name for name in ("shape", "height", "font_size", "wrap_width", "genes")
)
"""Node columns. `GENES` lists the user's genes in a box."""
LINE, BEND, MARK, COUNT, EDGES, STEPS = (
    columns.PREFIX + name for name in ("line", "bend", "mark", "count", "edges", "steps")
)
"""Edge columns. The last two list the user's edges behind a line, or within a box."""
HIT_BOX, USERS_BOX = "box with a hit", "box of the network"
"""In `SHAPE`, beside the kinds of `Shape`."""
HEADS = {"arrow": "DELTA", "bar": "T", "none": "NONE"}
DASHED = "EQUAL_DASH"

_COSTS = {"box": 2_000.0, "compound": 600.0, "map": 150.0, "label": 0.0, "complex": 0.0}
"""Of an edge that passes behind each kind of shape, against a pixel of bowing."""
_SMALLEST_FONT = 6
_ROOM_FOR_ARROW, _COMPOUND_LABEL = 22.0, 110.0
_PADDING, _COMPLEX_MARGIN = 3.0, 5.0


def map_network(diagram: Diagram, edges: pd.DataFrame, labels: Mapping[str, str]) -> Network:
    """Draw a user's edges on a map.

    Args:
        diagram: The map.
        edges: The edges to draw, with their genes `source_gene` and `target_gene`, their `text`,
            `level`, `score` and `status`. Both genes of each are in a box.
        labels: What the user calls each of their genes, by its id.

    Returns:
        A node for each shape, an edge for each line, and one for each pair of boxes that the
        user's edges join. Edges within one box are listed on its node.
    """
    shapes, place = diagram.shapes, {shape.id: at for at, shape in enumerate(diagram.shapes)}
    centres = np.array([(shape.x, shape.y) for shape in shapes], dtype=float)
    placed = edges.assign(**_boxes_of(edges, diagram, centres)).sort_values(
        "score", ascending=False, kind="stable"
    )
    nodes = pd.DataFrame(_nodes(shapes, placed, labels))
    sizes, nodes[FONT_SIZE] = _fitted(shapes, centres, nodes[columns.LABEL].tolist())
    nodes[columns.LABEL_WIDTH], nodes[HEIGHT] = sizes.T
    nodes[WRAP_WIDTH] = np.where(nodes[SHAPE] == "compound", _COMPOUND_LABEL, 1.12 * sizes[:, 0])
    lines = [
        {
            "a": place[line.source],
            "b": place[line.target],
            columns.INTERACTION: MAP_LINE,
            columns.ARROW: HEADS[line.head],
            LINE: DASHED if line.dashed else None,
            MARK: line.label or None,
            BEND: as_bend(*centres[[place[line.source], place[line.target]]], np.array(line.bends)),
        }
        for line in diagram.lines
    ]
    costs = np.array([_COSTS[shape.kind] for shape in shapes])
    drawn = pd.DataFrame([*lines, *_merged(placed, centres, sizes, costs)])
    source, target = (drawn.get(end, pd.Series()).to_numpy(dtype=np.int64) for end in "ab")
    numbers = {name: "Int64" for name in (columns.LEVEL, COUNT) if name in drawn}
    return Network(
        diagram.title,
        pd.Index(nodes[columns.LABEL], dtype="str", name=None).rename(None),
        source,
        target,
        edge_columns=drawn.drop(columns=["a", "b"], errors="ignore").astype(numbers),
        node_columns=nodes,
        positions=unlevel(centres, source, target),
    )


def _boxes_of(edges: pd.DataFrame, diagram: Diagram, centres: Floats) -> dict[str, list[int]]:
    """A gene may be in several boxes: an edge takes two that the map joins, or else the nearest."""
    holding, around = defaultdict(list), {shape.id: {shape.id} for shape in diagram.shapes}
    for at, shape in enumerate(diagram.shapes):
        for gene in shape.genes:
            holding[gene].append(at)
        for member in shape.members:
            around[member].add(shape.id)
    joined = {frozenset((line.source, line.target)) for line in diagram.lines}

    def remoteness(pair: tuple[int, int]) -> tuple[bool, float]:
        here, there = (around[diagram.shapes[at].id] for at in pair)
        linked = here & there or any(frozenset(ends) in joined for ends in product(here, there))
        return not linked, float(np.hypot(*(centres[pair[0]] - centres[pair[1]])))

    pairs = [
        sorted(min(product(holding[source], holding[target]), key=remoteness))
        for source, target in zip(edges["source_gene"], edges["target_gene"], strict=True)
    ]
    return {"a": [pair[0] for pair in pairs], "b": [pair[1] for pair in pairs]}


def _nodes(
    shapes: Sequence[Shape], edges: pd.DataFrame, labels: Mapping[str, str]
) -> Iterator[dict[str, object]]:
    hits = edges[edges["score"] > 0]
    hits_of = Counter([*hits["source_gene"], *hits["target_gene"]])
    with_hit = {*hits["a"], *hits["b"]}
    within = dict(list(edges[edges["a"] == edges["b"]].groupby("a")))
    for at, shape in enumerate(shapes):
        own = [gene for gene in shape.genes if gene in labels]
        own.sort(key=lambda gene: (-hits_of[gene], labels[gene]))
        if not own:
            yield {SHAPE: shape.kind, columns.LABEL: shape.label}
            continue
        yield {
            SHAPE: HIT_BOX if at in with_hit else USERS_BOX,
            columns.LABEL: labels[own[0]] + (f" +{len(own) - 1}" if own[1:] else ""),
            GENES: [labels[gene] for gene in own],
            **(_listed(within[at]) if at in within else {}),
        }


def _merged(
    edges: pd.DataFrame, centres: Floats, sizes: Floats, costs: Floats
) -> Iterator[dict[str, object]]:
    for (a, b), behind in edges[edges["a"] != edges["b"]].groupby(["a", "b"]):
        best = behind.iloc[0]
        yield {
            "a": a,
            "b": b,
            columns.INTERACTION: USERS_EDGE,
            **{columns.PREFIX + name: best[name] for name in ("level", "score", "status")},
            **_listed(behind),
            COUNT: len(behind),
            MARK: str(len(behind)) if len(behind) > 1 else None,
            LINE: None if best["score"] else "LONG_DASH",
            BEND: as_bend(centres[a], centres[b], route(a, b, centres, sizes, costs)),
        }


def _listed(edges: pd.DataFrame) -> dict[str, list]:
    """The steps of an edge that is not supported are given as 0."""
    steps = edges["level"].where(edges["score"] > 0, 0).astype(int)
    return {EDGES: edges["text"].tolist(), STEPS: steps.tolist()}


def _fitted(
    shapes: Sequence[Shape], centres: Floats, labels: list[str]
) -> tuple[Floats, list[int]]:
    """Widen each box for its label where there is room, and else make the label smaller."""
    sizes = np.array([(shape.width, shape.height) for shape in shapes], dtype=float).clip(1)
    kinds = np.array([shape.kind for shape in shapes])
    largest = int(load_style(MAP).defaults["NODE_LABEL_FONT_SIZE"])
    solid, drawn, fonts = np.isin(kinds, ["box", "map", "compound"]), sizes.copy(), []
    for at, (kind, label) in enumerate(zip(kinds, labels, strict=True)):
        width, height = sizes[at]
        font = largest if kind == "box" else largest - 2
        if kind == "box":
            gaps = np.abs(centres - centres[at]) - (sizes + sizes[at]) / 2
            beside = solid & (gaps[:, 1] < -1) & (np.arange(len(shapes)) != at)
            free = max(0.0, gaps[beside, 0].min(initial=np.inf) - _ROOM_FOR_ARROW)
            needed = text_width(label, font) + _PADDING
            width = drawn[at, 0] = max(width, min(needed, width + free, 1.8 * width))
        while (
            kind in ("box", "map")
            and font > _SMALLEST_FONT
            and not _fits(label, font, width, height)
        ):
            font -= 1
        fonts.append(font)
    place = {shape.id: at for at, shape in enumerate(shapes)}
    for at, shape in enumerate(shapes):
        if members := [place[member] for member in shape.members]:
            reach = 2 * np.abs(centres[members] - centres[at]) + drawn[members]
            drawn[at] = np.maximum(drawn[at], reach.max(axis=0) + _COMPLEX_MARGIN)
    return drawn, fonts


def _fits(label: str, font: int, width: float, height: float) -> bool:
    lines = wrapped(label, font, width)
    widest = max((text_width(line, font) for line in lines), default=0)
    return widest <= width and (len(lines) == 1 or 1.15 * font * len(lines) <= height)
