"""What the page shows: Cytoscape's state at each poll, and a result when it has changed."""

from dataclasses import asdict
from typing import Any

from genenetval_cy.cytoscape.desktop import State
from genenetval_cy.errors import GeneNetValError
from genenetval_cy.figures.classes import edge_classes
from genenetval_cy.panel.workspace import Workspace
from genenetval_cy.scoring import wording
from genenetval_cy.scoring.result import Result
from genenetval_cy.studies.study import records

Json = dict[str, Any]

_P_VALUE_DRAWS = 999
_EDGES_LISTED = 2_000


def poll(workspace: Workspace) -> Json:
    changes = workspace.changes
    if not workspace.changing:
        try:
            state = workspace.cytoscape.poll()
            found: Json = {"network": state and _network(state, changes)}
        except GeneNetValError as error:
            found = {"network": None, "problem": str(error)}
        if changes == workspace.changes and not workspace.changing:
            return {"jobs": workspace.jobs.report(), **found}
    return {"jobs": workspace.jobs.report()}


def cancel(workspace: Workspace, name: str) -> None:
    workspace.jobs.cancel(name)


def networks(workspace: Workspace) -> list[Json]:
    cytoscape = workspace.cytoscape
    return [
        {"key": cytoscape.network(suid).key, "name": name}
        for suid, name in cytoscape.networks().items()
    ]


def result(workspace: Workspace, network: str) -> Json:
    scored, style = workspace.result(network), workspace.cytoscape.network(network).style
    return {
        "validity": wording.number(scored.validity),
        "level": scored.level,
        "pathway": scored.pathway,
        "reference": scored.reference_name,
        "has_pathways": bool(scored.reference.titles),
        "is_kegg": scored.reference.provenance().get("example") is False,
        "verdict": wording.verdict(scored),
        "coverage": wording.coverage(scored),
        "chance": {"observed": scored.validity, **asdict(scored.chance)},
        "chance_words": wording.chance(scored),
        "caveats": wording.curation(scored),
        "repeats": len(scored.network) != scored.matching.pairs.count,
        "names": scored.matching.summary(),
        "warnings": scored.warnings,
        "style": style or "levels",
        "classes": edge_classes(scored, style or "levels"),
        "pathways": _pathways(scored),
    }


def p_values(workspace: Workspace, network: str) -> Json:
    with workspace.jobs.start("p-values") as job:
        tested = workspace.result(network).rescore(draws=_P_VALUE_DRAWS, progress=job)
    return {"words": wording.significance(tested), "pathways": _pathways(tested)}


def _pathways(scored: Result) -> list[Json]:
    return records(scored.pathways.reset_index())


def _network(state: State, changes: int) -> Json:
    network, summary = state.network, state.summary
    has_result = network.holds(summary)
    return {
        "key": network.key,
        "name": state.name,
        "nodes": state.nodes,
        "edges": state.edges,
        "summary": summary,
        "has_result": has_result,
        "is_picture": summary is None and network.style == "pathway",
        "out_of_date": state.out_of_date,
        "cutoff": state.cutoff,
        "undoable": network.undoable,
        "changes": changes,
        "selection": _selection(state, explain=has_result and not state.out_of_date),
    }


def _selection(state: State, *, explain: bool) -> Json:
    edges = state.selected
    found: Json = {"count": len(edges), "edges": edges if len(edges) <= _EDGES_LISTED else None}
    if len(edges) == 1:
        found["decision"], found["note"] = state.network.decision(edges[0])
        if explain:
            explanation = state.network.explain(edges[0])
            found |= {"explanation": explanation, "crosses": explanation.crosses_pathways}
        elif state.summary is None:
            found["evidence"] = state.network.evidence(edges[0])
    return found
