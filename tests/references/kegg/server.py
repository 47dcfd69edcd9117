"""A loopback stand-in for KEGG and NCBI, with faults to order.

    python -m tests.references.kegg.server [FOLDER] [--port N]

FOLDER is the real test data; without it, a small invented "human" is served. Point
GENENETVAL_KEGG_URL and GENENETVAL_NCBI_URL at the printed address, and GENENETVAL_CACHE at a
scratch folder, so that the stand-in's maps are never taken for KEGG's.
"""

import argparse
import csv
import gzip
import threading
import time
from collections import defaultdict, deque
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tests.references.kegg import invented

HUMAN_GENE_INFO = "gene/DATA/GENE_INFO/Mammalia/Homo_sapiens.gene_info.gz"
PROXY_PAGE = b"<html>\n<body>Please sign in to the campus network.</body>\n</html>\n"
GENOMES = (
    b"T01001\thsa; Homo sapiens (human)\n"
    b"T00005\tsce; Saccharomyces cerevisiae (budding yeast)\n"
    b"T09991\tzzb; Exemplum fictum B (made-up mould)\n"
    b"T09992\tzzc; Exemplum fictum C\n"
    b"T09993\trat; Exemplum tertium\n"
    b"T49999\tInvented virus\n"
)


def organism_replies(code, maps, *, without_map=()):
    """The pathway list and KGML of one organism; `maps` is KGML by pathway id."""
    listing = "".join(f"{name}\tA pathway - An organism\n" for name in [*maps, *without_map])
    replies = {f"get/{name}/kgml": kgml for name, kgml in maps.items()}
    return {f"list/pathway/{code}": listing.encode(), "list/genome": GENOMES, **replies}


def invented_replies():
    return {
        **organism_replies("hsa", invented.maps(), without_map=["hsa00099"]),
        **organism_replies("zzb", invented.maps("zzb")),
        "info/kegg": b"kegg             Release 1.0+/01-02, Jan 26\n",
        "list/hsa": invented.GENE_LIST,
        "list/compound": b"C90001\tExamplose; Example sugar\ncpd:C90002\tFictol\n",
        "conv/hsa/ncbi-geneid": b"ncbi-geneid:101\thsa:101\n",
        "conv/hsa/ncbi-proteinid": b"ncbi-proteinid:NP_000101\thsa:101\n",
        "conv/hsa/uniprot": b"up:P00101\thsa:101\nup:P00230\thsa:230\nup:P00230\thsa:350\n",
        HUMAN_GENE_INFO: gzip.compress(invented.GENE_INFO),
    }


def real_replies(data):
    """The real maps and human gene list. Yeast's lists are made from its gene_info."""
    replies = {
        "info/kegg": (data / "kegg-replies/info_kegg_2016.txt").read_bytes(),
        "list/hsa": (data / "kegg-replies/list_hsa_4col_2024.tsv").read_bytes(),
        HUMAN_GENE_INFO: (data / "names/Homo_sapiens.gene_info.gz").read_bytes(),
    }
    for code, folder in (("hsa", "hsa-2026"), ("sce", "sce-2020")):
        files = sorted((data / "kgml" / folder).iterdir())
        replies |= organism_replies(code, {file.stem: file.read_bytes() for file in files})
    genes, numbers = [], []
    with gzip.open(data / "names/Saccharomyces_cerevisiae.gene_info.gz", "rt") as stream:
        for row in csv.reader(stream, delimiter="\t", quoting=csv.QUOTE_NONE):
            if row[0] == "559292" and row[3] != "-":
                names = [name for name in [row[2], *row[4].split("|")] if name not in ("-", row[3])]
                symbols = ", ".join(names) + "; " if names else ""
                genes.append(f"sce:{row[3]}\tCDS\t{row[6]}\t{symbols}a protein\n")
                numbers.append(f"ncbi-geneid:{row[1]}\tsce:{row[3]}\n")
    replies["list/sce"] = "".join(genes).encode()
    replies["conv/sce/ncbi-geneid"] = "".join(numbers).encode()
    return replies


class StandIn(ThreadingHTTPServer):
    """Serves `replies` by path, and logs each request's path and time of arrival."""

    def __init__(self, replies, port=0):
        super().__init__(("127.0.0.1", port), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.replies = replies
        self.requests, self.times = [], []
        self.faults = defaultdict(deque)
        self.stopping = threading.Event()

    def fail(self, path, *faults):
        """Answer the next requests for `path` with these faults in turn.

        A fault is a status code, a function to call first, or one of "blank", "html", "cut"
        (half of the promised bytes), "short" (half, and no more promised), "drop", "hang" and
        "trickle".
        """
        self.faults[path].extend(faults)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stopping.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):  # Tests kill their clients.
            super().handle()

    def do_GET(self):
        server, path = self.server, self.path.lstrip("/")
        server.times.append(time.monotonic())
        server.requests.append(path)
        body = server.replies.get(path)
        fault = server.faults[path].popleft() if server.faults[path] else None
        if callable(fault):
            fault = fault()
        self.close_connection = fault in ("drop", "hang", "cut", "trickle")
        if isinstance(fault, int):
            self._send(fault, b"")
        elif fault == "hang":
            server.stopping.wait(30)
        elif fault == "trickle":
            self._send(200, b"", promised=len(body))
            for position in range(len(body)):
                if not server.stopping.wait(0.02):
                    self.wfile.write(body[position : position + 1])
        elif fault in ("cut", "short"):
            half = body[: len(body) // 2].rstrip()
            self._send(200, half, promised=len(body if fault == "cut" else half))
        elif fault in ("blank", "html"):
            self._send(200, b"\n" if fault == "blank" else PROXY_PAGE)
        elif fault != "drop":
            self._send(
                400 if path == "list/organism" else 404 if body is None else 200, body or b""
            )

    def _send(self, status, body, promised=None):
        self.send_response(status)
        self.send_header("Content-Length", str(promised or len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--port", type=int, default=0)
    options = parser.parse_args()
    served = real_replies(options.folder) if options.folder else invented_replies()
    with StandIn(served, options.port) as stand_in, suppress(KeyboardInterrupt):
        print(stand_in.url, flush=True)
        stand_in.stopping.wait()
