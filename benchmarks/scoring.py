"""Scoring and conversion of the human maps, against outside libraries."""

import compileall
import json
import shutil
import sys
from pathlib import Path
from typing import Any

import genenetval_cy as gnv
from benchmarks import outside
from benchmarks.measure import COMMAND, output_of, report, require_equal, scratch, timed

NETWORK, MAPS = "networks/biogrid-human.csv", "kgml/hsa-2026"


def run(data: Path) -> None:
    prepared(data / NETWORK, data / MAPS)
    first_run(data / NETWORK, data / MAPS)


def prepared(network: Path, maps: Path) -> None:
    kegg, graphs = gnv.load_kegg(maps), outside.graphs_of(outside.convert(maps))

    def with_tables() -> gnv.Result:
        result = gnv.score(network, kegg)
        _ = result.edges, result.pathways
        return result

    ours, result = timed(with_tables, 7)
    theirs, scores = timed(lambda: outside.score(network, outside.matrices_of(graphs)), 3)
    require_equal("Scoring", _counts(result.to_dict()), scores)
    report("Scoring, against rustworkx", ours, theirs, "10x")
    matrices = outside.matrices_of(graphs)
    look_ups, _ = timed(lambda: outside.score(network, matrices), 7)
    report("Scoring, against rustworkx with its matrices kept in memory", ours, look_ups)


def first_run(network: Path, maps: Path) -> None:
    def with_empty_cache() -> str:
        with scratch():
            return output_of(*COMMAND, "score", network, "--kegg", maps, "--json")

    compileall.compile_dir(Path(gnv.__file__).parent, quiet=1)  # As installing it does.
    ours, printed = timed(with_empty_cache, 5)
    theirs, scores = timed(lambda: output_of(sys.executable, outside.__file__, network, maps), 5)
    require_equal("First run", _counts(json.loads(printed)), json.loads(scores))
    report("First run, against ElementTree and rustworkx", ours, theirs, "2x")


def conversion(data: Path, knext: Path) -> None:
    """KNeXT's rules differ from ours, so only the times are compared."""

    def with_empty_cache() -> gnv.Kegg:
        with scratch():
            return gnv.load_kegg(data / MAPS)

    with scratch() as folder:
        for file in (data / MAPS).iterdir():
            shutil.copy(file, folder / f"{file.stem}.xml")
        theirs, _ = timed(lambda: output_of(knext, "genes", folder, "--results", folder))
        written = len(list(folder.rglob("*.tsv")))
    ours, _ = timed(with_empty_cache, 3)
    report(f"Conversion and distances, against KNeXT ({written} maps)", ours, theirs, "20x")


def _counts(printed: dict[str, Any]) -> dict[str, list[int]]:
    rows = [printed["global"], *printed["pathways"]]
    return {row["id"]: [row["judged"], *row["hits"]] for row in rows}
