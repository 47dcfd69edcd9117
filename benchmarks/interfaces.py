"""Everyday work through the Python API, the command and the panel's server."""

import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pandas as pd
import requests

import genenetval_cy as gnv
from benchmarks.measure import COMMAND, output_of, scratch, timed
from genenetval_cy.report.html import render_report

_FORMATS = ("sif", "csv", "xls", "xgmml", "graphml", "gml", "cyjs", "cx")


def run(data: Path) -> None:
    yeast, human = data / "kgml/sce-2020", data / "kgml/hsa-2026"
    gene_list = data / "kegg-replies/list_hsa_4col_2024.tsv"
    cases: dict[str, tuple[Path, Path, dict[str, Any]]] = {
        "38 edges": (data / "networks/cell-cycle.csv", yeast, {}),
        "218,000 edges in ids": (data / "networks/biogrid-human.csv", human, {}),
        "118,000 edges in symbols": (data / "networks/bioplex.txt", human, {"names": gene_list}),
        "22,000 edges, 999 draws": (data / "networks/biogrid-yeast.csv", yeast, {"draws": 999}),
        "218,000 edges, 99 draws": (data / "networks/biogrid-human.csv", human, {"draws": 99}),
        **{
            f"360 edges, {kind}": (data / f"user-files/galFiltered.{kind}", yeast, {})
            for kind in _FORMATS
        },
    }
    rows = {"start-up (--help)": (None, _seconds(lambda: output_of(*COMMAND, "--help")))}
    with scratch() as folder:
        for name, (file, maps, options) in cases.items():
            rows[name] = _both(file, maps, options, lambda result: result.to_dict())
        for name in ("38 edges", "218,000 edges in ids"):
            rows[f"{name}, all files of --out"] = _both(
                *cases[name], lambda result: gnv.write_outputs(result, folder), "--out", folder
            )
        rows["218,000 edges, evidence"] = _both(
            *cases["218,000 edges in ids"], lambda r: r.evidence
        )[:1]
        rows["218,000 edges, report"] = _both(*cases["218,000 edges in ids"], render_report)[:1]
    table = pd.DataFrame(rows.values(), index=list(rows), columns=["Python, s", "command, s"])
    print(table.to_string(float_format="{:.3f}".format, na_rep=""))


def _seconds(work: Callable[[], object], repeats: int = 2) -> float:
    return timed(work, repeats)[0]


def _both(
    file: Path,
    maps: Path,
    options: dict[str, Any],
    use: Callable[[gnv.Result], object],
    *flags: object,
) -> tuple[float, float]:
    kegg = gnv.load_kegg(maps)
    arguments = [*flags, *(f"--{name}={value}" for name, value in options.items())]
    return (
        _seconds(lambda: use(gnv.score(file, kegg, **options))),
        _seconds(lambda: output_of(*COMMAND, "score", file, "--kegg", maps, "--json", *arguments)),
    )


def panel(data: Path, url: str) -> None:
    """The requests that the page makes, on networks that are added to Cytoscape and removed."""
    command = [*COMMAND, "panel", "--no-open", "--cytoscape", url]
    with scratch(), subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            rows = {
                f"{edges:,} edges, s": _clicks(data, url, address, edges) for edges in (40, 10_000)
            }
        finally:
            server.kill()
    print(pd.DataFrame(rows).to_string(float_format="{:.3f}".format))


def _clicks(data: Path, url: str, address: str, edges: int) -> dict[str, float]:
    whole = gnv.read_network(data / "networks/yeastnet-v2.csv")
    network = gnv.Cytoscape(url).push(whole.take(pd.RangeIndex(edges).to_numpy()))

    def ask(action: str, **body: object) -> None:
        if action != "poll":
            body["network"] = network.key
        requests.post(f"{address}api/{action}", json=body, timeout=600).raise_for_status()

    def change(action: str, **body: object) -> float:
        return _seconds(lambda: (ask(action, **body), ask("poll"), ask("result")), 1)

    reference = {"kind": "kegg", "value": str(data.resolve() / "kgml/sce-2020")}
    times = {"validate": change("validate", reference=reference, options={})}
    times["change the level"] = min(change("rescore", level=n, pathway=None) for n in (3, 1, 4))
    network.select(network.read().edge_suids[:1])
    times["explain a clicked edge"] = _seconds(lambda: ask("poll"), 5)
    decisions = ("accepted", "rejected", "undecided")
    times["decide"] = min(change("decide", decision=d, edges=None, note=None) for d in decisions)
    times["p-values, 999 draws"] = _seconds(lambda: ask("p_values"), 1)
    network.rest.delete(f"networks/{network.suid}")
    return times
