"""Where networks agree: the gene pairs that all of them have, and those that only one has."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from genenetval_cy import columns
from genenetval_cy.arrays import Ints, sorted_unique
from genenetval_cy.network import Network
from genenetval_cy.scoring.result import Result
from genenetval_cy.studies.intervals import validity_interval
from genenetval_cy.validity.chance import rewired
from genenetval_cy.validity.pairs import Pairs
from genenetval_cy.validity.scores import Counts

_NO_PAIR = -1
_SHUFFLES = 9_999
_TIE = 1e-12


def pair_numbers(results: Sequence[Result]) -> list[Ints]:
    """Number each edge by its pair of genes, alike in all networks, whatever they call the genes.

    The numbers ignore the order of the rows. A loop or a suggested edge has a negative one.
    """
    genes = [result.genes["gene"].fillna("?" + result.genes["name"]) for result in results]
    codes, distinct = pd.factorize(pd.concat(genes), sort=True)
    ordered = all(result.matching.pairs.ordered for result in results)
    numbers = []
    for result, code in zip(results, np.split(codes, np.cumsum([*map(len, genes)])), strict=False):
        network, pairs = result.network, result.matching.pairs
        alike = Pairs(pairs.distances, code[network.source], code[network.target], ordered)
        numbers.append(np.where(pairs.a != pairs.b, alike.keys(len(distinct)), _NO_PAIR))
    return numbers


class Agreement:
    """The shared pairs and each network's own, with their scores.

    Args:
        results: The networks by name, scored alike.
        seed: Makes the chance levels and the tests repeatable.
    """

    def __init__(self, results: dict[str, Result], seed: int) -> None:
        self._results, self._seed = results, seed
        self._numbers = pair_numbers(list(results.values()))
        distinct = [sorted_unique(numbers[numbers != _NO_PAIR]) for numbers in self._numbers]
        pairs, networks = np.unique(np.concatenate(distinct), return_counts=True)
        self._shared = np.flatnonzero(np.isin(self._numbers[0], pairs[networks == len(results)]))

        first = next(iter(results.values()))
        everywhere = "in both" if len(results) == 2 else "in all"
        parts = {everywhere: first.matching.pairs.take(self._shared)}
        for (name, result), numbers in zip(results.items(), self._numbers, strict=True):
            own = np.flatnonzero(np.isin(numbers, pairs[networks == 1]))
            parts[f"only in {name}"] = result.matching.pairs.take(own)
        self._counts = Counts(
            np.stack([part.counts(first.level).table[first.graph] for part in parts.values()])
        )
        low, high = validity_interval(self._counts, seed)
        chance = [rewired(part, first.graph, first.level, seed) for part in parts.values()]
        self.table = pd.DataFrame(
            {
                "part": list(parts),
                "pairs": [part.count for part in parts.values()],
                "judged": self._counts.judged,
                "validity": self._counts.validity,
                "low": low,
                "high": high,
                "chance_rewired": [each.validity for each in chance],
                "rewiring": [
                    each.null if judged else None
                    for each, judged in zip(chance, self._counts.judged, strict=True)
                ],
                "p_value": [
                    np.nan,
                    *(self.difference_p(0, own + 1) for own in range(len(results))),
                ],
            }
        )

    def difference_p(self, first: int, second: int) -> float:
        """The two-sided p-value that two rows of `table` have the same validity.

        Their judged pairs are pooled and dealt out again at random.
        """
        one, other = self._counts[first], self._counts[second]
        if not (one.judged and other.judged):
            return np.nan
        pooled, rng = one.table + other.table, np.random.default_rng(self._seed)
        dealt = rng.multivariate_hypergeometric(pooled, int(one.judged), size=_SHUFFLES)
        excess = (
            Counts(dealt).validity
            - Counts(pooled - dealt).validity
            - (one.validity - other.validity)
        )
        rarer = min(np.count_nonzero(excess >= -_TIE), np.count_nonzero(excess <= _TIE))
        return min(2 * (1 + rarer) / (1 + _SHUFFLES), 1.0)

    def consensus(self) -> Network:
        """The first network's edges between the shared pairs, with the others' weights."""
        (_, first), *others = self._results.items()
        network, shared = first.network.take(self._shared), self._numbers[0][self._shared]
        added: dict[str, object] = {}
        for (name, other), numbers in zip(others, self._numbers[1:], strict=True):
            if other.network.weight is not None:
                weights = other.network.edge_columns[other.network.weight].to_numpy()
                strongest = pd.Series(weights, numbers).iloc[np.argsort(-other.network.strength())]
                strongest = strongest[~strongest.index.duplicated()]
                added[f"{other.network.weight} in {name}"] = strongest.loc[shared].to_numpy()
        return replace(
            network,
            name=f"Consensus of {' and '.join(self._results)}",
            edge_columns=_with(network.edge_columns, added),
            # With the ids, it can be scored without the first network's table of names.
            node_columns=_with(
                network.node_columns,
                {"gene_id": first.genes["gene"].array.take(first.network.nodes_of(self._shared))},
            ),
            notes=(),
            cut=f"These are the edges of {first.network.name} whose gene pair is in "
            f"every one of {len(self._results)} compared networks.",
            path=None,
        )

    def shared_edges(self) -> pd.DataFrame:
        """The same as a table, with the genes named as they were matched."""
        first, network = next(iter(self._results.values())), self.consensus()
        names = first.matching.names[first.network.nodes_of(self._shared)]
        headings = ("regulator", "target") if network.directed else ("gene1", "gene2")
        ends = dict(zip(headings, (names[network.source], names[network.target]), strict=True))
        return _with(pd.DataFrame(ends), dict(network.edge_columns.items()))


def _with(table: pd.DataFrame, added: dict[str, object]) -> pd.DataFrame:
    names = columns.free_names(added, table.columns)
    return pd.concat([table, pd.DataFrame({names[name]: added[name] for name in added})], axis=1)
