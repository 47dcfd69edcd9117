"""Fixtures that point the package at a stand-in KEGG and an empty cache."""

from contextlib import contextmanager

import pytest

from genenetval_cy.references.kegg import service
from tests.references.kegg.server import StandIn, invented_replies


@contextmanager
def serving(replies, cache):
    """The stand-in needs no protecting, so the pace and the back-off are lifted."""
    with StandIn(replies) as server, pytest.MonkeyPatch.context() as patch:
        patch.setenv("GENENETVAL_KEGG_URL", server.url)
        patch.setenv("GENENETVAL_NCBI_URL", server.url)
        patch.setenv("GENENETVAL_CACHE", str(cache))
        patch.setattr(service, "WINDOW_SECONDS", 0)
        patch.setattr(service, "BACKOFF_SECONDS", 0)
        yield server


@pytest.fixture
def kegg_server(tmp_path):
    with serving(invented_replies(), tmp_path / "caché folder") as server:
        yield server
