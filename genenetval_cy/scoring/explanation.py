"""Why one edge has its status."""

from dataclasses import dataclass

import numpy as np

from genenetval_cy.references.narrator import CROSSING
from genenetval_cy.scoring.edge_tables import FAILURE, HIT, UNJUDGED
from genenetval_cy.scoring.matching import Matching
from genenetval_cy.validity.distances import NO_PATH

_CANDIDATE = "The reference may be incomplete, so this edge is a candidate for new biology."


@dataclass(frozen=True)
class Step:
    """One link of a path, walked from `source` to `target`. `pathway` is an id, or "global"."""

    source: str
    target: str
    source_gene: str
    target_gene: str
    kind: str
    pathway: str
    pathway_title: str
    text: str


@dataclass(frozen=True)
class Explanation:
    """An edge's status in a sentence, and a shortest path between its genes if there is one."""

    source: str
    target: str
    status: str
    level: int | None
    text: str
    steps: tuple[Step, ...] = ()

    @property
    def crosses_pathways(self) -> bool:
        return len({step.pathway for step in self.steps}) > 1

    def __str__(self) -> str:
        lines = [self.text, *(f"  {step.text}" for step in self.steps)]
        return "\n".join([*lines, CROSSING] if self.crosses_pathways else lines)


def explain(matching: Matching, graph: int, level: int, row: int) -> Explanation:
    nodes = [int(matching.network.source[row]), int(matching.network.target[row])]
    source, target = (matching.genes["label"].iat[node] for node in nodes)
    if why_not := _why_unjudged(matching, graph, row, nodes):
        return Explanation(source, target, UNJUDGED, None, why_not)
    a, b = matching.code[nodes].reshape(2, 1)
    distance = int(matching.reference.distances.between(graph, a, b)[0])
    place = matching.reference.describe(graph)
    if distance == NO_PATH:
        text = f"No path joins {source} and {target} in {place}. {_CANDIDATE}"
        return Explanation(source, target, FAILURE, None, text)
    apart = "directly linked" if distance == 1 else f"{distance} steps apart"
    status, text = HIT, f"{source} and {target} are {apart} in {place}"
    if distance > level:
        status, text = FAILURE, f"{text}, beyond level {level}. {_CANDIDATE}"
    steps = _steps(matching, graph, int(a[0]), int(b[0]), distance)
    return Explanation(source, target, status, distance, text.removesuffix(".") + ".", steps)


def _why_unjudged(matching: Matching, graph: int, row: int, nodes: list[int]) -> str:
    if matching.network.suggested[row]:
        return "This edge was suggested from the reference, so it is never scored."
    inside = matching.reference.distances.contains(graph, matching.code[nodes])
    reasons = {}
    for node in np.array(nodes)[~inside]:
        gene = matching.genes.iloc[node]
        fate = matching.words_for(gene["match"])
        if gene["match"] == "matched":
            fate = f"not wired in {matching.reference.describe(graph)}"
        options = f" (it could be {gene['candidates']})" if gene["candidates"] else ""
        reasons[node] = f"{gene['label']} is {fate}{options}"
    if reasons:
        return f"{', and '.join(reasons.values())}. So this edge counts neither for nor against."
    if matching.code[nodes[0]] == matching.code[nodes[1]]:
        return "Both ends are the same gene, and such loops are never judged."
    return ""


def _steps(
    matching: Matching, graph: int, start: int, goal: int, distance: int
) -> tuple[Step, ...]:
    reference, narrator = matching.reference, matching.narrator
    rows, starts = reference.prepared.paths.steps(graph, *np.array([[start], [goal], [distance]]))
    kinds, pathways = narrator.support(rows).to_pylist(), reference.links.graph[rows]
    texts = narrator.sentences(rows, starts)
    steps, here = [], start
    for row, kind, pathway, text in zip(rows, kinds, pathways, texts, strict=True):
        there = int(reference.links.a[row] + reference.links.b[row]) - here
        steps.append(
            Step(
                source=narrator.labels[here],
                target=narrator.labels[there],
                source_gene=reference.genes[here],
                target_gene=reference.genes[there],
                kind=kind,
                pathway=reference.graph_ids[pathway],
                pathway_title=reference.graph_titles[pathway],
                text=text,
            )
        )
        here = there
    return tuple(steps)
