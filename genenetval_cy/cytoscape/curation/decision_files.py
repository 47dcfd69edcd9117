"""Decisions as a CSV file, which names each edge by its source, target and interaction."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from genenetval_cy import columns
from genenetval_cy.cytoscape.curation import decisions as curation
from genenetval_cy.cytoscape.curation.selection import ACCEPTED, REJECTED, UNDECIDED
from genenetval_cy.cytoscape.rest import cell_values as cells
from genenetval_cy.cytoscape.scores.reading import LiveNetwork
from genenetval_cy.errors import InputError
from genenetval_cy.io.tables.cell_types import FORMULA_GUARD
from genenetval_cy.io.tables.delimited import read_text_table
from genenetval_cy.report.csv_files import write_csv
from genenetval_cy.storage import PathLike

_KEYS = ["source", "target", columns.INTERACTION]
_VALUES = {"decision": columns.DECISION, "note": columns.NOTE}
_TWIN = "parallel_edge"


@dataclass(frozen=True, eq=False)
class Imported:
    """How many edges a file spoke of, and its rows that were not applied, each with a `problem`."""

    edges: int
    unmatched: pd.DataFrame

    def __str__(self) -> str:
        text = f"Decisions and notes were applied to {self.edges:,} edge(s)."
        if self.unmatched.empty:
            return text
        first = self.unmatched.head(5).itertuples()
        rows = "; ".join(f"{row.source} to {row.target} ({row.problem})" for row in first)
        return f"{text} {len(self.unmatched):,} row(s) were not: {rows}."


def export(network: LiveNetwork, path: PathLike, *, overwrite: bool) -> Path:
    """Write each decided or noted edge, and the edges parallel to it, so that none is confused."""
    table = _keys(network)
    decided = curation.decided(network.edge_columns)
    for heading, name in _VALUES.items():
        table[heading] = decided[name]
    curated = table[list(_VALUES)].notna().any(axis=1)
    table = table[curated.groupby([table[key] for key in _KEYS]).transform("any")]
    twins = [_TWIN] if (table[_TWIN] != "").any() else []
    return write_csv(table[[*_KEYS, *_VALUES, *twins]], path, overwrite=overwrite)


def match(network: LiveNetwork, path: PathLike) -> tuple[pd.DataFrame, Imported]:
    """The decisions and notes by SUID as a file would have them. An empty cell changes nothing."""
    rows = _read(path)
    keys = [key for key in _KEYS if key in rows]
    edges = _keys(network).apply(_plain).assign(edge=range(len(network)))
    rows = rows.assign(row=rows.index, **({} if _TWIN in rows else {_TWIN: ""}))
    # Rows that agree go to every edge so named. Others need the edge's own columns to match.
    versions = rows.groupby(keys)[list(_VALUES)].transform("nunique").max(axis=1)
    agreed = rows[versions == 1].drop_duplicates(keys).merge(edges, on=keys)
    exact, on = rows[(versions > 1) & (rows[_TWIN] != "")], [*keys, _TWIN]
    exact, edges = (t.assign(nth=t.groupby(on).cumcount()) for t in (exact, edges))
    exact = exact.merge(edges, on=[*on, "nth"])
    found = pd.concat([agreed, exact]).set_index("edge")[list(_VALUES)]
    found = found.mask(found == "").dropna(how="all").rename(columns=_VALUES)
    values = found.fillna(curation.decided(network.edge_columns).loc[found.index])
    named = pd.MultiIndex.from_frame(rows[keys]).isin(pd.MultiIndex.from_frame(edges[keys]))
    applied = (named & (versions == 1)) | rows["row"].isin(exact["row"])
    problem = pd.Series("cannot tell which parallel edge", rows.index).where(named, "no such edge")
    left = ~applied & (rows[list(_VALUES)] != "").any(axis=1)
    unmatched = rows[[*keys, *_VALUES]].assign(problem=problem)[left].reset_index(drop=True)
    return values.set_axis(network.edge_suids[found.index]), Imported(len(found), unmatched)


def _keys(network: LiveNetwork) -> pd.DataFrame:
    """What names each edge. Parallel edges are told apart by the user's other columns."""
    values = network.edge_columns
    table = pd.DataFrame(
        {
            "source": network.nodes[network.source],
            "target": network.nodes[network.target],
            columns.INTERACTION: values[columns.INTERACTION].fillna(""),
        }
    )
    others = sorted(name for name in values if not cells.is_ours(name) and name != "name")
    twins = values.loc[table.duplicated(keep=False), others]
    described = [
        "; ".join(f"{name}={value}" for name, value in row.dropna().items()) or "-"
        for _, row in twins.astype(object).iterrows()
    ]
    table[_TWIN] = pd.Series(described, twins.index, dtype="str")
    return table.fillna("")


def _read(path: PathLike) -> pd.DataFrame:
    text = read_text_table(path)
    headings = (
        text.iloc[0].str.lower().str.removeprefix(columns.PREFIX.lower()) if len(text) else []
    )
    if not {"source", "target", "decision"} <= set(headings) or len(set(headings)) < len(headings):
        raise InputError(
            f"{Path(path).name} is not a file of decisions. It needs one column each headed "
            "source, target and decision, and may have interaction and note."
        )
    rows = text.iloc[1:].set_axis(list(headings), axis=1).apply(_plain).reset_index(drop=True)
    rows["decision"] = rows["decision"].str.lower().replace(UNDECIDED, "")
    wrong = rows[~rows["decision"].isin([ACCEPTED, REJECTED, ""])]
    for row in wrong.head(1).itertuples():
        raise InputError(
            f"{Path(path).name} has the decision {row.decision!r} for {row.source} to "
            f"{row.target}. Write {ACCEPTED} or {REJECTED}, or leave it empty."
        )
    known = [name for name in (*_KEYS, *_VALUES, _TWIN) if name in rows]
    return rows[known] if "note" in rows else rows[known].assign(note="")


def _plain(text: pd.Series) -> pd.Series:
    """Text without the apostrophe that keeps a spreadsheet from running it."""
    return text.astype("str").str.strip().str.replace(FORMULA_GUARD, r"\1", regex=True)
