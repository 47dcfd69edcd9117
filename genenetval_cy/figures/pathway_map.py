"""A pathway as its database draws it, as a network: one node for each shape on the map."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product

import numpy as np
import pandas as pd

from genenetval_cy import columns
from genenetval_cy.arrays import Floats
from genenetval_cy.figures.curves import BEHIND_GENE, Router, as_bend
from genenetval_cy.figures.map_labels import NAMED_COMPOUND, fit_labels, kind_of, label_sides
from genenetval_cy.figures.spacing import unlevel
from genenetval_cy.figures.styles import MAP, Style, load_style
from genenetval_cy.network import Network
from genenetval_cy.references.diagram import Diagram, Line, Shape

MAP_LINE, USERS_EDGE = "reference link", "your edge"
"""The `interaction` of the two kinds of edge in a picture."""
SHAPE, HEIGHT, FONT_SIZE, WRAP_WIDTH, LABEL_SIDE, GENES = (
    columns.PREFIX + name
    for name in ("shape", "height", "font_size", "wrap_width", "label_side", "genes")
)
"""Node columns. `GENES` lists the user's genes in a box."""
LINE, BEND, CURVED, MARK, COUNT, EDGES, STEPS = (
    columns.PREFIX + name for name in ("line", "bend", "curved", "mark", "count", "edges", "steps")
)
"""Edge columns. The last two list the user's edges behind a line, or within a box."""
HIT_BOX, USERS_BOX = "box with a hit", "box of the network"
"""In `SHAPE`, beside the values of `kind_of`."""
NOT_GENES = ("compound", NAMED_COMPOUND, "complex", "map", "label")
HEADS = {"arrow": "DELTA", "bar": "T", "none": "NONE"}
DASHED = "EQUAL_DASH"

_COSTS = {"box": BEHIND_GENE, "compound": 400.0, "map": 100.0, "label": 0.0, "complex": 0.0}
"""Of an edge that passes behind each kind of shape, against a pixel of bowing."""
_CROWD, _MOST_ROUTED = 50, 500


def map_style(network: Network) -> Style:
    """The style for a `map_network`, with finer lines if the user's edges crowd it."""
    style = load_style(MAP)
    is_crowded = COUNT in network.edge_columns and network.edge_columns[COUNT].count() > _CROWD
    return style.with_fine_lines(0.8) if is_crowded else style


def map_network(diagram: Diagram, edges: pd.DataFrame, labels: Mapping[str, str]) -> Network:
    """Draw a user's edges on a map.

    Args:
        diagram: The map.
        edges: The edges to draw, with their genes `source_gene` and `target_gene`, their `text`,
            `level`, `score` and `status`, and whether each `is_first` of its pair of genes. Both
            genes of each are in a box.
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
    sizes, nodes[FONT_SIZE], nodes[WRAP_WIDTH] = fit_labels(shapes, nodes[columns.LABEL].tolist())
    nodes[columns.LABEL_WIDTH], nodes[HEIGHT] = sizes.T
    nodes[LABEL_SIDE] = label_sides(diagram, sizes)
    router = Router(
        centres, sizes, np.array([_COSTS[shape.kind] for shape in shapes]), _companions(shapes)
    )
    # WikiPathways gives the course of its lines, and KEGG only their ends.
    reroute = len(diagram.lines) <= _MOST_ROUTED and not any(line.bends for line in diagram.lines)
    lines = [
        _line(line, place[line.source], place[line.target], router, reroute)
        for line in diagram.lines
    ]
    drawn = pd.DataFrame([*lines, *_merged(placed, router)])
    source, target = (drawn.get(end, pd.Series()).to_numpy(dtype=np.int64) for end in "ab")
    types = {columns.LEVEL: "Int64", COUNT: "Int64", CURVED: "boolean"}
    return Network(
        diagram.title,
        pd.Index(nodes[columns.LABEL], dtype="str", name=None).rename(None),
        source,
        target,
        edge_columns=drawn.drop(columns=["a", "b"], errors="ignore").astype(
            {name: types[name] for name in types if name in drawn}
        ),
        node_columns=nodes,
        positions=unlevel(centres, source, target),
    )


def _companions(shapes: Sequence[Shape]) -> dict[int, list[int]]:
    """For each complex and each of its members, all of these, by their positions."""
    place = {shape.id: at for at, shape in enumerate(shapes)}
    found: dict[int, list[int]] = defaultdict(list)
    for at, shape in enumerate(shapes):
        together = [at, *(place[member] for member in shape.members)]
        for each in together if shape.members else ():
            found[each] += together
    return dict(found)


def _line(line: Line, a: int, b: int, router: Router, reroute: bool) -> dict[str, object]:
    """With `reroute`, a line goes round a box, which would seem to be a step on it."""
    is_routed = reroute and router.is_blocked(a, b)
    handles = router.route(a, b, bow=0) if is_routed else np.array(line.bends)
    return {
        "a": a,
        "b": b,
        columns.INTERACTION: MAP_LINE,
        columns.ARROW: HEADS[line.head],
        LINE: DASHED if line.dashed else None,
        MARK: line.label or None,
        BEND: as_bend(router.centres[a], router.centres[b], handles) or None,
        CURVED: True if is_routed else None,
    }


def _boxes_of(edges: pd.DataFrame, diagram: Diagram, centres: Floats) -> dict[str, list[int]]:
    """A gene may be in several boxes: an edge takes two that the map joins, or else the nearest."""
    holding, around = defaultdict(list), {shape.id: {shape.id} for shape in diagram.shapes}
    for at, shape in enumerate(diagram.shapes):
        for gene in shape.genes:
            holding[gene].append(at)
        for member in shape.members:
            around[member].add(shape.id)
    joined = {frozenset((line.source, line.target)) for line in diagram.lines}

    def remoteness(pair: tuple[int, ...]) -> tuple[bool, float]:
        here, there = (around[diagram.shapes[at].id] for at in pair)
        linked = here & there or any(frozenset(ends) in joined for ends in product(here, there))
        return not linked, float(np.hypot(*(centres[pair[0]] - centres[pair[1]])))

    pairs = [
        sorted(min(product(*(holding[gene] for gene in sorted(genes))), key=remoteness))
        for genes in zip(edges["source_gene"], edges["target_gene"], strict=True)
    ]
    return {"a": [pair[0] for pair in pairs], "b": [pair[1] for pair in pairs]}


def _nodes(
    shapes: Sequence[Shape], edges: pd.DataFrame, labels: Mapping[str, str]
) -> Iterator[dict[str, object]]:
    hits = edges[(edges["score"] > 0) & edges["is_first"]]
    hits_of = Counter([*hits["source_gene"], *hits["target_gene"]])
    with_hit = {*hits["a"], *hits["b"]}
    within = dict(list(edges[edges["a"] == edges["b"]].groupby("a")))
    for at, shape in enumerate(shapes):
        own = [gene for gene in shape.genes if gene in labels]
        own.sort(key=lambda gene: (-hits_of[gene], labels[gene]))
        if not own:
            yield {SHAPE: kind_of(shape), columns.LABEL: shape.label}
            continue
        yield {
            SHAPE: HIT_BOX if at in with_hit else USERS_BOX,
            columns.LABEL: labels[own[0]] + (f" +{len(own) - 1}" if own[1:] else ""),
            GENES: [labels[gene] for gene in own],
            **(_listed(within[at]) if at in within else {}),
        }


def _merged(edges: pd.DataFrame, router: Router) -> Iterator[dict[str, object]]:
    between = edges[edges["a"] != edges["b"]].groupby(["a", "b"])
    numbers: list[Floats] = []
    for (a, b), behind in between:
        best, pairs = behind.iloc[0], int(behind["is_first"].sum())
        avoid = between.ngroups <= _MOST_ROUTED
        handles = router.route(a, b, avoid=avoid, numbers=numbers if pairs > 1 else ())
        if pairs > 1:
            numbers.append(handles.mean(axis=0))
        yield {
            "a": a,
            "b": b,
            columns.INTERACTION: USERS_EDGE,
            **{columns.PREFIX + name: best[name] for name in ("level", "score", "status")},
            **_listed(behind),
            COUNT: pairs,
            MARK: str(pairs) if pairs > 1 else None,
            LINE: None if best["score"] else "LONG_DASH",
            BEND: as_bend(router.centres[a], router.centres[b], handles),
            CURVED: True,
        }


def _listed(edges: pd.DataFrame) -> dict[str, list]:
    """The steps are listed once for each pair of genes, as 0 if it is not supported."""
    steps = edges["level"].where(edges["score"] > 0, 0)[edges["is_first"]].astype(int)
    return {EDGES: edges["text"].unique().tolist(), STEPS: steps.tolist()}
