"""A result's tables of edges."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from genenetval_cy import columns
from genenetval_cy.arrays import Bools, Ints, pair_keys, text_column
from genenetval_cy.scoring.matching import Matching
from genenetval_cy.validity.distances import NO_PATH, WHOLE
from genenetval_cy.validity.pairs import Pairs
from genenetval_cy.validity.scores import edge_score, is_hit

UNJUDGED, FAILURE, HIT = STATUSES = ("unjudged", "failure", "hit")

_RESERVED = {"source", "target", "source_gene", "target_gene", *columns.COMPUTED}


def scored(matching: Matching, graph: int, level: int, rows: slice) -> pd.DataFrame:
    """Edges with their names, the user's columns, their genes and their scores."""
    network = matching.network
    source, target = network.source[rows], network.target[rows]
    judged, distance = _pairs(matching, rows).levels(graph)
    hit = is_hit(distance, level)
    names, genes = pa.array(network.nodes), pa.array(matching.resolution.table["gene"])
    return pd.DataFrame(
        {
            "source": text_column(names.take(source)),
            "target": text_column(names.take(target)),
            **_users_columns(network.edge_columns, rows),
            "source_gene": text_column(genes.take(source)),
            "target_gene": text_column(genes.take(target)),
            "level": pd.arrays.IntegerArray(distance, distance == NO_PATH),
            "status": text_column(pa.array(STATUSES).take(judged.astype(np.int8) + hit)),
            "score": edge_score(judged, distance, level),
        },
        index=pd.RangeIndex(len(network))[rows],
        copy=False,
    )


def evidence(matching: Matching, graph: int, level: int, rows: slice) -> pd.DataFrame:
    """Each hit's kind of link and path, and the pathways in which each edge is a hit."""
    pairs, narrator = _pairs(matching, rows), matching.narrator
    a, b, hit_pair = _distinct(pairs, is_hit(pairs.levels(graph)[1], level))
    lengths = pairs.distances.between(graph, a, b).astype(np.int64)
    found = narrator.paths(graph, a, b, lengths)
    support, path = pc.if_else(lengths == 1, narrator.support(found.first_link), None), found.text
    # A hit in any pathway is a hit in the whole network.
    a, b, listed_pair = _distinct(pairs, is_hit(pairs.levels(WHOLE)[1], level))
    lists = narrator.hit_pathways(a, b, level)
    lists = pa.concat_arrays([pa.array([[]], lists.type), lists])
    return pd.DataFrame(
        {
            "support": text_column(support, hit_pair),
            "evidence": text_column(path, hit_pair),
            "pathways": pd.arrays.ArrowExtensionArray(lists.take(listed_pair + 1)),
        },
        index=pd.RangeIndex(len(matching.network))[rows],
    )


def missing_links(matching: Matching, graph: int) -> pd.DataFrame:
    """The graph's links between the network's genes that no edge has, strongest first.

    `source_node` and `target_node` are positions among the network's nodes.
    """
    network, links, code = matching.network, matching.reference.links, matching.code
    size = max(len(matching.reference.genes), int(code.max(initial=0)) + 1)
    node = np.full(size, -1)
    node[code[::-1]] = np.arange(len(code))[::-1]
    rows = links.rows(graph)
    rows = rows[(node[links.a[rows]] >= 0) & (node[links.b[rows]] >= 0)]
    present = pair_keys(code[network.source], code[network.target], size)
    rows = rows[~pd.Index(pair_keys(links.a[rows], links.b[rows], size)).isin(present)]
    rows = rows[np.argsort(links.reason[rows], kind="stable")]
    source, target = node[links.a[rows]], node[links.b[rows]]
    return pd.DataFrame(
        {
            "source": network.nodes[source],
            "target": network.nodes[target],
            "support": text_column(matching.narrator.support(rows)),
            "evidence": pd.array(matching.narrator.sentences(rows), dtype="str"),
            "source_node": source,
            "target_node": target,
        }
    )


def _pairs(matching: Matching, rows: slice) -> Pairs:
    pairs = matching.pairs
    return Pairs(pairs.distances, pairs.a[rows], pairs.b[rows])


def _distinct(pairs: Pairs, chosen: Bools) -> tuple[Ints, Ints, Ints]:
    """The distinct ordered pairs of the chosen edges, and which one each edge is, or -1."""
    size = pairs.distances.genes
    keys = pairs.a[chosen].astype(np.int64) * size + pairs.b[chosen]
    which = np.full(len(chosen), -1)
    distinct, which[chosen] = np.unique(keys, return_inverse=True)
    return distinct // size, distinct % size, which


def _users_columns(table: pd.DataFrame, rows: slice) -> dict[str, object]:
    """The input's columns, less the values of an earlier scoring, under names of their own."""
    kept = {}
    for name in table.columns.difference(
        [columns.PREFIX + c for c in columns.COMPUTED], sort=False
    ):
        free = name
        while free in _RESERVED or (free != name and free in table):
            free = f"input_{free}"
        kept[free] = table[name].array[rows]
    return kept
