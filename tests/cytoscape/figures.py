"""What the tests of styles, legends, layouts and exports share."""

import time

import pytest

import genenetval_cy as gnv
from genenetval_cy.cytoscape.rest.drawn import View


@pytest.fixture
def example(cytoscape_url):
    """The scored example, open in Cytoscape."""
    result = gnv.score(gnv.example_network(), gnv.example_pathways())
    return gnv.Cytoscape(cytoscape_url).push(result)


def view_of(network):
    return View.of(network.rest, network.suid)


def drawn(network, visual_property):
    """In the result's order. Read until it holds, since Cytoscape applies a style twice."""
    view, kind, last = view_of(network), visual_property.split("_")[0].lower(), None
    while (values := view.values(kind, visual_property).sort_index().tolist()) != last:
        last = values
        time.sleep(0.02)
    return values


def use_own_style(network, title="Mine", **defaults):
    listed = [{"visualProperty": name, "value": value} for name, value in defaults.items()]
    network.rest.post("styles", {"title": title, "defaults": listed})
    choose_style(network, title)


def choose_style(network, title):
    network.rest.command("vizmap apply", network=f"SUID:{network.suid}", styles=title)
