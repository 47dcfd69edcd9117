"""Choosing a network and a reference, scoring, and looking at pathways."""

import webbrowser
from typing import Any
from urllib.parse import quote

from genenetval_cy.errors import InputError
from genenetval_cy.example import example_network, example_pathways
from genenetval_cy.io.read import read_network
from genenetval_cy.panel.workspace import Choice, Workspace
from genenetval_cy.references.cache import latest_copies
from genenetval_cy.references.kegg.organisms import search_organisms
from genenetval_cy.references.kegg.source import KEGG
from genenetval_cy.scoring.matching import match, name_columns
from genenetval_cy.scoring.run import score


def organisms(workspace: Workspace, text: str) -> list[dict[str, Any]]:
    cached = {record.organism: record for record in latest_copies(KEGG)}
    return [
        {"code": found.code, "name": found.name, "copy": cached.get(found.code)}
        for found in search_organisms(text)
    ]


def open_example(workspace: Workspace) -> None:
    with workspace.working():
        workspace.cytoscape.push(score(example_network(), example_pathways())).show_legend()


def describe_file(workspace: Workspace, path: str, reading: dict[str, Any]) -> dict[str, Any]:
    network = read_network(path, **reading)
    return {"edges": len(network), "weight": network.weight, "notes": network.notes}


def open_file(workspace: Workspace, path: str, reading: dict[str, Any]) -> None:
    with workspace.working() as job:
        job("Reading the file", 0, 2)
        network = read_network(path, **reading)
        job("Sending the network to Cytoscape", 1, 2)
        workspace.cytoscape.push(network)


def preview(
    workspace: Workspace, network: str, reference: Choice, names: list[str], name_column: str | None
) -> dict[str, Any]:
    """How the names would match. The columns are listed also when none of them matches."""
    with workspace.jobs.start("preview") as job:
        read, chosen = (
            workspace.cytoscape.network(network).read(),
            workspace.reference(reference, job),
        )
        columns = list(name_columns(read))
        try:
            (matching,) = match(read, [chosen], names=names, name_column=name_column, progress=job)
        except InputError as error:
            return {"columns": columns, "column": name_column, "text": "", "warnings": [str(error)]}
    return {
        "columns": columns,
        "column": matching.name_column,
        "text": matching.summary(),
        "warnings": matching.resolution.warnings,
    }


def validate(
    workspace: Workspace, network: str, reference: Choice, options: dict[str, Any]
) -> None:
    workspace.jobs.cancel("preview")
    with workspace.change(network) as (opened, job):
        opened.score(workspace.reference(reference, job), progress=job, **options)


def resume(workspace: Workspace, network: str) -> None:
    with workspace.change(network) as (opened, job):
        opened.resume(progress=job)


def rescore(workspace: Workspace, network: str, level: int, pathway: str | None) -> None:
    workspace.jobs.cancel("p-values")
    with workspace.change(network) as (opened, _):
        opened.rescore(level=level, pathway=pathway, draws=0)


def open_pathway(workspace: Workspace, network: str, pathway: str) -> None:
    with workspace.working():
        workspace.cytoscape.push_pathway(workspace.result(network), pathway).show_legend()


def make_current(workspace: Workspace, network: str) -> None:
    workspace.cytoscape.network(network).make_current()


def open_on_kegg(workspace: Workspace, network: str, pathway: str) -> None:
    result = workspace.result(network)
    known = result.reference.graph_ids[result.reference.graph_number(pathway)]
    url = f"https://www.kegg.jp/pathway/{quote(known, safe='')}"
    if not workspace.cytoscape.open_link(url):
        webbrowser.open(url)


def remove(workspace: Workspace, network: str, confirm: bool) -> None:
    with workspace.change(network) as (opened, _):
        opened.remove(confirm=confirm)
