from tests.references.fixtures import source_server
from tests.references.kegg.fixtures import kegg_server

__all__ = ["kegg_server", "source_server"]
