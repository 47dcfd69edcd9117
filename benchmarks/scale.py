"""Time and memory at genome scale, each in a process of its own."""

import json
import sys
from functools import partial
from pathlib import Path

import networkx as nx
import numpy as np
import pyarrow as pa
import pyarrow.csv

import genenetval_cy as gnv
from benchmarks.measure import output_of, require_equal, scratch, timed
from benchmarks.scoring import MAPS

_GENES = 20_000
# The command, which then prints its own peak memory. Windows has no `resource` module.
_MEASURED = """
import resource, sys
from genenetval_cy.cli import main
main(standalone_mode=False)
unit = 1 if sys.platform == "darwin" else 1024
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit)
"""


def run(data: Path) -> None:
    chain()
    with scratch() as folder:
        on_maps = gnv.load_kegg(data / MAPS).genes.tolist()
        genes = pa.array([*on_maps, *(f"OFF{n}" for n in range(_GENES - len(on_maps)))])
        small, large = (_ranked_list(folder, genes, edges) for edges in (10**6, 10**7))
        for output in (["--json"], ["--out", folder / "out", "--overwrite", "--json"]):
            (quick, _), (slow, peak) = (
                _score(f, "--kegg", data / MAPS, *output) for f in (small, large)
            )
            print(
                f"10 million edges with {output[0]}: {slow:.1f} s, {slow / quick:.1f}x the "
                f"time of 1 million (target 12x at most), {peak:.2f} GB (target 2 GB)"
            )
        seconds, peak = _score(small, "--reference", small, "--json")
        print(f"A reference of 20,000 genes and a million edges: {seconds:.1f} s, {peak:.2f} GB")


def chain() -> None:
    """One long path in a reference should not slow the search of all the others."""
    plain = nx.relabel_nodes(nx.barabasi_albert_graph(12_000, 5, seed=0), "G{}".format)
    chained, tail = plain.copy(), [f"C{number}" for number in range(80)]
    nx.add_path(chained, ["G0", *tail])
    seconds = []
    for graph, start in ((plain, "G11999"), (chained, tail[-1])):
        network = gnv.read_network(graph)
        took, reference = timed(partial(gnv.load_reference, network), 3)
        steps = nx.single_source_shortest_path_length(graph, start)
        del steps[start]
        levels = gnv.score([(gene, start) for gene in steps], reference).edges["level"]
        require_equal("Distances", levels.tolist(), list(steps.values()))
        seconds.append(took)
    print(
        f"A reference of 12,000 genes: {seconds[0]:.2f} s, and with a chain of 80 "
        f"{seconds[1] / seconds[0]:.2f}x that (target 2x at most)"
    )


def _ranked_list(folder: Path, genes: pa.Array, edges: int) -> Path:
    rng = np.random.default_rng(0)
    a, b = rng.integers(len(genes), size=(2, edges), dtype=np.int16)
    table = {"TF": genes.take(a), "target": genes.take(b), "importance": np.linspace(9, 1, edges)}
    pyarrow.csv.write_csv(pa.table(table), folder / f"{edges}.csv")
    return folder / f"{edges}.csv"


def _score(file: Path, *options: object) -> tuple[float, float]:
    """Seconds and gigabytes."""
    command = (sys.executable, "-c", _MEASURED, "score", file, *options)
    seconds, printed = timed(lambda: output_of(*command))
    result, _, peak = printed.rstrip().rpartition("\n")
    require_equal("Edges read", json.loads(result)["network"]["edges"], int(file.stem))
    return seconds, int(peak) / 1e9
