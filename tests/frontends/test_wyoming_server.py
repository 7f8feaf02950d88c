import socket

import numpy as np
import pytest
from wyoming.info import Info

from tests.support.home import wait_until
from tests.support.peer import Peer, samples_of


@pytest.fixture
def daemon(home):
    home.add_hum()
    with home.daemon() as daemon:
        yield daemon


def kinds(events):
    return list(dict.fromkeys(event.type for event in events))


def test_describe_lists_a_voice_installed_meanwhile(home, daemon):
    with Peer(daemon.port) as peer:
        peer.send("no-such-event")
        assert peer.ask("ping", text="hi").data == {"text": "hi"}
        home.add_hum("dane", "da-DK")
        (program,) = Info.from_event(peer.ask("describe")).tts
        assert program.supports_synthesize_streaming
        assert [voice.name for voice in program.voices] == [
            "hum",
            "dane",
            "espeak-en-US",
            "espeak-da-DK",
        ]
        assert program.voices[1].languages == ["da_DK", "da-DK", "da"]
        assert len(samples_of(peer.say("Hej.", voice={"name": "dane"})))


@pytest.mark.parametrize("transport", ["tcp", "unix"])
def test_a_stream_then_a_lone_request(home, daemon, transport):
    with Peer(daemon.port if transport == "tcp" else home.socket) as peer:
        peer.send("synthesize-start", voice=None)
        for chunk in ["Hi. ", "All ", "set."]:
            peer.send("synthesize-chunk", text=chunk)
        peer.send("synthesize", text="Hi. All set.")
        peer.send("synthesize-stop")
        streamed = peer.until("synthesize-stopped")
        lone = peer.say("Hi. All set.", voice={"name": None})
    assert kinds(streamed) == ["audio-start", "audio-chunk", "audio-stop", "synthesize-stopped"]
    assert kinds(lone) == ["audio-start", "audio-chunk", "audio-stop"]
    np.testing.assert_array_equal(samples_of(streamed), samples_of(lone))
    assert home.hummed() == ["Hi.", "All set."] * 2
    assert "All set" not in daemon.log


def test_plain_text_format_turns_markup_off(home, daemon):
    text = 'Say <sub alias="this">that</sub>.'
    with Peer(daemon.port) as peer:
        peer.say(text)
        peer.say(text, text_format="ssml")
        peer.say(text, text_format="text")
        peer.send("synthesize-start", text_format="text")
        peer.send("synthesize-chunk", text=text)
        peer.send("synthesize-stop")
        peer.until("synthesize-stopped")
    unstated, ssml, plain, streamed = home.hummed()
    assert unstated == ssml == "Say this."
    assert plain == streamed and "alias" in plain and "that" in plain


def test_describe_is_answered_in_the_middle_of_speech(daemon):
    with Peer(daemon.port) as peer:
        peer.send("synthesize", text="la gated la")
        peer.until("audio-chunk")
        peer.send("describe")
        assert peer.until("info", "audio-stop")[-1].type == "info"


@pytest.mark.parametrize("transport", ["tcp", "unix"])
def test_a_client_may_close_its_sending_side(home, daemon, transport):
    with Peer(daemon.port if transport == "tcp" else home.socket) as peer:
        peer.send("synthesize", text="la gated la")
        peer.socket.shutdown(socket.SHUT_WR)
        home.open_gate()
        assert len(samples_of(peer.until("audio-stop"))) > 9000
        assert peer.read() is None


@pytest.mark.parametrize("transport", ["tcp", "unix"])
def test_hanging_up_stops_the_work(home, daemon, transport):
    with Peer(daemon.port if transport == "tcp" else home.socket) as peer:
        peer.send("synthesize", text="la gated " + "la " * 198)
        peer.until("audio-chunk")
        home.wait_at_gate()
    home.open_gate()
    with Peer(daemon.port) as peer:
        wait_until(lambda: peer.ask("utterd-status").data["requests"] == 0)
        peer.say("Next.")
    assert home.hummed("word")[-1] == "Next."
    assert len(home.hummed("word")[:-1]) < 8


def test_clients_that_never_read_or_finish_hold_up_nobody(home, daemon):
    with Peer(daemon.port) as deaf, Peer(daemon.port) as endless, Peer(daemon.port) as polite:
        deaf.send("synthesize", text="word " * 5000)
        endless.send("synthesize-start")
        endless.send("synthesize-chunk", text="Well")
        wait_until(home.hummed)
        # Requests take turns, so the deaf one could get as far as this one does.
        assert len(samples_of(polite.say("la " * 300)))
        assert len(samples_of(polite.say("Hello.")))
        assert sum(not word.startswith("la") for word in home.hummed("word")) < 150


@pytest.mark.parametrize(
    ("wire", "cause"),
    [
        (b"[]\n", "JSON object"),
        (b'{"type": "x", "payload_length": 1000000000000}\n' + bytes(300_000), "more than"),
        (b'{"type": "synthesize", "data": {"text": 5}}\n', '"text" string'),
        (b'{"type": "synthesize-chunk", "data": {"text": "a"}}\n', "synthesize-start"),
        (b'{"type": "synthesize-start", "data": {"utterd": {"seed": -1}}}\n', "seed"),
        (b'{"type": "synthesize", "data": {"text": "%b"}}\n' % (b"a" * 1_000_001), "in parts"),
    ],
    ids=range(6),
)
def test_a_bad_request_gets_one_error_and_one_log_line(daemon, wire, cause):
    before = daemon.log
    with Peer(daemon.port) as peer:
        peer.socket.sendall(wire)
        error = peer.read()
        assert error.type == "error"
        assert cause in error.data["text"]
        assert peer.read() is None
    assert daemon.log.removeprefix(before).count("\n") == 1


def test_a_failure_in_mid_sentence_is_an_error_event(daemon):
    with Peer(daemon.port) as peer:
        assert kinds(peer.say("Now crash.")) == ["audio-start", "audio-chunk", "error"]
    with Peer(daemon.port) as peer:
        assert len(samples_of(peer.say("Again.")))
