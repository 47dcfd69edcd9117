"""Deciding on a network's edges, adding suggested ones, and taking either back."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from genenetval_cy import columns
from genenetval_cy.cytoscape.curation import decision_files, suggestions, tally
from genenetval_cy.cytoscape.curation.decision_files import Imported
from genenetval_cy.cytoscape.curation.tally import Curation
from genenetval_cy.cytoscape.networks import reading
from genenetval_cy.cytoscape.networks.decided import CURATED, decided, with_note
from genenetval_cy.cytoscape.networks.reading import LiveNetwork
from genenetval_cy.cytoscape.networks.tracked import TrackedNetwork
from genenetval_cy.cytoscape.rest import cell_values as cells
from genenetval_cy.cytoscape.scores.scorer import Scorer
from genenetval_cy.errors import InputError
from genenetval_cy.options import DECISIONS, UNDECIDED, one_of
from genenetval_cy.scoring.wording import count
from genenetval_cy.storage import PathLike

_UNDO_STEPS = 200
_VERBS = dict(zip(DECISIONS, ("Accept", "Reject", "Clear"), strict=True))


@dataclass(frozen=True, eq=False)
class Edit:
    """Something done to a network.

    Attributes:
        label: What it was, such as "Reject TP53 → MDM2".
        before: The decisions and notes that it changed, by SUID.
        after: What it made of them.
        added: The suggested edges that it added.
    """

    label: str
    before: pd.DataFrame
    after: pd.DataFrame
    added: tuple[int, ...] = ()


class Curator:
    """The curation of one network. Edges are given and returned as SUIDs.

    Args:
        network: The network.
        scorer: Its scores.
        decided: Told the decisions and notes after each change, so that other views can follow.
        suggested: Told the suggested edges that were added, and those that were taken out.
    """

    def __init__(
        self,
        network: TrackedNetwork,
        scorer: Scorer,
        decided: Callable[[pd.DataFrame], None],
        suggested: Callable[[list[int], list[int]], None],
    ) -> None:
        self._network, self._scorer, self._tables = network, scorer, network.tables
        self._decided, self._suggested = decided, suggested
        self.edits: deque[Edit] = deque(maxlen=_UNDO_STEPS)

    @property
    def last_edit(self) -> Edit | None:
        """What `undo` would take back."""
        return next(reversed(self.edits.copy()), None)

    def decide(
        self, decision: str | None, edges: Iterable[int], note: str | None, *, replace_notes: bool
    ) -> int:
        """Does what `OpenNetwork.decide` says, and returns the number of edges."""
        if decision is not None or note is None:
            one_of("decision", decision, DECISIONS)
        with self._network.changing():
            before = self._tables.edges.read_rows(edges, CURATED)
            if before.empty:
                name = self._network.name
                raise InputError(f"No edge of {name} is chosen. Select some edges first.")
            after = before.copy()
            if decision is not None:
                value = None if decision == UNDECIDED else decision
                after[columns.DECISION] = pd.Series(value, after.index, dtype="str")
            if note is not None:
                text = pd.Series(note.strip() or None, after.index, dtype="str")
                own = len(after) > 1 and not replace_notes
                after[columns.NOTE] = with_note(before[columns.NOTE], text) if own else text
            verb = _VERBS.get(decision or "", "Note on")
            self._apply(f"{verb} {self._named(after)}", before, after)
            return len(after)

    def undo(self) -> Edit | None:
        """Takes back the last edit, if there is one, and returns it."""
        with self._network.changing():
            if not self.edits:
                return None
            edit = self.edits[-1]
            now = self._tables.edges.read_rows(edit.after.index, CURATED)
            restored = now.copy()
            for name in CURATED:
                # What was changed again since, in another view or in the table, is newer.
                ours = ~cells.differs(now[name], edit.after.loc[now.index, name])
                restored.loc[ours, name] = edit.before.loc[now.index[ours], name]
            if len(now):
                self._write(now, restored)
            if edit.added:
                self._tables.delete_edges(edit.added)
                self._suggested([], list(edit.added))
            self._network.changes.count += 1
            return self.edits.pop()

    def curation(self, of: TrackedNetwork | None = None) -> Curation:
        """Returns the counts of decisions, in the network or in this part of it."""
        stored = self._scorer.summary()
        now = (of or self._network).read_some(
            nodes=[columns.KEGG_ID], edges=[*CURATED, columns.SCORE]
        )
        scored = stored is not None and not self._scorer.is_out_of_date()
        return tally.tally(now, scored=scored, along_arrows=bool(stored and stored.along_arrows))

    def export_decisions(self, path: PathLike, *, overwrite: bool) -> Path:
        """Does what `OpenNetwork.export_decisions` says, and returns the file."""
        return decision_files.export(self._with_decisions(), path, overwrite=overwrite)

    def import_decisions(self, path: PathLike) -> Imported:
        """Applies the decisions in this file, and returns what became of its rows."""
        with self._network.changing():
            rows, label = decision_files.read(path), f"Import of {Path(path).name}"
            network = self._with_decisions()
            wanted = decision_files.suggestions_lacking(network, rows)
            added = self._add(wanted.assign(evidence=self._reasons(wanted)), label)
            after, report = decision_files.match(self._with_decisions() if added else network, rows)
            before = self._tables.edges.read_rows(after.index, CURATED)
            if added:
                self.edits.pop()  # One Undo takes back both.
            self._apply(label, before, after.loc[before.index], added)
            return report

    def suggestions(self) -> pd.DataFrame:
        """Returns the links that the network lacks, as `OpenNetwork.suggestions` describes."""
        self._network.check()
        return suggestions.missing(self._scorer.linked(), self._network.graph())

    def add_suggestions(self, ids: Iterable[str]) -> list[int]:
        """Adds the suggestions with these ids, and returns the new edges."""
        with self._network.changing():
            self._scorer.unedited(self._scorer.linked())
            offered = self.suggestions()
            chosen = offered[offered.index.isin(list(ids))]
            if chosen.empty:
                raise InputError("None of these links is missing from the network. Choose others.")
            return self._add(chosen, f"Add {count(len(chosen), 'suggested edge')}")

    def _add(self, chosen: pd.DataFrame, label: str) -> list[int]:
        if chosen.empty:
            return []
        edges, nothing = suggestions.add(self._network, chosen), pd.DataFrame(columns=CURATED)
        self.edits.append(Edit(label, nothing, nothing, tuple(edges)))
        suggestions.mark(self._tables, chosen["evidence"].set_axis(edges))
        self._network.changes.count += 1
        self._suggested(edges, [])
        return edges

    def _reasons(self, pairs: pd.DataFrame) -> pd.Series:
        known = self.suggestions() if len(pairs) and self._scorer.link else pairs.iloc[:0]
        evidence = pairs.merge(known, how="left").get("evidence")
        return pd.Series(evidence, pairs.index, dtype="str")

    def _apply(
        self, label: str, before: pd.DataFrame, after: pd.DataFrame, added: Iterable[int] = ()
    ) -> None:
        changed = np.any([cells.differs(before[name], after[name]) for name in CURATED], axis=0)
        edit = Edit(label, before[changed], after[changed], tuple(added))
        if changed.any() or edit.added:
            self.edits.append(edit)  # First, so that an interrupted change can be undone too.
        if changed.any():
            self._write(edit.before, edit.after)

    def _write(self, before: pd.DataFrame, after: pd.DataFrame) -> None:
        self._network.changes.count += 1
        self._tables.edges.write(after, old=before)
        self._decided(decided(after))

    def _named(self, edges: pd.DataFrame) -> str:
        if len(edges) > 1:
            return count(len(edges), "edge")
        arrow = self._tables.edges.row(edges.index[0]).get(columns.ARROW)
        ends = reading.end_labels(self._tables, edges.index[0])
        return (" – " if arrow in (None, "", "NONE") else " → ").join(ends)

    def _with_decisions(self) -> LiveNetwork:
        self._network.check()
        return self._network.read_some(edges=[*reading.users_columns(self._tables.edges), *CURATED])
