"""The `genenetval` command. Commands import what they need when they run, so `--help` is quick."""

from typing import Any

import click

from genenetval_cy import __version__
from genenetval_cy.cli import desktop, kegg, scoring, studies, terminal
from genenetval_cy.errors import GeneNetValError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            with terminal.notices():
                return super().invoke(ctx)
        except GeneNetValError as error:
            raise click.ClickException(str(error)) from error
        except MemoryError as error:
            remedy = "Close other programs, or cut the network with --top."
            raise click.ClickException(f"There is not enough memory. {remedy}") from error


@click.group(
    "genenetval",
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    commands=[
        desktop.panel,
        desktop.figure,
        scoring.demo,
        scoring.score,
        kegg.pathway,
        kegg.fetch,
        studies.compare,
        studies.study,
    ],
)
@click.version_option(__version__, prog_name="genenetval")
@click.pass_context
def main(context: click.Context) -> None:
    """Score a gene network against KEGG pathways, and see which edges to believe.

    With no command, dock the panel in the running Cytoscape.
    """
    if context.invoked_subcommand is None:
        with desktop.panel.make_context("panel", [], parent=context) as with_defaults:
            desktop.panel.invoke(with_defaults)
