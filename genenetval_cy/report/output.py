"""The files of `genenetval score --out`."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import orjson
import pandas as pd

from genenetval_cy.io.writing import folder as folders
from genenetval_cy.io.writing.csv_files import write_chunks
from genenetval_cy.io.writing.folder import Input, Writer, write_together
from genenetval_cy.progress import Progress, silent
from genenetval_cy.report.cx2 import render_cx2
from genenetval_cy.report.html import render_report
from genenetval_cy.scoring.result import Result
from genenetval_cy.storage import PathLike

FILES = ("edges.csv", "pathways.csv", "genes.csv", "network.cx2", "report.html", "result.json")

_EDGES_AT_ONCE = 250_000


def check_folder(
    folder: PathLike, *, inputs: Sequence[Input] = (), overwrite: bool = False
) -> None:
    """Raise an `OutputError` now, before long work, if `write_outputs` would refuse the folder.

    Args:
        folder: Where the files would go.
        inputs: The network's file, and any other files that the run reads.
        overwrite: Whether any file may be replaced.
    """
    folders.check_folder(folder, FILES, inputs=inputs, overwrite=overwrite)


def write_outputs(
    result: Result, folder: PathLike, *, overwrite: bool = False, progress: Progress = silent
) -> list[Path]:
    """Write edges.csv, pathways.csv, genes.csv, network.cx2, report.html and result.json.

    Without `overwrite`, only files that an earlier run wrote, unchanged since, are replaced.
    result.json comes last, so a folder that has it has all of that run's files.
    """
    writers: dict[str, Writer] = {
        "edges.csv": lambda path: write_chunks(_edge_chunks(result, progress), path),
        "pathways.csv": lambda path: write_chunks([result.pathways], path),
        "genes.csv": lambda path: write_chunks([result.genes], path),
        "network.cx2": lambda path: path.write_bytes(render_cx2(result)),
        "report.html": lambda path: path.write_text(render_report(result), encoding="utf-8"),
        "result.json": lambda path: path.write_bytes(_json(result)),
    }
    return write_together(folder, writers, inputs=[result.network], overwrite=overwrite)


def _edge_chunks(result: Result, progress: Progress) -> Iterator[pd.DataFrame]:
    total = len(result.network)
    for start in range(0, max(total, 1), _EDGES_AT_ONCE):
        end = min(start + _EDGES_AT_ONCE, total)
        yield result.edge_table(slice(start, end), evidence=True)
        progress("Writing edges", end, total)


def _json(result: Result) -> bytes:
    return orjson.dumps(result.to_dict(), option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)
