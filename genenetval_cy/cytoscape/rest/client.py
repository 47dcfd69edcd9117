"""The one adapter to CyREST: py4cytoscape's low-level calls, over our own transport."""

import builtins
import os
from functools import cached_property
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from types import ModuleType, SimpleNamespace
from typing import Any
from urllib.parse import quote, urlencode

import orjson

from genenetval_cy.cytoscape.rest.transport import Refused, Reply, Transport, Unreachable
from genenetval_cy.errors import CytoscapeError

DEFAULT_URL = "http://127.0.0.1:1234"


class CyRest:
    """Calls to one Cytoscape, safe from several threads. Paths are unquoted, and follow `/v1/`.

    Keyword arguments are the query, except `patience`: seconds to allow a call that is known to
    be slow, such as a layout. Replies are parsed JSON, or text if they are not JSON.
    Failures raise `Unreachable`, or `Refused` with the HTTP status; both are `CytoscapeError`.
    """

    def __init__(self, url: str | None = None) -> None:
        self._transport = Transport(url or os.environ.get("GENENETVAL_CYTOSCAPE") or DEFAULT_URL)
        self.url = self._transport.url

    def version(self) -> str:
        """Cytoscape's version. This is the probe, and imports nothing."""
        try:
            return str(self._transport.send("GET", "version").json()["cytoscapeVersion"])
        except (Refused, ValueError, LookupError, TypeError) as error:
            raise Unreachable(
                f"What answers at {self.url} is not Cytoscape, or is not ready. Wait until it "
                "has started, or give its address with --cytoscape."
            ) from error

    def get(self, path: str, **query: Any) -> Any:
        return self._commands.cyrest_get(path, query, require_json=False)

    def find(self, path: str) -> Any:
        """As `get`, but None if there is no such thing."""
        try:
            return self.get(path)
        except Refused as error:
            if error.status != 404:
                raise
            return None

    def post(self, path: str, body: object = None, **query: Any) -> Any:
        return self._commands.cyrest_post(path, query, body, require_json=False)

    def put(self, path: str, body: object = None, **query: Any) -> Any:
        return self._commands.cyrest_put(path, query, body, require_json=False)

    def delete(self, path: str, **query: Any) -> Any:
        return self._commands.cyrest_delete(path, query, require_json=False)

    def download(self, path: str, **query: Any) -> bytes:
        """A reply as it came, such as an image."""
        return self._send("GET", quote(path), params=query).content

    def command(self, command: str, /, *, patience: float = 0, **arguments: object) -> Any:
        """Run a Cytoscape command. Its arguments travel as JSON, so text stays text."""
        texts = {
            name: str(value).lower() if isinstance(value, bool) else str(value)
            for name, value in arguments.items()
        }
        reply = self.post(f"commands/{command.replace(' ', '/', 1)}", texts, patience=patience)
        if not isinstance(reply, dict):
            return reply
        if reply.get("errors"):
            reason = reply["errors"][0].get("message")
            raise Refused(f"Cytoscape could not run '{command}': {reason}. Try again.", 500)
        return reply.get("data")

    @cached_property
    def _commands(self) -> ModuleType:
        self.version()
        module = _private_commands()
        module.__dict__["_do_request"] = self._send
        return module

    def _send(
        self, method: str, path: str, *, params: dict[str, Any], json: object = None, **_: Any
    ) -> Reply:
        query = dict(params)
        patience = query.pop("patience", 0)
        body = b"" if json is None else orjson.dumps(json, option=orjson.OPT_SERIALIZE_NUMPY)
        target = f"{path}?{urlencode(query, quote_via=quote)}" if query else path
        return self._transport.send(method, target, body, patience=patience)


def _private_commands() -> ModuleType:
    """An instance of `py4cytoscape.commands` that is cut off from the rest of its package.

    Importing the package makes a logs folder and takes over half a second, and its transport
    has no time-outs, repeats POSTs, and may call Jupyter-Bridge or empty a sandbox. This
    instance is not in `sys.modules`, so a user's own py4cytoscape and ours never meet.
    """
    package = find_spec("py4cytoscape")
    folders = package.submodule_search_locations if package else None
    spec = PathFinder.find_spec("py4cytoscape.commands", folders) if folders else None
    if spec is None or spec.loader is None:
        raise CytoscapeError("py4cytoscape is missing. Install genenetval-cy again.")
    module = module_from_spec(spec)
    module.__dict__["__builtins__"] = {**vars(builtins), "__import__": _import_without_siblings}
    spec.loader.exec_module(module)
    return module


def _import_without_siblings(name: str, scope: Any, local: Any, names: Any, level: int) -> Any:
    if not level:
        return __import__(name, scope, local, names)
    unused = {name: None for name in names if name != "*"}
    ours = {
        "DEFAULT_BASE_URL": "",
        "build_url": lambda base_url, path: quote(path),
        "cy_log": lambda function: function,
    }
    return SimpleNamespace(**(unused | ours))
