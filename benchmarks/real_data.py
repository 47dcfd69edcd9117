"""The real maps and networks that the checks of the method read. They are not redistributed."""

from collections.abc import Callable
from pathlib import Path

import click
import pandas as pd

import genenetval_cy as gnv

YEAST, HUMAN = "kgml/sce-2020", "kgml/hsa-2026"
MAPS_OF = {
    "cell-cycle": YEAST,
    "biogrid-yeast": YEAST,
    "yeastnet-v2": YEAST,
    "sgd": YEAST,
    "biogrid-human": HUMAN,
    "purine-authors": HUMAN,
}


def scored(data: Path, name: str) -> gnv.Result:
    """One of the networks against its organism's global network, at level 2."""
    return gnv.score(data / "networks" / f"{name}.csv", data / MAPS_OF[name])


def judged_pairs(result: gnv.Result) -> list[tuple[str, str]]:
    """The distinct pairs of KEGG ids that the global network can judge."""
    a, b = (result.reference.genes[end] for end in result.matching.pairs.judged)
    return list(zip(a, b, strict=True))


def main(*checks: Callable[[Path], pd.DataFrame]) -> None:
    """Print each check's table, and exit with 1 unless its `met` column is all true."""

    @click.command(help="DATA is a folder with kgml/ and networks/: see benchmarks/README.md.")
    @click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
    def command(data: Path) -> None:
        met = True
        for check in checks:
            try:
                table = check(data)
            except gnv.GeneNetValError as error:
                raise click.ClickException(str(error)) from error
            click.echo(table.round(3).to_string(index=False) + "\n")
            met &= bool(table["met"].all())
        raise SystemExit(0 if met else 1)

    command()
