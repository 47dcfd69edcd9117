"""What the readers' tests share."""

from pathlib import Path

from genenetval_cy.io.read import read_network

CASES = Path(__file__).parent / "cases"
EDGES = [
    ("HXK1", "PGI1", 0.9),
    ("PGI1", "PFK1", 0.25),
    ("PFK1", "FBA1", 0.5),
    ("FBA1", "TPI1", 0.75),
]
PAIRS = [edge[:2] for edge in EDGES]


def pairs(network):
    return list(zip(network.nodes[network.source], network.nodes[network.target], strict=True))


def weights(network):
    return network.edge_columns[network.weight].tolist()


def lines(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def read(folder, content, name="net.txt", **options):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_network(path, **options)
