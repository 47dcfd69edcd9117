"""The one command behind docs/performance.md."""

import os
import platform
from pathlib import Path

import click

import genenetval_cy as gnv
from benchmarks import draws, interfaces, roc_speed, round_trip, scale, scoring, sources
from benchmarks.measure import scratch

PARTS = ("scoring", "conversion", "draws", "roc", "sources", "scale", "interfaces", "cytoscape")
_PATH = click.Path(exists=True, path_type=Path)


@click.command()
@click.argument("data", type=_PATH)
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--knext", type=_PATH, help="KNeXT's program, in an environment with pandas 1.5.")
@click.option("--cytoscape", "url", metavar="URL", help="A Cytoscape with no network open.")
def main(data: Path, parts: tuple[str, ...], knext: Path | None, url: str | None) -> None:
    """Print each ratio from one run. DATA is laid out as benchmarks/README.md describes."""
    if url and gnv.Cytoscape(url).networks():
        raise click.UsageError("The benchmark discards Cytoscape's session. Close yours first.")
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for part in parts or PARTS:
        print(f"\n== {part}", flush=True)
        with scratch():
            _run(part, data, knext, url)


def _run(part: str, data: Path, knext: Path | None, url: str | None) -> None:
    if part == "conversion" and knext:
        scoring.conversion(data, knext)
    elif part == "cytoscape" and url:
        round_trip.run(data, url)
        interfaces.panel(data, url)
    elif part in ("conversion", "cytoscape"):
        print(f"Left out: it needs --{'knext' if part == 'conversion' else part}.")
    elif part in ("draws", "roc"):
        print({"draws": draws, "roc": roc_speed}[part].run(data).round(1).to_string(index=False))
    else:
        printing = {
            "scoring": scoring,
            "sources": sources,
            "scale": scale,
            "interfaces": interfaces,
        }
        printing[part].run(data)


main()
