"""`python -m tests.cytoscape.standin [PORT]` prints the stand-in's address and serves it."""

import sys

from tests.cytoscape.standin.server import StandIn

if __name__ == "__main__":
    server = StandIn(*map(int, sys.argv[1:]))
    print(server.url, flush=True)
    server.stopped.wait()
