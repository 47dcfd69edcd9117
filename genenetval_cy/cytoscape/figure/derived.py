"""Small networks made from a result, to be looked at: a pathway with its hits, and a path."""

from dataclasses import replace

import numpy as np
import pandas as pd

from genenetval_cy import columns
from genenetval_cy.arrays import pair_keys
from genenetval_cy.errors import InputError
from genenetval_cy.network import Network
from genenetval_cy.references.kegg.reference import Kegg
from genenetval_cy.scoring.edge_tables import HIT
from genenetval_cy.scoring.explanation import Explanation
from genenetval_cy.scoring.result import Result

_KEGG_LINK, _USERS_EDGE = "reference link", "your edge"
_STEP_LENGTH = 150.0


def pathway_with_hits(result: Result, pathway: str) -> Network:
    """A converted pathway. Direct hits mark its links, and longer ones are added as edges."""
    kegg = result.reference
    if not isinstance(kegg, Kegg):
        raise InputError(f"{kegg.name} has no pathways. Score against KEGG to see one.")
    base = kegg.network(pathway, names=result.matching.name_tables)
    edges = result.rescore(pathway=pathway, draws=0).edge_table(evidence=True)
    hits = edges[edges["status"] == HIT]
    source, target = (base.nodes.get_indexer(hits[end]) for end in ("source_gene", "target_gene"))
    keys = pd.Index(pair_keys(source, target, len(base.nodes)))
    marks = hits[["level", "status", "score", "evidence"]].add_prefix(columns.PREFIX)
    marks = marks.set_axis(keys)[~keys.duplicated()].assign(**{columns.INTERACTION: _USERS_EDGE})
    link_keys = pair_keys(base.source, base.target, len(base.nodes))
    on_links = marks.drop(columns=columns.EVIDENCE).reindex(link_keys).reset_index(drop=True)
    links = base.edge_columns.join(on_links).fillna({columns.INTERACTION: _KEGG_LINK})
    added = marks[~marks.index.isin(link_keys)]
    a, b = np.divmod(added.index.to_numpy(), len(base.nodes))
    match = pd.Series("matched", base.node_columns.index).where(
        base.nodes.isin(result.genes["gene"])
    )
    return replace(
        base,
        name=f"{base.name} with {result.network.name}",
        source=np.append(base.source, a),
        target=np.append(base.target, b),
        edge_columns=pd.concat([links, added], ignore_index=True),
        node_columns=base.node_columns.assign(**{columns.MATCH: match}),
    )


def path_network(explanation: Explanation) -> Network:
    """The genes of a shortest path on an arch, closed by the user's own edge."""
    steps = explanation.steps
    if not steps:
        raise InputError(f"There is no path to show. {explanation.text}")
    length = len(steps)
    labels = [steps[0].source, *(step.target for step in steps)]
    genes = [steps[0].source_gene, *(step.target_gene for step in steps)]
    links = [
        {columns.INTERACTION: _KEGG_LINK, columns.SUPPORT: step.kind, columns.EVIDENCE: step.text}
        for step in steps
    ]
    own = {
        columns.INTERACTION: _USERS_EDGE,
        columns.STATUS: explanation.status,
        columns.LEVEL: length,
        columns.SCORE: (explanation.status == HIT) / length,
        columns.EVIDENCE: explanation.text,
    }
    angle = np.linspace(0, np.pi, length + 1)
    radius = _STEP_LENGTH / (2 * np.sin(np.pi / (2 * length)))
    return Network(
        f"Path from {explanation.source} to {explanation.target}",
        pd.Index(labels, dtype="str"),
        np.append(np.arange(length), 0),
        np.append(np.arange(length) + 1, length),
        edge_columns=pd.DataFrame([*links, own]).astype({columns.LEVEL: "Int64"}),
        node_columns=pd.DataFrame(
            {
                columns.LABEL: labels,
                columns.KEGG_ID: genes,
                columns.MATCH: ["matched", *[None] * (length - 1), "matched"],
            }
        ),
        positions=-radius * np.column_stack([np.cos(angle), 0.6 * np.sin(angle)]),
    )
