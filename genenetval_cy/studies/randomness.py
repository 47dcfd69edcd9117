"""The noise study: how validity falls as edges are replaced with random ones."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from genenetval_cy.arrays import Ints, chunks
from genenetval_cy.options import MAX_DRAWS, PAPER_DRAWS, Options, whole_number
from genenetval_cy.progress import Progress, silent
from genenetval_cy.scoring.result import Result
from genenetval_cy.scoring.wording import count, number
from genenetval_cy.studies.study import Study, records, require_judged, require_result
from genenetval_cy.validity.nulls import how_many_among, pair_count
from genenetval_cy.validity.scores import Counts

STEPS = 10

_PAIRS_AT_ONCE = 1 << 18
_DRAWS_A_REPORT = 1000


@dataclass(frozen=True, eq=False, repr=False)
class Noise(Study):
    """`table` has a row for the network as it is, and one for each tenth replaced.

    `mean`, `sd`, `low` and `high` (the middle 95%) describe validity in the `draws` that judged
    something. `judged` is the mean number of judged pairs.
    """

    name = "noise"

    draws: int

    def summary(self) -> list[str]:
        result, rows = self.result, records(self.table)
        start, half, end = (rows[step] for step in (0, STEPS // 2, STEPS))
        lines = [
            f"{result.network.name} has validity {number(start['mean'])} at level {result.level} "
            f"in {result.reference_name}. With half of its edges replaced at random the mean is "
            f"{number(half['mean'])}, and with all replaced {number(end['mean'])}.",
            f"Each step was drawn {count(self.draws, 'time')}. New edges join random pairs of "
            "this network's own genes.",
        ]
        if end["high"] is not None and start["mean"] <= end["high"]:
            lines.append(
                "Wholly random edges among these genes can score as well as the network does, so "
                "its validity says little about its wiring."
            )
        if end["judged"] < start["judged"] / 2:
            lines.append(
                f"Random edges are judged less often than real ones ({end['judged']:,.1f} pairs "
                f"against {start['judged']:,.0f}), so validity holds until few real ones are left."
            )
        if (self.table["draws"] < self.draws).any():
            lines.append("Draws that left no edge to judge are not in the means.")
        return lines

    def _details(self) -> dict[str, Any]:
        return {
            "network": self.result.network.name,
            "level": self.result.level,
            "pathway": self.result.pathway,
            "draws": self.draws,
            "steps": records(self.table),
        }


def noise(
    result: Result, *, draws: int = PAPER_DRAWS, seed: int = 0, progress: Progress = silent
) -> Noise:
    """Replace 10%, 20%, ... 100% of the network's gene pairs, `draws` times each, and score.

    New pairs are drawn evenly from all pairs of the network's genes that were not kept, so the
    network keeps its size. Scores are at the result's level, against its pathway or reference.
    """
    require_result(result)
    draws, seed = whole_number("draws", draws, 1, MAX_DRAWS), Options(seed=seed).seed
    require_judged(result, result.graph)
    urns, rng = _Urns.of(result), np.random.default_rng(seed)
    rows = []
    for step in range(STEPS + 1):
        replaced = round(urns.edges * step / STEPS)
        drawn = np.empty((draws, len(urns.observed)), dtype=np.int64)
        for draw in range(draws):
            if draw % _DRAWS_A_REPORT == 0:
                progress("Adding noise", step * draws + draw, (STEPS + 1) * draws)
            drawn[draw] = urns.with_noise(replaced, rng)
        rows.append({"noise": step / STEPS, "replaced": replaced, **_spread(Counts(drawn))})
    progress("Adding noise", (STEPS + 1) * draws, (STEPS + 1) * draws)
    return Noise(result=result, table=pd.DataFrame(rows), seed=seed, draws=draws)


@dataclass(frozen=True)
class _Urns:
    """Judged pairs by outcome: the network's `edges`, and all `pairs` of its genes.

    Validity depends only on how many pairs have each outcome. Drawing those numbers gives the
    same distribution as building each noisy network, at a cost that ignores its size.
    """

    observed: Ints
    edges: int
    possible: Ints
    pairs: int

    @classmethod
    def of(cls, result: Result) -> "_Urns":
        pairs, graph = result.matching.pairs, result.graph
        distances = pairs.distances
        genes = pairs.genes[distances.contains(graph, pairs.genes)]
        ordered = np.zeros(distances.longest + 1, dtype=np.int64)
        for rows in chunks(np.full(len(genes), len(genes)), _PAIRS_AT_ONCE):
            found = distances.between(graph, genes[rows, None], genes)
            ordered += np.bincount(found.ravel(), minlength=len(ordered))
        ordered[1] -= len(genes)  # The table puts a gene one step from itself.
        possible = Counts(ordered // 2).at_level(result.level).table
        return cls(result.counts[graph].table, pairs.count, possible, pair_count(len(pairs.genes)))

    def with_noise(self, replaced: int, rng: np.random.Generator) -> Ints:
        staying = self.edges - replaced
        kept = _draw(self.observed, self.edges, staying, rng)
        return kept + _draw(self.possible - kept, self.pairs - staying, replaced, rng)


def _draw(judged: Ints, total: int, size: int, rng: np.random.Generator) -> Ints:
    """The outcomes of `size` distinct pairs out of `total`, of which some are not judged."""
    return rng.multivariate_hypergeometric(
        judged, how_many_among(int(judged.sum()), total, size, rng)
    )


def _spread(counts: Counts) -> dict[str, float]:
    validity = pd.Series(counts.validity).dropna()
    return {
        "mean": round(validity.mean(), 12),
        "sd": round(validity.std(), 12),
        "low": validity.quantile(0.025),
        "high": validity.quantile(0.975),
        "judged": counts.judged.mean(),
        "draws": len(validity),
    }
