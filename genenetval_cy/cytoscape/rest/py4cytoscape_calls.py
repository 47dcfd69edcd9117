"""py4cytoscape's public functions, called so that they leave no trace.

Left to itself it makes a logs folder where it is imported, asks a public Jupyter-Bridge when
Cytoscape is down, and empties the sandbox of a Cytoscape at any address but the usual one.
"""

import os
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from types import ModuleType
from typing import Any
from urllib.parse import urlsplit

import requests

from genenetval_cy.cytoscape.rest.transport import Refused
from genenetval_cy.storage import cache_folder

_LOG_FOLDER = "PY4CYTOSCAPE_DETAIL_LOGGER_DIR"


class _Settings:
    """Its settings belong to the process: ours hold from our first call to the end of our last."""

    def __init__(self) -> None:
        self._lock, self._calls, self._undo = threading.Lock(), 0, ExitStack()

    @contextmanager
    def held(self, host: str) -> Iterator[None]:
        with self._lock:
            self._calls += 1
            if self._calls == 1:
                self._set_aside()
            direct = os.environ.get("no_proxy") or os.environ.get("NO_PROXY") or ""
            if direct != "*":
                self._undo.enter_context(_environment("no_proxy", f"{host},{direct}"))
        try:
            yield
        finally:
            with self._lock:
                self._calls -= 1
                if not self._calls:
                    self._undo.close()

    def _set_aside(self) -> None:
        import py4cytoscape as p4c
        from py4cytoscape.py4cytoscape_logger import detail_logger
        from py4cytoscape.py4cytoscape_notebook import ExecutionEnvironment, execution_environment

        undo, sandbox = self._undo, p4c.get_default_sandbox()
        undo.callback(setattr, detail_logger, "disabled", detail_logger.disabled)
        undo.callback(execution_environment, execution_environment())
        undo.callback(p4c.set_sandbox_reinitialize, p4c.get_sandbox_reinitialize())
        undo.callback(p4c.set_default_sandbox, **sandbox)
        detail_logger.disabled = True
        execution_environment(ExecutionEnvironment.SHARED_WORKSTATION)
        p4c.set_sandbox_reinitialize(False)


_SETTINGS = _Settings()
_IMPORTING = threading.Lock()


def prepare(function: str, base_url: str) -> Callable[..., Any]:
    """One of py4cytoscape's functions, bound to a Cytoscape. This imports py4cytoscape.

    Args:
        function: The function's name.
        base_url: Cytoscape's address, ending in `/v1`.

    Returns:
        A function of its other arguments, which raises `Refused` if Cytoscape refuses.
    """
    p4c = _imported()

    def call(*arguments: Any, **options: Any) -> Any:
        with _SETTINGS.held(urlsplit(base_url).hostname or ""):
            try:
                return getattr(p4c, function)(*arguments, base_url=base_url, **options)
            except (p4c.CyError, requests.HTTPError) as error:
                reason = str(error)[:300].rstrip(". ")
                raise Refused(f"Cytoscape refused {function}: {reason}. Try again.", 500) from error

    return call


def _imported() -> ModuleType:
    with _IMPORTING, ExitStack() as undo:
        if "py4cytoscape" not in sys.modules and _LOG_FOLDER not in os.environ:
            undo.enter_context(_environment(_LOG_FOLDER, _log_folder()))
        import py4cytoscape

    return py4cytoscape


def _log_folder() -> str:
    """Its import fails unless it can write a log, and a shared cache may be read-only."""
    folder = cache_folder() / "py4cytoscape"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return str(folder) if os.access(folder, os.W_OK) else tempfile.mkdtemp()


@contextmanager
def _environment(name: str, value: str) -> Iterator[None]:
    before = os.environ.get(name)
    os.environ[name] = value
    try:
        yield
    finally:
        if before is None:
            del os.environ[name]
        else:
            os.environ[name] = before
