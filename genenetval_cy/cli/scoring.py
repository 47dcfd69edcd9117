"""The commands `score` and `demo`."""

from pathlib import Path
from typing import Any

import click

import genenetval_cy as gnv
from genenetval_cy.cli import shared, terminal
from genenetval_cy.options import RANKINGS

_PATHWAYS_SHOWN = 10
_FILE_OPTIONS = ("source_column", "target_column", "directed")


@click.command()
@click.argument("file", type=shared.PATH, required=False)
@click.option("--network", metavar="NAME", help='A network in Cytoscape; "current" works.')
@click.option("--push", is_flag=True, help="Send the scored file to Cytoscape.")
@shared.scoring_options
@shared.p_value_options
@click.option(
    "--rank-by",
    type=click.Choice(RANKINGS),
    default=RANKINGS[0],
    show_default=True,
    help="The order of the pathways. The paper's is by validity.",
)
@shared.style_options
@shared.output_options
@click.option("--save-kegg", type=shared.PATH, metavar="ZIP", help="Keep the KEGG copy used.")
@shared.cytoscape_option
def score(
    file: Path | None,
    network: str | None,
    push: bool,
    style: str | None,
    keep_style: bool,
    as_json: bool,
    out: Path | None,
    overwrite: bool,
    save_kegg: Path | None,
    url: str | None,
    **options: Any,
) -> None:
    """Score a network file, or a network in Cytoscape and colour it there."""
    if save_kegg and options["reference"]:
        raise click.UsageError("--save-kegg needs --organism or --kegg.")
    if file is not None and network is None:
        if push:
            gnv.Cytoscape(url).rest.version()  # Before any long work.
        [result] = shared.score_files([file], options)
    elif network is not None and file is None:
        if [options.pop(name) for name in _FILE_OPTIONS] != [None] * len(_FILE_OPTIONS):
            raise click.UsageError("Source, target and direction can be chosen only for a file.")
        opened = gnv.Cytoscape(url).network(network)
        reference = shared.take_reference(options)
        result = opened.score(
            reference,
            style=style,
            keep_own_style=keep_style or None,
            progress=terminal.progress,
            **options,
        )
        shared.announce(result)
    else:
        raise click.UsageError("Give either a network file or --network current.")
    try:  # Files first, since a closed pipe ends the command.
        if out:
            written = gnv.write_outputs(
                result, out, overwrite=overwrite, progress=terminal.progress
            )
            terminal.wrote(written)
        if save_kegg and isinstance(result.reference, gnv.Kegg):
            result.reference.save(save_kegg, overwrite=overwrite)
            terminal.wrote([save_kegg])
        if push and file is not None:
            pushed = gnv.Cytoscape(url).push(result, style=style)
            terminal.notice(f"Sent to Cytoscape as {pushed.name}.")
    finally:
        _show(result, as_json)


@click.command()
@shared.output_options
@shared.cytoscape_option
def demo(as_json: bool, out: Path | None, overwrite: bool, url: str | None) -> None:
    """Score a bundled example offline, and show it in Cytoscape if that is running."""
    from genenetval_cy.storage import cache_folder

    terminal.notice(
        "This is an example: an invented network, and textbook pathways that are not KEGG."
    )
    result = shared.announce(gnv.score(gnv.example_network(), gnv.example_pathways()))
    folder = out or cache_folder() / "demo"
    gnv.write_outputs(result, folder, overwrite=overwrite or out is None)
    _show(result, as_json)
    (terminal.notice if as_json else terminal.say)("", f"Report: {folder / 'report.html'}")
    cytoscape = gnv.Cytoscape(url)
    if cytoscape.is_running():
        cytoscape.push(result).show_legend()
        terminal.notice("The example is now in Cytoscape. Run `genenetval` to explore it there.")
    else:
        terminal.notice("Start Cytoscape and run `genenetval` to explore networks by mouse.")


def _show(result: "gnv.Result", as_json: bool) -> None:
    if as_json:
        terminal.show_json(result.to_dict())
        return
    terminal.say(*result.summary())
    if len(pathways := result.pathways):
        shown = pathways.head(_PATHWAYS_SHOWN).reset_index()
        terminal.say("", f"Best pathways ({len(shown)} of {len(pathways)}):")
        wanted = ["id", "title", "judged", "failures", "validity", "fit", "p_value", "q_value"]
        table = shown.filter(wanted)
        table.insert(3, "hits", shown["judged"] - shown["failures"])
        terminal.show_table(table)
