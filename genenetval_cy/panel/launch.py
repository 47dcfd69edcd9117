"""Serving the panel, docking it, and making sure that there is only one."""

import hashlib
import logging
import os
import secrets
import signal
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout
from waitress.server import create_server

from genenetval_cy.cytoscape.desktop import Cytoscape
from genenetval_cy.errors import CytoscapeError, GeneNetValError, OutputError
from genenetval_cy.panel.server import create_app
from genenetval_cy.panel.workspace import Workspace
from genenetval_cy.storage import cache_folder

log = logging.getLogger(__name__)

_THREADS = 12
_SECONDS_BETWEEN_LOOKS = 2.0
_SECONDS_TO_START = 5.0


class Panel:
    """The panel's server, listening on 127.0.0.1. `url` holds its secret token."""

    def __init__(self, cytoscape: Cytoscape, port: int = 0) -> None:
        token = secrets.token_urlsafe(24)
        self._workspace = Workspace(cytoscape)
        app = create_app(self._workspace, token)
        try:
            self._server = create_server(app, host="127.0.0.1", port=port, threads=_THREADS)
        except OSError as error:
            raise GeneNetValError(
                f"Cannot listen on port {port}: {error.strerror}. Give --port 0 for a free one."
            ) from error
        self.url = f"http://127.0.0.1:{self._server.effective_port}/{token}/"  # type: ignore[union-attr]

    def serve(self) -> None:
        """Answer requests until Ctrl+C."""
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, self._stop)
        self._server.run()

    def _stop(self, *_: object) -> None:
        self._workspace.jobs.cancel_all()
        raise KeyboardInterrupt


def open_panel(cytoscape: Cytoscape, port: int, announce: Callable[[str], None]) -> None:
    """Dock the panel and serve it until Ctrl+C. If one already runs, bring that one forward."""
    address = _address_file(cytoscape)
    lock = FileLock(address.with_suffix(".lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        url = address.read_text(encoding="utf-8")
        announce(url)
        _show(cytoscape, url)
        log.info("The panel was already running, in another terminal.")
        return
    with lock:
        cytoscape.rest.version()
        panel = Panel(cytoscape, port)
        address.write_text(panel.url, encoding="utf-8")
        announce(panel.url)
        stop = threading.Event()
        threading.Thread(
            target=_keep_docked, args=(cytoscape, panel.url, stop), daemon=True
        ).start()
        try:
            panel.serve()
        finally:
            stop.set()
            with suppress(CytoscapeError):
                cytoscape.undock()


def _address_file(cytoscape: Cytoscape) -> Path:
    """Where the running panel for this Cytoscape keeps its address, for this user's eyes only."""
    name = hashlib.sha256(cytoscape.rest.url.encode()).hexdigest()[:16]
    path = cache_folder() / "panels" / f"{name}.url"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
    except OSError as error:
        raise OutputError(
            f"Cannot write {path}: {error.strerror}. Set GENENETVAL_CACHE to a folder of yours."
        ) from error
    return path


def _show(cytoscape: Cytoscape, url: str) -> None:
    if cytoscape.dock(url):
        log.info("The panel is in Cytoscape's Control Panel, on the left.")
    else:
        webbrowser.open(url)
        log.info("Cytoscape has no CyBrowser, so the panel is in your web browser.")


def _keep_docked(cytoscape: Cytoscape, url: str, stop: threading.Event) -> None:
    """Show the page now, and dock it again whenever Cytoscape restarts."""
    shown_in = None
    while True:
        with suppress(CytoscapeError):
            run = cytoscape.run_token()
            if shown_in is None:
                _show(cytoscape, url)
                log.info("Keep this terminal open while you work. Ctrl+C closes the panel.")
                shown_in = run
            # CyREST answers before Cytoscape has finished starting its other apps.
            elif run != shown_in and not stop.wait(_SECONDS_TO_START) and cytoscape.dock(url):
                shown_in = run
        if stop.wait(_SECONDS_BETWEEN_LOOKS):
            return
