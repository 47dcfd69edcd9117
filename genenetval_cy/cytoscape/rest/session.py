"""Telling one run of Cytoscape from the next, which hands out the same SUIDs again."""

import re
import secrets

from genenetval_cy.cytoscape.rest.client import CyRest

# These properties are saved nowhere, neither with the session nor with the user's settings.
_UNSAVED = "properties/commandline.props"
_KEY = "genenetval.run"


def run_token(rest: CyRest) -> str:
    """A word that stays the same until Cytoscape quits. Within a run, no SUID is used twice."""
    found = rest.find(f"{_UNSAVED}/{_KEY}")
    if found is None:
        rest.post(_UNSAVED, {"key": _KEY, "value": secrets.token_hex(6)})
        found = rest.get(f"{_UNSAVED}/{_KEY}")
    return found["data"]["value"]


def is_key(text: str) -> bool:
    """Whether this is a run's token followed by a SUID, as in `OpenNetwork.key`."""
    return bool(re.fullmatch(r"[0-9a-f]{12}-\d+", text))


def current_network(rest: CyRest) -> int | None:
    found = rest.find("networks/currentNetwork")
    return found["data"]["networkSUID"] if found else None
