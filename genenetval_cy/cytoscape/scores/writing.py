"""A result as columns on a network's edges and nodes."""

import pandas as pd

from genenetval_cy import columns
from genenetval_cy.cytoscape.rest import tables
from genenetval_cy.cytoscape.rest.client import CyRest
from genenetval_cy.cytoscape.scores.reading import LiveNetwork
from genenetval_cy.figures.classes import repeat_marks
from genenetval_cy.scoring.edge_tables import UNJUDGED
from genenetval_cy.scoring.result import Result

EDGE_COLUMNS = tuple(columns.PREFIX + name for name in columns.COMPUTED)
NODE_COLUMNS = {"gene": columns.KEGG_ID, "match": columns.MATCH, "label": columns.LABEL}


def edge_values(result: Result) -> pd.DataFrame:
    """Our edge columns, in the rows of `result.edges`."""
    scores = result.edges[["level", "status", "score"]]
    return pd.concat([scores, result.evidence], axis=1).add_prefix(columns.PREFIX)


def node_values(result: Result) -> pd.DataFrame:
    """Our node columns, in the rows of `result.genes`."""
    return result.genes[list(NODE_COLUMNS)].rename(columns=NODE_COLUMNS)


def write_scores(
    rest: CyRest, suid: int, result: Result, scored: LiveNetwork, now: LiveNetwork
) -> None:
    """Write `result`, whose rows are those of `scored`, to every edge and node of `now`.

    What the result lacks, because it was cut or suggested since, becomes unjudged.
    """
    edges = edge_values(result).set_axis(scored.edge_suids).reindex(now.edge_suids)
    edges[columns.STATUS] = edges[columns.STATUS].fillna(UNJUDGED)
    if now.suggested.any():
        # A suggestion's evidence says why it was suggested, which no scoring changes.
        reasons = tables.read_columns(rest, suid, "edge", [columns.EVIDENCE])[columns.EVIDENCE]
        edges[columns.EVIDENCE] = edges[columns.EVIDENCE].mask(now.suggested, reasons)
        marks = pd.DataFrame({columns.SUGGESTED: True}, index=now.edge_suids[now.suggested])
        tables.write_columns(rest, suid, "edge", marks)
    tables.write_columns(rest, suid, "edge", edges.assign(**repeat_marks(now)))
    nodes = node_values(result).set_axis(scored.node_suids).reindex(now.node_suids)
    nodes[columns.LABEL] = nodes[columns.LABEL].fillna(pd.Series(now.nodes, now.node_suids))
    tables.write_columns(rest, suid, "node", nodes)
