"""The studies, the cut-off and the consensus network."""

import io
from typing import TypeVar, cast

from genenetval_cy import studies
from genenetval_cy.errors import InputError
from genenetval_cy.panel.actions.action import Call, Json, action
from genenetval_cy.panel.actions.figures import as_picture
from genenetval_cy.scoring.result import Result
from genenetval_cy.scoring.run import score

_PICTURE_DPI = 170
S = TypeVar("S", bound=studies.Study)


@action()
def weights(call: Call) -> list[str]:
    return call.network.weight_columns()


@action("Scoring each cut-off", replaces=True)
def sweep(call: Call) -> Json:
    result = call.network.snapshot(progress=call.progress).result
    study = studies.sweep(result, progress=call.progress)
    return {**_kept(call, study).to_dict(), "summary": study.summary()}


@action("Hiding the weaker edges", changes=True)
def hide_weaker(call: Call, cutoff: float) -> None:
    call.network.hide_weaker(cutoff)


@action("Showing all edges", changes=True)
def show_weaker(call: Call) -> None:
    call.network.show_weaker()


@action("Running the ROC study", replaces=True)
def roc(call: Call, null: str) -> Json:
    return _plotted(_kept(call, studies.roc(call.shown, null=null, progress=call.progress)))


@action("Running the noise study", replaces=True)
def noise(call: Call) -> Json:
    return _plotted(_kept(call, studies.noise(call.shown, progress=call.progress)))


@action("Comparing the networks", replaces=True)
def compare(call: Call, others: list[str], equal_edges: bool) -> Json:
    first = call.network.snapshot(progress=call.progress).after_cutoff.result.rescore(draws=0)
    results = [first, *(_scored_like(first, call, key) for key in others)]
    study = _kept(call, studies.compare(results, equal_edges=equal_edges, progress=call.progress))
    return {**study.to_dict(), "pathways": None, "summary": study.summary()}


@action("Creating the consensus network", changes=True)
def open_consensus(call: Call) -> None:
    study, result = cast("studies.Comparison", _study(call, "compare")), call.result
    references = [each.reference for each in result.sources.values()]
    scored = score(study.consensus(), references, progress=call.progress, **_matched_as(result))
    call.workspace.cytoscape.push(scored, progress=call.progress, origin=call.network.whole())


@action("Saving the study")
def save_study(call: Call, name: str, path: str, overwrite: bool) -> str:
    return f"Saved in {_study(call, name).save(path, overwrite=overwrite)[0].parent}"


def _scored_like(first: Result, call: Call, key: str) -> Result:
    """Another network keeps its own name tables and column. If unscored, it borrows the tables."""
    other = call.workspace.network(key)
    names: Json = {"names": first.matching.name_tables}
    if stored := other.summary():
        names = {name: stored.options[name] for name in ("names", "name_column")}
    alike: Json = {"level": first.level, "pathway": first.pathway, "progress": call.progress}
    return score(other.read(), first.reference, **alike, **names)


def _matched_as(result: Result) -> Json:
    matching = result.matching
    column = None if matching.column_guessed else matching.name_column
    return {"level": result.options.level, "names": matching.name_tables, "name_column": column}


def _kept(call: Call, study: S) -> S:
    call.workspace.studies[study.name] = call.network.whole().key, study
    return study


def _study(call: Call, name: str) -> studies.Study:
    studied, study = call.workspace.studies.get(name, (None, None))
    if study is None or studied != call.network.whole().key:
        raise InputError("This study is no longer at hand. Run it again.")
    return study


def _plotted(study: studies.Study) -> Json:
    picture = io.BytesIO()
    study.figure().savefig(picture, format="png", dpi=_PICTURE_DPI)
    return {"summary": study.summary(), "picture": as_picture(picture.getvalue())}
