"""Small scored networks that several tests of figures draw."""

import genenetval_cy as gnv
from genenetval_cy.options import Options
from tests.small_example import example_pathways


def scored_by_two():
    """Four edges: linked by both sources, by the first, by the second, and by neither."""
    edges = [("HK1", "GPI"), ("GPI", "PFKM"), ("HK1", "PKM"), ("GPI", "PKM")]
    own = gnv.load_reference([edges[0], edges[2]])
    return gnv.Result.of_sources(
        [gnv.score(edges, r).matching for r in (example_pathways(), own)], Options()
    )
