"""The commands `study` and `compare`."""

from pathlib import Path
from typing import Any

import click

from genenetval_cy.cli import shared, terminal
from genenetval_cy.options import NULLS, PAPER_DRAWS

_study_options = shared.together(
    click.argument("file", type=shared.PATH), shared.scoring_options, shared.output_options
)
_draws_option = click.option(
    "--draws", default=PAPER_DRAWS, show_default=True, help="The number of random networks."
)


@click.group()
def study() -> None:
    """Test a network against noise, random networks or its own cut-off."""


@study.command()
@_study_options
@_draws_option
@click.option(
    "--null",
    type=click.Choice([null for null in NULLS if null != "genes"]),
    multiple=True,
    help="How the random networks are drawn. Repeatable; all three by default.",
)
def roc(file: Path, draws: int, null: tuple[str, ...], **options: Any) -> None:
    """How well each level tells the network from random ones."""
    _run("roc", [file], options, draws=draws, null=null or None)


@study.command()
@_study_options
@_draws_option
def noise(file: Path, draws: int, **options: Any) -> None:
    """How validity falls as edges are replaced with random ones."""
    _run("noise", [file], options, draws=draws)


@study.command()
@_study_options
def sweep(file: Path, **options: Any) -> None:
    """Validity, chance and coverage at each cut-off of the weight."""
    _run("sweep", [file], options)


@click.command()
@click.argument("files", type=shared.PATH, nargs=-1, required=True)
@shared.scoring_options
@shared.p_value_options
@click.option("--equal-edges", is_flag=True, help="Cut each network to the size of the smallest.")
@shared.output_options
def compare(files: tuple[Path, ...], equal_edges: bool, **options: Any) -> None:
    """Put several networks side by side, and find where they agree."""
    if len(files) < 2:
        raise click.UsageError("Give two network files or more.")
    _run("compare", list(files), options, equal_edges=equal_edges)


def _run(name: str, files: list[Path], options: dict[str, Any], **own: Any) -> None:
    from genenetval_cy import studies
    from genenetval_cy.io.writing.folder import check_folder

    as_json, out, overwrite = (options.pop(key) for key in ("as_json", "out", "overwrite"))
    if out:
        kind = next(kind for kind in studies.Study.__subclasses__() if kind.name == name)
        check_folder(out, kind.file_names(), inputs=files, overwrite=overwrite)
    scored = shared.score_files(files, options)
    outcome: studies.Study = getattr(studies, name)(
        scored if len(files) > 1 else scored[0],
        seed=options["seed"],
        progress=terminal.progress,
        **own,
    )
    try:  # Files first, since a closed pipe ends the command.
        if out:
            terminal.wrote(outcome.save(out, overwrite=overwrite))
    finally:
        if as_json:
            terminal.show_json(outcome.to_dict())
        else:
            terminal.say(*outcome.summary(), "")
            terminal.show_table(outcome.table)
            if isinstance(outcome, studies.Comparison):
                terminal.say("")
                terminal.show_table(outcome.agreement)
