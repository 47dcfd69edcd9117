"""The sweep: validity, chance and coverage of a weighted network against the cut-off."""

from dataclasses import dataclass
from decimal import ROUND_FLOOR, Context
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from genenetval_cy.arrays import Bools, Floats, Ints, records, run_starts
from genenetval_cy.errors import InputError
from genenetval_cy.io.weights import with_weight
from genenetval_cy.network import Network
from genenetval_cy.options import Options, whole_number
from genenetval_cy.progress import Progress, silent
from genenetval_cy.scoring.result import Result
from genenetval_cy.scoring.wording import count, number
from genenetval_cy.studies.intervals import INTERVAL, validity_interval
from genenetval_cy.studies.ranked import first_of_each_pair
from genenetval_cy.studies.study import (
    Study,
    drawn_targets,
    require_judged,
    require_result,
)
from genenetval_cy.validity.chance import CLEAR_LEAD, FEW_PAIRS, leads, rewired
from genenetval_cy.validity.distances import WHOLE
from genenetval_cy.validity.scores import Counts, tally

if TYPE_CHECKING:
    from matplotlib.figure import Figure

DEFAULT_STEPS = 40
MAX_STEPS = 1000

_RULES = {"largest": "at least", "size": "at least", "smallest": "at most"}
_MIN_DIGITS, _MAX_DIGITS = 4, 17
_LEAD_OF_THE_BEST = 3
"""In standard errors. It is more than one network needs, since the best of many is picked."""


@dataclass(frozen=True, eq=False, repr=False)
class Sweep(Study):
    """A weighted network at a series of cut-offs.

    Attributes:
        table: A row for each `cutoff`, strictest first, with what that `min_weight` would give.
            `coverage` is the share of the kept `pairs` that are `judged`, `low` to `high` is a 95%
            interval for `validity`, and `rewiring` says how `chance_rewired` was found.
        network: The result's network, ranked by the swept column.
        clearest: The row with the clearest lead over rewired networks, if any has one.
    """

    name = "sweep"

    network: Network
    clearest: int | None

    @property
    def rule(self) -> str:
        """Which edges a cut-off keeps, as it reads before the number."""
        size = "size of " if self.network.weight_order == "size" else ""
        return f"{size}{self.network.weight} {_RULES[self.network.weight_order]}"

    def keeps(self, cutoff: float) -> Bools:
        """Returns which of the network's edges pass a cut-off."""
        return self.network.passes(cutoff)

    def summary(self) -> list[str]:
        result, table = self.result, self.table
        lines = [
            f"{self.network.name} at {count(len(table), 'cut-off')}, scored at level "
            f"{result.level} in {result.reference_name}.",
            f"At the loosest, {self._describe(len(table) - 1)}.",
        ]
        lines += drawn_targets(result)
        if self.clearest is not None:
            lines.append(
                f"The lead over rewired networks is clearest at {self._describe(self.clearest)}."
            )
            lines.append(
                "A cut-off chosen on this reference flatters its validity there: say so when you "
                "report it."
            )
        else:
            lines.append(
                "At no cut-off is the wiring clearly better than that of rewired networks."
            )
        return lines

    def _describe(self, step: int) -> str:
        row = records(self.table)[step]
        return (
            f"{self.rule} {str(row['cutoff']).removesuffix('.0')}: {count(row['edges'], 'edge')}, "
            f"{count(row['judged'], 'judged pair')} and validity {number(row['validity'])}, "
            f"against {number(row['chance_rewired'])} rewired and "
            f"{number(row['chance_any_genes'])} for any genes"
        )

    def figure(self) -> "Figure":
        from genenetval_cy.studies import plots

        return plots.sweep_figure(self.table, self.result, self.rule)

    def _details(self) -> dict[str, Any]:
        return {
            "network": self.network.name,
            "level": self.result.level,
            "pathway": self.result.pathway,
            "weight": self.network.weight,
            "weight_order": self.network.weight_order,
            "rule": self.rule,
            "interval": INTERVAL,
            "steps": records(self.table),
        }


def sweep(
    result: Result,
    *,
    weight: str | None = None,
    steps: int = DEFAULT_STEPS,
    seed: int = 0,
    progress: Progress = silent,
) -> Sweep:
    """Score the network at a series of cut-offs of its weight.

    A cut-off keeps all edges that are at least that strong: p-values at or under it, and signed
    weights by their size. Edges with no weight never pass.

    Args:
        result: From `score`.
        weight: The column to cut at, if it is not the network's weight.
        steps: The most cut-offs to try.
        seed: Makes the chance levels repeatable.
        progress: Told of each cut-off.

    Returns:
        Validity, chance and coverage at each cut-off.
    """
    require_result(result)
    steps, seed = whole_number("steps", steps, 2, MAX_STEPS), Options(seed=seed).seed
    network, pairs, graph, level = result.network, result.matching.pairs, result.graph, result.level
    if weight is not None or network.weight is None:
        network = with_weight(network, weight)
    network.require_order()
    strength = network.strength()
    rows = np.flatnonzero(~np.isnan(strength) & ~result.network.suggested)
    if not np.isfinite(strength[rows]).any():
        raise InputError(
            f"The column {network.weight!r} of {network.name} has no weights to cut at. "
            "Name another column.",
            option="weight",
        )
    require_judged(result, graph)
    order = rows[np.argsort(-strength[rows])]
    edges = _edge_counts(strength[order], steps)

    places = first_of_each_pair(pairs, order)
    a, b, sizes = pairs.a[order[places]], pairs.b[order[places]], np.searchsorted(places, edges)
    step_of = np.searchsorted(edges, places, side="right")
    added = tally(pairs.distances, a, b, level, graph=graph, group=step_of, groups=len(edges) + 1)
    counts = Counts(added.table[:-1].cumsum(axis=0))
    chance, judged = [], np.flatnonzero(pairs.judged_by(WHOLE)[order])
    for step, size in enumerate(np.searchsorted(judged, edges)):
        chance.append(rewired(pairs.take(order[judged[:size]]), graph, level, seed))
        progress("Scoring each cut-off", step + 1, len(edges))

    low, high = validity_interval(counts, seed)
    table = {
        "cutoff": network.strength(_short_cutoffs(strength[order], edges)),
        "edges": edges,
        "pairs": sizes,
        "judged": counts.judged,
        "coverage": counts.judged / np.where(sizes, sizes, np.nan),
        "validity": counts.validity,
        "low": low,
        "high": high,
        "chance_any_genes": pairs.possible(level).validity[graph],
        "chance_rewired": np.where(counts.judged, [each.validity for each in chance], np.nan),
        "rewiring": pd.Series([each.null for each in chance]).where(counts.judged > 0),
    }
    frame = pd.DataFrame(table)
    return Sweep(
        result=result, table=frame, seed=seed, network=network, clearest=_clearest(frame, counts)
    )


def _clearest(table: pd.DataFrame, counts: Counts) -> int | None:
    last = len(table) - 1
    clear = [
        row.Index
        for row in table.itertuples()
        # The strongest few edges often form a star, whose other kind of chance is easier to beat.
        if row.rewiring == table["rewiring"][last]
        and leads(
            counts[row.Index],
            row.chance_rewired,
            CLEAR_LEAD if row.Index == last else _LEAD_OF_THE_BEST,
        )
    ]
    return int((table["low"] - table["chance_rewired"])[clear].idxmax()) if clear else None


def _short_cutoffs(ordered: Floats, edges: Ints) -> Floats:
    """For each count of edges, a strength of few digits that keeps just those when it is typed.

    >>> _short_cutoffs(np.array([0.987654, 0.123456, 0.123449]), np.array([1, 2, 3])).tolist()
    [0.9876, 0.12345, 0.1234]
    """
    cutoffs = []
    for weakest, dropped in zip(
        ordered[edges - 1].tolist(), np.append(ordered, -np.inf)[edges], strict=True
    ):
        rounded = (
            float(Context(digits, ROUND_FLOOR).create_decimal(repr(weakest)))
            for digits in range(_MIN_DIGITS, _MAX_DIGITS)
        )
        cutoffs.append(next((short for short in rounded if short > dropped), weakest))
    return np.array(cutoffs)


def _edge_counts(ordered: Floats, steps: int) -> Ints:
    """How many edges each cut-off keeps. Ties stay together.

    The counts grow by a constant factor, since validity changes most among the strongest edges.

    >>> _edge_counts(np.array([9.0, 7.0, 7.0, 2.0]), 5).tolist()
    [1, 3, 4]
    """
    ends = np.append(np.flatnonzero(run_starts(ordered))[1:], len(ordered))
    ends = ends[np.isfinite(ordered[ends - 1])]
    if len(ends) <= steps:
        return ends
    wanted = np.geomspace(max(ends[0], min(FEW_PAIRS, ends[-1] / steps)), ends[-1], steps)
    return ends[np.unique(np.searchsorted(ends, wanted.round()))]
