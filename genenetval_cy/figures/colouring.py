"""Filling a picture's nodes by one of the user's own node columns, such as a fold change."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from genenetval_cy import columns
from genenetval_cy.errors import InputError
from genenetval_cy.figures.styles import Style
from genenetval_cy.scoring.result import Result

VALUE = columns.PREFIX + "value"

# From ColorBrewer's RdBu, YlOrBr and Set3, and light enough to go under black text.
_LOW, _ZERO, _HIGH = "#4393C3", "#F7F7F7", "#E0705A"
_LEAST, _MOST = "#FFF7BC", "#F58A25"
_CATEGORIES = (
    "#8DD3C7",
    "#FDB462",
    "#BEBADA",
    "#FB8072",
    "#80B1D3",
    "#B3DE69",
    "#FCCDE5",
    "#FFED6F",
)


def colour_columns(result: Result) -> list[str]:
    """The names of the user's node columns that can colour a picture: numbers, or a few words."""
    return [
        name
        for name, values in result.network.node_columns.items()
        if not name.startswith(columns.PREFIX) and values.notna().any()
        if _is_numeric(values) or values.astype("str").nunique() <= len(_CATEGORIES)
    ]


def values_of(result: Result, column: str, genes: Iterable[Sequence[str]]) -> pd.Series:
    """The mean of a node column, or its commonest word, in each of some groups of gene ids."""
    if column not in (offered := colour_columns(result)):
        remedy = f"Choose one of: {', '.join(offered)}." if offered else "Import one first."
        raise InputError(
            f"{result.network.name} has no node column {column!r} with numbers or with up to "
            f"{len(_CATEGORIES)} different words. {remedy}",
            option="colour_by",
        )
    values = result.network.node_columns[column]
    numeric = _is_numeric(values)
    values = values.astype(float).where(np.isfinite) if numeric else values.astype("str")
    known = pd.DataFrame({"gene": result.genes["gene"], "value": values}).dropna()
    groups = pd.Series([list(group) for group in genes], name="gene")
    members = groups.explode().dropna().astype("str").reset_index().merge(known)
    by_group = members.groupby("index")["value"]
    found = by_group.mean() if numeric else by_group.agg(lambda words: words.mode()[0])
    return found.reindex(groups.index)


def filled_by(style: Style, values: pd.Series) -> Style:
    """A style whose nodes are filled by the column `VALUE`, which holds these values."""
    present = values.dropna()
    if _is_numeric(values):
        low, high = (float(present.min()), float(present.max())) if len(present) else (0.0, 0.0)
        reach = max(-low, high)
        stops = (
            {-reach: _LOW, 0.0: _ZERO, reach: _HIGH}
            if low < 0 < high
            else {low: _LEAST, high: _MOST}
        )
        points = [
            {"value": value, "lesser": colour, "equal": colour, "greater": colour}
            for value, colour in stops.items()
        ]
        how = {"mappingType": "continuous", "mappingColumnType": "Double", "points": points}
    else:
        pairs = zip(sorted(set(present)), _CATEGORIES, strict=False)
        entries = [{"key": word, "value": colour} for word, colour in pairs]
        how = {"mappingType": "discrete", "mappingColumnType": "String", "map": entries}
    return style.mapping("NODE_FILL_COLOR", VALUE, **how)


def _is_numeric(values: pd.Series) -> bool:
    return values.dtype.kind in "iuf"
