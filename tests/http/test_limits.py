"""Slow, huge and endless requests. The server runs in the test's process, to show its accounts."""

import asyncio
import contextlib
import json
import socket
import threading
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.home import Home, wait_until
from tests.support.web import SPEECH, Web, raw_speech, read_reply, speech_head
from utterd.frontends.http.errors import HttpError
from utterd.frontends.http.fields import Fields
from utterd.frontends.http.server import HttpServer
from utterd.frontends.limits import Limits, Workload
from utterd.speech import Pipeline, SpeechOptions


@pytest.fixture(scope="module")
def running():
    loop, workload = asyncio.new_event_loop(), Workload()
    with Home.temporary() as home, socket.create_server(("127.0.0.1", 0)) as listener:
        pipeline = Pipeline(home.store, SpeechOptions("espeak"))
        server = HttpServer(pipeline, workload)
        loop.run_until_complete(server.start([listener]))
        (thread := threading.Thread(target=loop.run_forever)).start()
        yield Web(listener.getsockname()[1]), workload, pipeline
        for close in (server.close, pipeline.aclose):
            asyncio.run_coroutine_threadsafe(close(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


@pytest.fixture
def limited(running):
    """Return a client of a server with these limits. Afterwards, it must hold nothing."""
    web, workload, pipeline = running

    def with_limits(kind=Limits, **limits):
        workload.limits = kind(**limits)
        return web

    yield with_limits
    wait_until(lambda: workload.held_bytes == pipeline.status().requests == 0)


def test_too_much_text_or_json(limited):
    web = limited(text_chars=100)
    assert web.say("a " * 50).status == 200
    assert "over 100 characters" in web.say("a " * 51).error["message"]
    assert web.say("a " * 51).status == web.say("a", more=[[]] * 30_000).status == 413


def test_a_huge_body_is_refused_before_it_is_sent(limited):
    with limited().socket() as peer:
        peer.sendall(speech_head(10**12))
        reply = read_reply(peer)
    assert (reply.status, reply.error["code"]) == (413, "too_long")


def test_an_endless_body_is_refused_and_then_cut_off(limited):
    with limited(body_bytes=1000).socket() as peer:
        chunk = b"400\r\n" + b" " * 0x400 + b"\r\n"
        peer.sendall(speech_head(None) + chunk)
        assert read_reply(peer).status == 413
        with pytest.raises(ConnectionError):
            wait_until(lambda: peer.sendall(chunk))


def test_a_slow_head_or_body(limited):
    web = limited(idle_seconds=0.2)
    with web.socket() as silent, web.socket() as head, web.socket() as body:
        head.sendall(speech_head(9)[:30])
        body.sendall(speech_head(9) + b"{")
        assert read_reply(body).status == 408
        assert silent.recv(1) == head.recv(1) == b""


def test_a_client_that_does_not_read_loses_its_connection(limited, running):
    with limited(write_seconds=0.3).socket() as peer:
        peer.sendall(raw_speech(input="This goes on and on. " * 9999))
        assert peer.recv(12) == b"HTTP/1.1 200"
        wait_until(lambda: running[2].status().requests == 0)
        with pytest.raises(ConnectionResetError):
            peer.makefile("rb").read()


def test_waiting_text_counts_against_everybodys_limit(limited, running):
    web = limited(header_bytes=999, body_bytes=300_000, text_chars=300_000, total_queue_bytes=1)
    text = "Goes on. " * 30_000
    with contextlib.ExitStack() as stack:
        body = {"input": text, "response_format": "pcm"}
        statuses = [stack.enter_context(web.open(SPEECH, body)).status for _ in range(6)]
        assert statuses == [200] * 5 + [429]
        assert running[1].held_bytes > 5 * len(text)
        assert web.say("Smoke in the hall.").status == 200


def test_too_many_connections(limited, monkeypatch):
    # On a busy machine, either limit could turn a refusal into a reset.
    monkeypatch.setattr("utterd.frontends.acceptor._CLOSING_SECONDS", 60)
    monkeypatch.setattr("utterd.frontends.acceptor._POLITE_REFUSALS", 1000)
    web = limited(connections=2)
    with contextlib.ExitStack() as stack:
        wait_until(lambda: stack.enter_context(web.open("/v1/test")).status == 200)
        wait_until(lambda: stack.enter_context(web.open("/v1/test")).status == 200)
        reply = web.say("Hello.")
    assert (reply.status, reply.headers["Retry-After"]) == (429, "1")
    assert "Try again later" in reply.error["message"]
    wait_until(lambda: web.ask("/v1/test").status == 200)


def test_allow_applies_to_new_and_open_connections(limited):
    class Narrow(Limits):  # the real ones let in all of loopback, which is all that a test has
        def allows(self, host):
            return host == "127.0.0.1"

    stranger = replace(limited(), source="127.0.0.3")
    with stranger.socket() as early:
        early.sendall(raw_speech(input="a"))
        assert read_reply(early).status == 200
        assert limited(Narrow).say("a").status == 200
        early.sendall(raw_speech(input="a"))
        replies = [read_reply(early), stranger.ask("/health")]
    assert all(reply.status == 403 and "`allow`" in reply.error["message"] for reply in replies)


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        ((SPEECH, b"{"), 400),
        ((SPEECH, b"[]"), 400),
        ((SPEECH, b"\xff"), 400),
        ((SPEECH, b"[" * 9000), 400),
        ((SPEECH, b'{"input": "a", "speed": NaN}'), 400),
        ((SPEECH, b"\x1f\x8b", {"Content-Encoding": "gzip"}), 400),
        ((SPEECH, None, {"Cookie": "a" * 20_000}), 400),
        ((SPEECH,), 405),
        (("/page/../server.py",), 404),
    ],
    ids=lambda value: str(value)[:40],
)
def test_every_error_has_openais_shape(limited, request_, status):
    reply = limited().ask(*request_)
    assert (reply.status, reply.error["type"]) == (status, "invalid_request_error")


def test_json_as_windows_saves_it(limited):
    web, body = limited(), '{\r\n"input": "Café",\r\n"response_format": "PCM"}\r\n'
    for encoding in ("utf-8-sig", "utf-16"):
        heard = web.ask(SPEECH, body.encode(encoding)).body
        assert len(heard) == pytest.approx(len(web.say("Café").body), 0.1)


SCALARS = (
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(st.characters(codec=None))
)
VALUES = SCALARS | st.lists(SCALARS) | st.dictionaries(st.text(), SCALARS)


@given(VALUES.map(lambda value: json.dumps({"x": value}).encode()) | st.binary())
def test_any_body_gives_a_sound_value_or_a_400(body):
    readers = [
        lambda fields: fields.text("x").encode(),
        lambda fields: 1 <= fields.number("x", 1, 2, 1) <= 2,
        lambda fields: fields.choice("x", {"a": 1}, "a") == "a",
        lambda fields: isinstance(fields.flag("x"), bool),
    ]
    for is_sound in readers:
        try:
            assert is_sound(Fields.parse(bytearray(body)))
        except HttpError as error:
            assert error.status == 400
