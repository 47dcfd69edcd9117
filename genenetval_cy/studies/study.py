"""What all studies share: tables, sentences, JSON, a figure, and saving them."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

import pandas as pd

from genenetval_cy import __version__
from genenetval_cy.errors import InputError
from genenetval_cy.scoring.result import Result
from genenetval_cy.storage import PathLike

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FORMAT = 1
PICTURES = ("png", "svg", "pdf")


@dataclass(frozen=True, eq=False, repr=False)
class Study(ABC):
    """A study's outcome. `table` is its main table, and `result` the scores it started from."""

    name: ClassVar[str]

    result: Result
    table: pd.DataFrame
    seed: int

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.summary()[0]}>"

    @abstractmethod
    def summary(self) -> list[str]:
        """The outcome in plain sentences."""

    def tables(self) -> dict[str, pd.DataFrame]:
        """Every table, by the name of its CSV file."""
        return {self.name: self.table}

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints. Undefined values are None."""
        return {
            "format": FORMAT,
            "version": __version__,
            "study": self.name,
            "reference": self.result.reference.provenance(),
            "seed": self.seed,
            **self._details(),
        }

    def figure(self) -> "Figure":
        """The study's plot, made without pyplot."""
        from genenetval_cy.figures.study_plots import plot

        return plot(self)

    def save(self, folder: PathLike, *, overwrite: bool = False) -> list[Path]:
        """Write the tables as CSV and the plot as PNG, SVG and PDF. Returns the paths."""
        from genenetval_cy.figures.study_plots import save_figure
        from genenetval_cy.report.csv_files import write_csv
        from genenetval_cy.report.folder import Writer, write_together

        writers: dict[str, Writer] = {
            f"{name}.csv": partial(write_csv, table) for name, table in self.tables().items()
        }
        drawing = partial(save_figure, self.figure())
        writers |= {f"{self.name}.{kind}": drawing for kind in PICTURES}
        return write_together(folder, writers, overwrite=overwrite)

    @abstractmethod
    def _details(self) -> dict[str, Any]:
        """The part of `to_dict` that is this study's own."""


def records(table: pd.DataFrame) -> list[dict[str, Any]]:
    """A table's rows for JSON, which has no NaN.

    >>> records(pd.DataFrame({"validity": [0.5, None]}))
    [{'validity': 0.5}, {'validity': None}]
    """
    return table.astype(object).where(table.notna(), None).to_dict("records")


def require_result(result: object) -> None:
    if not isinstance(result, Result):
        raise InputError(
            f"A study takes a scored network, not a {type(result).__name__}. "
            "Give it the result of genenetval_cy.score."
        )


def require_judged(result: Result, graph: int) -> None:
    if not result.counts.judged[graph]:
        raise InputError(
            f"No edge of {result.network.name} has both genes in "
            f"{result.reference.describe(graph)}, so there is nothing to study. Check the gene "
            "names, or choose another reference."
        )
