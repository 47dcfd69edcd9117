"""What all studies share: tables, sentences, JSON, a figure, and saving them."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

import pandas as pd

from genenetval_cy import __version__
from genenetval_cy.errors import InputError
from genenetval_cy.io.writing.csv_files import write_csv
from genenetval_cy.io.writing.folder import Writer, write_together
from genenetval_cy.network import Network
from genenetval_cy.scoring.result import Result
from genenetval_cy.storage import PathLike
from genenetval_cy.validity.distances import WHOLE

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FORMAT = 1
PICTURES = ("png", "svg", "pdf")


@dataclass(frozen=True, eq=False, repr=False)
class Study(ABC):
    """A study's outcome. `table` is its main table, and `result` the scores it started from."""

    name: ClassVar[str]
    other_tables: ClassVar[tuple[str, ...]] = ()

    result: Result
    table: pd.DataFrame
    seed: int

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.summary()[0]}>"

    @abstractmethod
    def summary(self) -> list[str]:
        """Returns the outcome in plain sentences."""

    @abstractmethod
    def figure(self) -> "Figure":
        """Returns the study's plot, made without pyplot."""

    def tables(self) -> dict[str, pd.DataFrame]:
        """Returns every table, by the name of its CSV file."""
        others = {f"{self.name}_{name}": getattr(self, name) for name in self.other_tables}
        return {self.name: self.table, **others}

    def to_dict(self) -> dict[str, Any]:
        """Returns what `--json` prints. Undefined values are None."""
        return {
            "format": FORMAT,
            "version": __version__,
            "study": self.name,
            "reference": self.result.reference.provenance(),
            "seed": self.seed,
            **self._details(),
        }

    @classmethod
    def file_names(cls) -> list[str]:
        """Returns the names of the files that `save` writes."""
        tables = [cls.name, *(f"{cls.name}_{name}" for name in cls.other_tables)]
        return [*(f"{name}.csv" for name in tables), *(f"{cls.name}.{kind}" for kind in PICTURES)]

    def save(self, folder: PathLike, *, overwrite: bool = False) -> list[Path]:
        """Write the tables as CSV, and the plot as PNG, SVG and PDF.

        Args:
            folder: Where to write them. It is made if need be.
            overwrite: Whether files that are in the way may be replaced.

        Returns:
            The paths of the files.
        """
        from genenetval_cy.studies.plots import save_figure

        writers: list[Writer] = [partial(write_csv, table) for table in self.tables().values()]
        writers += [partial(save_figure, self.figure())] * len(PICTURES)
        return write_together(
            folder,
            dict(zip(self.file_names(), writers, strict=True)),
            inputs=self._networks(),
            overwrite=overwrite,
        )

    def _networks(self) -> list[Network]:
        return [self.result.network]

    @abstractmethod
    def _details(self) -> dict[str, Any]:
        """The part of `to_dict` that is this study's own."""


def drawn_targets(result: Result) -> list[str]:
    """The caveat for a network whose chance level does not come from swaps."""
    if result.matching.pairs.wiring.null != "drawn" or not result.counts.judged[WHOLE]:
        return []
    return [
        f"{result.network.name} has almost no other wiring. So in its rewired networks the "
        "regulators were kept, and their targets drawn from the reference's genes."
    ]


def require_result(result: object) -> None:
    if not isinstance(result, Result):
        raise InputError(
            f"A study takes a scored network, not a {type(result).__name__}. "
            "Give it the result of genenetval_cy.score."
        )


def require_judged(result: Result, graph: int) -> None:
    if not result.counts.judged[graph]:
        raise InputError(
            f"{result.reference.describe(graph)} can judge no edge of {result.network.name}, so "
            "there is nothing to study. Check the gene names, or choose another reference."
        )
