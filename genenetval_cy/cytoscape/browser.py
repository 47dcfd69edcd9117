"""Pages in CyBrowser, the web browser that ships with Cytoscape."""

from genenetval_cy.cytoscape.cyrest import CyRest
from genenetval_cy.errors import InputError

PAGE_ID = "genenetval"


def has_browser(rest: CyRest) -> bool:
    return "cybrowser" in rest.get("commands").split()


def dock(rest: CyRest, url: str, title: str) -> bool:
    """Show a page in the Control Panel, in the place of our last one. False without CyBrowser."""
    if not has_browser(rest):
        return False
    rest.command("cybrowser show", url=_web_address(url), id=PAGE_ID, title=title, panel="WEST")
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


def _web_address(url: str) -> str:
    if not url.startswith(("http://", "https://")) or any(map(str.isspace, url)):
        raise InputError(f"{url!r} is not a web address. Give one that starts with https://.")
    return url
