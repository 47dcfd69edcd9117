"""The sweep: validity, chance and coverage of a weighted network against the cut-off."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from genenetval_cy.arrays import Bools, Floats, Ints, run_starts
from genenetval_cy.errors import InputError
from genenetval_cy.io.weights import with_weight
from genenetval_cy.network import Network
from genenetval_cy.options import Options, whole_number
from genenetval_cy.progress import Progress, silent
from genenetval_cy.scoring.result import Result
from genenetval_cy.scoring.wording import count, number
from genenetval_cy.studies.intervals import INTERVAL, validity_interval
from genenetval_cy.studies.ranked import first_of_each_pair
from genenetval_cy.studies.study import Study, records, require_judged, require_result
from genenetval_cy.validity.chance import rewired_validity
from genenetval_cy.validity.expected import ACCURACY
from genenetval_cy.validity.pairs import Pairs
from genenetval_cy.validity.scores import Counts, all_pairs, tally

DEFAULT_STEPS = 40
MAX_STEPS = 1000

_RULES = {"largest": "at least", "size": "at least", "smallest": "at most"}
_ENOUGH_PAIRS = 10


@dataclass(frozen=True, eq=False, repr=False)
class Sweep(Study):
    """`table` has a row for each `cutoff`, strictest first: what that `min_weight` would give.

    `coverage` is the share of the kept `pairs` that are `judged`, and `low` to `high` is a 95%
    interval for `validity`. `network` is the result's, ranked by the swept column.
    """

    name = "sweep"

    network: Network

    @property
    def rule(self) -> str:
        """Which edges a cut-off keeps, as it reads before the number."""
        size = "size of " if self.network.weight_order == "size" else ""
        return f"{size}{self.network.weight} {_RULES[self.network.weight_order]}"

    def keeps(self, cutoff: float) -> Bools:
        """Which of the network's edges pass a cut-off."""
        return self.network.passes(cutoff)

    def summary(self) -> list[str]:
        result, table = self.result, self.table
        lines = [
            f"{self.network.name} at {count(len(table), 'cut-off')}, scored at level "
            f"{result.level} in {result.reference_name}.",
            f"At the loosest, {self._describe(len(table) - 1)}.",
        ]
        lead = (table["low"] - table["chance_rewired"])[table["judged"] >= _ENOUGH_PAIRS]
        if lead.max() > ACCURACY:
            lines.append(
                f"The lead over rewired networks is clearest at {self._describe(lead.idxmax())}."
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
            f"{self.rule} {self._typed(row['cutoff'])}: {count(row['edges'], 'edge')}, "
            f"{count(row['judged'], 'judged pair')} and validity {number(row['validity'])}, "
            f"against {number(row['chance_rewired'])} rewired and "
            f"{number(row['chance_any_genes'])} for any genes"
        )

    def _typed(self, cutoff: float) -> str:
        """The cut-off in few digits, if as `--min-weight` they keep the same edges."""
        kept = self.keeps(cutoff).sum()
        short = (f"{cutoff:.{digits}g}" for digits in range(4, 10))
        return next((text for text in short if self.keeps(float(text)).sum() == kept), str(cutoff))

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
    """Score the network at up to `steps` cut-offs of its weight, or of the column `weight`.

    Each cut-off is a weight that occurs, and keeps all edges that are at least that strong:
    p-values at or under it, and signed weights by their size. Edges with no weight never pass.
    """
    require_result(result)
    steps, seed = whole_number("steps", steps, 2, MAX_STEPS), Options(seed=seed).seed
    network, pairs, graph, level = result.network, result.matching.pairs, result.graph, result.level
    if weight is not None or network.weight is None:
        network = with_weight(network, weight)
    strength = network.strength()
    rows = np.flatnonzero(~np.isnan(strength) & ~result.network.suggested)
    if not np.isfinite(strength[rows]).any():
        raise InputError(
            f"The column {network.weight!r} of {network.name} has no weights to cut at. "
            "Name another with --weight."
        )
    require_judged(result, graph)
    order = rows[np.argsort(-strength[rows])]
    edges = _edge_counts(strength[order], steps)

    places = first_of_each_pair(pairs, order)
    a, b, sizes = pairs.a[order[places]], pairs.b[order[places]], np.searchsorted(places, edges)
    step_of = np.searchsorted(edges, places, side="right")
    added = tally(pairs.distances, a, b, level, graph=graph, group=step_of, groups=len(edges) + 1)
    counts = Counts(added.table[:-1].cumsum(axis=0))
    rewired = np.full(len(edges), np.nan)
    for step, size in enumerate(sizes):
        if counts.judged[step]:
            kept = Pairs(pairs.distances, a[:size], b[:size])
            rewired[step] = rewired_validity(kept, graph, level, seed)
        progress("Scoring each cut-off", step + 1, len(edges))

    low, high = validity_interval(counts, seed)
    table = {
        "cutoff": network.strength(strength[order[edges - 1]]),
        "edges": edges,
        "pairs": sizes,
        "judged": counts.judged,
        "coverage": counts.judged / np.where(sizes, sizes, np.nan),
        "validity": counts.validity,
        "low": low,
        "high": high,
        "chance_any_genes": all_pairs(pairs.distances, level).validity[graph],
        "chance_rewired": rewired,
    }
    return Sweep(result=result, table=pd.DataFrame(table), seed=seed, network=network)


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
    wanted = np.geomspace(max(ends[0], min(_ENOUGH_PAIRS, ends[-1] / steps)), ends[-1], steps)
    return ends[np.unique(np.searchsorted(ends, wanted.round()))]
