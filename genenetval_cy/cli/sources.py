"""The commands `pathway` and `fetch`."""

from pathlib import Path

import click

import genenetval_cy as gnv
from genenetval_cy.cli import shared, terminal


@click.command()
@click.argument("pathway", metavar="[ID|global]", required=False)
@shared.source_options
@click.option("--push", is_flag=True, help="Send the network to Cytoscape.")
@click.option("--out", type=shared.PATH, metavar="FILE", help="Write it as CSV, SIF or GraphML.")
@shared.overwrite_option
@shared.json_option
@shared.cytoscape_option
def pathway(
    pathway: str | None,
    organism: str | None,
    kegg: Path | None,
    sources: tuple[str, ...],
    names: tuple[Path, ...],
    push: bool,
    out: Path | None,
    overwrite: bool,
    as_json: bool,
    url: str | None,
) -> None:
    """A KEGG pathway, or all of them, as a gene network. With no ID, list the pathways."""
    from genenetval_cy.report.network_files import edge_list, write_network

    if pathway is None and (push or out):
        raise click.UsageError("Give a pathway's id, or global.")
    reference = shared.load_sources(organism, kegg, sources)[0]
    if pathway is None:
        table = reference.pathways.reset_index()
        if as_json:
            terminal.show_json({"pathways": table.to_dict("records")})
        else:
            terminal.show_table(table)
        return
    network = reference.network(pathway, names=names)
    if out:
        terminal.wrote([write_network(network, out, overwrite=overwrite)])
    if push:
        terminal.notice(f"Sent to Cytoscape as {gnv.Cytoscape(url).push(network).name}.")
    if as_json:
        graph = reference.graph_number(pathway)
        named = {"id": reference.graph_ids[graph], "title": reference.graph_titles[graph]}
        links = edge_list(network).to_dict("records")
        terminal.show_json(
            {**named, "genes": len(network.nodes), "edges": len(links), "links": links}
        )
    else:
        terminal.say(f"{network.name}: {len(network.nodes):,} genes, {len(network):,} links.")


@click.command()
@click.argument("organism")
@click.option(
    "--save",
    type=shared.PATH,
    metavar="ZIP",
    help="Keep the copy as a zip for --kegg. A copy that you have is then not refreshed.",
)
@shared.overwrite_option
@shared.json_option
def fetch(organism: str, save: Path | None, overwrite: bool, as_json: bool) -> None:
    """Download KEGG for an organism, or refresh your copy."""
    kegg = gnv.load_kegg(organism, refresh=save is None, progress=terminal.progress)
    if save:
        kegg.save(save, overwrite=overwrite)
        terminal.wrote([save])
    if as_json:
        terminal.show_json(kegg.provenance())
    else:
        record = kegg.copy.record
        terminal.say(
            f"{record.organism_name} ({record.organism}): {len(kegg.titles):,} maps, downloaded "
            f"on {record.date}. SHA-256 {record.sha256}"
        )
