"""What a curator's decisions add up to."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from genenetval_cy import columns
from genenetval_cy.arrays import Bools
from genenetval_cy.cytoscape.networks.decided import decided
from genenetval_cy.cytoscape.networks.reading import LiveNetwork
from genenetval_cy.options import ACCEPTED, REJECTED
from genenetval_cy.scoring import wording
from genenetval_cy.validity.scores import Counts


@dataclass(frozen=True)
class Curation:
    """How far curation has come.

    Attributes:
        accepted: How many of the user's own edges are accepted.
        rejected: How many are rejected.
        undecided: How many are neither.
        suggested: How many edges were added from a reference.
        notes: How many edges have a note.
        validity_after_curation: That without the rejected and suggested edges. It is None if that
            leaves nothing judged, or if the scores are missing or out of date.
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


def tally(network: LiveNetwork, *, scored: bool, along_arrows: bool) -> Curation:
    """Count the decisions.

    Args:
        network: With its edges' decisions, notes and scores, and its nodes' genes.
        scored: Whether those scores hold.
        along_arrows: Whether A to B and B to A were scored as two pairs.

    Returns:
        The counts.
    """
    table, own = network.edge_columns, ~network.suggested
    curated = decided(table)
    accepted, rejected = ((curated[columns.DECISION] == d).to_numpy() for d in (ACCEPTED, REJECTED))
    kept = own & ~rejected & table[columns.SCORE].notna().to_numpy()
    return Curation(
        accepted=int((own & accepted).sum()),
        rejected=int((own & rejected).sum()),
        undecided=int((own & ~accepted & ~rejected).sum()),
        suggested=int((~own).sum()),
        notes=int(curated[columns.NOTE].count()),
        validity_after_curation=(
            _validity(network, kept, along_arrows) if scored and kept.any() else None
        ),
    )


def _validity(network: LiveNetwork, kept: Bools, along_arrows: bool) -> float:
    """From the stored scores, so that it needs no reference. Each gene pair counts once."""
    code = pd.factorize(network.node_columns[columns.KEGG_ID])[0]
    ends = np.column_stack([code[network.source[kept]], code[network.target[kept]]])
    repeated = pd.DataFrame(ends if along_arrows else np.sort(ends)).duplicated().to_numpy()
    scores = network.edge_columns[columns.SCORE].to_numpy()[kept][~repeated]
    outcomes = np.rint(np.divide(1, scores, out=np.zeros_like(scores), where=scores > 0))
    return float(Counts(np.bincount(outcomes.astype(int))).validity)
