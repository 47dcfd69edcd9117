"""How our own files record the weight, its order and the sign, so that they read back alike."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import orjson
import pandas as pd

from genenetval_cy.columns import PREFIX
from genenetval_cy.io.cell_types import cell_text
from genenetval_cy.io.headings import heading_in
from genenetval_cy.network import Network, WeightOrder

ATTRIBUTE = PREFIX + "reading"
"""The network attribute of a CX2 file. A network in Cytoscape keeps the same one."""
COLUMNS = (PREFIX + "weight_column", PREFIX + "weight_order", PREFIX + "sign_column")
"""The columns of edges.csv. Every row has them, so that they outlast sorting and filtering."""

_ORDERS: tuple[WeightOrder, ...] = ("largest", "smallest", "size")


@dataclass(frozen=True)
class Ranking:
    """The headings of the `weight` and `sign` columns, if any, and the `order`, if it is known."""

    weight: str | None
    order: WeightOrder | None
    sign: str | None

    @classmethod
    def of(cls, network: Network, headings: Mapping[str, str]) -> Self:
        """That of a `network`, in a file that gives its edge columns these `headings`."""
        known = network.weight is not None and not network.order_doubt
        weight, sign = (headings.get(name or "") for name in (network.weight, network.sign_column))
        return cls(weight, network.weight_order if known else None, sign)

    def cells(self) -> dict[str, str | None]:
        """The value of each of `COLUMNS`."""
        order = self.order or ("unclear" if self.weight else "none")
        return dict(zip(COLUMNS, (self.weight, order, self.sign), strict=True))

    def json(self) -> str:
        """The value of `ATTRIBUTE`."""
        return orjson.dumps(self).decode()


def from_json(text: object) -> Ranking | None:
    """What the `text` of `ATTRIBUTE` records, or None if it is absent or damaged."""
    try:
        record = orjson.loads(str(text))
        return _from_text(*(cell_text(record[key]) for key in ("weight", "order", "sign")))
    except (ValueError, LookupError, TypeError):
        return None


def from_columns(frame: pd.DataFrame) -> tuple[pd.DataFrame, Ranking | None]:
    """A `frame` without `COLUMNS`, and what they record if all of its rows agree."""
    found = [heading_in(frame, heading) for heading in COLUMNS]
    rest = frame.drop(columns=list(filter(None, found)))
    if found[1] is None:
        return rest, None
    values = [set(map(cell_text, frame[h].unique())) - {"", "NA"} if h else set() for h in found]
    if not values[1] or max(map(len, values)) > 1:
        return rest, None
    return rest, _from_text(*("".join(each) for each in values))


def from_ranks(network: Network) -> Ranking | None:
    """What the `weight` and `rank` columns of a saved table of edges show, in its `network`."""
    table = network.edge_columns
    if "weight" not in table or "rank" not in table:
        return None
    ranked = table[["rank", "weight"]].apply(pd.to_numeric, errors="coerce").dropna()
    weights = ranked.sort_values("rank")["weight"].to_numpy(dtype=float)
    for order in _ORDERS:
        strength = replace(network, weight="weight", weight_order=order).strength(weights)
        if np.all(strength[:-1] >= strength[1:]):
            return Ranking("weight", order, "weight" if order == "size" else None)
    return None


def _from_text(weight: str, order: str, sign: str) -> Ranking:
    return Ranking(weight or None, next((o for o in _ORDERS if o == order), None), sign or None)
