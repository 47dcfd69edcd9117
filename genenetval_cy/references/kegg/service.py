"""Requests to KEGG and NCBI: paced, timed out, retried, and checked before anyone keeps them."""

import logging
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import requests
import tenacity
import urllib3

from genenetval_cy.errors import KeggError
from genenetval_cy.references.kegg.archive import MAX_FILE_BYTES
from genenetval_cy.references.kegg.cache import kegg_folder, locked, write_file

log = logging.getLogger(__name__)

WINDOW_SECONDS = 1.05
"""No more than three requests reach a server within this time."""
SILENCE_SECONDS = 20.0
REPLY_SECONDS = 600.0
BACKOFF_SECONDS = 1.0
ATTEMPTS = 4
_SCHEDULE = "requests.txt"

Check = Callable[[bytes], None]
"""Raises KeggError unless a reply is whole and of the expected kind."""


class Unavailable(KeggError):
    """A request failed in a way that may pass."""


def kegg_url(path: str) -> str:
    return _url("GENENETVAL_KEGG_URL", "https://rest.kegg.jp", path)


def ncbi_url(path: str) -> str:
    return _url("GENENETVAL_NCBI_URL", "https://ftp.ncbi.nlm.nih.gov", path)


def _url(variable: str, default: str, path: str) -> str:
    return f"{(os.environ.get(variable) or default).rstrip('/')}/{path}"


class Service(requests.Session):
    """One kept-alive connection. `tick` is called during every wait, and may cancel it."""

    def __init__(self, tick: Callable[[], None] = lambda: None) -> None:
        super().__init__()
        self.tick = tick

    def fetch(
        self, url: str, check: Check, *, absent: tuple[int, ...] = (400, 404), retry: bool = True
    ) -> bytes:
        """A checked reply, or nothing if it has an `absent` status or is blank twice running."""
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(Unavailable),
            stop=tenacity.stop_after_attempt(ATTEMPTS if retry else 1),
            wait=tenacity.wait_exponential(BACKOFF_SECONDS),
            before_sleep=_log_retry,
            sleep=self._sleep,
            reraise=True,
        )
        reply = retrying(self._checked, url, check, absent)
        if reply == b"":  # One stray blank must not pass for a map that does not exist.
            reply = retrying(self._checked, url, check, absent)
        return reply or b""

    def _checked(self, url: str, check: Check, absent: tuple[int, ...]) -> bytes | None:
        try:
            with self._turn():
                # A redirect would be a request outside the limit, and is mostly a login page.
                response = self.get(
                    url, stream=True, timeout=SILENCE_SECONDS, allow_redirects=False
                )
            with response:
                if response.status_code in absent:
                    return None
                _check_status(url, response.status_code)
                reply = self._read(url, response)
        except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
            raise _failed(url, _describe(error)) from error
        if not reply.strip():
            return b""
        try:
            check(reply)
        except KeggError as error:
            raise _failed(url, "the reply is cut short or is some other page") from error
        return reply

    def _read(self, url: str, response: requests.Response) -> bytes:
        deadline = time.monotonic() + REPLY_SECONDS
        reply = bytearray()
        # Unlike iter_content, read1 returns as bytes arrive, so a trickle meets the deadline.
        while chunk := response.raw.read1(2**18, decode_content=True):
            reply += chunk
            self.tick()
            if time.monotonic() > deadline:
                raise _failed(url, "the reply is too slow")
            if len(reply) > MAX_FILE_BYTES:
                raise KeggError(
                    f"{url} sent more than {MAX_FILE_BYTES // 2**20} MB, far more than the real "
                    "service does. Check the address and any proxy."
                )
        return bytes(reply)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """Wait until a request is allowed, among all threads and processes that share the cache.

        A file holds when each of the next three may start. A place comes free one window after
        its request was answered, so no delay on the way can bunch four at the server.
        """
        while True:
            with locked("requests", self.tick):
                first, second, third = _read_schedule()
                wait = first - time.time()
                if not 0 < wait <= WINDOW_SECONDS:  # A longer wait means the clock was set back.
                    second = max(second, time.time() + WINDOW_SECONDS / 3)
                    _write_schedule(second, third)  # In case this process is killed meanwhile.
                    try:
                        yield
                    finally:
                        _write_schedule(second, third)
                    return
            self._sleep(wait)

    def _sleep(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self.tick()
            time.sleep(min(left, 0.25))


def _read_schedule() -> tuple[float, float, float]:
    try:
        first, second, third = map(float, (kegg_folder() / _SCHEDULE).read_bytes().split())
    except (OSError, ValueError):
        return 0.0, 0.0, 0.0
    return first, second, third


def _write_schedule(first: float, second: float) -> None:
    third = time.time() + WINDOW_SECONDS
    write_file(kegg_folder() / _SCHEDULE, f"{first} {second} {third}".encode())


def _check_status(url: str, status: int) -> None:
    if status == 403:
        raise KeggError(
            f"{url} was refused (403). KEGG blocks an address for about an hour once it makes "
            "more than 3 requests a second, and other programs or people on your network count "
            "too. Try again in an hour: the download will resume."
        )
    if status != 200:
        raise _failed(url, f"the server answered {status}")


def _describe(error: Exception) -> str:
    if isinstance(error, requests.exceptions.SSLError):
        return "its certificate is not trusted (behind a proxy, set REQUESTS_CA_BUNDLE)"
    if isinstance(error, requests.Timeout | urllib3.exceptions.TimeoutError):
        return "the server did not answer in time"
    if isinstance(error, ValueError):
        return "that is not a web address"
    return "the connection failed"


def _failed(url: str, cause: str) -> Unavailable:
    return Unavailable(f"Cannot get {url}: {cause}.")


def _log_retry(state: tenacity.RetryCallState) -> None:
    log.info("%s Trying again.", state.outcome and state.outcome.exception())
