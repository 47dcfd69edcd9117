"""A result in plain sentences, the same in the terminal, the panel and the report."""

from typing import TYPE_CHECKING

from genenetval_cy.validity.expected import ACCURACY

if TYPE_CHECKING:
    from genenetval_cy.scoring.result import Result

NULL_WORDS = {
    "degree": "rewired networks",
    "genes": "networks of any genes",
    "random": "pure random networks",
    "scale-free": "scale-free networks",
}
_FEW_PAIRS = 10
_CLEAR_LEAD = 2.0
"""In standard errors of a share of the judged pairs, which is a guide and not a test."""


def number(value: float | None) -> str:
    """A score to two decimals, or three when it would round to nothing.

    >>> number(0.68), number(0.004), number(None)
    ('0.68', '0.004', 'undefined')
    """
    if value is None:
        return "undefined"
    return f"{value:.3f}" if 0 < value < 0.01 else f"{value:.2f}"


def count(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def summary(result: "Result") -> list[str]:
    lines = [verdict(result), *curation(result), coverage(result)]
    return [*lines, *chance(result), *significance(result)]


def curation(result: "Result") -> list[str]:
    """The caveat that goes wherever a curated network's validity does."""
    network = result.network
    if not network.curated_from:
        return []
    return [
        f"{network.name} is {network.curated_from} without the edges that a curator rejected, so "
        "its validity is that after curation, and says nothing of the inference's own quality."
    ]


def after_curation(result: "Result") -> str:
    return " after curation" if result.network.curated_from else ""


def verdict(result: "Result") -> str:
    scores, level = result.scores, result.level
    if not scores.judged:
        return f"Validity is undefined: no edge has both genes in {result.reference_name}."
    close = "directly linked" if level == 1 else f"within {level} steps"
    direct = "" if level == 1 else f", {scores.hits[0]:,} of them directly linked"
    return (
        f"Validity {number(scores.validity)}{after_curation(result)} at level {level}: "
        f"{sum(scores.hits):,} of "
        f"{count(scores.judged, 'judged gene pair')} {'is' if sum(scores.hits) == 1 else 'are'} "
        f"{close} in "
        f"{result.reference_name}{direct}."
    )


def coverage(result: "Result") -> str:
    judged, total = result.scores.judged, result.matching.pairs.count
    text = f"{judged:,} of {count(total, 'gene pair')} could be judged"
    if judged < total:
        share = judged / total
        places = 0 if 0.01 <= share <= 0.99 else 2
        text += f" ({share:.{places}%}); the rest count neither for nor against"
    return text + (". That is too few to say much." if 0 < judged < _FEW_PAIRS else ".")


def chance(result: "Result") -> list[str]:
    """One sentence for each chance level: any genes, then rewired."""
    if result.validity is None:
        return []
    any_genes, rewired = result.chance.any_genes, result.chance.rewired
    related = "is not clearly better than that"
    if _beats(result, any_genes):
        related = "joins related genes"
    wiring = "given its genes, the wiring is not clearly better than chance"
    if _beats(result, rewired):
        wiring = "given its genes, the wiring is better than chance"
    return [
        f"Random pairs of any genes would score {number(any_genes)}: this network {related}.",
        f"The same genes, rewired at random, would score {number(rewired)}: {wiring}."
        if rewired is not None
        else "Rewired at random, the network never had an edge to judge here.",
    ]


def significance(result: "Result") -> list[str]:
    scores, options = result.scores, result.options
    if scores.p_value is None:
        return []
    adjusted = f" (q = {scores.q_value:.2g})" if result.pathway else ""
    return [
        f"p = {scores.p_value:.2g}{adjusted}, from {options.draws:,} {NULL_WORDS[options.null]}."
    ]


def _beats(result: "Result", expected: float | None) -> bool:
    if expected is None or result.validity is None or result.scores.judged < _FEW_PAIRS:
        return False
    error = (expected * (1 - expected) / result.scores.judged) ** 0.5
    return result.validity - expected > max(_CLEAR_LEAD * error, ACCURACY)
