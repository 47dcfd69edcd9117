from tests.kegg.fixtures import kegg_server

__all__ = ["kegg_server"]
