import socket
import ssl
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import trustme

from genenetval_cy.errors import Cancelled, SourceError
from genenetval_cy.progress import silent
from genenetval_cy.references import cache, downloader, ncbi, transfer
from genenetval_cy.references.downloader import ABSENT, Downloader
from genenetval_cy.references.kegg.download import SERVER, check_list
from tests.references.kegg.invented import GENE_LIST
from tests.references.server import StandIn

PATH = "list/hsa"
REAL_WINDOW = downloader.WINDOW_SECONDS


def fetch(progress=silent, server=SERVER):
    with Downloader("Downloading", progress) as client:
        return client.get(server, PATH, check_list, absent=ABSENT)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(transfer, "SILENCE_SECONDS", 0.3)
    monkeypatch.setattr(transfer, "REPLY_SECONDS", 0.3)


@pytest.mark.parametrize(
    "fault", [500, 503, 429, 302, "html", "cut", "short", "drop", "hang", "trickle", "blank"]
)
def test_passing_fault_is_retried(kegg_server, impatient, fault):
    kegg_server.fail(PATH, fault)
    assert fetch() == GENE_LIST
    assert len(kegg_server.requests) >= 2


@pytest.mark.parametrize(
    ("fault", "cause"), [(503, "answered 503"), ("html", "other page"), ("drop", "connection")]
)
def test_lasting_fault_ends_with_its_cause(kegg_server, fault, cause):
    kegg_server.fail(PATH, *[fault] * 9)
    with pytest.raises(SourceError, match=cause):
        fetch()
    assert len(kegg_server.requests) == downloader.ATTEMPTS


def test_pauses_between_attempts_double(kegg_server, monkeypatch):
    pauses = []
    monkeypatch.setattr(downloader, "BACKOFF_SECONDS", 1)
    monkeypatch.setattr(Downloader, "_sleep", lambda _, seconds: pauses.append(seconds))
    kegg_server.fail(PATH, 503, 503, 503)
    fetch()
    assert pauses == [1, 2, 4]


def test_403_stops_at_once(kegg_server):
    kegg_server.fail(PATH, 403)
    with pytest.raises(SourceError, match="about an hour"):
        fetch()
    assert kegg_server.requests == [PATH]


def test_oversized_reply_is_refused(kegg_server, monkeypatch):
    monkeypatch.setattr(transfer, "MAX_REPLY_BYTES", 10)
    with pytest.raises(SourceError, match="sent more than"):
        fetch()


def test_address_without_a_scheme_is_named(kegg_server, monkeypatch):
    monkeypatch.setenv("GENENETVAL_KEGG_URL", kegg_server.url.removeprefix("http://"))
    with pytest.raises(SourceError, match="not a web address"):
        fetch()


@pytest.mark.parametrize("fault", ["trickle", "hang", 503])
def test_cancel_ends_the_first_attempt(kegg_server, monkeypatch, caplog, fault):
    def cancel(*_):
        if kegg_server.requests:
            raise Cancelled

    monkeypatch.setattr(downloader, "BACKOFF_SECONDS", 60)
    kegg_server.fail(PATH, fault)
    with caplog.at_level("INFO"), pytest.raises(Cancelled):
        fetch(cancel)
    assert kegg_server.requests == [PATH]
    assert "in time" not in caplog.text
    assert fetch() == GENE_LIST  # The abandoned request holds no lock.


def test_progress_counts_the_kilobytes_of_a_long_reply(kegg_server):
    seen = []

    def cancel(stage, done, total):
        seen.append(total)
        if total > 1:
            raise Cancelled

    kegg_server.replies[PATH] = bytes(50_000)
    kegg_server.fail(PATH, "trickle")
    with pytest.raises(Cancelled):
        fetch(cancel)
    assert seen[-1] == 51


def test_only_unpaced_servers_may_redirect(kegg_server):
    kegg_server.replies["moved"] = b"a\tb\n"
    kegg_server.fail(PATH, "/moved", "/moved")
    assert [fetch(server=ncbi.SERVER), fetch()] == [b"a\tb\n", GENE_LIST]


def test_403_from_another_server_is_not_blamed_on_kegg(kegg_server):
    kegg_server.fail(PATH, 403)
    with pytest.raises(SourceError, match="does not let this computer in") as caught:
        fetch(server=ncbi.SERVER)
    assert "KEGG" not in str(caught.value)


def test_a_proxy_that_fails_is_named(kegg_server, monkeypatch):
    kegg_server.fail(PATH, *[407] * 4)
    with pytest.raises(SourceError, match="the proxy asks for a user name"):
        fetch()
    with socket.socket() as closed_port:
        closed_port.bind(("127.0.0.1", 0))
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{closed_port.getsockname()[1]}")
        monkeypatch.setenv("no_proxy", "none.invalid")
        monkeypatch.setattr(downloader, "ATTEMPTS", 1)
        with pytest.raises(SourceError, match="the proxy cannot be reached"):
            fetch()


@pytest.mark.parametrize("variable", ["SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"])
def test_certificates_of_the_system_and_of_the_user_are_trusted(
    kegg_server, monkeypatch, tmp_path, variable
):
    if variable == "SSL_CERT_FILE" and sys.platform != "linux":
        pytest.skip("only on Linux does a variable stand for the system's certificates")
    for name in ("REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"):
        monkeypatch.delenv(name, raising=False)
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    secure = StandIn(kegg_server.replies)
    secure.socket = context.wrap_socket(secure.socket, server_side=True)
    monkeypatch.setenv("GENENETVAL_KEGG_URL", secure.url.replace("http", "https"))
    monkeypatch.setattr(downloader, "ATTEMPTS", 1)
    with secure:
        with pytest.raises(SourceError, match="certificate is not trusted"):
            fetch()
        monkeypatch.setenv(variable, str(tmp_path / "authority.pem"))
        assert fetch() == GENE_LIST


def test_pacing_replaces_no_file(kegg_server, monkeypatch):
    monkeypatch.setattr(Path, "replace", lambda *_: pytest.fail("a file was replaced"))
    assert fetch() == GENE_LIST


@pytest.mark.parametrize("schedule", [b"\xff", b"1 2", b"9e99 inf nan"])
def test_damaged_schedule_holds_nothing_up(kegg_server, schedule):
    cache.write_file(cache.folder("kegg") / "requests.txt", schedule)
    assert [fetch() for _ in range(4)] == [GENE_LIST] * 4


def test_three_requests_a_second_across_retries_threads_and_processes(kegg_server, monkeypatch):
    monkeypatch.setattr(downloader, "WINDOW_SECONDS", REAL_WINDOW)
    kegg_server.fail(PATH, 503, lambda: time.sleep(0.4), 503)
    script = (
        "from genenetval_cy.references.kegg.download import SERVER, Downloader\n"
        "client = Downloader('', lambda *_: None); print(flush=True)\n"
        f"for _ in range(3): client.get(SERVER, {PATH!r}, len)"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        with ThreadPoolExecutor(3) as threads:
            list(threads.map(lambda _: fetch(), range(3)))
    times = kegg_server.times
    assert len(times) == 8
    # Only a lower bound, which a busy machine cannot break.
    assert all(fourth - first > 1 for first, fourth in zip(times, times[3:], strict=False))
