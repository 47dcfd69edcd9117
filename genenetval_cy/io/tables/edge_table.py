"""A table of edges, from a file or a DataFrame, as a `Network`."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from genenetval_cy.arrays import Bools
from genenetval_cy.columns import COMPUTED
from genenetval_cy.errors import InputError
from genenetval_cy.io.direction import is_directed
from genenetval_cy.io.tables import roles
from genenetval_cy.io.tables.cell_types import FORMULA_GUARD, cell_text, encode_names, typed
from genenetval_cy.io.tables.delimited import Table
from genenetval_cy.io.tables.matrices import matrix_network
from genenetval_cy.io.weights import find_column, is_binary, with_weight
from genenetval_cy.network import Network

_OUR_COLUMNS = ("source_gene", "target_gene", *COMPUTED)
_BIOGRID = "{} Interactor {}"


@dataclass(frozen=True)
class Choices:
    """The columns that the user named."""

    source: str | None = None
    target: str | None = None
    weight: str | None = None

    @property
    def headings(self) -> set[str]:
        """Those that were named by a heading, rather than by a number."""
        named = (str(choice).strip().lower() for choice in vars(self).values() if choice)
        return {heading for heading in named if not heading.isdigit()}


def table_network(table: Table, name: str, choices: Choices, *, from_file: bool = True) -> Network:
    """Find the edges in an edge list or matrix. A file's text columns are given their types."""
    if table.frame.empty:
        raise InputError(f"{name} has no edges. Check that it is the right input, and complete.")
    headed = list(table.frame.columns) != list(range(table.frame.shape[1]))
    frame = with_headings(table.frame)
    if ours := _is_our_output(frame):
        frame = _without_our_marks(frame)
    ends = roles.ends_by_heading(frame)
    if headed and not (ends or choices.source or choices.target):
        network = matrix_network(frame, name)
        if network is not None:
            return with_weight(replace(network, notes=table.notes + network.notes), choices.weight)
    row_names = headed and str(table.frame.columns[0]).strip() in ("", "Unnamed: 0")
    weight = None if choices.weight is None else find_column(choices.weight, list(frame), name)
    source, target = _choose_ends(frame, name, choices, ends, row_names=row_names)
    others = frame.iloc[:, int(row_names) :].drop(columns=[source, target], errors="ignore")
    network = _edge_list(frame, source, target, others, name)
    if from_file:
        columns = {heading: typed(column) for heading, column in network.edge_columns.items()}
        filled = {heading: column for heading, column in columns.items() if column.notna().any()}
        network = replace(network, edge_columns=pd.DataFrame(filled, copy=False))
    found = (
        f"Edges run from {source!r} to {target!r}."
        if headed
        else (f"There is no header. Edges run from {source} to {target}.")
    )
    network = replace(network, notes=(*table.notes, found, *network.notes))
    later = network.edge_columns.filter(frame.columns[frame.columns.get_loc(source) :])
    network = with_weight(network, weight, guesses=_weight_guesses(later, headed=headed))
    if not ours:
        network = _without_zeros(network)
    return replace(network, directed=is_directed(network, source))


def with_headings(frame: pd.DataFrame) -> pd.DataFrame:
    """The table with a distinct text heading on every column."""
    unnamed = list(frame.columns) == list(range(frame.shape[1]))
    headings: dict[str, None] = {}
    for number, label in enumerate(frame.columns, 1):
        heading = "" if unnamed else cell_text(label).strip().lstrip("#").strip()
        heading = heading or f"column {number}"
        while heading in headings:
            heading += f" ({number})"
        headings[heading] = None
    return frame.set_axis(list(headings), axis=1)


def _is_our_output(frame: pd.DataFrame) -> bool:
    if not {"source", "target", "level", "status", "score"} <= set(frame.columns):
        return False
    return bool(frame["status"].head(100).isin(["hit", "failure", "unjudged"]).all())


def _without_our_marks(frame: pd.DataFrame) -> pd.DataFrame:
    """Undo what edges.csv adds: our columns, and the apostrophe that disarms a formula."""
    guard = re.compile(FORMULA_GUARD)
    frame = frame.drop(columns=list(_OUR_COLUMNS), errors="ignore")
    for heading, column in frame.items():
        if isinstance(column.dtype, pd.CategoricalDtype | pd.StringDtype):
            frame[heading] = column.astype("category").map(
                lambda cell: guard.sub(r"\1", cell) if isinstance(cell, str) else cell
            )
    return with_headings(frame.rename(columns=lambda heading: guard.sub(r"\1", heading)))


def _choose_ends(
    frame: pd.DataFrame,
    name: str,
    choices: Choices,
    by_heading: tuple[str, str] | None,
    *,
    row_names: bool,
) -> tuple[str, str]:
    source, target = (
        None if choice is None else find_column(choice, list(frame), name)
        for choice in (choices.source, choices.target)
    )
    known = source or target
    if source is None or target is None:
        pair = by_heading
        if pair is None:
            if row_names and frame.shape[1] > 2 and not roles.profile(frame.iloc[:, 0]).numeric:
                row_names = False  # genes as row names: perhaps an expression table
            pair = roles.ends_by_content(frame.iloc[:, int(row_names) :], name, known=known)
        source = source or (pair[0] if pair[0] != target else pair[1])
        target = target or (pair[1] if pair[1] != source else pair[0])
    if source == target:
        raise InputError(f"{source!r} is both the source and the target. Name two columns.")
    for end in (source, target) if known else ():
        if not roles.profile(frame[end]).could_be_names:
            raise InputError(f"The column {end!r} of {name} holds no gene names. Name another.")
    return source, target


def _edge_list(
    frame: pd.DataFrame, source: str, target: str, others: pd.DataFrame, name: str
) -> Network:
    biogrid = source == _BIOGRID.format("Entrez Gene", "A")
    try:
        nodes, (first, second) = encode_names(*(_names(frame, end) for end in (source, target)))
    except TypeError as error:
        raise InputError(
            f"The columns {source!r} and {target!r} of {name} hold lists. Give one gene a cell."
        ) from error
    if len(broken := nodes[nodes.str.contains("\n", regex=False)]):
        raise InputError(
            f"A name in {name} runs over several lines: {broken[0][:60]!r}. Remove the stray quote "
            "or line break."
        )
    others = others.reset_index(drop=True) if len(others.columns) else pd.DataFrame()
    network = Network(name, nodes, first, second, others)
    if biogrid:
        network = _with_biogrid_names(network, frame)
    unnamed = (first < 0) | (second < 0)
    if unnamed.any():
        lacking = int(np.sum((first < 0) != (second < 0)))  # an empty row needs no mention
        network = _leave_out(network, unnamed, "lack a gene name", count=lacking)
    return _without_header_rows(network, source, target)


def _without_header_rows(network: Network, source: str, target: str) -> Network:
    """Joined files repeat their header, and a DataFrame may have an edge in place of one."""
    found = network.nodes.isin([source, target])
    if not found.any():
        return network
    repeats = found[network.source] & found[network.target] & (network.source != network.target)
    if repeats.any() and np.count_nonzero(found[network.source]) == np.count_nonzero(repeats):
        return _leave_out(network, repeats, "repeat the header")
    note = f"The headings {source} and {target} look like genes: check that no edge was lost."
    return replace(network, notes=(*network.notes, note))


def _names(frame: pd.DataFrame, heading: str) -> pd.Series:
    """The column; where BioGRID has no gene id, the symbol."""
    symbols = heading.replace("Entrez Gene Interactor", "Official Symbol Interactor")
    if symbols == heading or symbols not in frame:
        return frame[heading]
    ids = frame[heading].astype(object).map(cell_text)
    return ids.where(~ids.isin(["", "-"]), frame[symbols].astype("str"))


def _with_biogrid_names(network: Network, frame: pd.DataFrame) -> Network:
    """KEGG knows yeast genes by their systematic names, so offer those as node columns."""
    codes, first_use = np.unique(np.r_[network.source, network.target], return_index=True)
    columns = {}
    for kind in ("Official Symbol", "Systematic Name", "Organism ID"):
        sides = [_BIOGRID.format(kind, side) for side in "AB"]
        if set(sides) <= set(frame.columns):
            names = pd.concat([frame[side].astype("str") for side in sides], ignore_index=True)
            columns[kind] = names.replace("-", None).array[first_use[codes >= 0]]
    table = pd.DataFrame(columns)
    if "Organism ID" in table:
        # A virus's or a mouse's symbol would pass for one of the main organism's.
        organism = table.pop("Organism ID")
        table = table.where(organism.isin(organism.mode()[:1]))
    return replace(network, node_columns=table)


def _leave_out(network: Network, rows: Bools, reason: str, *, count: int | None = None) -> Network:
    if rows.all():
        raise InputError(
            f"{network.name} has no edges: all of its rows {reason}. Check that it is the right "
            "input, and complete."
        )
    if not rows.any():
        return network
    count = int(rows.sum()) if count is None else count
    notes = [f"Left out {count:,} of {len(network):,} rows, which {reason}."] if count else []
    return replace(network.take(np.flatnonzero(~rows)), notes=(*network.notes, *notes))


def _weight_guesses(columns: pd.DataFrame, *, headed: bool) -> list[str]:
    """The only column of numbers, if they are decimals; with no header, first the next column."""
    numbers = [heading for heading in columns if columns[heading].dtype.kind in "iuf"]
    lone = len(numbers) == 1 and (not headed or columns.shape[1] == 1)
    decimals = numbers if lone and not roles.profile(columns[numbers[0]]).whole else []
    following = [] if headed else list(columns.columns[:1])
    return [h for h in following if not roles.profile(columns[h]).counts_rows] + decimals


def _without_zeros(network: Network) -> Network:
    """Gold standards and melted matrices list the pairs that are not edges, with a zero."""
    columns = network.edge_columns
    if network.weight is not None and network.weight_order != "smallest":
        zero = (columns[network.weight] == 0).to_numpy(dtype=bool, na_value=False)
        return _leave_out(network, zero, "have a weight of 0")
    if network.weight is None and columns.shape[1] == 1 and is_binary(columns.iloc[:, 0]):
        note = f"Every row is an edge. If 0 in {columns.columns[0]!r} means none, make it --weight."
        return replace(network, notes=(*network.notes, note))
    return network
