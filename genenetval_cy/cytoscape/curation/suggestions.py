"""The reference's links that a network lacks, and adding them as marked edges."""

from dataclasses import replace

import pandas as pd

from genenetval_cy import columns
from genenetval_cy.cytoscape.networks import reading
from genenetval_cy.cytoscape.networks.reading import LiveNetwork
from genenetval_cy.cytoscape.networks.tracked import TrackedNetwork
from genenetval_cy.cytoscape.rest.network import Tables
from genenetval_cy.cytoscape.scores.scorer import Link
from genenetval_cy.options import UNJUDGED
from genenetval_cy.scoring import edge_tables


def missing(link: Link, now: LiveNetwork) -> pd.DataFrame:
    """List the links between a network's genes that it lacks now, strongest first.

    Args:
        link: Its scores.
        now: Its present edges.

    Returns:
        The genes' labels in `source` and `target`, their nodes' own names in `source_name` and
        `target_name`, their SUIDs in `source_node` and `target_node`, `support` and `evidence`.
        The index is an id that lasts as long as the nodes' SUIDs.
    """
    result, nodes = link.result, link.network.node_suids
    place = nodes.get_indexer(now.node_suids)
    source, target = place[now.source], place[now.target]
    known = (source >= 0) & (target >= 0)
    network = replace(result.network, source=source[known], target=target[known])
    table = edge_tables.missing_links(replace(result.matching, network=network), result.graph)
    for end in ("source", "target"):
        positions = table[f"{end}_node"].to_numpy()
        table[f"{end}_name"], table[end] = table[end], result.genes["label"].array.take(positions)
        table[f"{end}_node"] = nodes[positions]
    ids = table["source_node"].astype("str") + "-" + table["target_node"].astype("str")
    table = table.set_axis(pd.Index(ids, name="id"))
    return table[table[["source_node", "target_node"]].isin(now.node_suids.tolist()).all(axis=1)]


def add(network: TrackedNetwork, chosen: pd.DataFrame) -> list[int]:
    """Add edges to a network. Their interaction marks them at once, so that none is ever scored.

    Args:
        network: Where to add them.
        chosen: Rows with the `source_node` and `target_node` of `missing`.

    Returns:
        The new edges.
    """
    source, target = (chosen[f"{end}_node"].tolist() for end in ("source", "target"))
    graph = network.graph()
    edges = network.tables.add_edges(source, target, columns.SUGGESTED_INTERACTION)
    network.known = reading.with_edges(graph, edges, source, target)
    return edges


def mark(tables: Tables, evidence: pd.Series) -> None:
    """Gives this network's suggested edges our columns, with this `evidence` by SUID."""
    marks = {columns.SUGGESTED: True, columns.STATUS: UNJUDGED, columns.EVIDENCE: evidence}
    tables.edges.write(pd.DataFrame(marks))
