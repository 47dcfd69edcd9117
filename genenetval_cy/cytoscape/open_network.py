"""A network that is open in Cytoscape."""

from pathlib import Path
from typing import Any

from genenetval_cy import columns
from genenetval_cy.cytoscape.curated_network import CuratedNetwork
from genenetval_cy.cytoscape.curation import decisions as curation
from genenetval_cy.cytoscape.figure import hiding, layouts, legend, styling
from genenetval_cy.cytoscape.rest import cell_values as cells
from genenetval_cy.cytoscape.rest import tables, views
from genenetval_cy.cytoscape.scored_network import Link
from genenetval_cy.cytoscape.scores import reading, summary
from genenetval_cy.errors import InputError
from genenetval_cy.options import STYLES, one_of
from genenetval_cy.progress import Progress, silent
from genenetval_cy.scoring.edge_tables import UNJUDGED
from genenetval_cy.scoring.result import Result
from genenetval_cy.scoring.wording import count
from genenetval_cy.storage import PathLike


class ConfirmationNeeded(InputError):
    """The call would lose the curator's work. The message says what; repeat it to confirm."""


class OpenNetwork(CuratedNetwork):
    """Get one from `Cytoscape.network` or `Cytoscape.push`. It can be shared between threads.

    Once its network is deleted, its session reopened or Cytoscape restarted, every call raises
    `NetworkGone`, so that nothing lands on whatever has the same SUIDs then.
    """

    def score(
        self,
        reference: object,
        *,
        style: str | None = None,
        keep_own_style: bool | None = None,
        progress: Progress = silent,
        **options: Any,
    ) -> Result:
        """Read, score, write the columns and colour the edges. Options are those of `score`.

        Without `style`, a style of ours stays, and any other gives way to "levels".
        `keep_own_style` colours the edges on a copy of the user's style; None leaves that as it is.
        """
        progress("Reading the network from Cytoscape", 0, 1)
        with self._changing():
            network = self.read(weight=options.get("weight"))
        link = self._scored(network, reference, progress, options)
        progress("Writing the scores to Cytoscape", 0, 1)
        self._show(link, style, keep_own_style)
        return link.result

    def write(self, result: Result, *, style: str | None = None) -> None:
        """Show a result for this network, such as `result.rescore(level=3)`."""
        self._show(self._link_to(result), style)

    def rescore(self, *, progress: Progress = silent, **options: Any) -> Result:
        """Change the `level`, `pathway` or `draws` of `result`, and show the outcome."""
        result = self._linked().result.rescore(progress=progress, **options)
        self.write(result)
        return result

    @property
    def style(self) -> str | None:
        """Which of our styles the network has, if any."""
        self._check()
        return styling.current_style(self.rest, self.suid)

    @property
    def keeps_own_style(self) -> bool:
        self._check()
        return styling.keeps_own_style(self.rest, self.suid)

    def apply_style(self, style: str = "levels", *, keep_own: bool = False) -> None:
        """Apply one of our styles. `keep_own` colours the edges on a copy of the user's style."""
        with self._changing():
            styling.apply_style(self.rest, self.suid, style, keep_own=keep_own)
            legend.refresh_legend(self.rest, self.suid)

    def restore_style(self) -> None:
        with self._changing():
            styling.restore_style(self.rest, self.suid)
            legend.refresh_legend(self.rest, self.suid)

    @property
    def has_legend(self) -> bool:
        self._check()
        return legend.has_legend(self.rest, self.suid)

    def show_legend(self) -> None:
        with self._changing():
            legend.show_legend(self.rest, self.suid)

    def remove_legend(self) -> None:
        with self._changing():
            legend.remove_legend(self.rest, self.suid)

    def export(self, path: PathLike, **options: Any) -> Path:
        """Save the view as PNG, SVG or PDF: `width_mm`, `dpi`, `legend`, `overwrite`."""
        from genenetval_cy.cytoscape.figure.export import export_figure

        with self._changing():
            return export_figure(self.rest, self.suid, path, **options)

    def tidy_layout(self) -> None:
        with self._changing():
            layouts.tidy_layout(self.rest, self.suid)

    def judged_subnetwork(self) -> "OpenNetwork":
        """A scored subnetwork of the edges that `result` judged, with a layout of its own."""
        return self._subnetwork(self._linked().result.pathway, "judged edges")

    def pathway_subnetwork(self, pathway: str) -> "OpenNetwork":
        """A subnetwork of the edges that one pathway judges, scored against that pathway."""
        reference = self._linked().result.reference
        return self._subnetwork(pathway, reference.describe(reference.graph_number(pathway)))

    def hide_weaker(self, cutoff: float, *, weight: str | None = None) -> int:
        """Hide the edges weaker than a cut-off, and show the others. Returns how many are weaker.

        Edges that the user hid stay hidden, and the scores do not change.
        """
        with self._changing():
            scored = self._link.result.network.weight if self._link else None
            network = self.read(weight=weight or scored)
            weaker = hiding.hide_weaker(self.rest, self.suid, network, cutoff)
            legend.refresh_legend(self.rest, self.suid)
            return weaker

    def show_weaker(self) -> None:
        with self._changing():
            hiding.show_all(self.rest, self.suid)
            legend.refresh_legend(self.rest, self.suid)

    def make_current(self) -> None:
        """Bring the network to the front in Cytoscape."""
        self._check()
        self.rest.put("networks/currentNetwork", {"networkSUID": self.suid})
        if view := views.view_of(self.rest, self.suid):
            self.rest.put("networks/views/currentNetworkView", {"networkViewSUID": view})

    def remove(self, *, confirm: bool = False) -> None:
        """Restore the user's style, and drop our columns, legend, hiding and suggested edges.

        Raises `ConfirmationNeeded` if that would lose decisions, notes or suggested edges.
        """
        with self._changing():
            now = self._read_some(edges=curation.CURATED)
            if not confirm:
                _require_nothing_lost(now)
            summary.clear(self.rest, self.suid)
            self._link = None
            self._edits.clear()
            hiding.show_all(self.rest, self.suid)
            legend.remove_legend(self.rest, self.suid)
            styling.restore_style(self.rest, self.suid)
            self._delete(now.edge_suids[now.suggested])
            for kind in tables.KINDS:
                for name in filter(cells.is_ours, tables.column_types(self.rest, self.suid, kind)):
                    tables.delete_column(self.rest, self.suid, kind, name)

    def _subnetwork(self, pathway: str | None, title: str) -> "OpenNetwork":
        with self._changing():
            link = self._linked()
            self._unedited(link)
            result = link.result.rescore(pathway=pathway, draws=0)
            judged = link.network.edge_suids[result.edges["status"] != UNJUDGED]
            part = self.cytoscape.network(layouts.subnetwork(self.rest, self.suid, judged, title))
        part.score(
            result.reference,
            level=result.level,
            pathway=pathway,
            names=result.matching.name_tables,
            name_column=link.name_column,
        )
        return part

    def _show(self, link: Link, style: str | None, keep_own: bool | None = None) -> None:
        if style is not None:
            one_of("style", style, STYLES)
        with self._lock:
            self._write(link)
            current = styling.current_style(self.rest, self.suid)
            if keep_own is None:
                keep_own = styling.keeps_own_style(self.rest, self.suid)
            styling.apply_style(
                self.rest, self.suid, style or current or "levels", keep_own=keep_own
            )
            legend.refresh_legend(self.rest, self.suid)


def _require_nothing_lost(network: reading.LiveNetwork) -> None:
    made = curation.decided(network.edge_columns).count()
    amounts = {
        "decision": made[columns.DECISION],
        "note": made[columns.NOTE],
        "suggested edge": network.suggested.sum(),
    }
    lost = ", ".join(count(int(amount), noun) for noun, amount in amounts.items() if amount)
    if lost:
        raise ConfirmationNeeded(
            f"Removing GeneNetVal deletes {lost}. Your own edges stay, rejected ones too. "
            "Export the decisions first if you want to keep them, and then confirm."
        )
