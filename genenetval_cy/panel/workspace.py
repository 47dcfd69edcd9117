"""What a running panel remembers between requests. Everything that must last is in Cytoscape."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from genenetval_cy.cytoscape.desktop import Cytoscape
from genenetval_cy.cytoscape.open_network import OpenNetwork
from genenetval_cy.errors import InputError
from genenetval_cy.example import example_pathways
from genenetval_cy.panel.jobs import Job, Jobs
from genenetval_cy.progress import Progress
from genenetval_cy.references.kegg.source import load_kegg
from genenetval_cy.references.model import Reference, load_reference
from genenetval_cy.scoring.result import Result
from genenetval_cy.studies import Study

Choice = dict[str, str]
"""A reference as the page names it: its `kind` and a `value`."""


class Workspace:
    def __init__(self, cytoscape: Cytoscape) -> None:
        self.cytoscape = cytoscape
        self.jobs = Jobs()
        self.studies: dict[str, tuple[str, Study]] = {}
        self.changes = 0
        self.changing = 0

    @contextmanager
    def working(self) -> Iterator[Job]:
        """Change Cytoscape. The page is not shown its state until the work is done."""
        self.changing += 1
        try:
            with self.jobs.start("work") as job:
                yield job
        finally:
            self.changing -= 1
            self.changes += 1

    @contextmanager
    def change(self, key: str) -> Iterator[tuple[OpenNetwork, Job]]:
        with self.working() as job:
            yield self.cytoscape.network(key), job

    def result(self, key: str) -> Result:
        result = self.cytoscape.network(key).result
        if result is None:
            raise InputError("This network has no result yet. Validate it first.")
        return result

    def reference(self, choice: Choice, progress: Progress) -> Reference:
        kind, value = choice.get("kind"), str(choice.get("value"))
        if kind == "example":
            return example_pathways()
        if kind == "kegg":
            return load_kegg(Path(value), progress=progress)
        if kind == "network":
            return load_reference(self.cytoscape.network(value).read())
        if kind != "organism":
            raise InputError("Choose an organism, a KEGG copy or another network first.")
        return load_kegg(value, progress=progress)
