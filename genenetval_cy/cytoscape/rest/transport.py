"""One HTTP exchange with CyREST: sent once, never through a proxy, and watched while it runs."""

import http.client
import re
import selectors
import time
from contextlib import closing
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import orjson

from genenetval_cy.errors import CytoscapeError, InputError

CONNECT_SECONDS = 3.0
PATIENCE_SECONDS = 8.0
"""How long a silent Cytoscape is waited for, and the least that any one call is allowed."""
_SECONDS_PER_ELEMENT = 0.002
_BYTES_PER_ELEMENT = 100
_PIECE_BYTES = 1 << 20


class Unreachable(CytoscapeError):
    """Cytoscape is not running, was closed, or has stopped answering."""


class Refused(CytoscapeError):
    """Cytoscape answered with an error."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True)
class Reply:
    """A successful answer, with the part of `requests.Response` that py4cytoscape uses."""

    content: bytes

    def raise_for_status(self) -> None:
        """Errors were raised before the reply was made."""

    def json(self) -> Any:
        return orjson.loads(self.content)

    @property
    def text(self) -> str:
        return self.content.decode("utf-8", errors="replace")


class Transport:
    """Each call has a connection of its own, so threads share nothing."""

    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url.strip() if "://" in url else f"http://{url.strip()}")
            if parts.scheme != "http" or not parts.hostname:
                raise ValueError
            self._address = (parts.hostname, parts.port or 80)
            http.client.HTTPConnection(*self._address)
        except (ValueError, http.client.InvalidURL):
            raise InputError(
                f"{url!r} is not Cytoscape's address. Give one like http://127.0.0.1:1234."
            ) from None
        self._root = parts.path.rstrip("/").removesuffix("/v1")
        self.url = f"http://{parts.netloc}{self._root}"

    def send(self, method: str, target: str, body: bytes = b"", *, patience: float = 0) -> Reply:
        """Exchange one request. `patience` allows it more seconds, while Cytoscape is alive."""
        try:
            status, content = self._exchange(method, target, body, patience)
        except TimeoutError:
            raise Unreachable(
                f"Cytoscape at {self.url} has stopped answering. Close any dialog that it shows, "
                "let it finish what it is doing or restart it, and try again."
            ) from None
        except (OSError, http.client.HTTPException) as error:
            raise Unreachable(
                f"Cytoscape at {self.url} closed the connection before it had answered. "
                "Start it again, reopen your session, and try again."
            ) from error
        if status >= 300:
            raise Refused(_refusal(f"{method} {target[:80]}", status, content), status)
        return Reply(content)

    def _exchange(self, method: str, target: str, body: bytes, wait: float) -> tuple[int, bytes]:
        with closing(self._request(method, target, body, PATIENCE_SECONDS)) as connection:
            self._await_reply(connection, target, len(body), wait)
            response = connection.getresponse()
            return response.status, response.read()

    def _request(
        self, method: str, target: str, body: bytes, timeout: float
    ) -> http.client.HTTPConnection:
        connection = http.client.HTTPConnection(*self._address, timeout=CONNECT_SECONDS)
        try:
            connection.connect()
        except (OSError, UnicodeError) as error:
            raise Unreachable(
                f"Cannot reach Cytoscape at {self.url}. Start Cytoscape 3.10 or later and wait "
                "until its window is ready, or give its address with --cytoscape."
            ) from error
        connection.sock.settimeout(timeout)
        headers = {"Content-Type": "application/json", "Content-Length": str(len(body))}
        # In pieces, because the time-out is for each send, however long its data.
        pieces = (body[at : at + _PIECE_BYTES] for at in range(0, len(body), _PIECE_BYTES))
        try:
            connection.request(method, f"{self._root}/v1/{target}", pieces, headers)
        except BaseException:
            connection.close()
            raise
        return connection

    def _await_reply(
        self, connection: http.client.HTTPConnection, target: str, sent: int, patience: float
    ) -> None:
        """Wait as long as the work could take, but only while Cytoscape answers other calls."""
        started, beat = time.monotonic(), PATIENCE_SECONDS / 8
        with selectors.DefaultSelector() as selector:
            selector.register(connection.sock, selectors.EVENT_READ)
            allowed = None
            while not selector.select(beat):
                try:
                    if allowed is None:
                        elements = max(self._elements(target), sent / _BYTES_PER_ELEMENT)
                        allowed = max(PATIENCE_SECONDS, patience, elements * _SECONDS_PER_ELEMENT)
                    self._ask("version")
                    if time.monotonic() - started > allowed:
                        raise TimeoutError
                except TimeoutError:
                    if not selector.select(0):
                        raise

    def _elements(self, target: str) -> int:
        """The size of the network that a call names, or else of the largest one that is open."""
        named = re.match(r"(?:networks|apply/.+)/(\d+)", target)
        suids = [named[1]] if named else self._ask("networks") or []
        counts = (
            self._ask(f"networks/{suid}/{kind}/count") or {"count": 0}
            for suid in suids
            for kind in ("nodes", "edges")
        )
        return 2 * max((count["count"] for count in counts), default=0)

    def _ask(self, target: str) -> Any:
        """A question on the side. Any answer shows life; only a good one is returned."""
        with closing(self._request("GET", target, b"", PATIENCE_SECONDS * 7 / 8)) as connection:
            response = connection.getresponse()
            try:
                return orjson.loads(response.read()) if response.status == 200 else None
            except ValueError:
                return None


def _refusal(request: str, status: int, content: bytes) -> str:
    try:
        reason = str(orjson.loads(content)["errors"][0]["message"])
    except (ValueError, LookupError, TypeError):
        reason = f"error {status}"
    remedy = "Try again; if it goes on, save your session and restart Cytoscape."
    if status == 404:
        remedy = "If the network was deleted or the session reopened, choose the network again."
    return f"Cytoscape refused {request}: {reason[:300].rstrip('. ')}. {remedy}"
