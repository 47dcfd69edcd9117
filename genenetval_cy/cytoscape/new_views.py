"""Opening a view of an open network: a part, a subnetwork, a curated copy, or all of it."""

from collections.abc import Callable
from dataclasses import replace

from genenetval_cy import columns
from genenetval_cy.cytoscape.curation import curated_copy
from genenetval_cy.cytoscape.figure.figure import Figure
from genenetval_cy.cytoscape.networks import origins, subnetworks
from genenetval_cy.cytoscape.networks.origins import PART, SUBNETWORK, Origin
from genenetval_cy.cytoscape.scores import choices, snapshots
from genenetval_cy.cytoscape.scores.choices import Choice
from genenetval_cy.cytoscape.scores.scorer import Link
from genenetval_cy.cytoscape.scores.snapshots import CUTOFF_WEIGHT
from genenetval_cy.cytoscape.workings import Workings
from genenetval_cy.progress import Progress, silent
from genenetval_cy.scoring.snapshot import Snapshot

Chooser = Callable[[Link, Snapshot], Choice]
"""One of the functions of `choices`."""


def part(current: Workings, choose: Chooser, progress: Progress, *, fresh: bool = True) -> Workings:
    """Open a part, or bring to the front one that is open with the same edges.

    Args:
        current: The whole network, or a part of it whose look the new one takes.
        choose: Picks the edges.
        progress: Told how long work is going.
        fresh: Whether the network may have been edited since we last scored it.

    Returns:
        The part.
    """
    whole = current.whole()
    with whole.changing():
        look = _look(current)
        chosen, taken = _choose(current, choose, progress, fresh=fresh)
        true_of = snapshots.true_of(whole.scorer.stamp, taken, len(chosen.edges))
        origin = Origin(PART, chosen.title, chosen.leaves_out, true_of)
        with whole.redrawing():
            if found := subnetworks.open_already(whole.tables, chosen.title, chosen.edges):
                origins.store(found, origin, whole.tables)
                made = whole.other(found.suid)
                made.figure.refresh()
            else:
                with subnetworks.created(whole.network, chosen.edges, origin) as (suid, graph):
                    progress(_drawing(chosen), 1, 2)
                    made = whole.other(suid)
                    made.network.was_made(graph, whole.network)
                    made.figure.draw(like=look, centre=chosen.centre, legend=True)
    made.last_whole = whole
    made.make_current()
    return made


def subnetwork(current: Workings, choose: Chooser, progress: Progress) -> Workings:
    """Open a subnetwork that is scored on its own, with the same sources and options.

    Args:
        current: The network, or a part of it whose look the new one takes.
        choose: Picks the edges.
        progress: Told how long work is going.

    Returns:
        The subnetwork. If it is too large to draw, its best-supported part is drawn.
    """
    whole = current.whole()
    with whole.changing():
        look = _look(current)
        chosen, _ = _choose(current, choose, progress)
        origin = Origin(SUBNETWORK, chosen.title, chosen.leaves_out)
        with subnetworks.created(whole.network, chosen.edges, origin) as (suid, graph):
            made, is_drawn = whole.other(suid), chosen.is_drawn
            made.network.was_made(graph, whole.network)
            if not is_drawn:
                made.tables.delete_views()
            made.scorer.score_like(whole.scorer, chosen.options, progress)
            if is_drawn:
                made.figure.draw(like=look, legend=True)
    (made if is_drawn else part(made, choices.best_supported, progress, fresh=False)).make_current()
    return made


def curated(original: Workings, name: str | None) -> Workings:
    """Open a copy without the rejected edges, with the same layout and style.

    Args:
        original: The network or part to copy.
        name: What to call it, if not the original's name and "(curated)".

    Returns:
        The copy.
    """
    with original.changing():
        whole, session = original.whole(), original.network.session
        stored = None if original.is_out_of_date() else original.summary()
        link = whole.scorer.link if whole.scorer.holds(stored) else None
        if stored:
            validity = whole.curator.curation(original.network).validity_after_curation
            stored = replace(stored, validity=validity)
        name = session.free_name(name or f"{original.network.name} (curated)")
        words = original.network.origin().leaves_out
        if whole is not original:
            words = f"Made from a part of {whole.network.name}: {original.network.origin().title}."
            stored = stored and stored.with_options({"top": None, "min_weight": None})
        copy = original.other(original.tables.clone().suid)
        with session.closing_on_failure(copy.suid):
            curated_copy.finish(copy.network, original.network, name, stored, words)
            if link and len(copy.graph()):
                copy.scorer.resume(link.sources, silent)
            if original.figure.has_legend and copy.figure.style:
                copy.figure.show_legend()
    if link and not copy.view() and len(copy.graph()):
        part(copy, choices.best_supported, silent, fresh=False)
    return copy


def of_everything(network: Workings, progress: Progress) -> None:
    """Draw a network if it has no view, however large it is, and bring it to the front.

    Args:
        network: The network.
        progress: Told how long work is going.
    """
    with network.changing():
        if not network.view():
            progress("Laying the network out", 0, 1)
            row = network.tables.row()
            network.figure.draw(like=_look(network))
            if columns.CUTOFF in row:
                network.whole().hide_weaker(row[columns.CUTOFF], row.get(CUTOFF_WEIGHT) or None)
            network.network.changes.count += 1
    network.make_current()


def _look(network: Workings) -> Figure:
    """A network with no view has its style in its newest part, or in where it came from."""
    drawn = [network] if network.view() else [each for each in network.with_parts() if each.view()]
    origin = None if drawn else network.origin()
    return _look(origin) if origin else [network, *drawn][-1].figure


def _choose(
    current: Workings, choose: Chooser, progress: Progress, *, fresh: bool = True
) -> tuple[Choice, Snapshot]:
    current.follow_the_user()
    link, taken = current.whole().snapshots.take(fresh=fresh, progress=progress)
    chosen = choose(link, taken)
    progress(_drawing(chosen), 0, 2)
    return chosen, taken


def _drawing(chosen: Choice) -> str:
    return f"Opening the view: {chosen.title}"
