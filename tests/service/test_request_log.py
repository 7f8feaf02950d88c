"""Every request is counted and listed, refusals are logged, and none of it holds what was sent."""

import json
import re
import socket
import time
from dataclasses import replace

import pytest

from tests.support.home import Home, wait_until
from tests.support.peer import Peer
from tests.support.web import SPEECH, owner_of, read_reply, serving
from utterd.frontends.http.clients import is_listed
from utterd.service.request_log import RequestLog
from utterd.speech import Client, Outcome

SECRET = "xyzzy plugh"


@pytest.fixture(scope="module")
def served():
    with Home.temporary() as home:
        home.add_hum()
        home.configure("{http_key: sesame, allow: [], debug: true, limits: {text_chars: 100}}")
        with serving(home) as (daemon, web):
            yield daemon, replace(web, secret="sesame"), owner_of(home, web)


def over_wyoming(daemon, *events):
    """Send events, and wait for an error or the end of the speech."""
    with socket.create_connection(("127.0.0.1", daemon.port), 60) as peer:
        for kind, data in events:
            peer.sendall(json.dumps({"type": kind, "data": data}).encode() + b"\n")
        heard = b""
        while not (b'"error"' in heard or b'"audio-stop"' in heard):
            heard += (piece := peer.recv(1 << 16))
            assert piece


def not_http(web):
    with web.socket() as peer:
        peer.sendall(f"{SECRET}\r\n\r\n".encode())
        assert read_reply(peer).status == 400


def synthesize(daemon, **data):
    over_wyoming(daemon, ("synthesize", {"text": SECRET} | data))


def too_long_a_stream(daemon):
    chunks = [("synthesize-chunk", {"text": f"{SECRET}. " * 5})] * 2
    over_wyoming(daemon, ("synthesize-start", {}), *chunks)


CURL = {"User-Agent": f"curl/8 {SECRET}"}
# fmt: off
REQUESTS = {
    "spoken": (lambda d, w: w.ask(SPEECH, {"input": SECRET}, CURL),
               "curl at 127.0.0.1 over HTTP", "spoken", None),
    "key": (lambda d, w: replace(w, secret="xyzzy").say(SECRET),
            "over HTTP", "refused", "the key is missing or wrong (HTTP 401)"),
    "field": (lambda d, w: w.say(SECRET, response_format=SECRET), "HTTP", "refused", "(HTTP 400)"),
    "voice": (lambda d, w: w.say(SECRET, voice=SECRET), "HTTP", "refused", "is not installed"),
    "host": (lambda d, w: w.ask("/v1/models", headers={"Host": "xyzzy.example.org"}),
             "HTTP", "refused", "`http_hosts` (HTTP 403)"),
    "route": (lambda d, w: w.ask("/xyzzy"), "HTTP", "refused", "(HTTP 404)"),
    "change": (lambda d, w: w.ask("/api/lexicon/save", {"word": SECRET}),
               "HTTP", "refused", "only the owner"),
    "not HTTP": (lambda d, w: not_http(w), "at 127.0.0.1 over HTTP", "refused", "not valid HTTP"),
    "failed": (lambda d, w: w.ask("/api/speech", {"text": "fail"}), "HTTP", "failed", "the voice"),
    "Wyoming": (lambda d, w: synthesize(d, voice={"name": SECRET}),
                "at 127.0.0.1 over Wyoming", "spoken", None),
    "option": (lambda d, w: synthesize(d, utterd={"priority": SECRET}),
               "Wyoming", "refused", "not valid Wyoming"),
    "stream": (lambda d, w: too_long_a_stream(d), "Wyoming", "refused", "too long"),
}
# fmt: on


@pytest.mark.parametrize("case", REQUESTS)
def test_a_request_is_counted_once_and_listed(served, case):
    daemon, web, owner = served
    send, client, result, cause = REQUESTS[case]
    before, began = owner.json("/api/status")["counts"], int(time.time())
    send(daemon, web)
    wait_until(lambda: owner.json("/api/status")["counts"] != before)
    status = owner.json("/api/status")
    row, counts = status["recent"][0], status["counts"]
    assert client in row["client"] and row["result"] == result and row["time"] >= began
    assert cause in row["cause"] if cause else row["cause"] is None
    assert counts | {"fell_back": 0} == before | {"fell_back": 0, result: before[result] + 1}
    assert web.metric(f'requests_total{{result="{result}"}}') == counts[result]
    assert result != "refused" or f"{row['client']} was refused: {row['cause']}" in daemon.log
    assert "xyzzy" not in daemon.log + json.dumps(status) + web.ask("/metrics").body.decode()


def test_what_the_page_asks_by_itself_is_not_listed(served):
    _, web, owner = served
    before, visitor = owner.json("/api/status"), replace(web, secret="old")
    paths = "/api/status", "/api/lexicon", "/favicon.ico", "/api/versions", "/health"
    assert [visitor.ask(path).status for path in paths] == [401, 401, 404, 200, 200]
    after = owner.json("/api/status")
    assert (after["counts"], after["recent"]) == (before["counts"], before["recent"])


def test_a_preview_that_races_with_signing_out_is_not_listed():
    assert not is_listed("POST", "/api/reading", 401) and not is_listed("POST", "/api/sounds", 401)
    assert is_listed("POST", "/api/speech", 401)


def test_only_the_owner_sees_who_asked(served):
    daemon, web, owner = served
    web.say("Hello.")
    assert owner.json("/api/status")["recent"] and not web.json("/api/status")["recent"]
    with Peer(daemon.port) as peer:
        peer.send("utterd-status")
        assert "recent" not in peer.read().data


def refusal(address, cause="invalid_api_key"):
    return Outcome("refused", client=Client("HTTP", address), cause=cause)


def test_a_flood_fills_neither_the_log_nor_the_list(caplog):
    now = 0
    log = RequestLog(lambda: now)
    for _ in range(1000):
        log.observe(refusal("10.0.0.1"))
    assert [row.count for row in log.recent] == [1000] and len(caplog.messages) == 1
    for number in range(1000):
        log.observe(refusal(f"fe80::{number}"))
    assert (len(log.recent), len(caplog.messages), log.counts["refused"]) == (50, 10, 2000)
    now += 61
    log.observe(refusal("10.0.0.1"))
    left_out = re.findall(r"left out before this one: (\d+)", caplog.text)
    assert len(caplog.messages) == 11 and 11 + sum(map(int, left_out)) == log.counts["refused"]


def test_a_screen_reader_does_not_push_out_other_clients():
    log = RequestLog()
    log.observe(refusal("10.0.0.1"))
    for _ in range(200):
        log.observe(Outcome("spoken", client=Client("Wyoming"), is_interactive=True))
    reader = "a screen reader on this machine over Wyoming"
    assert [row.client for row in log.recent] == [reader] * 10 + ["a client at 10.0.0.1 over HTTP"]
