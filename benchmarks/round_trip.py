"""The round trip through a real Cytoscape. It discards the session that is open there."""

import os
import tempfile
import time
from pathlib import Path
from types import ModuleType
from typing import Any
from unittest import mock

import pandas as pd
import requests

import genenetval_cy as gnv
from benchmarks.measure import report, require_equal, timed
from genenetval_cy import columns
from genenetval_cy.appearance.styles import load_style

SIZES = (1_000, 10_000, 100_000)
_COMPARED = [columns.STATUS, columns.SCORE, columns.EVIDENCE]


def run(data: Path, url: str, sizes: tuple[int, ...] = SIZES) -> None:
    kegg = gnv.load_kegg(data / "kgml" / "sce-2020")
    network = gnv.read_network(data / "networks" / "yeastnet-v2.csv")
    pairs = pd.DataFrame(
        {"source": network.nodes[network.source], "target": network.nodes[network.target]}
    )
    base = gnv.Cytoscape(url).rest.url + "/v1"
    p4c = _py4cytoscape()
    gnv.Cytoscape(url).push(gnv.score(pairs[:100], kegg))  # Warms up Python and Java alike.
    for size in sizes:
        edges = pairs[:size]
        _new_session(base)
        theirs, suid = timed(lambda edges=edges: _high_level(p4c, base, edges, kegg))
        expected = _written(base, suid)
        _new_session(base)
        ours, suid = timed(lambda edges=edges: _ours(url, edges, kegg))
        require_equal(f"Round trip, {size:,} edges", _written(base, suid), expected)
        report(f"Push, score, write back and style, {size:,} edges", ours, theirs, "2x")
        if size == 10_000:
            _clicks(gnv.Cytoscape(url), suid, kegg)
    _rescoring(url, base, suid, kegg, sizes[-1])
    _new_session(base)


def _ours(url: str, edges: pd.DataFrame, kegg: gnv.Kegg) -> int:
    return gnv.Cytoscape(url).push(gnv.score(edges, kegg)).suid


def _high_level(p4c: ModuleType, base: str, edges: pd.DataFrame, kegg: gnv.Kegg) -> int:
    """The same scorer, with py4cytoscape's documented functions around it."""
    suid = p4c.create_network_from_data_frames(edges=edges.copy(), title="theirs", base_url=base)
    table = p4c.get_table_columns("edge", ["source", "target"], network=suid, base_url=base)
    result = gnv.score(table, kegg)
    values = _values(result).set_axis(table.index).drop(columns=columns.PATHWAYS)
    p4c.load_table_data(values, table="edge", table_key_column="SUID", network=suid, base_url=base)
    body, _ = load_style("levels").to_cyrest()
    defaults = {each["visualProperty"]: each["value"] for each in body["defaults"]}
    p4c.create_visual_style("theirs", defaults=defaults, mappings=body["mappings"], base_url=base)
    p4c.set_visual_style("theirs", network=suid, base_url=base)
    return suid


def _rescoring(url: str, base: str, suid: int, kegg: gnv.Kegg, size: int) -> None:
    """Each run of ours starts cold, as the command does, and changes the level."""
    best = {"ours": float("inf"), "bare": float("inf")}
    for level in (3, 1, 3):
        seconds, result = timed(
            lambda level=level: gnv.Cytoscape(url).network(suid).score(kegg, level=level)
        )
        ours, best["ours"] = _written(base, suid), min(best["ours"], seconds)
        values = _values(result).assign(SUID=result.network.edge_suids)
        rows = values.astype(object).where(values.notna(), None).to_dict("records")
        for row in rows:
            row[columns.PATHWAYS] = list(row[columns.PATHWAYS])
        gnv.Cytoscape(url).network(suid).score(kegg, level=2)
        best["bare"] = min(best["bare"], timed(lambda rows=rows: _bare(base, suid, rows))[0])
        require_equal("Scoring again", ours, _written(base, suid))
        gnv.Cytoscape(url).network(suid).score(kegg, level=2)
    print(
        f"Scoring {size:,} edges again: {best['ours']:.3f} s against {best['bare']:.3f} s for the "
        f"bare read and write, {best['ours'] / best['bare']:.2f} of its time (target 1.3 at most)"
    )


def _bare(base: str, suid: int, rows: list[dict[str, Any]]) -> None:
    """One call for the graph with its columns, in the quickest format, and one for the values."""
    _call("GET", f"{base}/networks/{suid}.cx?version=2").json()
    _call("PUT", f"{base}/networks/{suid}/tables/defaultedge", {"data": rows})


def _clicks(cytoscape: gnv.Cytoscape, suid: int, kegg: gnv.Kegg) -> None:
    network, levels = cytoscape.network(suid), iter([3, 2] * 3)
    edge = int(network.score(kegg).network.edge_suids[0])
    work = {
        "a change of level": lambda: network.rescore(level=next(levels)),
        "a poll": cytoscape.poll,
        "explaining an edge": lambda: network.explain(edge),
    }
    times = (f"{what} {timed(call, 5)[0]:.3f} s" for what, call in work.items())
    print(f"At 10,000 edges: {', '.join(times)}", flush=True)


def _values(result: gnv.Result) -> pd.DataFrame:
    scores = result.edges[["level", "status", "score"]]
    return pd.concat([scores, result.evidence], axis=1).add_prefix(columns.PREFIX)


def _written(base: str, suid: int) -> list[tuple[str, ...]]:
    """What Cytoscape now holds for each edge."""
    rows = _call("GET", f"{base}/networks/{suid}/tables/defaultedge/rows").json()
    empty = (None, "", "nan", "NaN")
    cells = ([row.get(name) for name in ("name", *_COMPARED)] for row in rows)
    return sorted(tuple("" if cell in empty else str(cell) for cell in row) for row in cells)


def _new_session(base: str) -> None:
    _call("DELETE", f"{base}/session")
    time.sleep(2)


def _call(method: str, url: str, body: object = None) -> requests.Response:
    with requests.Session() as session:
        session.trust_env = False
        reply = session.request(method, url, json=body, timeout=300)
    reply.raise_for_status()
    return reply


def _py4cytoscape() -> ModuleType:
    """With its logging off, which favours it, and with no Jupyter-Bridge or sandbox calls."""
    with (
        tempfile.TemporaryDirectory() as logs,
        mock.patch.dict(os.environ, PY4CYTOSCAPE_DETAIL_LOGGER_DIR=logs),
    ):
        import py4cytoscape
        from py4cytoscape import py4cytoscape_logger as logger
        from py4cytoscape import py4cytoscape_notebook as notebook

        logger.detail_logger.disabled = True
        logger.detail_handler.close()
    notebook.execution_environment(notebook.ExecutionEnvironment.SHARED_WORKSTATION)
    return py4cytoscape
