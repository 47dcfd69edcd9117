"""The studies, and the cut-off slider."""

import base64
import io
from typing import Any

from genenetval_cy import studies
from genenetval_cy.errors import InputError
from genenetval_cy.panel.workspace import Workspace
from genenetval_cy.scoring.run import score
from genenetval_cy.studies.study import records

_PICTURE_DPI = 170


def sweep(workspace: Workspace, network: str, weight: str | None) -> dict[str, Any]:
    with workspace.jobs.start("study") as job:
        study = studies.sweep(workspace.result(network), weight=weight, progress=job)
    workspace.studies[study.name] = network, study
    return {**study.to_dict(), "summary": study.summary()}


def weights(workspace: Workspace, network: str) -> dict[str, Any]:
    scored = workspace.result(network).network
    return {"columns": list(scored.edge_columns.select_dtypes("number")), "chosen": scored.weight}


def hide_weaker(workspace: Workspace, network: str, weight: str, cutoff: float | None) -> None:
    with workspace.change(network) as (opened, _):
        if cutoff is None:
            opened.show_weaker()
        else:
            opened.hide_weaker(cutoff, weight=weight)


def roc(workspace: Workspace, network: str, null: str) -> dict[str, Any]:
    with workspace.jobs.start("study") as job:
        return _shown(
            workspace, network, studies.roc(workspace.result(network), null=null, progress=job)
        )


def noise(workspace: Workspace, network: str) -> dict[str, Any]:
    with workspace.jobs.start("study") as job:
        return _shown(workspace, network, studies.noise(workspace.result(network), progress=job))


def compare(
    workspace: Workspace, network: str, others: list[str], equal_edges: bool
) -> dict[str, Any]:
    first = workspace.result(network).rescore(draws=0)
    same: dict[str, Any] = {
        "level": first.level,
        "pathway": first.pathway,
        "names": first.matching.name_tables,
    }
    with workspace.jobs.start("study") as job:
        read = (workspace.cytoscape.network(key).read() for key in others)
        results = [first, *(score(other, first.reference, progress=job, **same) for other in read)]
        study = studies.compare(results, equal_edges=equal_edges, progress=job)
    workspace.studies[study.name] = network, study
    return {"summary": study.summary(), "rows": records(study.table)}


def save_study(workspace: Workspace, network: str, name: str, path: str, overwrite: bool) -> str:
    studied, study = workspace.studies.get(name, (None, None))
    if study is None or studied != network:
        raise InputError("This study is no longer at hand. Run it again.")
    return f"Saved in {study.save(path, overwrite=overwrite)[0].parent}"


def _shown(workspace: Workspace, network: str, study: studies.Study) -> dict[str, Any]:
    workspace.studies[study.name] = network, study
    picture = io.BytesIO()
    study.figure().savefig(picture, format="png", dpi=_PICTURE_DPI)
    encoded = base64.b64encode(picture.getvalue()).decode()
    return {"summary": study.summary(), "picture": f"data:image/png;base64,{encoded}"}
