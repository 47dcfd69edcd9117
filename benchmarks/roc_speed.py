"""The paper's full ROC study, against making and scoring each random network with networkx.

python -m benchmarks.roc_speed DATA

The networkx side gets every advantage that plain use allows: its distances are found once,
outside the clock, and one pass over a pathway's edges serves all four levels.
"""

import time
from collections import Counter
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd

import genenetval_cy as gnv
from benchmarks.real_data import main, scored
from genenetval_cy.options import PAPER_DRAWS
from genenetval_cy.studies import roc
from genenetval_cy.studies.separation import LEVELS, MEASURES

NETWORKS = ("yeastnet-v2", "sgd", "biogrid-yeast")
NULLS = ("random", "scale-free")
TARGET = 50

Pathway = tuple[nx.Graph, dict[str, dict[str, int]]]
"""A pathway's gene–gene relations alone, and the distances in all of it."""


def run(data: Path, *, timed_draws: int = 3) -> pd.DataFrame:
    """CPU seconds for the whole study. The networkx side is timed on a few draws and scaled."""
    ours = making = scoring = 0.0
    equal = True
    for name in NETWORKS:
        result = scored(data, name)
        pathways = _pathways(result.reference)
        start = time.process_time()
        study = roc(result, null=NULLS)
        ours += time.process_time() - start

        real = nx.read_edgelist(data / "networks" / f"{name}.csv", delimiter=",")
        real.remove_edges_from(list(nx.selfloop_edges(real)))
        equal &= np.allclose(_scores(real, pathways), study.scores[list(MEASURES)], equal_nan=True)
        for null in NULLS:
            for seed in range(timed_draws):
                start = time.process_time()
                network = _random_network(real, null, seed)
                made = time.process_time()
                _scores(network, pathways)
                making += (made - start) * PAPER_DRAWS / timed_draws
                scoring += (time.process_time() - made) * PAPER_DRAWS / timed_draws
    row = {
        "ours": ours,
        "networkx_making": making,
        "networkx_scoring": scoring,
        "ratio": (making + scoring) / ours,
        "ratio_to_scoring_alone": scoring / ours,
        "scores_equal": equal,
    }
    return pd.DataFrame([row | {"met": equal and row["ratio"] >= TARGET}])


def _pathways(kegg: gnv.Kegg) -> list[Pathway]:
    pathways = []
    for pathway in kegg.pathways.query("links > 0").index:
        graph = kegg.graph(pathway)
        relations = [(a, b) for a, b, kind in graph.edges(data="support") if kind == "relation"]
        distances = dict(nx.all_pairs_shortest_path_length(graph, cutoff=max(LEVELS)))
        pathways.append((nx.Graph(relations), distances))
    return pathways


def _random_network(real: nx.Graph, null: str, seed: int) -> nx.Graph:
    genes, edges = list(real), real.number_of_edges()
    if null == "random":
        network = nx.gnm_random_graph(len(genes), edges, seed=seed)
    else:
        network = nx.barabasi_albert_graph(len(genes), round(edges / len(genes)), seed=seed)
    names = np.random.default_rng(seed).permutation(genes).tolist()
    return nx.relabel_nodes(network, dict(enumerate(names)))


def _scores(network: nx.Graph, pathways: list[Pathway]) -> list[list[float]]:
    scores = []
    for relations, distances in pathways:
        direct = Counter(int(relations.has_edge(*e)) for e in network.subgraph(relations).edges)
        found = Counter(distances[a].get(b, 0) for a, b in network.subgraph(distances).edges)
        scores.append([_validity(direct, 1), *(_validity(found, level) for level in LEVELS)])
    return scores


def _validity(found: Counter[int], level: int) -> float:
    levels = range(1, level + 1)
    hits = sum(found[i] / i for i in levels)
    failures = found.total() - sum(found[i] for i in levels)
    return hits / (hits + failures) if found else np.nan


if __name__ == "__main__":
    main(run)
