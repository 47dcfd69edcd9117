"""Chance levels and p-values, checked against networks that networkx draws.

python -m benchmarks.calibration DATA
"""

import random
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean

import networkx as nx
import pandas as pd

import genenetval_cy as gnv
from benchmarks.real_data import MAPS_OF, judged_pairs, main, scored

ALPHA = 0.05
TOLERANCE = 0.02
SWAPS_AN_EDGE = 10
PAIRS_SIMULATED = 20_000


def run(data: Path, *, networks: int = 40, draws: int = 999) -> pd.DataFrame:
    """Rewired networks should seldom be significant, while the real one's cell cycle is."""
    real = scored(data, "biogrid-yeast")
    graph = nx.Graph(judged_pairs(real))
    tables = [
        gnv.score(_rewired(graph, seed), real.reference, draws=draws, seed=seed).pathways
        for seed in range(networks)
    ]
    rows = [
        (
            "share of null p-values at most 0.05",
            pd.concat(tables)["p_value"].le(ALPHA).mean(),
            0.06,
        ),
        (
            f"null networks of {networks} with any q at most 0.05",
            sum(table["q_value"].le(ALPHA).any() for table in tables),
            networks * 5 / 40,
        ),
        (
            "q of sce04111 for biogrid-yeast",
            real.rescore(draws=draws).pathways.loc["sce04111", "q_value"],
            ALPHA,
        ),
    ]
    table = pd.DataFrame(rows, columns=["check", "measured", "limit"])
    return table.assign(met=table["measured"] <= table["limit"])


def chance_levels(data: Path, *, names: Iterable[str] = MAPS_OF) -> pd.DataFrame:
    """Both chance levels beside means that networkx draws and plain Python scores."""
    rows = []
    for name in names:
        result = scored(data, name)
        reference = result.reference.graph()
        neighbours = {gene: set(reference[gene]) for gene in reference}
        graph, genes, rng = nx.Graph(judged_pairs(result)), list(reference), random.Random(0)
        size = graph.number_of_edges()
        seeds = range(max(2, PAIRS_SIMULATED // size))
        any_genes = ([rng.sample(genes, 2) for _ in range(size)] for _ in seeds)
        rewired = (_rewired(graph, seed).edges for seed in seeds)
        rows.append(
            {
                "network": name,
                "validity": result.validity,
                "any_genes": result.chance.any_genes,
                "any_simulated": fmean(_validity(pairs, neighbours) for pairs in any_genes),
                "rewired": result.chance.rewired,
                "rewired_simulated": fmean(_validity(pairs, neighbours) for pairs in rewired),
            }
        )
    table = pd.DataFrame(rows)
    errors = table[["any_genes", "rewired"]] - table[["any_simulated", "rewired_simulated"]].values
    return table.assign(met=errors.abs().max(axis=1) <= TOLERANCE)


def _rewired(graph: nx.Graph, seed: int) -> nx.Graph:
    swaps = SWAPS_AN_EDGE * graph.number_of_edges()
    return nx.double_edge_swap(graph.copy(), swaps, max_tries=1000 * swaps, seed=seed)


def _validity(pairs: Iterable[Iterable[str]], neighbours: dict[str, set[str]]) -> float:
    """At level 2, and with none of the package's scoring."""
    hits = failures = 0.0
    for a, b in pairs:
        if b in neighbours[a]:
            hits += 1
        elif neighbours[a].isdisjoint(neighbours[b]):
            failures += 1
        else:
            hits += 0.5
    return hits / (hits + failures)


if __name__ == "__main__":
    main(chance_levels, run)
