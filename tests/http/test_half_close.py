"""Clients that close their sending side, as nc does, and those that only seem to."""

import http.client
import socket

import pytest

from tests.support.home import Home, wait_until
from tests.support.web import raw_speech, read_reply, serving, speech_head

CANCELLED = 'requests_total{result="cancelled"}'


@pytest.fixture(scope="module")
def served():
    with Home.temporary() as home:
        home.add_hum()
        with serving(home) as (_, web):
            yield home, web


def send_all(peer, request):
    peer.sendall(request)
    peer.shutdown(socket.SHUT_WR)


@pytest.mark.parametrize("version", ["1.1", "1.0"])
def test_the_whole_answer_comes_and_then_the_end(served, version):
    web = served[1]
    with web.socket() as peer:
        send_all(peer, raw_speech(version, input="one two three"))
        reply = read_reply(peer)
        assert peer.recv(1) == b""
    assert (reply.status, reply.body) == (200, web.say("one two three").body)


def test_every_waiting_request_is_answered(served):
    health = b"GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n"
    with served[1].socket() as peer:
        send_all(peer, health + raw_speech(input="one") + raw_speech(voice=1) + health)
        answers = peer.makefile("rb").read().split(b"HTTP/1.1 ")
    assert [answer[:3] for answer in answers] == [b"", b"200", b"200", b"400", b"200"]
    assert not any(answer.endswith(b"H") for answer in answers)


def test_a_body_that_stops_short_ends_the_connection(served):
    with served[1].socket() as peer:
        send_all(peer, speech_head(99) + b"{")
        assert peer.recv(1) == b""


@pytest.mark.parametrize("last", ["Four five.", "fail."])
def test_closing_it_during_the_answer_changes_nothing(served, last):
    home, web = served
    with web.socket() as peer:
        peer.sendall(raw_speech(input=f"one two gated {last}"))
        response = http.client.HTTPResponse(peer)
        response.begin()
        home.wait_at_gate()
        peer.shutdown(socket.SHUT_WR)
        assert web.metric("open_requests") == 1
        home.open_gate()
        if last == "fail.":
            with pytest.raises(http.client.IncompleteRead):
                response.read()
        else:
            assert len(response.read()) / 48000 == pytest.approx(5 * 0.2, abs=0.15)


@pytest.mark.parametrize("text", ["gated before any sound", "with sound, gated later"])
def test_a_hang_up_with_nothing_unread_still_cancels(served, text):
    """Only unread bytes make a close send a reset, so this one looks like a half close."""
    home, web = served
    cancelled = web.metric(CANCELLED)
    with web.socket() as peer:
        peer.sendall(raw_speech(input=text))
        home.wait_at_gate()
        peer.settimeout(0.2)
        with pytest.raises(TimeoutError):
            while peer.recv(1 << 16):
                pass
    wait_until(lambda: web.metric(CANCELLED) == cancelled + 1)
    home.open_gate()
