"""The words above a legend: what the picture is of, and what it leaves out."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from genenetval_cy.figures.classes import source_titles
from genenetval_cy.scoring import wording
from genenetval_cy.scoring.snapshot import Snapshot

IN_NETWORK = "Gene in the network"


@dataclass(frozen=True)
class Heading:
    """What a legend cannot count from the picture itself.

    Attributes:
        title: The first line.
        notes: Sentences to go under it.
        against: For a scored network, the name of its reference, with any caveat.
        level: The level that the edges were scored at.
        sources: The title of each source that was used, by its name.
        subtitle: Our title, if the user has given another.
        marked_genes: In a pathway or a path, and only there, what its marked genes are.
        not_drawn: In a pathway, the pairs that it does not support, if they are left out.
        colour_by: The user's column that fills the nodes, if one does.
    """

    title: str
    notes: tuple[str, ...] = ()
    level: int = 1
    against: str = ""
    sources: Mapping[str, str] = field(default_factory=dict)
    subtitle: str = ""
    marked_genes: str = ""
    not_drawn: int = 0
    colour_by: str = ""

    @classmethod
    def of(cls, snapshot: Snapshot, *, hidden: int = 0) -> Self:
        """The heading of a scored network as it is now.

        Args:
            snapshot: Its state.
            hidden: How many edges of the view are hidden, other than by the cut-off.

        Returns:
            The validity, after any cut-off, with sentences on what is not drawn.
        """
        if (snapshot.drawn & ~snapshot.passes_cutoff).any():
            snapshot = replace(snapshot, cutoff=None)  # The user has shown the weak edges again.
        result = snapshot.result
        kept = (
            result
            if snapshot.cutoff is None
            else result.subset(np.flatnonzero(snapshot.passes_cutoff))
        )
        return cls.scored(
            kept.validity,
            result.level,
            result.reference_name + wording.after_curation(result),
            notes=(result.network.cut, snapshot.cutoff_words, snapshot.leaves_out),
            is_part=int((snapshot.passes_cutoff & ~snapshot.drawn).sum()) > hidden,
            hidden=hidden,
            sources=source_titles(result),
        )

    def titled(self, title: str | None) -> Self:
        """The heading under the user's own title, if they give one. Ours moves below it."""
        if title is None or title.strip() in ("", self.title):
            return self
        return replace(self, title=title.strip(), subtitle=self.title)

    @classmethod
    def scored(
        cls,
        validity: float | None,
        level: int,
        reference: str,
        *,
        notes: tuple[str, ...] = (),
        is_part: bool = False,
        hidden: int = 0,
        sources: Mapping[str, str] | None = None,
    ) -> Self:
        """As `of`, from plain values. With `is_part`, the validity is that of a larger network."""
        whole = " in the whole network" if is_part else ""
        if hidden:
            reference += f"; validity includes {wording.count(hidden, 'hidden edge')}"
        title = f"Validity {wording.number(validity)} at level {level}{whole}"
        return cls(title, tuple(filter(None, notes)), level, reference, sources or {})
