"""The result of scoring one network."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from functools import cached_property
from html import escape
from typing import Any

import numpy as np
import pandas as pd

from genenetval_cy import __version__
from genenetval_cy.arrays import Bools, Ints, records
from genenetval_cy.errors import InputError
from genenetval_cy.options import REGULATOR_DRAWS, Options
from genenetval_cy.progress import Progress, silent
from genenetval_cy.scoring import edge_tables, evidence, parts, pathways, regulators, wording
from genenetval_cy.scoring.background import read_background
from genenetval_cy.scoring.explanation import Explanation, explain
from genenetval_cy.scoring.gene_card import GeneCard, gene_card, nodes_named
from genenetval_cy.scoring.matching import Matching
from genenetval_cy.scoring.measures import Measures
from genenetval_cy.scoring.parts import Part, Support
from genenetval_cy.validity.distances import WHOLE
from genenetval_cy.validity.scores import edge_score

FORMAT = 1
_PATHWAYS_IN_NOTEBOOK = 3
_PATHWAY_EXTRAS = [
    *("chance_any_genes", "fit", "overview", "disease", "genes", "pathway_genes"),
    *("expected_genes", "enrichment_p", "enrichment_q", "folded_into"),
]


class Result(Measures):
    """A scored network, as `score` returns it. Its tables are made when they are first read.

    Attributes:
        source: The name of the source that this result's scores are from.
        missing: Why each source that was asked for, but could not be had, is absent.
        network: The network as it was read.
        reference: The source's links.
        level: The most steps that a hit may take. It is 1 for sources of regulators and targets.
    """

    def __init__(self, matching: Matching, options: Options, progress: Progress = silent) -> None:
        super().__init__(matching, options, progress)
        self.source = self.reference.key
        self.missing: Mapping[str, str] = {}
        self._together: dict[str, Result] = {}

    @classmethod
    def of_sources(
        cls,
        matchings: Sequence[Matching],
        options: Options,
        progress: Progress = silent,
        *,
        lead: int = 0,
        missing: Mapping[str, str] | None = None,
    ) -> "Result":
        """Score against each matching's source. The pathway of `options` is the `lead` one's."""
        others = replace(options, pathway=None)
        results = [
            cls(matching, options if at == lead else others, progress)
            for at, matching in enumerate(matchings)
        ]
        together: dict[str, Result] = {}
        for result in results:
            if result.source in together:
                raise InputError(
                    f"Two of the references are called {result.source!r}. Give each source once."
                )
            together[result.source], result.missing = result, dict(missing or {})
            # A result that held itself would wait for the cycle collector to free its arrays.
            result._together = together if len(results) > 1 else {}
        return results[lead]

    def __repr__(self) -> str:
        validity = wording.number(self.validity) + wording.after_curation(self)
        return (
            f"<Result {self.network.name!r} against {self.reference_name}: validity {validity} "
            f"at level {self.level}, {self.scores.judged:,} pairs judged>"
        )

    def _repr_html_(self) -> str:
        best = self.pathways.head(_PATHWAYS_IN_NOTEBOOK)[["title", "judged", "validity"]]
        tables = [self.source_table.set_index("title")] if len(self.sources) > 1 else []
        return "".join(
            [
                f'<div class="tex2jax_ignore mathjax_ignore"><b>{escape(self.network.name)}</b>',
                *(f"<div>{escape(sentence)}</div>" for sentence in self.summary()),
                *(t.to_html(float_format=wording.number) for t in (*tables, best) if len(t)),
                "</div>",
            ]
        )

    @property
    def sources(self) -> dict[str, "Result"]:
        """The result for each source by its name, in the order given. This one is among them."""
        return dict(self._together) or {self.source: self}

    @cached_property
    def source_table(self) -> pd.DataFrame:
        """One row for each source, by name: its coverage, validity, chance levels and p-value."""
        rows = {
            name: {
                "title": each.reference.title if each.graph == WHOLE else each.reference_name,
                "judged": each.scores.judged,
                "coverage": each.scores.judged / max(each.matching.pairs.count, 1),
                "direct_hits": each.scores.hits[0],
                "chance_direct_hits": each.chance.direct_hits,
                "level": each.level,
                "validity": each.validity,
                "chance_any_genes": each.chance.any_genes,
                "chance_rewired": each.chance.rewired,
                "p_value": each.scores.p_value,
                "rewiring": each.chance.rewiring,
            }
            for name, each in self.sources.items()
        }
        table = pd.DataFrame.from_dict(rows, orient="index").rename_axis("source")
        return table.astype({name: float for name in table if table[name].dtype == object})

    @property
    def genes(self) -> pd.DataFrame:
        """One row for each node: its name, gene id, label, and how it matched."""
        return self.matching.genes

    @property
    def warnings(self) -> tuple[str, ...]:
        """Doubts about the names, and each source that is missing."""
        absent = (f"{name} is left out. {why}" for name, why in self.missing.items())
        return (*self.matching.resolution.warnings, *absent)

    @cached_property
    def edges(self) -> pd.DataFrame:
        """One row for each input edge, in input order, with `level`, `status` and `score`."""
        return self.edge_table()

    @cached_property
    def evidence(self) -> pd.DataFrame:
        """What the sources hold on each edge, in the rows of `edges`."""
        return self._evidence(slice(None))

    def edge_table(self, rows: slice = slice(None), *, evidence: bool = False) -> pd.DataFrame:
        """Some rows of `edges`, without making the others.

        Args:
            rows: Which ones.
            evidence: Whether to add the columns of `evidence`.

        Returns:
            The table, indexed by position.
        """
        table = edge_tables.scored(self.matching, self.graph, self.level, rows)
        if not evidence:
            return table
        whole = rows.indices(len(self.network)) == (0, len(self.network), 1)
        return pd.concat([table, self.evidence if whole else self._evidence(rows)], axis=1)

    @cached_property
    def linked_directly(self) -> Bools:
        """Which edges this source links in one step."""
        return evidence.linked_directly(self.matching)

    @cached_property
    def support(self) -> Support:
        """What speaks for each edge, in this source and in the others."""
        sources = np.sum([each.linked_directly for each in self.sources.values()], axis=0)
        scores = {
            name: edge_score(*each.matching.pairs.levels(each.graph), each.level)
            for name, each in self.sources.items()
        }
        hit = np.any([sources > 0, *(score > 0 for score in scores.values())], axis=0)
        return Support(sources, np.nan_to_num(scores[self.source], nan=-1), hit)

    @cached_property
    def pathways(self) -> pd.DataFrame:
        """Each pathway that judged an edge, indexed by id, best first. Overview maps come last."""
        options = replace(self.options, level=self.level)
        return pathways.pathway_table(self.matching, self.counts, options, self._p, self._q)

    def pathway_summary(self) -> list[str]:
        """Returns sentences on `pathways`. The first says whether any is significant."""
        return pathways.summary(self.pathways, self.matching, self.options)

    @property
    def regulators(self) -> pd.DataFrame:
        """One row for each regulator, best first, from 999 draws, or `draws` if that is more."""
        return self.find_regulators()

    def find_regulators(
        self, *, draws: int | None = None, progress: Progress = silent
    ) -> pd.DataFrame:
        """Test each regulator, or each gene and its neighbours if the network has no direction.

        Args:
            draws: The number of random networks, if not that of `regulators`.
            progress: Told how they are going.

        Returns:
            The table of `regulators`. It is kept, so asking again is instant.
        """
        draws = max(self.options.draws, REGULATOR_DRAWS) if draws is None else draws
        seed, known = self.options.seed, self.matching.drawn
        key = ("regulators", self.graph, self.level, draws, seed)
        if key not in known:
            known[key] = regulators.regulator_table(
                self.matching, self.graph, self.level, draws=draws, seed=seed, progress=progress
            )
        return known[key]

    def regulator_summary(self, *, draws: int | None = None) -> list[str]:
        """Say what the table of regulators shows.

        Args:
            draws: As for `find_regulators`.

        Returns:
            Plain sentences, with the answer first.
        """
        return regulators.summary(self.find_regulators(draws=draws), self.matching, self.graph)

    def explain(self, row: int) -> Explanation:
        """Say why an edge has its status.

        Args:
            row: Its position in `edges`.

        Returns:
            The status in words, a shortest path, and every source's reasons to link the pair.
        """
        if not 0 <= row < len(self.network):
            raise InputError(f"There is no edge {row}. Give 0 to {len(self.network) - 1}.")
        return explain(self._matchings, self.graph, self.level, row)

    def gene(self, gene: str | int) -> GeneCard:
        """Describe one gene.

        Args:
            gene: Its name, symbol or id, or its position in `genes`.

        Returns:
            What it was matched to, its targets by their evidence, and its pathways.
        """
        return gene_card(self._matchings, self.graph, self.level, gene)

    def neighbourhood(self, gene: str | int) -> Part:
        """Find the edges from one gene to its targets, up to 150 of them.

        Args:
            gene: Its name, symbol or id, or its position in `genes`.

        Returns:
            The `rows`, best supported first, and a sentence on what this `leaves_out`.
        """
        nodes = nodes_named(self.matching, gene)
        return parts.neighbourhood(self.network, self.support, nodes, self.genes["label"][nodes[0]])

    def best_supported(self) -> Part:
        """Returns the `rows` of a readable, best-supported part, and what this `leaves_out`."""
        return parts.best_supported(self.network, self.support, len(self.sources))

    def suggestions(self) -> pd.DataFrame:
        """Returns the source's links between the network's genes that it lacks, best first."""
        return edge_tables.missing_links(self.matching, self.graph)

    def rescore(self, *, progress: Progress = silent, **options: Any) -> "Result":
        """Score again, without reading or matching again.

        Args:
            progress: Told how long work is going.
            options: The options of `score` to change, such as `level`, `pathway` or `draws`.

        Returns:
            A new result, for the same sources.
        """
        if "background" in options:
            options["background"] = read_background(options["background"])
        matchings = [each.matching for each in self.sources.values()]
        return self._again(matchings, replace(self.options, **options), progress)

    def subset(self, rows: Ints, *, why: str = "") -> "Result":
        """Score some of the edges on their own.

        Args:
            rows: Their positions in `edges`, or a mask. Edges that are picked for their support
                beat chance by construction, so pick them by weight or by gene.
            why: A sentence on how they were chosen, which the report then carries.

        Returns:
            A new result, with no p-values.
        """
        try:
            chosen = np.arange(len(self.network))[np.asarray(rows) if len(rows) else []]
        except IndexError as error:
            raise InputError(f"These are not rows of `edges`: {error}.") from error
        matchings = [each.matching.take(chosen) for each in self.sources.values()]
        network = replace(matchings[0].network, cut=f"{self.network.cut} {why}".strip())
        matchings = [replace(matching, network=network) for matching in matchings]
        return self._again(matchings, replace(self.options, draws=0), silent)

    def summary(self) -> list[str]:
        """Returns the result for this source in plain sentences."""
        return wording.summary(self)

    def to_dict(self) -> dict[str, Any]:
        """Returns what `genenetval score --json` prints."""
        network = self.network
        sources = {name: each._source_record() for name, each in self.sources.items()}
        return {
            "format": FORMAT,
            "version": __version__,
            **asdict(replace(self.options, pathway=self.pathway)),
            "background": self.options.background and len(self.options.background),
            "network": {
                "name": network.name,
                "nodes": len(network.nodes),
                "edges": len(network),
                "pairs": self.matching.pairs.count,
                "directed": network.directed,
                "notes": list(network.notes),
                "cut": network.cut or None,
                "curated_from": network.curated_from or None,
            },
            "warnings": list(self.warnings),
            "scored_against": self._records(np.array([self.graph]))[0],
            **sources[self.source],
            "sources": sources,
            "missing": dict(self.missing),
        }

    @property
    def _matchings(self) -> list[Matching]:
        """Each source's, with this one's first."""
        others = (each.matching for each in self.sources.values() if each is not self)
        return [self.matching, *others]

    def _again(self, matchings: list[Matching], options: Options, progress: Progress) -> "Result":
        lead = list(self.sources).index(self.source)
        return self.of_sources(matchings, options, progress, lead=lead, missing=self.missing)

    def _evidence(self, rows: slice) -> pd.DataFrame:
        return evidence.evidence_table(self._matchings, self.graph, self.level, rows)

    def _source_record(self) -> dict[str, Any]:
        graphs = self.reference.graph_ids.get_indexer(self.pathways.index)
        extras = records(self.pathways[_PATHWAY_EXTRAS]) if len(graphs) else []
        whole, *listed = self._records(np.append(WHOLE, graphs))
        return {
            "reference": self.reference.provenance(),
            "names": {"column": self.matching.name_column, **self.matching.counts()},
            "validity": self.validity,
            "chance": asdict(self.chance),
            "global": whole,
            "pathways": [scores | extra for scores, extra in zip(listed, extras, strict=True)],
        }

    def _records(self, graphs: Ints) -> list[dict[str, Any]]:
        undrawn = () if self.options.draws else ("p_value", "q_value")
        ids, titles = self.reference.graph_ids[graphs], self.reference.graph_titles[graphs]
        return [
            {
                "id": one,
                "title": title,
                **{k: v for k, v in vars(scores).items() if k not in undrawn},
            }
            for one, title, scores in zip(ids, titles, self._scores(graphs), strict=True)
        ]
