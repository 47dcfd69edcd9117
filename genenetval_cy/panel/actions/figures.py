"""Styles, the legend, layouts and exports."""

from typing import Any

from genenetval_cy.errors import InputError
from genenetval_cy.panel.workspace import Workspace
from genenetval_cy.references.kegg.reference import Kegg
from genenetval_cy.report.output import write_outputs


def appearance(workspace: Workspace, network: str) -> dict[str, Any]:
    opened = workspace.cytoscape.network(network)
    return {"style": opened.style, "keep_own": opened.keeps_own_style, "legend": opened.has_legend}


def apply_style(workspace: Workspace, network: str, style: str, keep_own: bool) -> None:
    with workspace.change(network) as (opened, _):
        opened.apply_style(style, keep_own=keep_own)


def set_legend(workspace: Workspace, network: str, shown: bool) -> None:
    with workspace.change(network) as (opened, _):
        if shown:
            opened.show_legend()
        else:
            opened.remove_legend()


def tidy_layout(workspace: Workspace, network: str) -> None:
    with workspace.change(network) as (opened, _):
        opened.tidy_layout()


def subnetwork(workspace: Workspace, network: str, pathway: str | None) -> str:
    with workspace.change(network) as (opened, _):
        made = opened.pathway_subnetwork(pathway) if pathway else opened.judged_subnetwork()
        return f"Created {made.name}."


def export_figure(workspace: Workspace, network: str, path: str, **options: Any) -> str:
    with workspace.change(network) as (opened, _):
        return f"Saved {opened.export(path, **options)}"


def save_results(workspace: Workspace, network: str, path: str, overwrite: bool) -> str:
    with workspace.jobs.start("work") as job:
        written = write_outputs(workspace.result(network), path, overwrite=overwrite, progress=job)
    return f"Saved the report and tables in {written[0].parent}"


def save_kegg(workspace: Workspace, network: str, path: str, overwrite: bool) -> str:
    kegg = workspace.result(network).reference
    if not isinstance(kegg, Kegg):
        raise InputError("This network was not scored against KEGG, so there is no copy to save.")
    kegg.save(path, overwrite=overwrite)
    return f"Saved {path}"
