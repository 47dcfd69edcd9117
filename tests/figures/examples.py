"""Small scored networks that several tests of figures draw."""

import genenetval_cy as gnv
from tests.small_example import example_pathways


def scored_by_two():
    """Four edges: linked by both sources, by the first, by the second, and by neither."""
    edges = [("HK1", "GPI"), ("GPI", "PFKM"), ("HK1", "PKM"), ("GPI", "PKM")]
    return gnv.score(edges, [example_pathways(), gnv.load_reference([edges[0], edges[2]])])
