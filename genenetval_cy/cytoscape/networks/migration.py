"""From format 1, where each network kept its own decisions, to format 2, where the edge does."""

from typing import Any

import pandas as pd

from genenetval_cy import columns
from genenetval_cy.cytoscape.networks.decided import with_note
from genenetval_cy.cytoscape.rest import cell_values as cells
from genenetval_cy.cytoscape.rest.network import Tables
from genenetval_cy.errors import CytoscapeError
from genenetval_cy.network import is_set
from genenetval_cy.options import UNDECIDED

FORMAT = 2
_COPY = " copy"


def require_known_format(row: dict[str, Any]) -> None:
    """Raises a `CytoscapeError` if this network's row was written by a later release."""
    stored = row.get(columns.FORMAT)
    if isinstance(stored, int | float) and stored > FORMAT:
        raise CytoscapeError(
            f"{row.get('name')} was scored by a newer GeneNetVal. Upgrade genenetval-cy to use it."
        )


def is_due(tables: Tables) -> bool:
    """Returns whether this network has decisions or arrows that may still be its own."""
    is_marked = cells.SHARES_DECISIONS in tables.own.types()
    return not is_marked and not tables.edges.types().keys().isdisjoint(cells.EDGES_OWN)


def share_decisions(tables: Tables) -> None:
    """Move a collection's decisions, notes, suggestions and arrows to shared columns.

    Where its networks disagree on an edge, the parent's decision stands, and the edge's note
    records the other. The merged copy is whole before an original goes, so this can be interrupted
    at any step and run again.

    Args:
        tables: Any network of the collection.
    """
    if cells.SHARES_DECISIONS in tables.own.types():
        return
    family = [tables, *tables.relatives()]
    family.sort(key=lambda each: (each.parent() is not None, -each.edges.count()))
    merged = _merged(family)
    if len(merged.columns):
        _write(family, merged.add_suffix(_COPY))
        _delete(family, list(merged))
        _write(family, merged)
        _delete(family, [name + _COPY for name in merged])
    for each in family:
        if each.row().get(columns.FORMAT) == 1:
            each.write_row({columns.FORMAT: FORMAT})
    tables.write_row({cells.SHARES_DECISIONS: True})


def _merged(family: list[Tables]) -> pd.DataFrame:
    merged = pd.DataFrame()
    for suffix in (_COPY, ""):
        for each in family:
            present = each.edges.types()
            names = {name + suffix: name for name in cells.EDGES_OWN if name + suffix in present}
            if names:
                theirs = each.edges.read(names).rename(columns=names).astype("str")
                if columns.NOTE in names:
                    theirs.update(each.edges.broken_equations(columns.NOTE).rename(columns.NOTE))
                merged = _merge(merged, theirs.apply(_tidied), each.row().get("name", ""))
    if columns.SUGGESTED in merged:
        marks = pd.Series(True, merged.index, dtype="boolean")
        merged[columns.SUGGESTED] = marks.where(is_set(merged[columns.SUGGESTED]))
    return merged


def _tidied(text: pd.Series) -> pd.Series:
    text = text.str.strip()
    blank = text.str.lower() == UNDECIDED if text.name == columns.DECISION else False
    return text.mask((text == "") | blank)


def _merge(ours: pd.DataFrame, theirs: pd.DataFrame, network: str) -> pd.DataFrame:
    ours, theirs = (table.astype("str") for table in ours.align(theirs))
    merged = ours.fillna(theirs)
    if columns.NOTE in merged:
        merged[columns.NOTE] = with_note(ours[columns.NOTE], theirs[columns.NOTE])
    if columns.DECISION in merged:
        other = theirs[columns.DECISION]
        overruled = other.mask(other.str.lower() == merged[columns.DECISION].str.lower())
        if overruled.notna().any():
            notes = merged.get(columns.NOTE, pd.Series(index=merged.index, dtype="str"))
            merged[columns.NOTE] = with_note(notes, f"In {network} it was " + overruled)
    return merged


def _write(family: list[Tables], values: pd.DataFrame) -> None:
    for each in family:
        each.edges.write(values.reindex(each.edges.suids()))


def _delete(family: list[Tables], names: list[str]) -> None:
    for each in family:
        for name in each.edges.types().keys() & names:
            each.edges.delete(name)
