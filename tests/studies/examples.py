"""Invented maps and networks, and a plain scorer that shares no code with the package."""

import random
from functools import cache
from itertools import combinations, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import networkx as nx
import numpy as np
import pandas as pd
from hypothesis import strategies as st

import genenetval_cy as gnv
from tests.references.kegg.invented import chain_map

GENES = [f"g{number}" for number in range(24)]
OUTSIDERS = [f"x{number}" for number in range(6)]
CHAINS = {
    "sce00001": GENES[:10],
    "sce00002": GENES[8:18],
    # The first box holds two genes, which are linked by no relation.
    "sce00003": ["g18 sce:g19", *GENES[20:]],
    "sce00004": ["alone"],
}
WIRED = [*pairwise(GENES[:18]), ("g0", "g2"), ("g18", "g19"), ("g18", "g20"), ("g3", "x0")]

edge_lists = st.lists(st.tuples(*[st.sampled_from(GENES + OUTSIDERS)] * 2), max_size=50).map(
    lambda edges: [*WIRED[:12], *edges]
)


@cache
def kegg():
    with TemporaryDirectory() as folder:
        for pathway, genes in CHAINS.items():
            Path(folder, f"{pathway}.xml").write_bytes(chain_map(pathway, genes))
        return gnv.load_kegg(folder)


def scored(edges=WIRED, **options):
    return gnv.score(edges, kegg(), **options)


def random_edges(count, seed=0):
    return random.Random(seed).sample(list(combinations(GENES + OUTSIDERS, 2)), count)


def weighted(edges, weights, column="weight"):
    return pd.DataFrame(edges, columns=["source", "target"]).assign(**{column: weights})


def plain_validity(edges, reference, level):
    pairs = {frozenset(e) for e in edges if e[0] != e[1] and all(g in reference for g in e)}
    steps = [nx.single_source_shortest_path_length(reference, a, level).get(b) for a, b in pairs]
    hits = sum(1 / step for step in steps if step)
    return hits / (hits + steps.count(None)) if steps else np.nan


def regulator_source(links):
    """A source of regulators and their targets, such as CollecTRI."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "trrust_rawdata.human.tsv")
        path.write_text("".join(f"{a}\t{b}\tActivation\t1\n" for a, b in links))
        return gnv.load_source("trrust", path=path)
