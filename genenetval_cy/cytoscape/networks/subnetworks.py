"""Parts and subnetworks: networks of the same collection, which share its edges' decisions."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
import pandas as pd

from genenetval_cy import columns
from genenetval_cy.cytoscape.networks import origins, reading
from genenetval_cy.cytoscape.networks.origins import PART, Origin
from genenetval_cy.cytoscape.networks.reading import LiveNetwork
from genenetval_cy.cytoscape.networks.tracked import TrackedNetwork
from genenetval_cy.cytoscape.rest import cell_values as cells
from genenetval_cy.cytoscape.rest.network import Tables
from genenetval_cy.cytoscape.rest.tables import Table
from genenetval_cy.errors import InputError


def parts_of(whole: Tables) -> dict[int, Origin]:
    """Returns what each open part of this network is, by its SUID."""
    relatives = whole.relatives()
    own = whole.row().get(origins.ID) if relatives else None
    found = {each.suid: origins.stored(each.row()) for each in relatives if own}
    return {suid: each for suid, each in found.items() if (each.kind, each.id) == (PART, own)}


def open_already(whole: Tables, title: str, edges: pd.Index) -> Tables | None:
    """Look for a part that need not be made again.

    Args:
        whole: The network that it would be a part of.
        title: What it is.
        edges: Its edges.

    Returns:
        The open part with this title and these very edges, if there is one.
    """
    alike = (Tables(whole.rest, suid) for suid, o in parts_of(whole).items() if o.title == title)
    return next((part for part in alike if part.edges.suids().equals(edges.sort_values())), None)


def unscored(part: Tables) -> dict[Table, pd.Index]:
    """Returns this part's edges and nodes that have no scores, as after Delete and Undo."""
    signs = {part.edges: columns.STATUS, part.nodes: columns.LABEL}
    values = {table: table.read([name])[name] for table, name in signs.items()}
    return {table: each.index[each.isna()] for table, each in values.items() if each.hasnans}


def copy_scores(whole: Tables, part: Tables) -> bool:
    """Give a part's `unscored` edges and nodes the cells that they have in the whole.

    Args:
        whole: The network.
        part: Its part.

    Returns:
        Whether there were any to copy.
    """
    copied = False
    for table, rows in unscored(part).items():
        theirs = replace(table, network=whole.suid)
        ours = [name for name in theirs.types() if cells.is_ours(name)]
        local = [name for name in ours if not cells.is_shared(name) and name != columns.HIDDEN]
        values = theirs.read_rows(rows, local).dropna(how="all")
        if len(values):
            table.write(values)
            copied = True
    return copied


@contextmanager
def created(
    source: TrackedNetwork, edges: pd.Index, origin: Origin
) -> Iterator[tuple[int, LiveNetwork]]:
    """Make a subnetwork. It is closed again unless the block finishes.

    Args:
        source: The network to make it from.
        edges: Its edges.
        origin: What it is. Every output that is made of it will say what it leaves out.

    Yields:
        Its SUID, and its nodes and edges.
    """
    graph, row = source.graph(), source.row()
    part = graph.take(np.flatnonzero(graph.edge_suids.isin(edges)))
    if not len(part):
        raise InputError(
            f"{row.get('name')} has no edge to put in '{origin.title}'. Choose others."
        )
    name = source.session.free_name(f"{row.get('name')}: {origin.title}")
    made = source.tables.subnetwork(name, part.node_suids, part.edge_suids)
    with source.session.closing_on_failure(made.suid):
        origins.store(made, origin, source.tables)
        inherited = {name: row[name] for name in reading.INHERITED if row.get(name)}
        made.write_row(inherited | {reading.READING: reading.after_cut(row, origin.leaves_out)})
        if columns.HIDDEN in made.edges.types():
            made.edges.write(pd.DataFrame({columns.HIDDEN: None}, part.edge_suids))
        yield made.suid, part
