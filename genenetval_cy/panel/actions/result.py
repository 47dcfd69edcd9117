"""The result as the Validate tab shows it, and scoring again with other options."""

from typing import Any

from genenetval_cy.arrays import records
from genenetval_cy.figures.classes import edge_classes, rows_in_class
from genenetval_cy.panel.actions.action import Call, Json, action
from genenetval_cy.panel.selection import Focus
from genenetval_cy.references.source import CopyReference
from genenetval_cy.scoring import pathways, regulators, wording
from genenetval_cy.scoring.result import Result

_REPEATS = "The bar counts edges, while scores count each pair of genes once."
_CANDIDATES = "An edge that is not supported is a candidate for new biology, and need not be wrong."


def describe(result: Result, style: str | None) -> Json:
    network, style = result.network, style or "levels"
    references = [each.reference for each in result.sources.values()]
    sources = result.source_table.assign(
        has_pathways=[bool(each.titles) for each in references],
        can_save=[isinstance(each, CopyReference) for each in references],
    )
    return {
        **_verdict(result),
        "validity": result.validity,
        "direct_hits": result.scores.hits[0],
        "chance": result.chance,
        "curated": bool(network.curated_from),
        "caveats": [*wording.curation(result), *result.warnings],
        "cut": network.cut,
        "coverage": [
            f"{wording.coverage(result)} {result.matching.summary()}",
            _REPEATS if len(network) != result.matching.pairs.count else "",
            _CANDIDATES,
        ],
        "level": result.level,
        "direct_only": result.reference.direct_only,
        "pathway": result.pathway,
        "background": len(result.options.background or ()),
        "directed": network.directed,
        "weight": network.weight,
        "order": network.weight_order,
        "is_order_clear": not network.order_doubt,
        "source": result.source,
        "sources": records(sources.reset_index(names="name")),
        "style": style,
        "classes": edge_classes(result, style),
        "significant": {"regulators": regulators.SIGNIFICANT, "pathways": pathways.SIGNIFICANT},
    }


@action(replaces=True)
def p_values(call: Call) -> Json:
    """These also settle the verdict, which until now came from a rougher test."""
    tested = call.tested()
    p = {name: each.scores.p_value for name, each in tested.sources.items()}
    return {**_verdict(tested), "p": p, "significance": " ".join(wording.significance(tested))}


@action("Scoring", changes=True)
def rescore(call: Call, **options: Any) -> None:
    """Only the options given change, so that quick clicks on two controls both count."""
    call.workspace.jobs.cancel("p_values")
    call.network.rescore(draws=0, progress=call.progress, **options)


@action("Scoring", changes=True)
def score_against(call: Call, source: str, pathway: str | None) -> None:
    if source != call.result.source:
        call.network.colour_by(source)
    rescore.function(call, pathway=pathway)


@action("Colouring the edges", changes=True)
def colour_by(call: Call, source: str) -> None:
    call.network.colour_by(source, progress=call.progress)


@action()
def gather_class(call: Call, key: str) -> Focus:
    """The focus on the edges of one part of the bar."""
    rows = call.shown_rows()[rows_in_class(call.shown, key, call.network.style or "levels")]
    return call.workspace.selection.focus_on(call.network.edge_suids(rows))


def _verdict(result: Result) -> Json:
    return {
        "headline": wording.headline(result),
        "verdict": " ".join([wording.verdict(result), *wording.arithmetic(result)]),
        "chance_words": [*reversed(wording.chance(result)), *wording.direct_hits(result)],
    }
