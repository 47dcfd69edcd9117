"""Scoring one open network, and knowing whether its scores still hold."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from genenetval_cy import columns
from genenetval_cy.cytoscape.networks import reading
from genenetval_cy.cytoscape.networks.reading import LiveNetwork
from genenetval_cy.cytoscape.networks.tracked import TrackedNetwork
from genenetval_cy.cytoscape.scores import summary
from genenetval_cy.cytoscape.scores.summary import Summary
from genenetval_cy.cytoscape.scores.writing import Cells
from genenetval_cy.errors import CytoscapeError, InputError
from genenetval_cy.network import Network
from genenetval_cy.options import UNJUDGED
from genenetval_cy.progress import Progress, silent
from genenetval_cy.references.registry import Sources, as_references
from genenetval_cy.scoring import run
from genenetval_cy.scoring.explanation import Explanation
from genenetval_cy.scoring.result import Result

_READING_OPTIONS = ("weight", "order", "directed", "top", "min_weight")

Look = tuple[str | None, bool | None]
"""The style to show new scores in, and whether on a copy of the user's. None leaves either."""


class NetworkEdited(CytoscapeError):
    """The network is no longer the one that was scored."""


@dataclass(frozen=True)
class Link:
    """A result, tied to a network in Cytoscape.

    Attributes:
        result: The scores.
        network: Its network as Cytoscape has it, with the SUID of each row.
        name_column: What its name column is called there.
        guessed_names: Whether that column was a guess.
        reading: The options that ranked and cut the edges.
    """

    result: Result
    network: LiveNetwork
    name_column: str
    guessed_names: bool
    reading: dict[str, Any]

    @property
    def sources(self) -> Sources:
        """The references that it was scored against."""
        used = [each.reference for each in self.result.sources.values()]
        return Sources(used, self.result.missing)

    @property
    def uncut(self) -> LiveNetwork:
        """All that Cytoscape held when the network was read."""
        return self.network if self.network.uncut is None else self.network.uncut


class Scorer:
    """The scores of one network: `link` in this process, and a summary and columns in Cytoscape.

    Args:
        network: The network.
        written: Told the cells after each write, so that the views can follow.
    """

    def __init__(
        self, network: TrackedNetwork, written: Callable[[Cells, Look | None], None]
    ) -> None:
        self._network, self._tables, self._written = network, network.tables, written
        self.link: Link | None = None
        self.was_out_of_date = False
        """The last answer of `is_out_of_date`, unless it has been scored since."""
        self._held: Summary | None = None
        self._cells: Cells | None = None

    @property
    def stamp(self) -> str:
        """A word that changes whenever an edge's score in `link` may have."""
        return self._held.stamp() if self._held else ""

    def summary(self) -> Summary | None:
        """Returns the stored scoring; None if there is none, or it was interrupted."""
        return summary.from_row(self._network.row())

    def holds(self, stored: Summary | None) -> bool:
        """Returns whether `link` is the scoring that this summary describes. It asks nothing."""
        return self.link is not None and stored is not None and stored == self._held

    def linked(self) -> Link:
        """Returns `link`, or raises an `InputError` if there is none."""
        if (link := self.link) is None:
            raise InputError(
                f"{self._network.name} has no result here yet. Score it, or resume its scoring."
            )
        return link

    def is_out_of_date(self) -> bool:
        """Returns whether edges, nodes or gene names have changed since the stored scoring."""
        stored, changed = self.summary(), False
        if stored is not None:
            now = self._network.read_some(nodes=[stored.name_column], edges=[columns.STATUS])
            unscored = now.edge_columns[columns.STATUS].isna().to_numpy() & ~now.suggested
            changed = unscored.any() or now.fingerprint(stored.name_column) != stored.fingerprint
        self.was_out_of_date = bool(changed)
        return bool(changed)

    def compute(self, reference: object, progress: Progress, options: dict[str, Any]) -> Link:
        """Read the network and score it, without writing.

        Args:
            reference: What `score` takes.
            progress: Told how long work is going.
            options: Those of `score`.

        Returns:
            What `write` takes.
        """
        self._cells = None  # Scoring anew also mends cells that were edited by hand.
        return self._compute(reference, progress, options)

    def link_to(self, result: Result) -> Link:
        """Returns what `write` takes, for a result that was made from this network."""
        last, column = self.link, result.matching.name_column
        if last is None or result.network is not last.result.network:
            return Link(
                result,
                _live(result.network),
                column,
                result.matching.column_guessed,
                {},
            )
        if column == last.result.matching.name_column:
            return replace(last, result=result)
        return Link(
            result,
            last.network,
            column,
            result.matching.column_guessed,
            last.reading,
        )

    def write(
        self,
        link: Link,
        progress: Progress = silent,
        look: Look | None = None,
        *,
        is_new: bool = False,
    ) -> None:
        """Write scores. The summary goes first and comes back last, so none is half-written.

        Args:
            link: The scores.
            progress: Told how many rows have been sent.
            look: How to style the views. By default they are left as they are.
            is_new: Whether we have just made the network, and so need not read it first.
        """
        with self._network.changing():
            now, tables = link.uncut if is_new else self.unedited(link), self._tables
            last = self._cells if self.holds(self.summary()) else None
            cells = Cells.of(link.result, link.network, now, tables)
            progress("Writing the scores to Cytoscape", 0, 1)
            summary.clear(tables)
            self._network.changes.count += 1
            held = cells.write(tables, last=last, progress=progress)
            self._network.check()
            fingerprint = self.unedited(link).fingerprint(link.name_column)
            reading = {"name_column": link.name_column, **link.reading}
            made = summary.summarise(
                link.result, fingerprint, reading, guessed_names=link.guessed_names
            )
            summary.store(tables, made)
            self._hold(link, self.summary(), held)
            self._written(cells, look)

    def resume(self, reference: object, progress: Progress) -> Link:
        """Compute the stored scoring again, as after a restart.

        Args:
            reference: The very sources that it used, or None to open them from where they were.
            progress: Told how long work is going.

        Returns:
            The new `link`.
        """
        stored = self._stored()
        if self.is_out_of_date():
            raise self._edited()
        link = self._again(stored, self._same_sources(stored, reference, progress), progress)
        agrees = _is_close(link.result.validity, stored.validity)
        if "sha256" not in stored.source and not (agrees and self._has_statuses_of(link)):
            raise self._another_copy(stored)
        with self._network.changing():
            if self.summary() != stored:
                return self.link or link  # Another thread has scored it meanwhile.
            if stored.sources and agrees:
                self._hold(link, stored, None)
            else:
                self.write(link, progress)  # An earlier release scored it.
        return link

    def current(self, progress: Progress = silent) -> Link:
        """Returns the scores of the network as it is now, after scoring it again if need be."""
        stored, link = self._stored(), self.link
        if not self.is_out_of_date():
            if link is None or not self.holds(stored):
                return self.resume(None, progress)
            if not self._has_new_input(link):
                return link
        return self.score_again(progress)

    def score_again(self, progress: Progress, **options: Any) -> Link:
        """Scores the network as it is now, with these `options` over the stored ones."""
        stored, link = self._stored(), self.link
        used = link.sources if link and self.holds(stored) else None
        sources = self._same_sources(stored, used, progress)
        link = self._again(stored.with_options(options), sources, progress)
        self.write(link, progress)
        return link

    def score_like(self, origin: "Scorer", options: dict[str, Any], progress: Progress) -> None:
        """Score a new subnetwork as the network that it came from was.

        Args:
            origin: That network's scores.
            options: The options of `score` that differ.
            progress: Told how long work is going.
        """
        stored = origin._stored().with_options({"top": None, "min_weight": None} | options)
        self.write(self._again(stored, origin.linked().sources, progress), progress)

    def unedited(self, link: Link) -> LiveNetwork:
        """Returns the network as it is now, if only its suggested edges differ from this link's."""
        now = self._network.read_some(nodes=[link.name_column])
        if not now.is_same_as(link.uncut, link.name_column):
            raise self._edited()
        return now

    def explain(self, edge: int) -> Explanation:
        """Returns why the edge with this SUID has its status."""
        self._network.check()
        link = self.linked()
        (row,) = link.network.edge_suids.get_indexer([edge])
        if row >= 0 and not link.network.suggested[row]:
            return link.result.explain(row)
        found = self._tables.edges.read_rows([edge], [columns.EVIDENCE])
        if found.empty:
            raise InputError(
                f"{self._network.name} has no edge with the SUID {edge}. Select another."
            )
        text = "This edge was not scored: it was added since, or is weaker than the cut-off."
        if edge in reading.suggested_edges(self._tables):
            reason = found[columns.EVIDENCE].fillna("").item()
            text = f"This edge was suggested from the reference, so it is never scored. {reason}"
        source, target = reading.end_labels(self._tables, edge)
        return Explanation(source, target, UNJUDGED, None, text.strip())

    def forget(self) -> None:
        """Makes the network unscored, here and in its row."""
        summary.clear(self._tables)
        self._hold(None, None, None)

    def _compute(self, reference: object, progress: Progress, options: dict[str, Any]) -> Link:
        progress("Reading the network from Cytoscape", 0, 1)
        with self._network.changing():
            network = self._network.read(weight=options.get("weight"))
        if not len(network):
            raise InputError(f"{network.name} has no edges. Choose another network.")
        result = run.score(network, reference, progress=progress, **options)
        reading = {key: options[key] for key in _READING_OPTIONS if options.get(key) is not None}
        guessed = options.get("name_column") is None
        return Link(result, _live(result.network), result.matching.name_column, guessed, reading)

    def _hold(self, link: Link | None, stored: Summary | None, cells: Cells | None) -> None:
        self.link, self._held, self._cells, self.was_out_of_date = link, stored, cells, False
        self._network.changes.count += 1

    def _stored(self) -> Summary:
        if (stored := self.summary()) is None:
            raise InputError(f"{self._network.name} has not been scored. Score it first.")
        return stored

    def _same_sources(self, stored: Summary, reference: object, progress: Progress) -> Sources:
        given = stored.load_references(progress) if reference is None else reference
        if (sources := stored.arranged(as_references(given, progress))) is None:
            raise self._another_copy(stored)
        return sources

    def _again(self, stored: Summary, sources: Sources, progress: Progress) -> Link:
        options = {key: value for key, value in stored.options.items() if value is not None}
        link = self._compute(sources, progress, options | {"pathway": None})
        result = list(link.result.sources.values())[stored.all_sources.index(stored.source)]
        if stored.pathway:
            result = result.rescore(pathway=stored.pathway, progress=progress)
        return replace(link, result=result, guessed_names=stored.guessed_names)

    def _has_statuses_of(self, link: Link) -> bool:
        stored = self._tables.edges.read([columns.STATUS])[columns.STATUS]
        return stored.reindex(link.network.edge_suids).tolist() == list(link.result.edges["status"])

    def _has_new_input(self, link: Link) -> bool:
        """Suggested edges, new columns and edited weights change no score, but all outputs."""
        then, tables = link.uncut, self._tables
        if set(reading.suggested_edges(tables)) != set(then.edge_suids[then.suggested]):
            return True
        for table, known in ((tables.edges, then.edge_columns), (tables.nodes, then.node_columns)):
            new = [name for name in reading.users_columns(table) if name not in known]
            new = [name for name in new if name not in ("name", "shared name")]
            if new and table.read(new).notna().any(axis=None):
                return True
        if then.weight is None or not pd.api.types.is_numeric_dtype(then.edge_columns[then.weight]):
            return False
        now = tables.edges.read([then.weight])[then.weight].reindex(then.edge_suids)
        weights = (pd.to_numeric(w, errors="coerce") for w in (now, then.edge_columns[then.weight]))
        edited, read = (column.to_numpy(float, na_value=np.nan) for column in weights)
        return not np.array_equal(edited, read, equal_nan=True)

    def _edited(self) -> NetworkEdited:
        return NetworkEdited(f"{self._network.name} has changed since it was read. Score it again.")

    def _another_copy(self, stored: Summary) -> InputError:
        names = " and ".join(str(each.get("name")) for each in stored.all_sources)
        return InputError(
            f"{self._network.name} was scored against another copy of {names}. "
            "Choose that copy, or score the network again."
        )


def _is_close(a: float | None, b: float | None) -> bool:
    return a is b if a is None or b is None else abs(a - b) < 1e-9


def _live(network: Network) -> LiveNetwork:
    if not isinstance(network, LiveNetwork):
        raise InputError(
            f"The result for {network.name} did not come from this network. Push it as a new "
            "network, or score what `read()` returns."
        )
    return network
