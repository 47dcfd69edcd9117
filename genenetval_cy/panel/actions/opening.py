"""Opening a network file, or the example."""

from dataclasses import asdict

from genenetval_cy.example import example_network, example_sources
from genenetval_cy.io.read import preview, read_network
from genenetval_cy.panel.actions.action import Call, Json, action
from genenetval_cy.scoring.run import score

_MOST_EDGES_UNCUT = 200_000


@action()
def describe_file(call: Call, path: str, reading: Json) -> Json:
    return {**asdict(preview(path, **reading)), "most_edges": _MOST_EDGES_UNCUT}


@action("Reading the file", changes=True)
def open_file(call: Call, path: str, reading: Json) -> None:
    call.workspace.cytoscape.push(read_network(path, **reading), progress=call.progress)


@action("Opening the example", changes=True)
def open_example(call: Call) -> None:
    result = score(example_network(), example_sources(), progress=call.progress)
    call.workspace.cytoscape.push(result, progress=call.progress)
