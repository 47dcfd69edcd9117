import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from genenetval_cy.errors import Cancelled, KeggError
from genenetval_cy.references.kegg import cache, service
from genenetval_cy.references.kegg.replies import check_list
from genenetval_cy.references.kegg.service import Service, kegg_url
from tests.references.kegg.invented import GENE_LIST

PATH = "list/hsa"
REAL_WINDOW = service.WINDOW_SECONDS


def fetch(**options):
    with Service(**options) as client:
        return client.fetch(kegg_url(PATH), check_list)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(service, "SILENCE_SECONDS", 0.3)
    monkeypatch.setattr(service, "REPLY_SECONDS", 0.3)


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
    with pytest.raises(KeggError, match=cause):
        fetch()
    assert len(kegg_server.requests) == service.ATTEMPTS


def test_pauses_between_attempts_double(kegg_server, monkeypatch):
    pauses = []
    monkeypatch.setattr(service, "BACKOFF_SECONDS", 1)
    monkeypatch.setattr(Service, "_sleep", lambda _, seconds: pauses.append(seconds))
    kegg_server.fail(PATH, 503, 503, 503)
    fetch()
    assert pauses == [1, 2, 4]


def test_403_stops_at_once(kegg_server):
    kegg_server.fail(PATH, 403)
    with pytest.raises(KeggError, match="about an hour"):
        fetch()
    assert kegg_server.requests == [PATH]


def test_oversized_reply_is_refused(kegg_server, monkeypatch):
    monkeypatch.setattr(service, "MAX_FILE_BYTES", 10)
    with pytest.raises(KeggError, match="sent more than"):
        fetch()


def test_address_without_a_scheme_is_named(kegg_server, monkeypatch):
    monkeypatch.setenv("GENENETVAL_KEGG_URL", kegg_server.url.removeprefix("http://"))
    with pytest.raises(KeggError, match="not a web address"):
        fetch()


def test_slow_reply_can_be_cancelled(kegg_server):
    def cancel():
        raise Cancelled

    kegg_server.fail(PATH, "trickle")
    with pytest.raises(Cancelled):
        fetch(tick=cancel)


@pytest.mark.parametrize("schedule", [b"\xff", b"1 2", b"9e99 inf nan"])
def test_damaged_schedule_holds_nothing_up(kegg_server, schedule):
    cache.write_file(cache.kegg_folder() / "requests.txt", schedule)
    assert [fetch() for _ in range(4)] == [GENE_LIST] * 4


def test_three_requests_a_second_across_retries_threads_and_processes(kegg_server, monkeypatch):
    monkeypatch.setattr(service, "WINDOW_SECONDS", REAL_WINDOW)
    kegg_server.fail(PATH, 503, lambda: time.sleep(0.4), 503)
    script = (
        "from genenetval_cy.references.kegg.service import Service, kegg_url; print(flush=True)\n"
        f"for _ in range(3): Service().fetch(kegg_url({PATH!r}), len)"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        with ThreadPoolExecutor(3) as threads:
            list(threads.map(lambda _: fetch(), range(3)))
    times = kegg_server.times
    assert len(times) == 8
    # Only a lower bound, which a busy machine cannot break.
    assert all(fourth - first > 1 for first, fourth in zip(times, times[3:], strict=False))
