"""The studies' plots. Lines differ in dash as well as colour, so they survive greyscale."""

import textwrap
from pathlib import Path
from typing import cast

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator, PercentFormatter, StrMethodFormatter
from numpy.typing import ArrayLike

from genenetval_cy.scoring.result import Result
from genenetval_cy.scoring.wording import NULL_WORDS
from genenetval_cy.storage import atomic_path

_DPI = 300
_INK, _GREY, _FAINT = "#222222", "#666666", "#e4e4e4"
_LEVELS = ["#17256b", "#1f72cc", "#21a9c9", "#d4c22e"]
_MAIN, _REWIRED = _LEVELS[0], "#d55e00"
_DASHES = ["-", (0, (5, 1.5)), (0, (4, 1.2, 1, 1.2)), (0, (1, 1))]
_SHARES = (-0.02, 1.02)
_HIGHEST = ["high", "chance_rewired", "chance_any_genes"]
_CUTOFF_TICKS = 6
_NO_DATE = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


def save_figure(figure: Figure, path: Path, *, overwrite: bool = False, dpi: int = _DPI) -> None:
    """Write in the format of the path's extension, with text that a drawing program can edit."""
    kind = path.suffix[1:]
    with (
        mpl.rc_context({"svg.fonttype": "none", "svg.hashsalt": "genenetval", "pdf.fonttype": 42}),
        atomic_path(path, overwrite=overwrite) as partial,
    ):
        figure.savefig(partial, format=kind, dpi=dpi, metadata=_NO_DATE.get(kind))


def draw_roc(axes: Axes, table: pd.DataFrame, curves: pd.DataFrame, null: str) -> None:
    """One null's five curves, with their areas in the legend."""
    areas = table.set_index("null").loc[null]
    looks = [(_GREY, "-", 0.9), *zip(_LEVELS, _DASHES, [1.6] * len(_LEVELS), strict=True)]
    axes.plot([0, 1], [0, 1], color=_FAINT, linewidth=1)
    measures = curves[curves["null"] == null].groupby("measure", sort=False)
    for (measure, curve), (colour, dash, width) in zip(measures, looks, strict=True):
        name = "Classical" if measure == "classical" else f"Level {measure}"
        label = f"{name}  {areas[measure]:.3f}"
        axes.plot(curve["fpr"], curve["tpr"], color=colour, ls=dash, lw=width, label=label)
    axes.set(xlim=_SHARES, ylim=_SHARES, aspect="equal")
    axes.set_title(NULL_WORDS[null].capitalize(), fontsize=9)
    _dress(axes, "False positive rate", "True positive rate")
    axes.legend(loc="lower right", title="Area", frameon=False, fontsize=7, title_fontsize=7)


def draw_noise(axes: Axes, table: pd.DataFrame, level: int, draws: int) -> None:
    """Mean validity against the share of edges replaced, with the middle 95% of the draws."""
    axes.plot(table["noise"], table["mean"], "o-", color=_MAIN, markersize=3.5, label="Mean")
    _band(axes, table["noise"], table["low"], table["high"], f"Middle 95% of {draws:,} draws")
    axes.set(xlim=_SHARES, ylim=_score_range(table[["high"]]))
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    _dress(axes, "Edges replaced with random ones", f"Validity at level {level}")
    axes.legend(frameon=False, fontsize=8)


def roc_figure(table: pd.DataFrame, curves: pd.DataFrame, name: str, draws: int) -> Figure:
    """A panel of curves for each kind of random network."""
    nulls = table["null"]
    title = f"{_short(name)} against {draws:,} random networks"
    figure = _figure(0.6 + 2.8 * len(nulls), 3.6, title)
    for axes, null in zip(figure.subplots(1, len(nulls), squeeze=False)[0], nulls, strict=True):
        draw_roc(axes, table, curves, null)
        axes.label_outer()
    return figure


def noise_figure(table: pd.DataFrame, result: Result, draws: int) -> Figure:
    """Validity, and below it the judged pairs, against the share of edges replaced."""
    figure = _figure(4.8, 4.4, _against(result))
    scores, judged = figure.subplots(2, sharex=True, height_ratios=[3, 1])
    draw_noise(scores, table, result.level, draws)
    judged.plot(table["noise"], table["judged"], "o-", color=_INK, lw=1.2, ms=2)
    judged.set_ylim(0, 1.15 * table["judged"].max())
    _dress(judged, scores.get_xlabel(), "Judged pairs")
    scores.label_outer()
    figure.align_ylabels()
    return figure


def sweep_figure(table: pd.DataFrame, result: Result, rule: str) -> Figure:
    """Weights are often bunched, so cut-offs are placed by the number of edges that they keep."""
    edges = table["edges"]
    figure = _figure(5.8, 5, _against(result))
    scores, coverage = figure.subplots(2, sharex=True, height_ratios=[3, 1])
    scores.plot(edges, table["validity"], "o-", color=_MAIN, markersize=2.5, label="Validity")
    _band(scores, edges, table["low"], table["high"], "95% interval")
    scores.plot(edges, table["chance_rewired"], "--", color=_REWIRED, label="Chance: rewired")
    scores.plot(edges, table["chance_any_genes"], ":", color=_GREY, label="Chance: any genes")
    scores.set(xscale="log", ylim=_score_range(table[_HIGHEST]))
    _dress(scores, "", f"Validity at level {result.level}")
    figure.legend(loc="outside lower center", ncols=4, frameon=False, fontsize=8)

    coverage.plot(edges, table["coverage"], "o-", color=_INK, linewidth=1.2, markersize=2)
    coverage.set_ylim(0, max(0.01, 1.15 * table["coverage"].fillna(0).max()))
    coverage.yaxis.set_major_formatter(PercentFormatter(1))
    coverage.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    coverage.xaxis.set_minor_locator(NullLocator())
    _dress(coverage, "Edges kept", "Coverage")
    _mark_cutoffs(scores, coverage, table, rule)
    figure.align_ylabels()
    return figure


def _mark_cutoffs(top: Axes, bottom: Axes, table: pd.DataFrame, rule: str) -> None:
    """Label a few well-spaced cut-offs above the plot, and their edge counts below it."""
    edges = np.log(table["edges"].to_numpy())
    gap = np.ptp(edges) / (_CUTOFF_TICKS + 1)
    chosen = [len(edges) - 1]
    for step in reversed(range(len(edges) - 1)):
        if edges[chosen[-1]] - edges[step] >= gap:
            chosen.append(step)
    marked = table.iloc[chosen]
    cutoffs = marked["cutoff"]
    digits = next((n for n in range(3, 17) if cutoffs.map(f"{{:.{n}g}}".format).is_unique), 17)
    bottom.set_xticks(marked["edges"])
    above = top.secondary_xaxis("top")
    above.set_xticks(marked["edges"], [f"{cutoff:.{digits}g}" for cutoff in cutoffs])
    above.xaxis.set_minor_locator(NullLocator())
    above.set_xlabel(f"Cut-off ({_short(rule, 70)} this)", fontsize=9, parse_math=False)
    above.tick_params(labelsize=8)


def comparison_figure(
    table: pd.DataFrame, agreement: pd.DataFrame, result: Result, equal_edges: bool
) -> Figure:
    """A row for each network, and under a line, one for the shared pairs and each one's own."""
    title = _short(result.reference_name, 70)
    if equal_edges:
        title += f", {table['pairs'].iloc[0]:,} gene pairs each"
    networks = len(table)
    if agreement.loc[0, "judged"]:
        parts = agreement[agreement["pairs"] > 0]
        table = pd.concat([table, parts.assign(network="Pairs " + parts["part"])])
    rows = np.arange(len(table))
    figure = _figure(7, min(1.5 + 0.36 * len(table), 60), title)
    axes = figure.subplots()
    errors = [table["validity"] - table["low"], table["high"] - table["validity"]]
    scored = axes.errorbar(table["validity"], rows, xerr=errors, fmt="o", color=_MAIN, capsize=3)
    (rewired,) = axes.plot(table["chance_rewired"], rows, "D", color=_REWIRED, mfc="none", ms=5)
    any_genes = axes.axvline(table["chance_any_genes"].iloc[0], color=_GREY, linestyle=":")
    labels = ["Validity, with 95% interval", "Chance: rewired", "Chance: any genes"]
    figure.legend(
        cast(list[Artist], [scored, rewired, any_genes]),
        labels,
        loc="outside lower center",
        ncols=len(labels),
        frameon=False,
        fontsize=8,
    )
    axes.set(xlim=_score_range(table[_HIGHEST]), ylim=(len(table) - 0.5, -0.5))
    axes.set_yticks(rows, [_short(name) for name in table["network"]], parse_math=False)
    axes.axhline(networks - 0.5, color=_GREY, linewidth=0.6, visible=len(table) > networks)
    axes.grid(axis="y", color=_FAINT)
    _dress(axes, f"Validity at level {result.level}", "")
    beside = axes.secondary_yaxis("right")
    beside.set_yticks(rows, [f"{judged:,} judged" for judged in table["judged"]])
    beside.tick_params(labelsize=8, length=0, labelcolor=_GREY)
    beside.spines["right"].set_visible(False)
    return figure


def _figure(width: float, height: float, title: str) -> Figure:
    figure = Figure(figsize=(width, height), layout="constrained")
    figure.suptitle(textwrap.fill(title, int(12 * width)), fontsize=10, parse_math=False)
    return figure


def _dress(axes: Axes, across: str, up: str) -> None:
    axes.set_xlabel(across, fontsize=9)
    axes.set_ylabel(up, fontsize=9)
    axes.tick_params(labelsize=8)
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_axisbelow(True)


def _score_range(scores: pd.DataFrame) -> tuple[float, float]:
    """From 0 to a little past the highest score."""
    top = min(1.0, max(0.1, 1.1 * scores.max(axis=None)))
    return -0.02 * top, 1.02 * top


def _band(axes: Axes, x: ArrayLike, low: ArrayLike, high: ArrayLike, label: str) -> None:
    axes.fill_between(x, low, high, color=_MAIN, alpha=0.15, linewidth=0, label=label)


def _against(result: Result) -> str:
    return f"{_short(result.network.name)} in {_short(result.reference_name, 70)}"


def _short(text: str, most: int = 44) -> str:
    """Users' text on one line. Names tend to differ at their ends, so the middle goes.

    >>> _short("expression_run_17_of_20", 11)
    'expre…of_20'
    """
    text = "".join(letter if letter.isprintable() else " " for letter in text)
    half = (most - 1) // 2
    return text if len(text) <= most else f"{text[:half]}…{text[-half:]}"
