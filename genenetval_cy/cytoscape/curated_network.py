"""A handle's curation: selecting, deciding, suggesting and undoing."""

import time
from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from genenetval_cy import columns
from genenetval_cy.cytoscape.curation import decision_files, selection
from genenetval_cy.cytoscape.curation import decisions as curation
from genenetval_cy.cytoscape.curation.decision_files import Imported
from genenetval_cy.cytoscape.curation.decisions import Curation, Edit
from genenetval_cy.cytoscape.curation.selection import DECISIONS, REJECTED, UNDECIDED
from genenetval_cy.cytoscape.figure import legend, styling
from genenetval_cy.cytoscape.rest import tables
from genenetval_cy.cytoscape.safeguards import DecisionKeeper, ParkedSelection
from genenetval_cy.cytoscape.scored_network import ScoredNetwork
from genenetval_cy.cytoscape.scores import pushing, reading, sharing, summary
from genenetval_cy.cytoscape.scores.summary import Summary
from genenetval_cy.errors import InputError
from genenetval_cy.options import one_of
from genenetval_cy.scoring.wording import count
from genenetval_cy.storage import PathLike

if TYPE_CHECKING:
    from genenetval_cy.cytoscape.desktop import Cytoscape
    from genenetval_cy.cytoscape.open_network import OpenNetwork

_UNDO_STEPS = 200
_CHECKED_AT_EACH_POLL = 5_000
_SECONDS_BETWEEN_CHECKS = 3.0
_VERBS = dict(zip(DECISIONS, ("Accept", "Reject", "Clear"), strict=True))


class CuratedNetwork(ScoredNetwork):
    """The part of `OpenNetwork` that curates. Edges are given and returned as SUIDs."""

    def __init__(self, cytoscape: "Cytoscape", token: str, suid: int) -> None:
        super().__init__(cytoscape, token, suid)
        self._edits: deque[Edit] = deque(maxlen=_UNDO_STEPS)
        self._parked, self._keeper = (
            ParkedSelection(self.rest, suid),
            DecisionKeeper(self.rest, suid),
        )
        self._last_check: tuple[object, float, bool] = (None, 0.0, False)

    def selected_edges(self) -> list[int]:
        self._check()
        # Asked twice, since it may be parked while Cytoscape answers.
        return self._parked.edges or selection.selected(self.rest, self.suid) or self._parked.edges

    def park_selection(self) -> None:
        """Deselect everything, so that Cytoscape's shortcuts have nothing to act on.

        The edges still count as selected here, until `restore_selection`.
        """
        self._check()
        self._parked.park()

    def restore_selection(self) -> None:
        with self._lock:  # Not in the middle of an export.
            self._check()
            self._parked.restore()

    def seems_out_of_date(self, stored: Summary, nodes: int, edges: int) -> bool:
        """For a poll, which also gives edges their decisions back after Cytoscape's Undo.

        A large network in which nothing is known to have changed is checked less often.
        """
        state = (stored, nodes, edges, [*self._edits.copy()][-1:])
        last_state, checked, answer = self._last_check
        recent = time.monotonic() - checked < _SECONDS_BETWEEN_CHECKS
        if edges <= _CHECKED_AT_EACH_POLL or state != last_state or not recent:
            with self._lock:
                self._keeper.look()
            answer = self.is_out_of_date()
            self._last_check = (state, time.monotonic(), answer)
        return answer

    def select(self, edges: Iterable[int] | None = None, **conditions: Any) -> list[int]:
        """Select these edges, or those of an `edge_class`, `support`, `status` or `decision`."""
        self._check()
        if edges is None:
            edges = selection.find(self.rest, self.suid, **conditions)
        return selection.select(self.rest, self.suid, edges)

    def next_undecided(self, **conditions: Any) -> int | None:
        """Select the undecided edge after the selected one, and bring it into view."""
        last = max(self.selected_edges(), default=0)
        waiting = selection.find(self.rest, self.suid, decision=UNDECIDED, **conditions)
        if waiting.empty:
            return None
        edge = int(waiting[waiting.searchsorted(last, side="right") % len(waiting)])
        selection.select(self.rest, self.suid, [edge])
        selection.look_at_edge(self.rest, self.suid, edge)
        return edge

    def decide(
        self, decision: str | None, edges: Iterable[int] | None = None, *, note: str | None = None
    ) -> int:
        """Mark edges, or the selected ones, "accepted", "rejected" or "undecided".

        None leaves the decision or the note as it is, and an empty note deletes it.
        Returns the number of edges.
        """
        values: dict[str, str | None] = {}
        if decision is not None or note is None:
            one_of("decision", decision, DECISIONS)
            values[columns.DECISION] = None if decision == UNDECIDED else decision
        if note is not None:
            values[columns.NOTE] = note.strip() or None
        with self._changing():
            chosen = self.selected_edges() if edges is None else list(edges)
            present = tables.suids_of(self.rest, self.suid, "edge").intersection(chosen)
            if present.empty:
                raise InputError(f"No edge of {self.name} is chosen. Select some edges first.")
            label = f"{_VERBS.get(decision or '', 'Note on')} {count(len(present), 'edge')}"
            self._set(pd.DataFrame(values, index=present, dtype="str"), label)
            return len(present)

    def decision(self, edge: int) -> tuple[str, str]:
        """One edge's decision and note."""
        row = self._edge_row(edge)
        table = pd.DataFrame([row], columns=curation.CURATED)
        return selection.decisions_in(table)[0], str(row.get(columns.NOTE, "")).strip()

    def evidence(self, edge: int) -> str:
        """What one edge's `evidence` column says. Unlike `explain`, this needs no result."""
        return self._edge_row(edge).get(columns.EVIDENCE, "")

    @property
    def undoable(self) -> str | None:
        """What `undo` would take back, such as "Reject 3 edges"."""
        return next((edit.label for edit in reversed(self._edits.copy())), None)

    def undo(self) -> str | None:
        """Take back the last decision, import or addition made through this handle."""
        with self._changing():
            if not self._edits:
                return None
            self._edits[-1].undo()
            label = self._edits.pop().label
            legend.refresh_legend(self.rest, self.suid)
            return label

    def curation(self) -> Curation:
        """Counts of decisions, and the validity after curation."""
        scored = self.summary() is not None and not self.is_out_of_date()
        now = self._read_some(nodes=[columns.KEGG_ID], edges=curation.COUNTED)
        return curation.tally(now, scored=scored)

    def create_curated(self, name: str | None = None) -> "OpenNetwork":
        """A copy without the rejected edges, with the same layout and style."""
        with self._changing():
            stored, original = None if self.is_out_of_date() else self.summary(), self.name
            name = pushing.free_name(self.rest, name or f"{original} (curated)")
            validity = self.curation().validity_after_curation
            suid = self.rest.command("network clone", network=f"SUID:{self.suid}")["network"]
        tables.write_network_row(self.rest, suid, {columns.CURATED_FROM: original})
        summary.clear(self.rest, suid)
        pushing.rename(self.rest, suid, name)
        table = tables.read_columns(self.rest, suid, "edge", [columns.DECISION])
        rejected = table.index[selection.decisions_in(table) == REJECTED]
        selection.select(self.rest, suid, [])  # Or Cytoscape counts deleted edges as selected.
        selection.run_on_edges(self.rest, suid, "network delete", rejected)
        copy = self.cytoscape.network(suid)
        if stored:
            fingerprint = copy._read_some(nodes=[stored.name_column]).fingerprint(
                stored.name_column
            )
            summary.store(
                self.rest, suid, replace(stored, validity=validity, fingerprint=fingerprint)
            )
            if legend.has_legend(self.rest, self.suid) and styling.current_style(self.rest, suid):
                legend.show_legend(self.rest, suid)
        return copy

    def export_decisions(self, path: PathLike, *, overwrite: bool = False) -> Path:
        """Write the decisions and notes as CSV, by source, target and interaction."""
        return decision_files.export(self._with_decisions(), path, overwrite=overwrite)

    def import_decisions(self, path: PathLike) -> Imported:
        """Apply such a file. A to B is not B to A, and rows that fit no edge are reported."""
        with self._changing():
            values, report = decision_files.match(self._with_decisions(), path)
            self._set(values, f"Import of {Path(path).name}")
            return report

    def parent(self) -> "OpenNetwork | None":
        """The network that this subnetwork was made from, if that is still open."""
        self._check()
        suid = sharing.parent_of(self.rest, self.suid)
        return None if suid is None else self.cytoscape.network(suid)

    def apply_to_parent(self) -> int:
        """Copy decisions and notes to the parent, and count them. Its `undo` reverts that."""
        parent = self.parent()
        if parent is None:
            raise InputError(
                f"{self.name} has no open parent network. Export its decisions, and import "
                "them into the other network."
            )
        with parent._changing():
            ours, theirs = (
                curation.decided(tables.read_columns(self.rest, suid, "edge", curation.CURATED))
                for suid in (self.suid, parent.suid)
            )
            ours = ours[ours.index.isin(theirs.index)].dropna(how="all")
            parent._set(ours.fillna(theirs.loc[ours.index]), f"Decisions from {self.name}")
            return len(ours)

    def suggestions(self) -> pd.DataFrame:
        """The reference's links between this network's genes that it lacks, strongest first."""
        self._check()
        link = self._linked()
        return curation.suggestions(link.result, link.network, self._read_graph())

    def add_suggestions(self, ids: Iterable[str]) -> list[int]:
        """Add these rows of `suggestions()` as marked edges, which are never scored."""
        with self._changing():
            self._unedited(self._linked())
            offered = self.suggestions()
            chosen = offered[offered.index.isin(list(ids))]
            if chosen.empty:
                raise InputError("None of these links is missing from the network. Choose others.")
            edges = curation.add_edges(self.rest, self.suid, chosen)
            label = f"Add {count(len(edges), 'suggested edge')}"
            self._edits.append(Edit(label, lambda: self._delete(edges)))
            curation.mark_suggested(self.rest, self.suid, edges, chosen)
            legend.refresh_legend(self.rest, self.suid)
            return edges

    def _edge_row(self, edge: int) -> dict[str, Any]:
        self._check()
        return self.rest.get(f"{tables.table_path(self.suid, 'edge')}/rows/{edge}")

    def _set(self, values: pd.DataFrame, label: str) -> None:
        edit, apply = curation.prepare_change(self.rest, self.suid, values, label)
        if edit:
            self._edits.append(edit)  # First, so that an interrupted change can be undone too.
            apply()
            legend.refresh_legend(self.rest, self.suid)

    def _delete(self, edges: Iterable[int]) -> None:
        selection.run_on_edges(self.rest, self.suid, "network delete", edges)

    def _with_decisions(self) -> reading.LiveNetwork:
        self._check()
        users = reading.users_columns(self.rest, self.suid, "edge")
        return self._read_some(edges=[*users, *curation.CURATED])
