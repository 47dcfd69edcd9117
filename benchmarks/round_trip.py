"""The round trip through a real Cytoscape. It discards the session that is open there."""

import os
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any
from unittest import mock

import pandas as pd
import pyarrow as pa
import requests

import genenetval_cy as gnv
from benchmarks.measure import report, require_equal, timed
from genenetval_cy import columns
from genenetval_cy.cytoscape.scores.writing import edge_values, node_values
from genenetval_cy.figures.styles import load_style

SIZES = (1_000, 10_000, 100_000)
_SETTLING_SECONDS = 3
_PAINT = "EDGE_STROKE_UNSELECTED_PAINT"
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
        edges, times, written = pairs[:size], {}, {}
        routes = {
            "its mapping functions": partial(
                _high_level, p4c, base, edges, kegg, _style_by_mappings
            ),
            "a ready-made style": partial(_high_level, p4c, base, edges, kegg, _style_at_once),
            "ours": partial(_ours, url, edges, kegg),
        }
        for name, route in routes.items():
            _new_session(base)
            times[name], suid = timed(route)
            written[name] = _written(base, suid)
        ours = times.pop("ours")
        for name, theirs in times.items():
            what = f"Round trip of {size:,} edges, against py4cytoscape with {name}"
            require_equal(what, written["ours"], written[name])
            report(what, ours, theirs, "2x")
        if size == 10_000:
            _clicks(gnv.Cytoscape(url), suid, kegg)
    _rescoring(url, base, suid, kegg, sizes[-1])
    _new_session(base)


def _ours(url: str, edges: pd.DataFrame, kegg: gnv.Kegg) -> int:
    return gnv.Cytoscape(url).push(gnv.score(edges, kegg)).suid


def _high_level(
    p4c: ModuleType, base: str, edges: pd.DataFrame, kegg: gnv.Kegg, style: Callable[..., None]
) -> int:
    """The same scorer, with py4cytoscape's documented functions around it."""
    suid = p4c.create_network_from_data_frames(edges=edges.copy(), title="theirs", base_url=base)
    there = {"network": suid, "base_url": base}
    table = p4c.get_table_columns("edge", ["source", "target"], **there)
    result = gnv.score(table, kegg)
    # It has no way to write a column of lists, so it is spared the pathways.
    values = edge_values(result).set_axis(table.index).drop(columns=columns.PATHWAYS)
    # A column takes the type of its first value, so an empty score must not come first.
    values = values.sort_values(columns.SCORE)
    p4c.load_table_data(values, table="edge", table_key_column="SUID", **there)
    p4c.load_table_data(node_values(result).set_axis(result.network.nodes), **there)
    style(p4c, there)
    for _ in range(5):  # As we do, because a new view may fall back to the default style.
        p4c.set_visual_style("theirs", **there)
        if len(_colours(base, suid)) > 1:
            break
    return suid


def _style_by_mappings(p4c: ModuleType, there: dict[str, Any]) -> None:
    """As py4cytoscape's tutorials do it. Each mapping sleeps two seconds, so only two are set."""
    p4c.create_visual_style("theirs", base_url=there["base_url"])
    colours = [load_style("levels").value(_PAINT, {columns.SCORE: score}) for score in (0, 0.5, 1)]
    p4c.set_node_label_mapping(columns.LABEL, style_name="theirs", **there)
    p4c.set_edge_color_mapping(columns.SCORE, [0, 0.5, 1], colours, style_name="theirs", **there)


def _style_at_once(p4c: ModuleType, there: dict[str, Any]) -> None:
    """Its leanest route, which never sleeps: our style, handed over as CyREST's JSON."""
    body, _ = load_style("levels").to_cyrest()
    defaults = {each["visualProperty"]: each["value"] for each in body["defaults"]}
    p4c.create_visual_style("theirs", defaults, body["mappings"], base_url=there["base_url"])


def _colours(base: str, suid: int) -> set[str]:
    view = _call("GET", f"{base}/networks/{suid}/views").json()[0]
    drawn = _call("GET", f"{base}/networks/{suid}/views/{view}/edges?visualProperty={_PAINT}")
    return {edge["view"][0]["value"] for edge in drawn.json()}


def _rescoring(url: str, base: str, suid: int, kegg: gnv.Kegg, size: int) -> None:
    """From level 2 to 3, best of three. Ours has a new handle each time, as the command has."""

    def score(level: int) -> gnv.Result:
        return gnv.Cytoscape(url).network(suid).score(kegg, level=level)

    def from_level_2(work: Callable[[], object]) -> tuple[float, object]:
        score(2)
        time.sleep(_SETTLING_SECONDS)
        return timed(work)[0], _written(base, suid)

    result = score(3)
    values = edge_values(result).assign(SUID=result.network.edge_suids)
    rows = pa.Table.from_pandas(values).to_pylist()
    best = {"ours": float("inf"), "bare": float("inf")}
    for _ in range(3):
        ours, written = from_level_2(partial(score, 3))
        bare, expected = from_level_2(partial(_bare, base, suid, rows))
        require_equal("Scoring again", written, expected)
        best = {"ours": min(best["ours"], ours), "bare": min(best["bare"], bare)}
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


def _written(base: str, suid: int) -> list[tuple[str, ...]]:
    """What Cytoscape now holds for each edge."""
    rows = _call("GET", f"{base}/networks/{suid}/tables/defaultedge/rows").json()
    empty = (None, "", "nan", "NaN")
    cells = ([row.get(name) for name in ("name", *_COMPARED)] for row in rows)
    return sorted(tuple("" if cell in empty else str(cell) for cell in row) for row in cells)


def _new_session(base: str) -> None:
    _call("DELETE", f"{base}/session")
    time.sleep(_SETTLING_SECONDS)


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
