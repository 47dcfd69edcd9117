"""The result of scoring one network."""

from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from genenetval_cy import __version__
from genenetval_cy.arrays import Floats, Ints
from genenetval_cy.errors import InputError
from genenetval_cy.options import Options
from genenetval_cy.progress import Progress, silent
from genenetval_cy.scoring import edge_tables, wording
from genenetval_cy.scoring.explanation import Explanation, explain
from genenetval_cy.scoring.matching import Matching
from genenetval_cy.validity.chance import p_values, q_values, rewired_validity
from genenetval_cy.validity.distances import WHOLE
from genenetval_cy.validity.ranking import pathway_fit
from genenetval_cy.validity.scores import Counts, all_pairs, tally

FORMAT = 1


@dataclass(frozen=True)
class Scores:
    """A network's scores against one graph, in distinct gene pairs. None is undefined."""

    judged: int
    hits: list[int]
    failures: int
    cumulative_hits: float
    validity: float | None
    mean_score: float | None
    p_value: float | None = None
    q_value: float | None = None


@dataclass(frozen=True)
class Chance:
    """The validity expected of any pairs of the reference's genes, and of the network rewired."""

    any_genes: float | None
    rewired: float | None


class Result:
    """A scored network. Its tables are made when they are first read."""

    def __init__(self, matching: Matching, options: Options, progress: Progress = silent) -> None:
        self.matching, self.options = matching, options
        self.network, self.reference = matching.network, matching.reference
        self.level = options.level
        self.graph = self.reference.graph_number(options.pathway)
        self.pathway = None if self.graph == WHOLE else self.reference.graph_ids[self.graph]
        self.reference_name = self.reference.describe(self.graph)
        if not self.reference.size(self.graph)[1]:
            raise InputError(f"{self.reference_name} links no genes. Choose another reference.")
        self.counts: Counts = tally(self.reference.distances, *matching.pairs.judged, self.level)[0]
        self._p, self._q = self._significance(progress)

    def __repr__(self) -> str:
        validity = wording.number(self.validity) + wording.after_curation(self)
        return (
            f"<Result {self.network.name!r} against {self.reference_name}: validity {validity} "
            f"at level {self.level}, {self.scores.judged:,} pairs judged>"
        )

    def _repr_html_(self) -> str:
        from genenetval_cy.report.html import summary_html

        return summary_html(self)

    @property
    def validity(self) -> float | None:
        """H / (H + F) against the chosen reference; None if it judged nothing."""
        return self.scores.validity

    @cached_property
    def scores(self) -> Scores:
        return self._scores(self.graph)

    @cached_property
    def chance(self) -> Chance:
        rewired = rewired_validity(self.matching.pairs, self.graph, self.level, self.options.seed)
        return Chance(_defined(self._possible.validity[self.graph]), _defined(rewired))

    @property
    def genes(self) -> pd.DataFrame:
        """One row for each node: its name, gene id, label, and how it matched."""
        return self.matching.genes

    @property
    def warnings(self) -> tuple[str, ...]:
        return self.matching.resolution.warnings

    @cached_property
    def edges(self) -> pd.DataFrame:
        """One row for each input edge, in input order, with `level`, `status` and `score`."""
        return self.edge_table()

    @cached_property
    def evidence(self) -> pd.DataFrame:
        """`support`, `evidence` and `pathways`, in the rows of `edges`."""
        return edge_tables.evidence(self.matching, self.graph, self.level, slice(None))

    def edge_table(self, rows: slice = slice(None), *, evidence: bool = False) -> pd.DataFrame:
        """Some rows of `edges`, with the evidence if asked, without making the other rows."""
        parts = [edge_tables.scored(self.matching, self.graph, self.level, rows)]
        if evidence:
            parts.append(edge_tables.evidence(self.matching, self.graph, self.level, rows))
        return pd.concat(parts, axis=1)

    @cached_property
    def pathways(self) -> pd.DataFrame:
        """Each pathway that judged an edge, indexed by id, best first. Overview maps come last."""
        counts, reference = self.counts, self.reference
        hits = np.pad(counts.hits, ((0, 0), (0, self.level - counts.hits.shape[1])))
        table = {
            "title": reference.graph_titles,
            "judged": counts.judged,
            **{f"hits_{level}": column for level, column in enumerate(hits.T, start=1)},
            "failures": counts.failures,
            "cumulative_hits": counts.cumulative_hits,
            "validity": counts.validity,
            "mean_score": counts.mean_score,
            "chance_any_genes": self._possible.validity,
            "fit": pathway_fit(counts, self._possible),
            **({"p_value": self._p, "q_value": self._q} if self.options.draws else {}),
            "overview": reference.is_overview,
        }
        ranks = (-table["cumulative_hits"], -table[self.options.rank_by], table["overview"])
        order = np.lexsort(ranks)
        listed = order[(order != WHOLE) & (counts.judged[order] > 0)]
        return pd.DataFrame(table, index=reference.graph_ids).take(listed)

    def explain(self, row: int) -> Explanation:
        """Why the edge in this row of `edges` has its status."""
        if not 0 <= row < len(self.network):
            raise InputError(f"There is no edge {row}. Give 0 to {len(self.network) - 1}.")
        return explain(self.matching, self.graph, self.level, row)

    def suggestions(self) -> pd.DataFrame:
        """The reference's links between this network's genes that it lacks, strongest first."""
        return edge_tables.missing_links(self.matching, self.graph)

    def rescore(self, *, progress: Progress = silent, **options: Any) -> "Result":
        """Score again with other options, such as `level`, without reading or matching again."""
        return Result(self.matching, replace(self.options, **options), progress)

    def subset(self, rows: Ints) -> "Result":
        """The result for some of the edges, given by position or by a mask. It has no p-values."""
        try:
            chosen = np.arange(len(self.network))[np.asarray(rows) if len(rows) else []]
        except IndexError as error:
            raise InputError(f"These are not rows of `edges`: {error}.") from error
        return Result(self.matching.take(chosen), replace(self.options, draws=0))

    def summary(self) -> list[str]:
        """The result in plain sentences."""
        return wording.summary(self)

    def to_dict(self) -> dict[str, Any]:
        """What `genenetval score --json` prints."""
        graphs = self.reference.graph_ids.get_indexer(self.pathways.index)
        extras = self.pathways[["chance_any_genes", "fit", "overview"]].to_dict("records")
        network = self.network
        return {
            "format": FORMAT,
            "version": __version__,
            **asdict(replace(self.options, pathway=self.pathway)),
            "network": {
                "name": network.name,
                "nodes": len(network.nodes),
                "edges": len(network),
                "pairs": self.matching.pairs.count,
                "notes": list(network.notes),
                "curated_from": network.curated_from or None,
            },
            "reference": self.reference.provenance(),
            "names": {"column": self.matching.name_column, **self.matching.counts()},
            "warnings": list(self.warnings),
            "validity": self.validity,
            "chance": asdict(self.chance),
            "scored_against": self._record(self.graph),
            "global": self._record(WHOLE),
            "pathways": [self._record(g) | extra for g, extra in zip(graphs, extras, strict=True)],
        }

    @cached_property
    def _possible(self) -> Counts:
        return all_pairs(self.reference.distances, self.level)

    def _significance(self, progress: Progress) -> tuple[Floats, Floats]:
        options, known = self.options, self.matching.p_values
        test: dict[str, Any] = {"null": options.null, "draws": options.draws, "seed": options.seed}
        key = (self.level, *test.values())
        if options.draws and key not in known:
            pairs = self.matching.pairs
            known[key] = p_values(pairs, self.counts, self.level, progress=progress, **test)
        p = known.get(key, np.full(self.reference.distances.graphs, np.nan))
        # The global network is one test of its own, apart from the family of pathways.
        return p, np.append(p[WHOLE], q_values(p[WHOLE + 1 :]))

    def _scores(self, graph: int) -> Scores:
        counts = self.counts[graph]
        return Scores(
            judged=int(counts.judged),
            hits=counts.hits.tolist() + [0] * (self.level - len(counts.hits)),
            failures=int(counts.failures),
            cumulative_hits=float(counts.cumulative_hits),
            validity=_defined(counts.validity),
            mean_score=_defined(counts.mean_score),
            p_value=_defined(self._p[graph]),
            q_value=_defined(self._q[graph]),
        )

    def _record(self, graph: int) -> dict[str, Any]:
        scores = vars(self._scores(graph)).copy()
        if not self.options.draws:
            del scores["p_value"], scores["q_value"]
        reference = self.reference
        return {"id": reference.graph_ids[graph], "title": reference.graph_titles[graph], **scores}


def _defined(value: Any) -> float | None:
    return None if np.isnan(value) else float(value)
