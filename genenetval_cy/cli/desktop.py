"""The commands that need a running Cytoscape: `panel` and `figure`."""

from pathlib import Path
from typing import Any

import click

import genenetval_cy as gnv
from genenetval_cy.cli import shared, terminal


@click.command()
@click.option("--no-open", is_flag=True, help="Only serve the page, with or without Cytoscape.")
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="0 picks a free port.")
@shared.cytoscape_option
def panel(no_open: bool, port: int, url: str | None) -> None:
    """Dock the panel in the running Cytoscape, and print its address."""
    from genenetval_cy.panel.launch import Panel, open_panel

    cytoscape = gnv.Cytoscape(url)
    if no_open:
        served = Panel(cytoscape, port)
        terminal.say(served.url)
        served.serve()
    else:
        open_panel(cytoscape, port, terminal.say)


@click.command()
@click.argument("file", type=shared.PATH)
@click.option("--network", default="current", metavar="NAME", help="[default: current]")
@shared.style_options
@click.option("--width-mm", default=180.0, show_default=True, help="The width on paper.")
@click.option("--dpi", default=300, show_default=True, help="The resolution of a PNG.")
@click.option("--legend/--no-legend", default=True, help="Whether the figure has a legend.")
@click.option(
    "--only",
    metavar="judged|PATHWAY",
    help="Draw a new subnetwork: the judged edges, or one pathway's.",
)
@click.option("--tidy", is_flag=True, help="Lay the network out anew first.")
@shared.overwrite_option
@shared.cytoscape_option
def figure(
    file: Path,
    network: str,
    style: str | None,
    keep_style: bool,
    only: str | None,
    tidy: bool,
    url: str | None,
    **options: Any,
) -> None:
    """Export a scored network from Cytoscape as PNG, SVG or PDF."""
    opened = gnv.Cytoscape(url).network(network)
    if only:
        opened.resume(progress=terminal.progress)
        opened = opened.judged_subnetwork() if only == "judged" else opened.pathway_subnetwork(only)
    if style or keep_style:
        opened.apply_style(style or "levels", keep_own=keep_style)
    if tidy:
        opened.tidy_layout()
    terminal.wrote([opened.export(file, **options)])
