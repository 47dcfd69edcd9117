"""Several networks side by side, as in the paper's Table 2."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count as counting
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from genenetval_cy.arrays import records
from genenetval_cy.errors import InputError
from genenetval_cy.network import Network
from genenetval_cy.options import Options
from genenetval_cy.progress import Progress, silent
from genenetval_cy.scoring.measures import defined
from genenetval_cy.scoring.result import Result
from genenetval_cy.scoring.wording import SIGNIFICANT_P, count, curation, number, p
from genenetval_cy.studies.agreement import Agreement, pair_numbers
from genenetval_cy.studies.intervals import INTERVAL, validity_interval
from genenetval_cy.studies.ranked import first_of_each_pair
from genenetval_cy.studies.study import Study, drawn_targets, require_result
from genenetval_cy.validity.scores import Counts

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Study):
    """Networks side by side, and where they agree.

    Attributes:
        table: A row for each network, in the order given. `low` to `high` is a 95% interval.
        pathways: Each network's scores in every pathway that judged it.
        results: Each network's result by its name in the tables, after any cut.
        equal_edges: Whether they were cut to one size.
    """

    name = "compare"
    other_tables = ("pathways", "agreement", "shared_edges")

    pathways: pd.DataFrame
    results: dict[str, Result]
    equal_edges: bool
    _parts: Agreement

    @property
    def agreement(self) -> pd.DataFrame:
        """A row for the pairs that all networks have, then one for those that only each one has.

        Each has its validity and chance level. `p_value` tests its difference from the first row.
        """
        return self._parts.table

    @property
    def own_pairs_p(self) -> float | None:
        """For two networks, the p-value that the pairs which only each one has score alike."""
        return defined(self._parts.difference_p(1, 2)) if len(self.results) == 2 else None

    @property
    def shared_edges(self) -> pd.DataFrame:
        """The edges of `consensus()` as a table, which reads back as that network."""
        return self._parts.shared_edges()

    def consensus(self) -> Network:
        """Returns the first network's edges whose pair all have, with each one's weight."""
        if not self.agreement.loc[0, "pairs"]:
            raise InputError("These networks share no gene pair, so they have no consensus.")
        return self._parts.consensus()

    def summary(self) -> list[str]:
        result, table = self.result, self.table
        lines = [
            f"{len(table)} networks, scored at level {result.level} in {result.reference_name}."
        ]
        ranked = records(table.dropna(subset="validity").sort_values("validity", ascending=False))
        if len(ranked) > 1:
            lines.append(_verdict(ranked))
        for name in table.loc[table["validity"].isna(), "network"]:
            lines.append(f"{name} has no edge to judge, so its validity is undefined.")
        lines += [line for each in self.results.values() for line in curation(each)]
        if self.equal_edges:
            lines.append(
                f"Each has {count(table['pairs'].iloc[0], 'gene pair')}, like the smallest: its "
                "strongest, or a random sample if it has no weights."
            )
        elif table["pairs"].max() > 2 * table["pairs"].min():
            lines.append(
                "Their sizes differ more than twofold, and a stricter cut-off tends to score "
                "higher. Compare them at equal edge counts too."
            )
        lines += self._agreement_summary()
        lines += [line for each in self.results.values() for line in drawn_targets(each)]
        return [*lines, f"Low to high is a {INTERVAL}."]

    def figure(self) -> "Figure":
        from genenetval_cy.studies import plots

        return plots.comparison_figure(self.table, self.agreement, self.result, self.equal_edges)

    def _agreement_summary(self) -> list[str]:
        shared, *own = records(self.agreement)
        if not shared["pairs"]:
            return [f"No gene pair is {shared['part']}."]
        lines = [f"{_part(shared)}."]
        for row in own:
            if row["p_value"] is not None:
                ending = _difference(row, shared, row["p_value"], "the shared pairs")
                lines.append(f"{_part(row)}: {ending}.")
            elif row["pairs"]:
                lines.append(f"{_part(row)}.")
        if (p_value := self.own_pairs_p) is not None:
            ending = _difference(own[0], own[1], p_value, f"that of those {own[1]['part']}")
            lines.append(f"The validity of the pairs {own[0]['part']} is {ending}.")
        return lines

    def _networks(self) -> list[Network]:
        return [result.network for result in self.results.values()]

    def _details(self) -> dict[str, Any]:
        return {
            "level": self.result.level,
            "pathway": self.result.pathway,
            "equal_edges": self.equal_edges,
            "interval": INTERVAL,
            "networks": records(self.table),
            "pathways": records(self.pathways),
            "agreement": records(self.agreement),
            "own_pairs_p": self.own_pairs_p,
        }


def compare(
    results: Sequence[Result] | Mapping[str, Result],
    *,
    equal_edges: bool = False,
    seed: int = 0,
    progress: Progress = silent,
) -> Comparison:
    """Put networks side by side, and find the gene pairs on which they agree.

    Args:
        results: From `score`, with one reference, level and pathway. Each network may have its
            own gene names. A mapping names the networks. Those scored with `draws` get p-values.
        equal_edges: Cut each network to as many gene pairs as the smallest has: its strongest,
            with ties broken at random, or a random sample if it has no weights.
        seed: Makes that choice, the chance levels of the parts and their tests repeatable.
        progress: Told of each network.

    Returns:
        The networks' scores, their `agreement`, and their `consensus()`.
    """
    named, seed = _named(results), Options(seed=seed).seed
    _require_alike(named)
    size = min(result.matching.pairs.count for result in named.values())
    rows = []
    for done, (name, result) in enumerate(named.items()):
        progress("Comparing networks", done, len(named))
        if equal_edges and result.matching.pairs.count > size:
            named[name] = _cut(result, size, seed, progress)
        rows.append({"network": name, **_row(named[name], seed)})
    parts = Agreement(named, seed)
    progress("Comparing networks", len(named), len(named))
    pathways = {name: result.pathways.drop(columns="gene_names") for name, result in named.items()}
    return Comparison(
        result=next(iter(named.values())),
        table=pd.DataFrame(rows),
        seed=seed,
        pathways=pd.concat(pathways, names=["network"]).reset_index(),
        results=named,
        equal_edges=bool(equal_edges),
        _parts=parts,
    )


def _named(results: Sequence[Result] | Mapping[str, Result]) -> dict[str, Result]:
    """Networks that share a name are numbered, in the order given."""
    if not isinstance(results, Sequence | Mapping) or len(results) < 2:
        raise InputError("A comparison needs two or more networks. Give a list of their results.")
    listed = list(results.values() if isinstance(results, Mapping) else results)
    for result in listed:
        require_result(result)
    names = [result.network.name for result in listed]
    if isinstance(results, Mapping):
        names = [str(name) for name in results]
    uses = Counter(names)
    named: dict[str, Result] = {}
    for name, result in zip(names, listed, strict=True):
        if uses[name] > 1:
            numbered = (f"{name} ({n})" for n in counting(1))
            name = next(new for new in numbered if new not in named and new not in uses)
        named[name] = result
    return named


def _require_alike(named: dict[str, Result]) -> None:
    (first_name, first), *others = named.items()
    for name, result in others:
        alike = {
            "references": result.reference.provenance()["sha256"]
            == first.reference.provenance()["sha256"],
            "pathways": result.pathway == first.pathway,
            "levels": result.level == first.level,
        }
        for what, same in alike.items():
            if not same:
                raise InputError(
                    f"{first_name} and {name} were scored with different {what}. Score all "
                    "networks alike to compare them."
                )


def _cut(result: Result, size: int, seed: int, progress: Progress) -> Result:
    """The result for the strongest `size` pairs, each by its strongest edge."""
    network = result.network
    # Lots are drawn for the pairs, not the rows, so that the order of the rows plays no part.
    distinct, pair = np.unique(pair_numbers([result])[0], return_inverse=True)
    order = np.argsort(np.random.default_rng(seed).permutation(len(distinct))[pair])
    if network.weight is not None:
        network.require_order()
        order = order[np.argsort(-network.strength()[order], kind="stable")]
    rows = order[first_of_each_pair(result.matching.pairs, order)[:size]]
    return Result(result.matching.take(np.sort(rows)), result.options, progress)


def _row(result: Result, seed: int) -> dict[str, Any]:
    scores, pairs = result.scores, result.matching.pairs.count
    (low,), (high,) = validity_interval(Counts(result.counts.table[[result.graph]]), seed)
    shares = {
        "validity": scores.validity,
        "low": low,
        "high": high,
        "chance_any_genes": result.chance.any_genes,
        "chance_rewired": result.chance.rewired,
        **({"p_value": scores.p_value} if result.options.draws else {}),
    }
    return {
        "pairs": pairs,
        "judged": scores.judged,
        "coverage": scores.judged / pairs if pairs else np.nan,
        **{f"hits_{level}": hits for level, hits in enumerate(scores.hits, start=1)},
        "failures": scores.failures,
        **{name: np.nan if value is None else value for name, value in shares.items()},
        "best_pathway": next(iter(result.pathways.index), None),
    }


def _part(row: dict[str, Any]) -> str:
    size = (
        f"{count(row['pairs'], 'gene pair')} {'is' if row['pairs'] == 1 else 'are'} {row['part']}"
    )
    if not row["judged"]:
        return f"{size}, and none can be judged"
    by_chance = "with random targets" if row["rewiring"] == "drawn" else "rewired"
    return (
        f"{size}. Of those, {row['judged']:,} can be judged, with validity "
        f"{number(row['validity'])} against {number(row['chance_rewired'])} {by_chance}"
    )


def _difference(row: dict[str, Any], other: dict[str, Any], p_value: float, name: str) -> str:
    """How one part's validity stands to that of another, which is called `name`."""
    how = "higher than" if row["validity"] > other["validity"] else "lower than"
    if p_value > SIGNIFICANT_P:
        how = "not clearly different from"
    return f"{how} {name} (p = {p(p_value)})"


def _verdict(ranked: list[dict[str, Any]]) -> str:
    best, *others = ranked
    close = [row["network"] for row in others if row["high"] >= best["low"]]
    ending = "Its interval is above all the others."
    if close:
        ending = f"Its interval overlaps that of {', '.join(close)}, so the order is uncertain."
    return (
        f"{best['network']} has the highest validity, {number(best['validity'])} "
        f"({number(best['low'])} to {number(best['high'])}); rewired, it would score "
        f"{number(best['chance_rewired'])}. {ending}"
    )
