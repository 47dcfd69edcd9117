"""All human sources against KEGG alone, and each source's first conversion.

They come from the tests' stand-in server. Its human STRING is invented, at the real one's size.
"""

import json
import sys
from pathlib import Path

import pandas as pd

import genenetval_cy as gnv
from benchmarks.measure import output_of, require_equal, scratch, timed
from genenetval_cy.genes.organisms import MODEL_ORGANISMS
from genenetval_cy.progress import silent
from genenetval_cy.references.fetch import fetch_copy
from genenetval_cy.references.registry import SOURCES
from tests.references.replies import all_real_replies
from tests.references.server import serving

NETWORK = "networks/zeisel_grnboost2_100k.tsv.gz"
HUMAN = MODEL_ORGANISMS[0]

# VmHWM is this program's own peak. getrusage would also count the process that started it.
_WITH_PEAK_MEMORY = """
import atexit, pathlib, re, sys
from genenetval_cy.cli import main
status = pathlib.Path("/proc/self/status")
if status.exists():
    atexit.register(lambda: print("peak", re.search(r"VmHWM:\\s*(\\d+)", status.read_text())[1]))
main(sys.argv[1:])
"""


def run(data: Path) -> None:
    with scratch() as folder, serving(all_real_replies(data), folder / "cache"):
        network = _in_human_symbols(data / NETWORK, folder)
        first_conversions()
        in_python(network)
        as_a_command(network)


def first_conversions() -> None:
    for source in SOURCES.values():
        copy = fetch_copy(source, HUMAN)
        seconds, reference = timed(lambda: source.load(copy, silent))  # noqa: B023
        print(f"First conversion, {seconds:.2f} s: {reference}", flush=True)


def in_python(network: Path) -> None:
    references = [gnv.load_source(name, HUMAN) for name in SOURCES]

    def table(chosen: list[gnv.Reference]) -> list[dict[str, object]]:
        result = gnv.score(network, chosen)
        return [each["global"] for each in result.to_dict()["sources"].values()]

    alone, kegg = timed(lambda: table(references[:1]), 3)
    together, every = timed(lambda: table(references), 3)
    require_equal("KEGG's scores with and without the other sources", every[:1], kegg)
    _report("In Python", together, alone)


def as_a_command(network: Path) -> None:
    def score(source: str) -> tuple[dict[str, object], str]:
        options = ("score", network, "--organism", "human", "--source", source, "--json")
        printed = output_of(sys.executable, "-c", _WITH_PEAK_MEMORY, *options)
        result, _, kilobytes = printed.partition("\npeak ")
        return json.loads(result)["global"], kilobytes

    alone, (kegg, _) = timed(lambda: score("kegg"), 3)
    together, (first, kilobytes) = timed(lambda: score("all"), 3)
    require_equal("KEGG's scores with and without the other sources", first, kegg)
    _report("As a command", together, alone)
    if kilobytes:
        print(f"Peak memory with all sources: {int(kilobytes) / 2**20:.2f} GB (target 1.5 at most)")


def _in_human_symbols(network: Path, folder: Path) -> Path:
    """The network is from mouse, most of whose symbols are the human ones in lower case."""
    edges = pd.read_csv(network, sep="\t", dtype=str, keep_default_na=False)
    edges[["TF", "target"]] = edges[["TF", "target"]].map(str.upper)
    edges.to_csv(folder / "zeisel.tsv", sep="\t", index=False)
    return folder / "zeisel.tsv"


def _report(what: str, together: float, alone: float) -> None:
    print(
        f"{what}: all sources {together:.2f} s, KEGG alone {alone:.2f} s, "
        f"{together / alone:.1f} times as long (target 3 at most)",
        flush=True,
    )
