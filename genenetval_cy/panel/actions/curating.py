"""Selecting, deciding, suggesting and undoing."""

from dataclasses import asdict
from typing import Any

from genenetval_cy.panel.workspace import Workspace
from genenetval_cy.scoring.wording import count, number
from genenetval_cy.studies.study import records

_ROWS_SHOWN = 200


def select(workspace: Workspace, network: str, conditions: dict[str, Any]) -> str:
    chosen = workspace.cytoscape.network(network).select(**conditions)
    return "" if chosen else "No edge fits."


def next_undecided(workspace: Workspace, network: str, conditions: dict[str, str]) -> str:
    edge = workspace.cytoscape.network(network).next_undecided(**conditions)
    return "No undecided edge is left." if edge is None else ""


def set_typing(workspace: Workspace, network: str, typing: bool) -> None:
    opened = workspace.cytoscape.network(network)
    if typing:
        opened.park_selection()
    else:
        opened.restore_selection()


def show_path(workspace: Workspace, network: str, edge: int) -> None:
    with workspace.change(network) as (opened, _):
        workspace.cytoscape.push(opened.explain(edge))


def decide(
    workspace: Workspace,
    network: str,
    decision: str | None,
    edges: list[int] | None,
    note: str | None,
) -> None:
    with workspace.change(network) as (opened, _):
        opened.decide(decision, edges, note=note)


def undo(workspace: Workspace, network: str) -> str:
    with workspace.change(network) as (opened, _):
        undone = opened.undo()
    return f"Undone: {undone}." if undone else "There is nothing to undo."


def curation(workspace: Workspace, network: str) -> dict[str, Any]:
    opened = workspace.cytoscape.network(network)
    progress, parent = opened.curation(), opened.parent()
    return {
        **asdict(progress),
        "validity_after_curation": number(progress.validity_after_curation),
        "parent": parent and parent.name,
    }


def create_curated(workspace: Workspace, network: str) -> str:
    with workspace.change(network) as (opened, _):
        return f"Created {opened.create_curated().name}."


def apply_to_parent(workspace: Workspace, network: str) -> str:
    with workspace.change(network) as (opened, _):
        return f"Applied to {count(opened.apply_to_parent(), 'edge')} of the parent."


def export_decisions(workspace: Workspace, network: str, path: str, overwrite: bool) -> str:
    written = workspace.cytoscape.network(network).export_decisions(path, overwrite=overwrite)
    return f"Saved {written}"


def import_decisions(workspace: Workspace, network: str, path: str) -> dict[str, Any]:
    with workspace.change(network) as (opened, _):
        imported = opened.import_decisions(path)
    unmatched = imported.unmatched
    shown = records(unmatched.head(_ROWS_SHOWN))
    return {"edges": imported.edges, "unmatched": len(unmatched), "rows": shown}


def suggestions(workspace: Workspace, network: str, text: str) -> dict[str, Any]:
    table = workspace.cytoscape.network(network).suggestions()
    words = table["source"] + " " + table["target"] + " " + table["evidence"]
    table = table[words.str.contains(text.strip(), case=False, regex=False)]
    return {"count": len(table), "rows": records(table.head(_ROWS_SHOWN).reset_index(names="id"))}


def add_suggestions(workspace: Workspace, network: str, ids: list[str]) -> str:
    with workspace.change(network) as (opened, _):
        return f"Added {count(len(opened.add_suggestions(ids)), 'suggested edge')}."
