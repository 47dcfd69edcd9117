"""How often the pathway that a network was drawn from comes first.

python -m benchmarks.planted DATA
"""

from pathlib import Path

import numpy as np
import pandas as pd

import genenetval_cy as gnv
from benchmarks.real_data import judged_pairs, main, scored

NETWORKS = ("yeastnet-v2", "sgd", "biogrid-human")
PLANTED = 20
OTHERS = (0, 200)
RANKINGS = ("fit", "cumulative_hits", "validity")
TARGET = 0.95


def run(data: Path, *, trials: int = 600, seed: int = 0) -> pd.DataFrame:
    """The share of trials that each ranking gets right. Pathways take turns as the source."""
    rows = []
    for name in NETWORKS:
        real = scored(data, name)
        network = gnv.score(judged_pairs(real), real.reference)
        table = network.pathways
        sources = table.index[(table["judged"] >= PLANTED) & ~table["overview"]]
        for others in OTHERS:
            rng = np.random.default_rng(seed)
            turns = np.resize(rng.permutation(sources), trials)
            right = pd.DataFrame([_trial(network, source, others, rng) for source in turns]).mean()
            rows.append({"network": name, "pathways": len(sources), "others": others, **right})
    return pd.DataFrame(rows).assign(met=lambda table: table["fit"] >= TARGET)


def _trial(
    network: gnv.Result, source: str, others: int, rng: np.random.Generator
) -> dict[str, bool]:
    inside = network.matching.pairs.judged_by(network.reference.graph_number(source))
    planted = rng.choice(np.flatnonzero(inside), PLANTED, replace=False)
    background = rng.choice(np.flatnonzero(~inside), others, replace=False)
    table = network.subset(np.append(planted, background)).pathways
    # Sorted by id, so that the other rankings' ties are not broken by the fit.
    specific = table[~table["overview"]].sort_index()
    first = {ranking: specific[ranking].idxmax() for ranking in RANKINGS} | {"fit": table.index[0]}
    return {ranking: pathway == source for ranking, pathway in first.items()}


if __name__ == "__main__":
    main(run)
