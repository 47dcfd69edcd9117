"""The curator's decisions and suggestions, and what they add up to."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from genenetval_cy import columns
from genenetval_cy.arrays import pair_keys
from genenetval_cy.cytoscape.curation import selection
from genenetval_cy.cytoscape.curation.selection import ACCEPTED, DECISIONS, REJECTED, UNDECIDED
from genenetval_cy.cytoscape.rest import cell_values as cells
from genenetval_cy.cytoscape.rest import tables
from genenetval_cy.cytoscape.rest.client import CyRest
from genenetval_cy.cytoscape.scores.reading import LiveNetwork
from genenetval_cy.scoring import edge_tables, wording
from genenetval_cy.scoring.result import Result
from genenetval_cy.validity.scores import Counts

CURATED = [columns.DECISION, columns.NOTE]
COUNTED = [*CURATED, columns.SCORE]


@dataclass(frozen=True)
class Edit:
    """Something done to a network, in words, and the way to take it back."""

    label: str
    undo: Callable[[], None]


@dataclass(frozen=True)
class Curation:
    """How far curation has come. The three decisions count the user's own edges.

    `validity_after_curation` leaves out rejected and suggested edges. It is None if that leaves
    nothing judged, or if the scores are missing or out of date.
    """

    accepted: int
    rejected: int
    undecided: int
    suggested: int
    notes: int
    validity_after_curation: float | None

    def __str__(self) -> str:
        text = (
            f"{self.accepted:,} accepted, {self.rejected:,} rejected, {self.undecided:,} undecided."
        )
        if self.rejected and self.validity_after_curation is not None:
            text += (
                f" Validity after curation is {wording.number(self.validity_after_curation)}; "
                "it reflects your choices, not the quality of the inference."
            )
        return text


def prepare_change(
    rest: CyRest, suid: int, values: pd.DataFrame, label: str
) -> tuple[Edit | None, Callable[[], None]]:
    """How to undo setting these cells, or None if that changes nothing, and how to set them."""
    old = tables.read_columns(rest, suid, "edge", values.columns)
    values = values[values.index.isin(old.index)]
    before = old.loc[values.index]
    changed = np.any([cells.differs(before[name], values[name]) for name in values], axis=0)
    edit = Edit(label, lambda: tables.write_columns(rest, suid, "edge", before[changed]))
    return (
        edit if changed.any() else None,
        lambda: tables.write_columns(rest, suid, "edge", values[changed], old=old),
    )


def decided(table: pd.DataFrame) -> pd.DataFrame:
    """The decision and note columns, tidied, with missing values where there is none."""
    decisions = selection.decisions_in(table)
    notes = table[columns.NOTE].astype("str").str.strip()
    return pd.DataFrame(
        {
            columns.DECISION: decisions.mask(decisions == UNDECIDED),
            columns.NOTE: notes.mask(notes == ""),
        }
    )


def tally(network: LiveNetwork, *, scored: bool) -> Curation:
    """`network` needs the edge columns `COUNTED` and the nodes' KEGG ids."""
    table, own = network.edge_columns, ~network.suggested
    decisions = selection.decisions_in(table)
    counts = {name: int((decisions[own] == name).sum()) for name in DECISIONS}
    kept = own & (decisions != REJECTED).to_numpy() & table[columns.SCORE].notna().to_numpy()
    return Curation(
        counts[ACCEPTED],
        counts[REJECTED],
        counts[UNDECIDED],
        suggested=int(np.count_nonzero(~own)),
        notes=int(decided(table)[columns.NOTE].count()),
        validity_after_curation=_validity(network, kept) if scored and kept.any() else None,
    )


def _validity(network: LiveNetwork, kept: np.ndarray) -> float:
    """From the stored scores, so that it needs no reference. Each gene pair counts once."""
    code, genes = pd.factorize(network.node_columns[columns.KEGG_ID])
    pairs = pd.Index(pair_keys(code[network.source[kept]], code[network.target[kept]], len(genes)))
    scores = network.edge_columns[columns.SCORE].to_numpy()[kept][~pairs.duplicated()]
    outcomes = np.rint(np.divide(1, scores, out=np.zeros_like(scores), where=scores > 0))
    return float(Counts(np.bincount(outcomes.astype(int))).validity)


def suggestions(result: Result, scored: LiveNetwork, now: LiveNetwork) -> pd.DataFrame:
    """The links that the network lacks now, indexed by an id made of their nodes' SUIDs."""
    place = scored.node_suids.get_indexer(now.node_suids)
    source, target = place[now.source], place[now.target]
    known = (source >= 0) & (target >= 0)
    network = replace(result.network, source=source[known], target=target[known])
    table = edge_tables.missing_links(replace(result.matching, network=network), result.graph)
    labels = result.genes["label"].array
    for end in ("source", "target"):
        table[end] = labels.take(table[f"{end}_node"].to_numpy())
        table[f"{end}_node"] = scored.node_suids[table[f"{end}_node"]]
    ids = table["source_node"].astype("str") + "-" + table["target_node"].astype("str")
    table = table.set_axis(pd.Index(ids, name="id"))
    return table[table[["source_node", "target_node"]].isin(now.node_suids.tolist()).all(axis=1)]


def add_edges(rest: CyRest, suid: int, chosen: pd.DataFrame) -> list[int]:
    """Add rows of `suggestions` to this network alone. Returns the new edges."""
    ends = {end: chosen[f"{end}_node"].tolist() for end in ("source", "target")}
    body = cells.records(
        {**ends, columns.INTERACTION: [columns.SUGGESTED_INTERACTION] * len(chosen)}
    )
    return [edge["SUID"] for edge in rest.post(f"networks/{suid}/edges", body)]


def mark_suggested(rest: CyRest, suid: int, edges: list[int], chosen: pd.DataFrame) -> None:
    marks = {
        columns.SUGGESTED: True,
        columns.STATUS: edge_tables.UNJUDGED,
        columns.EVIDENCE: chosen["evidence"].array,
    }
    tables.write_columns(rest, suid, "edge", pd.DataFrame(marks, index=edges))
