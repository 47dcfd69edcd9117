"""Pages in CyBrowser, the web browser that ships with Cytoscape."""

import time
from contextlib import suppress

from genenetval_cy.cytoscape.rest.client import CyRest
from genenetval_cy.cytoscape.rest.transport import Refused
from genenetval_cy.errors import InputError

PAGE_ID = "genenetval"
_STARTER_ID = "genenetval-start"
_SECONDS_TO_OPEN = 5.0


def has_browser(rest: CyRest) -> bool:
    return "cybrowser" in rest.get("commands").split()


def dock(rest: CyRest, url: str, title: str) -> bool:
    """Show a page in the Control Panel, in the place of our last one. False without CyBrowser."""
    if not has_browser(rest):
        return False
    address = _web_address(url)
    if _pages(rest) == []:
        _start_javafx(rest)
    rest.command("cybrowser show", url=address, id=PAGE_ID, title=title, panel="WEST")
    return True


def undock(rest: CyRest) -> None:
    if has_browser(rest):
        rest.command("cybrowser close", id=PAGE_ID)


def open_link(rest: CyRest, url: str) -> bool:
    """Open a page in the user's own browser, where it cannot run Cytoscape's commands."""
    address = _web_address(url)
    if not has_browser(rest):
        return False
    rest.command("cybrowser native", url=address)
    return True


def _pages(rest: CyRest) -> object:
    """CyBrowser's list of pages, or None while one that is loading keeps it from answering."""
    with suppress(Refused):
        return rest.command("cybrowser list")
    return None


def _start_javafx(rest: CyRest) -> None:
    """Open a window and close it, so that docking is not JavaFX's first use.

    A first dock has two threads initialise JavaFX's classes at the same moment, which can freeze
    Cytoscape for good. A window with an HTML title is slower to build, so one thread gets there
    first. The official release is spared this: it has docked its App Store by then.
    """
    with suppress(Refused):
        rest.command("cybrowser dialog", id=_STARTER_ID, title="<html>GeneNetVal", text="Starting")
        until = time.monotonic() + _SECONDS_TO_OPEN
        while not _pages(rest) and time.monotonic() < until:
            time.sleep(0.05)
        rest.command("cybrowser close", id=_STARTER_ID)


def _web_address(url: str) -> str:
    if not url.startswith(("http://", "https://")) or any(map(str.isspace, url)):
        raise InputError(f"{url!r} is not a web address. Give one that starts with https://.")
    return url
