"""The stand-in's HTTP server, with faults and restarts."""

import importlib
import json
import pkgutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import parse_qsl, unquote, urlsplit

from tests.cytoscape.standin.model import COMMANDS, ROUTES, App, Failure, route

for _area in pkgutil.iter_modules([str(Path(__file__).parent)]):
    if _area.name not in ("server", "__main__"):
        importlib.import_module(f"tests.cytoscape.standin.{_area.name}")


@route("GET", "version")
def version(app, request):
    return {"apiVersion": "v1", "cytoscapeVersion": "3.10.3"}


@route("POST", "commands/([^/]+)/([^/]+)")
def run_command(app, request, namespace, name):
    if f"{namespace} {name}" not in COMMANDS:
        raise Failure(404, f"No such command: {namespace} {name}")
    if not all(isinstance(value, str) for value in request.body.values()):
        raise Failure(500, "Command arguments must be strings")
    return {"data": COMMANDS[f"{namespace} {name}"](app, request.body), "errors": []}


class StandIn:
    """Serves `app` at `url`, and lists the requests that it got in `log`.

    `fault` is called with each request (`.method`, `.path`, `.query`, `.body`) before it is
    served. It may edit `app`, and may return "500", "hang" (never answer) or "close" (hang up).
    """

    def __init__(self, port=0):
        self.app, self.log, self.fault = App(), [], None
        self.lock = threading.RLock()
        self.port, self._server = port, None
        self.start()
        self.url = f"http://127.0.0.1:{self.port}"

    def start(self):
        self.stopped = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), _Handler)
        self._server.standin, self.port = self, self._server.server_address[1]
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def stop(self):
        """Refuse connections, as a closed Cytoscape does. `start` carries on with `app`."""
        if self._server:
            self.stopped.set()
            self._server.shutdown()
            self._server.server_close()
            self._server = None

    def restart(self):
        """Come back empty, and hand out the same SUIDs again."""
        self.stop()
        self.app = App()
        self.start()

    def answer(self, request):
        for method, pattern, handler in ROUTES:
            if method == request.method and (found := pattern.fullmatch(request.path)):
                groups = (int(g) if g and g.isdecimal() else g for g in found.groups())
                with self.lock:
                    reply = handler(self.app, request, *groups)
                    if reply is None or isinstance(reply, bytes):
                        return reply or b""
                    return json.dumps(reply, ensure_ascii=False).encode()
        raise Failure(404, f"The stand-in has no {request.method} {request.path}")


class _Handler(BaseHTTPRequestHandler):
    def serve(self):
        standin, parts = self.server.standin, urlsplit(self.path)
        content = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = SimpleNamespace(
            method=self.command,
            path=unquote(parts.path).removeprefix("/v1").strip("/"),
            query=dict(parse_qsl(parts.query, keep_blank_values=True)),
            body=json.loads(content) if content else None,
        )
        standin.log.append(request)
        fault = standin.fault(request) if standin.fault else None
        if fault == "hang":
            standin.stopped.wait()
        if fault in ("hang", "close"):
            return
        try:
            if fault == "500":
                raise Failure(500, "Injected fault")
            status, reply = 200, standin.answer(request)
        except Failure as failure:
            status = failure.status
            error = {"status": status, "message": str(failure)}
            reply = json.dumps({"data": {}, "errors": [error]}).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    do_GET = do_POST = do_PUT = do_DELETE = serve

    def log_message(self, *arguments):
        pass
