"""Which column weighs the edges, which way it ranks them, and cutting a ranked list."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from numbers import Integral, Real

import numpy as np
import pandas as pd

from genenetval_cy.arrays import Bools, Floats
from genenetval_cy.columns import PREFIX
from genenetval_cy.errors import InputError
from genenetval_cy.io.tables.cell_types import cell_text, is_missing, is_number, typed
from genenetval_cy.io.tables.headings import words
from genenetval_cy.network import Network, WeightOrder

CORRELATION = r".*\b(correlation|corr?|pearson|spearman|pcc|pcor)\b.*|r|rho"
_P_VALUE = r"([pqe] ?val(ue)?s?|p ?adj(ust(ed)?)?|fdr)( .*)?|[pq]"
_SMALLEST_FIRST = rf"(.* )?({_P_VALUE}|(?<!spearman )rank|distance)"
# Best first: an effect size says more about a ranked list than its p-value does.
_WEIGHT_HEADINGS = [
    re.compile(pattern)
    for pattern in (
        r"(edge )?weights?|(.* )?combined (score|confidences?)|stringdb score",
        r"importance|mi|mutual information|score|confidence|strength",
        rf"(?!(?:{_SMALLEST_FIRST})$)({CORRELATION})",
        r"(.* )?(weight|score|importance|confidence|probability|likelihood|coef(ficient)?)( .*)?",
        _SMALLEST_FIRST,
        r"value|lls|tom|similarity|zscore|beta",
    )
]
_IS_EDGE = re.compile(r"(is |true )?(edge|link|interaction)|label|gold( standard)?|truth|exists")
_RANKING = {
    "largest": "largest first",
    "size": "by size, whatever the sign",
    "smallest": "smallest first",
}


def _plain(heading: str) -> str:
    return " ".join(words(heading[:100]))


def is_weight_heading(heading: str) -> bool:
    """Whether columns with this heading usually hold weights."""
    return any(pattern.fullmatch(_plain(heading)) for pattern in _WEIGHT_HEADINGS)


def find_column(wanted: object, headings: Sequence[str], name: str) -> str:
    """The heading that the user means: exactly, in another letter case, or by number from 1."""
    text = str(wanted).strip()
    alike = [heading for heading in headings if heading.lower() == text.lower().lstrip("#")]
    if text in headings or alike:
        return text if text in headings else alike[0]
    if text.isdecimal() and 0 < int(text) <= len(headings):
        return headings[int(text) - 1]
    choices = (
        f"Choose from: {', '.join(headings[:40])}" if len(headings) else "Leave the option out"
    )
    raise InputError(f"{name} has no column {text!r}. {choices}.")


def with_weight(
    network: Network, wanted: str | None = None, *, guesses: Sequence[str] = ()
) -> Network:
    """The network ranked by the `wanted` column, or else by one whose heading names a weight.

    Failing that, the first of `guesses` that holds numbers will do.
    """
    columns = network.edge_columns
    if wanted is not None:
        heading: str | None = find_column(wanted, list(columns), network.name)
    else:
        heading = _by_heading(columns)
        if heading is None:
            heading = next((guess for guess in guesses if _mostly_numbers(columns[guess])), None)
    if heading is None:
        return network
    weights = _as_numbers(columns[heading], network.name)
    order = _order(heading, weights)
    note = f"Weights are in {heading!r}, and rank {_RANKING[order]}."
    if order == "largest" and not is_weight_heading(heading):
        note += " If they are p-values, head the column pvalue."
    columns = columns.copy(deep=False)
    columns[heading] = weights
    notes = (*(old for old in network.notes if not old.startswith("Weights are in")), note)
    return replace(network, edge_columns=columns, weight=heading, weight_order=order, notes=notes)


def _by_heading(columns: pd.DataFrame) -> str | None:
    theirs = [(heading, _plain(heading)) for heading in columns if not heading.startswith(PREFIX)]
    for pattern in _WEIGHT_HEADINGS:
        for heading, plain in theirs:
            if pattern.fullmatch(plain) and _mostly_numbers(columns[heading]):
                return heading
    flags = (h for h, plain in theirs if _IS_EDGE.fullmatch(plain) and is_binary(columns[h]))
    return next(flags, None)


def is_binary(column: pd.Series) -> bool:
    """Whether the column holds zeros, and otherwise only ones."""
    return column.dtype.kind in "iuf" and column.min() == 0 and bool(column.isin([0, 1]).all())


def _mostly_numbers(column: pd.Series) -> bool:
    sample = column.iloc[:: 1 + len(column) // 200]
    return 2 * sum(is_number(cell_text(value)) for value in sample.tolist()) >= len(sample)


def _as_numbers(column: pd.Series, name: str) -> pd.Series:
    if column.dtype.kind not in "iufb":
        column = typed(column.map(cell_text).astype("str") if column.dtype == object else column)
    if column.dtype.kind in "iufb":
        return column
    cells = [cell_text(value) for value in column.tolist()]
    wrong = (row for row, cell in enumerate(cells) if not is_number(cell) and not is_missing(cell))
    row = next(wrong, None)
    if row is None:
        row = next((row for row, cell in enumerate(cells) if "," in cell), 0)
    raise InputError(
        f"The weight column {column.name!r} of {name} holds {cells[row][:40]!r} at edge "
        f"{row + 1:,}, which is not plainly a number. Write weights like 1234.5, or name "
        "another column with --weight."
    )


def _order(heading: str, weights: pd.Series) -> WeightOrder:
    plain = _plain(heading)
    if re.fullmatch(_SMALLEST_FIRST, plain) and "log" not in plain:
        return "smallest"
    return "size" if (weights < 0).any() else "largest"


def check_cut(top: int | None, min_weight: float | None) -> None:
    """Refuse impossible options before any file is read."""
    if top is not None and (not isinstance(top, Integral) or top < 1):
        raise InputError(f"--top is {top!r}. Give a whole number of edges, 1 or more.")
    if min_weight is not None and (not isinstance(min_weight, Real) or math.isnan(min_weight)):
        raise InputError(f"--min-weight is {min_weight!r}. Give a number.")


def cut(network: Network, *, top: int | None, min_weight: float | None) -> Network:
    """Keep the strongest edges, in input order. Of equal weights, the earlier edge stays."""
    if top is None and min_weight is None:
        return network
    strength = network.strength()
    keep = ~np.isnan(strength)
    rules = [] if keep.all() else [f"{np.count_nonzero(~keep):,} had no weight"]
    if min_weight is not None:
        keep &= network.passes(min_weight)
        side = "at most" if network.weight_order == "smallest" else "at least"
        rules.append(f"{network.weight} {side} {min_weight:g}")
    if top is not None and top < np.count_nonzero(keep):
        keep = _strongest(strength, keep, top)
        rules.append(f"the top {top:,}")
    if not keep.any():
        weights = network.edge_columns[network.weight]
        raise InputError(
            f"No edge of {network.name} is left after the cut: {network.weight} runs from "
            f"{weights.min()} to {weights.max()}. Choose a --min-weight in that range."
        )
    kept = f"Kept {np.count_nonzero(keep):,} of {len(network):,} edges"
    note = f"{kept} ({'; '.join(rules)})." if rules else f"{kept}."
    return replace(network.take(np.flatnonzero(keep)), notes=(*network.notes, note))


def _strongest(strength: Floats, among: Bools, count: int) -> Bools:
    values = strength[among]
    values.partition(len(values) - count)
    threshold = values[len(values) - count]
    keep = among & (strength > threshold)
    keep[np.flatnonzero(strength == threshold)[: count - np.count_nonzero(keep)]] = True
    return keep
