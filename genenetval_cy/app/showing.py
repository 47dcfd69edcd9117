"""Asking the app in a running Cytoscape to show the panel, and learning the panel's address."""

import re
import time
from urllib.parse import urlsplit

from genenetval_cy.app.installer import own_folder, write_private
from genenetval_cy.cytoscape.desktop import Cytoscape
from genenetval_cy.errors import CytoscapeError

_SECONDS_TO_LOAD = 15.0
_SECONDS_TO_START = 120.0
_APPS_REASON = re.compile(r"GeneNetVal \[([^]]*)")  # As Activator.java words it.


def is_local(cytoscape: Cytoscape) -> bool:
    """Tell whether a Cytoscape can use the app that is installed here.

    Args:
        cytoscape: The Cytoscape. It need not be running.

    Returns:
        Whether its address is this computer's.
    """
    return urlsplit(cytoscape.rest.url).hostname in ("127.0.0.1", "localhost", "::1")


def show(cytoscape: Cytoscape) -> str:
    """Do what Apps > GeneNetVal does, and wait until the panel is there.

    Args:
        cytoscape: A running Cytoscape on this computer, with the app installed, if only just.

    Returns:
        The panel's address.

    Raises:
        CytoscapeError: Cytoscape did not load the app, or the app could not start.
    """
    until = time.monotonic() + _SECONDS_TO_LOAD
    while not _ask(cytoscape):
        if time.monotonic() > until:
            raise CytoscapeError("Cytoscape did not load the app, which needs version 3.10.")
        time.sleep(0.25)
    try:
        return (own_folder() / _address_file(cytoscape)).read_text(encoding="utf-8")
    except OSError as error:
        raise CytoscapeError("The app in that Cytoscape was not installed from here.") from error


def publish(cytoscape: Cytoscape, address: str) -> None:
    """Leave the address for `show`. It cannot travel through CyREST, which any web page can read.

    Args:
        cytoscape: The Cytoscape whose app started this Python.
        address: The panel's address, with its token.
    """
    write_private(_address_file(cytoscape), address)


def _ask(cytoscape: Cytoscape) -> bool:
    """False while Cytoscape has yet to load the installed jar."""
    if "genenetval" not in cytoscape.rest.get("commands").split():
        return False
    try:
        cytoscape.rest.command("genenetval show", patience=_SECONDS_TO_START)
    except CytoscapeError as error:
        if reason := _APPS_REASON.search(str(error)):
            raise CytoscapeError(reason[1]) from error
        return False
    return True


def _address_file(cytoscape: Cytoscape) -> str:
    return f"address-{urlsplit(cytoscape.rest.url).port}.txt"
