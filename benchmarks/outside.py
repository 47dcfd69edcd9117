"""The fastest route found without this package: ElementTree, rustworkx and NumPy.

It shares no code with the package, so it also checks the package's results.
"""

import itertools
import json
import sys
from collections import defaultdict
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import rustworkx

Edges = set[tuple[str, str]]
Matrices = dict[str, tuple[list[str], np.ndarray]]


def convert(folder: Path) -> dict[str, Edges]:
    networks = {file.stem: _convert_map(file) for file in sorted(folder.iterdir())}
    networks["global"] = set().union(*networks.values())
    return {name: edges for name, edges in networks.items() if edges}


def _convert_map(file: Path) -> Edges:
    root = ElementTree.parse(file).getroot()
    entries = {entry.get("id"): entry for entry in root.iter("entry")}

    def parts(entry: str | None, kind: str) -> list[str | None]:
        if entry not in entries:
            return []
        if entries[entry].get("type") == "group":
            return [p for c in entries[entry].iter("component") for p in parts(c.get("id"), kind)]
        return [entry] if entries[entry].get("type") == kind else []

    def genes(entry: str | None) -> set[str]:
        names = (entries[box].attrib["name"].split() for box in parts(entry, "gene"))
        return {name.partition(":")[2] for name in itertools.chain(*names)}

    pairs: list[tuple[str, str]] = []
    cliques = [genes(key) for key, entry in entries.items() if entry.get("type") == "group"]
    around: dict[str | None, set[str]] = defaultdict(set)
    chains = {entry: {entry} for entry in entries}
    for relation in root.iter("relation"):
        first, second = relation.get("entry1"), relation.get("entry2")
        cliques += [genes(first), genes(second)]
        if relation.get("type") != "maplink":
            pairs += itertools.product(genes(first), genes(second))
        for here, there in ((first, second), (second, first)):
            for compound in parts(here, "compound"):
                around[compound] |= genes(there)
        for a, b in itertools.product(parts(first, "compound"), parts(second, "compound")):
            chains.update(dict.fromkeys(chain := chains[a] | chains[b], chain))
        for subtype in relation.iter("subtype"):
            if subtype.get("name") in ("compound", "hidden compound"):
                for compound in parts(subtype.get("value"), "compound"):
                    around[compound] |= genes(first) | genes(second)
    for reaction in root.iter("reaction"):
        cliques.append(genes(reaction.get("id")))
        for part in reaction:
            for compound in parts(part.get("id"), "compound"):
                around[compound] |= cliques[-1]
    for compound in list(around):
        cliques.append(set().union(*(around[other] for other in chains[compound])))
    for clique in cliques:
        pairs += itertools.combinations(clique, 2)
    return {(a, b) if a < b else (b, a) for a, b in pairs if a != b}


def graphs_of(networks: dict[str, Edges]) -> dict[str, rustworkx.PyGraph]:
    graphs = {}
    for name, edges in networks.items():
        genes = sorted(set(itertools.chain(*edges)))
        graphs[name] = graph = rustworkx.PyGraph()
        node = dict(zip(genes, graph.add_nodes_from(genes), strict=True))
        graph.add_edges_from_no_data([(node[a], node[b]) for a, b in edges])
    return graphs


def matrices_of(graphs: dict[str, rustworkx.PyGraph]) -> Matrices:
    return {name: (g.nodes(), rustworkx.distance_matrix(g)) for name, g in graphs.items()}


def read(file: Path) -> np.ndarray:
    return pd.read_csv(file, header=None).to_numpy()


def score(ends: np.ndarray, matrices: Matrices) -> dict[str, list[int]]:
    """[judged, hits at 1, hits at 2] for each graph that judged something."""
    known = pd.Index(matrices["global"][0]).astype(int)
    a, b = np.sort(known.get_indexer(ends.ravel()).reshape(-1, 2), axis=1).T
    a, b = np.divmod(np.unique((a * len(known) + b)[(a >= 0) & (a != b)]), len(known))
    scores = {}
    for name, (genes, matrix) in matrices.items():
        node = np.full(len(known), -1)
        node[known.get_indexer(np.array(genes, dtype=int))] = np.arange(len(genes))
        u, v = node[a], node[b]
        inside = (u >= 0) & (v >= 0)
        levels = matrix[u[inside], v[inside]]
        if len(levels):
            scores[name] = [len(levels), int((levels == 1).sum()), int((levels == 2).sum())]
    return scores


if __name__ == "__main__":
    network, maps = map(Path, sys.argv[1:])
    print(json.dumps(score(read(network), matrices_of(graphs_of(convert(maps))))))
