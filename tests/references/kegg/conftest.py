from tests.references.kegg.fixtures import kegg_server

__all__ = ["kegg_server"]
