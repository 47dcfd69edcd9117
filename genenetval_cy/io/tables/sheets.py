"""The network in a workbook. A sheet is read as the same table saved as text would be."""

from dataclasses import replace
from pathlib import Path

from genenetval_cy.errors import InputError
from genenetval_cy.io.tables.delimited import Table, read_table
from genenetval_cy.io.tables.edge_table import Choices, table_network, with_headings
from genenetval_cy.io.tables.roles import ends_by_heading
from genenetval_cy.io.tables.workbooks import sheets_as_text
from genenetval_cy.network import Network


def read_workbook(path: Path, name: str, choices: Choices) -> Network:
    """The first sheet whose headings name a source and a target, or else that holds a network."""
    sheets = dict(sheets_as_text(path))
    tables, problems = {}, []
    for title, text in sheets.items():
        try:
            tables[title] = read_table([text], path.name, headings=choices.headings)
        except InputError as error:
            problems.append(error)
    for title in sorted(tables, key=lambda title: not _names_ends(tables[title])):
        try:
            network = table_network(tables[title], name, choices)
        except InputError as error:
            if _names_ends(tables[title]):
                raise
            problems.append(error)
        else:
            note = f"Read the sheet {title!r}, and not the other {len(sheets) - 1}."
            return replace(network, notes=(note,) * (len(sheets) > 1) + network.notes)
    raise problems[0] if problems else InputError(f"{path.name} is empty. Export it again.")


def _names_ends(table: Table) -> bool:
    return ends_by_heading(with_headings(table.frame)) is not None
