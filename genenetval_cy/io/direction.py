"""Whether a table's edges point somewhere. This decides the arrows, never the score."""

import re

from genenetval_cy.io.tables.cell_types import cell_text
from genenetval_cy.io.tables.headings import words
from genenetval_cy.io.tables.roles import DIRECTED_KINDS, is_source_heading
from genenetval_cy.io.weights import CORRELATION
from genenetval_cy.network import Network


def is_directed(network: Network, source_heading: str) -> bool:
    """Whether the edges point somewhere, by what the table says of them."""
    for heading, column in network.edge_columns.items():
        said = heading.lower() in ("directed", "direction", "interaction")
        values = [cell_text(value).lower() for value in column.head(1000 * said).tolist()]
        if heading.lower() != "interaction" and {"true", "directed"} & set(values):
            return True
        if values and set(values) <= {"false", "undirected"}:
            return False
        if any(re.fullmatch(DIRECTED_KINDS, value) for value in set(values)):
            return True
    if network.weight is None:
        return is_source_heading(source_heading)
    if re.fullmatch(CORRELATION, " ".join(words(network.weight))):
        return False
    return is_source_heading(source_heading) or _weighs_directions_apart(network)


def _weighs_directions_apart(network: Network) -> bool:
    """Whether A to B and B to A mostly differ in weight, as in BEELINE's and DREAM's lists."""
    rows = slice(2000)
    pairs = zip(network.source[rows].tolist(), network.target[rows].tolist(), strict=True)
    weights = network.edge_columns[network.weight].iloc[rows].to_numpy(float, na_value=0)
    weight_of = dict(zip(pairs, weights.tolist(), strict=True))
    differ = [
        w != weight_of[b, a] for (a, b), w in weight_of.items() if a < b and (b, a) in weight_of
    ]
    return 2 * sum(differ) > len(differ)
