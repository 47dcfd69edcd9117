"""The `figure` command."""

from pathlib import Path
from typing import Any

import click

import genenetval_cy as gnv
from genenetval_cy.cli import shared, terminal


@click.command()
@click.argument("file", type=shared.PATH)
@click.option("--network", default="current", metavar="NAME", help="[default: current]")
@click.option(
    "--only",
    metavar="best|judged|PATHWAY",
    help="Draw the best-supported edges, the judged ones, or those that one pathway judges.",
)
@click.option("--gene", metavar="NAME", help="Draw this gene's neighbourhood.")
@click.option("--on-pathway", metavar="ID", help="Draw the hits on this pathway's own map.")
@click.option("--gene-by-gene", is_flag=True, help="On a pathway: a node for each gene.")
@click.option("--unsupported", is_flag=True, help="On a pathway: also draw unsupported edges.")
@click.option("--colour-by", metavar="COLUMN", help="On a pathway: fill boxes by a node column.")
@shared.style_options
@click.option("--tidy", is_flag=True, help="Lay the network out anew first.")
@click.option("--width-mm", default=180.0, show_default=True, help="One column is about 85.")
@click.option("--dpi", default=300, show_default=True, help="The resolution of a PNG.")
@click.option("--legend/--no-legend", default=True, help="Whether the figure has a legend.")
@click.option("--title", metavar="TEXT", help="The first line of the legend.")
@click.option("--weight-width", is_flag=True, help="Let the edges' widths show their weights.")
@click.option("--marks/--no-marks", default=True, help="Whether decisions get a tick or a cross.")
@shared.overwrite_option
@shared.cytoscape_option
def figure(
    file: Path,
    network: str,
    only: str | None,
    gene: str | None,
    on_pathway: str | None,
    gene_by_gene: bool,
    unsupported: bool,
    colour_by: str | None,
    style: str | None,
    keep_style: bool,
    tidy: bool,
    url: str | None,
    **options: Any,
) -> None:
    """Export a scored network from Cytoscape as PNG, SVG or PDF."""
    if [only, gene, on_pathway].count(None) < 2:
        raise click.UsageError("Give only one of --only, --gene and --on-pathway.")
    if on_pathway is None and (gene_by_gene or unsupported or colour_by):
        raise click.UsageError("--gene-by-gene, --unsupported and --colour-by need --on-pathway.")
    cytoscape = gnv.Cytoscape(url)
    opened = cytoscape.network(network)
    if only or gene or on_pathway:
        snapshot = opened.snapshot(progress=terminal.progress)
    if on_pathway:
        opened = cytoscape.push_pathway(
            snapshot,
            on_pathway,
            boxes=not gene_by_gene,
            unsupported=unsupported,
            colour_by=colour_by,
            origin=opened,
        )
    elif gene:
        opened = opened.neighbourhood(gene)
    elif only == "best":
        opened = opened.best_supported()
    elif only:
        opened = opened.judged_subnetwork() if only == "judged" else opened.pathway_subnetwork(only)
    if style or keep_style:
        opened.apply_style(style or "levels", keep_own=keep_style)
    if tidy:
        opened.tidy_layout()
    terminal.wrote([opened.export(file, **options)])
