import time

import pytest
import requests

import genenetval_cy as gnv
from genenetval_cy.panel.jobs import Jobs
from genenetval_cy.panel.server import create_app
from genenetval_cy.panel.workspace import Workspace
from tests.panel.running import panel_process

HOME = "http://127.0.0.1:5000"


@pytest.fixture
def client(standin):
    return create_app(Workspace(gnv.Cytoscape(standin.url)), "secret").test_client()


@pytest.mark.parametrize(
    ("path", "headers"),
    [
        ("/", {}),
        ("/main.js", {}),
        ("/wrong/", {}),
        ("/sécret/", {}),
        ("/api/poll", {}),
        ("/secret/", {"Host": "example.org:5000"}),
        ("/secret/api/poll", {"Origin": "http://example.org"}),
        ("/secret/api/poll", {"Origin": "http://127.0.0.1:5001"}),
        ("/secret/api/poll", {"Origin": "null"}),
    ],
)
def test_everything_needs_the_token_our_host_and_our_origin(client, standin, path, headers):
    for method in ("GET", "POST"):
        reply = client.open(path, method=method, base_url=HOME, headers=headers, json={})
        assert reply.status_code == 403
        assert b"secret" not in reply.data
    assert standin.log == []


def test_the_page_is_confined_to_its_own_files(client):
    with client.get("/secret/", base_url=HOME) as reply:
        policy = reply.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy
        assert "Access-Control-Allow-Origin" not in reply.headers
    assert client.get("/secret/..%2Fserver.py", base_url=HOME).status_code == 404


@pytest.mark.parametrize(
    ("action", "body", "status"),
    [("poll", {}, 200), ("poll", {"x": 1}, 400), ("poll", [], 400), ("_network", {}, 404),
     ("score", {}, 404), ("result", {"network": "none"}, 409)],
)  # fmt: skip
def test_only_listed_actions_with_their_own_arguments_run(client, action, body, status):
    assert client.post(f"/secret/api/{action}", base_url=HOME, json=body).status_code == status


def test_a_job_stops_when_cancelled_or_replaced():
    jobs = Jobs()
    with jobs.start("work") as first, jobs.start("work") as second:
        second("Scoring", 1, 2)
        assert [job.stage for job in jobs.report()] == ["Scoring"]
        jobs.cancel("work")
        for job in (first, second):
            with pytest.raises(gnv.GeneNetValError, match="Cancelled"):
                job("Scoring", 2, 2)
    assert jobs.report() == []


def test_no_open_serves_without_cytoscape(standin):
    standin.stop()
    with panel_process(standin.url, "--no-open", "--port", "0") as (url, _):
        assert url.startswith("http://127.0.0.1:")
        assert "Cytoscape" in requests.post(url + "api/poll", json={}, timeout=30).json()["problem"]


def docked_urls(standin, count):
    for _ in range(200):
        shown = [r.body["url"] for r in standin.log if r.path == "commands/cybrowser/show"]
        if len(shown) >= count:
            break
        time.sleep(0.1)
    return shown


def test_there_is_one_panel_and_it_docks_again_after_a_restart(standin):
    with panel_process(standin.url) as (url, _):
        assert docked_urls(standin, 1) == [url]
        with panel_process(standin.url) as (second_url, second):
            assert (second_url, second.wait(60)) == (url, 0)
        standin.restart()
        assert docked_urls(standin, 3) == [url] * 3
