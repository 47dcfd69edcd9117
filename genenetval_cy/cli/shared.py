"""Options that several commands take, and the calls that they stand for."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import genenetval_cy as gnv
from genenetval_cy.cli import terminal
from genenetval_cy.options import DEFAULT_LEVEL, NULLS, STYLES

if TYPE_CHECKING:
    from genenetval_cy.references.model import Reference

Command = Callable[..., None]
Decorator = Callable[[Command], Command]
PATH = click.Path(path_type=Path)


def together(*options: Decorator) -> Decorator:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


kegg_options = together(
    click.option("--organism", metavar="NAME", help="KEGG for an organism: a code or a name."),
    click.option("--kegg", type=PATH, help="KEGG from a folder, a zip or one KGML file."),
    click.option(
        "--names",
        type=PATH,
        multiple=True,
        help="Gene names: gene_info, SGD_features, KEGG's list or two columns. Repeatable.",
    ),
)
scoring_options = together(
    kegg_options,
    click.option("--reference", type=PATH, help="A network of your own, in the place of KEGG."),
    click.option("--pathway", metavar="ID", help="Score against one pathway."),
    click.option(
        "--level",
        default=DEFAULT_LEVEL,
        show_default=True,
        help="An edge is a hit if its genes are at most this many steps apart.",
    ),
    click.option("--top", type=int, help="Keep this many of the strongest edges."),
    click.option("--min-weight", type=float, help="Keep the edges at least this strong."),
    click.option("--weight", metavar="COLUMN", help="The column that ranks the edges."),
    click.option("--source-column", metavar="COLUMN", help="A heading, or a number from 1."),
    click.option("--target-column", metavar="COLUMN", help="A heading, or a number from 1."),
    click.option("--name-column", metavar="COLUMN", help="The node column with the gene names."),
    click.option("--directed/--undirected", default=None, help="Whether edges have arrows."),
    click.option("--seed", default=0, show_default=True, help="Makes random draws repeatable."),
)
p_value_options = together(
    click.option("--draws", default=0, help="Add p-values, from this many random networks."),
    click.option(
        "--null",
        type=click.Choice(NULLS),
        default=NULLS[0],
        show_default=True,
        help="How the random networks are drawn.",
    ),
)
style_options = together(
    click.option("--style", type=click.Choice(STYLES), help="How Cytoscape draws the edges."),
    click.option("--keep-style", is_flag=True, help="Colour the edges on a copy of your style."),
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
overwrite_option = click.option("--overwrite", is_flag=True, help="Replace files that exist.")
output_options = together(
    json_option,
    click.option("--out", type=PATH, metavar="FOLDER", help="Write the tables and pictures here."),
    overwrite_option,
)
cytoscape_option = click.option(
    "--cytoscape", "url", metavar="URL", help="CyREST's address.  [default: http://127.0.0.1:1234]"
)


def load_kegg(organism: str | None, kegg: Path | None) -> "gnv.Kegg":
    if kegg is not None and organism is None:
        return gnv.load_kegg(kegg, progress=terminal.progress)
    if organism is not None and kegg is None:
        return gnv.load_kegg(organism, progress=terminal.progress)
    raise click.UsageError("Give either --organism or --kegg, such as: --organism human")


def take_reference(options: dict[str, Any]) -> "Reference":
    """Load the chosen reference, leaving only the options that `score` takes."""
    organism, kegg, own = (options.pop(name) for name in ("organism", "kegg", "reference"))
    if [organism, kegg, own].count(None) != 2:
        raise click.UsageError(
            "Give one of --organism, --kegg and --reference, such as: --organism human"
        )
    return load_kegg(organism, kegg) if own is None else gnv.load_reference(own)


def score_files(files: list[Path], options: dict[str, Any]) -> list["gnv.Result"]:
    """Score files with `scoring_options`. They are read first, since a download may be long."""
    reading = ("top", "min_weight", "weight", "source_column", "target_column", "directed")
    chosen = {name: options.pop(name) for name in reading}
    networks = [gnv.read_network(file, **chosen) for file in files]
    reference = take_reference(options)
    return [
        announce(gnv.score(network, reference, progress=terminal.progress, **options))
        for network in networks
    ]


def announce(result: "gnv.Result") -> "gnv.Result":
    """Say how the network was read and how its names matched."""
    network = result.network
    read = f"{network.name}: {len(network):,} edge{'s' * (len(network) != 1)}."
    terminal.notice(" ".join([read, *network.notes]), result.matching.summary())
    terminal.notice(*(f"Warning: {warning}" for warning in result.warnings))
    return result
