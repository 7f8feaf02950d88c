"""One client, however it behaves, costs the others no speech and the machine no memory."""

import contextlib
import json
import os
import resource
import socket

import psutil
import pytest

from tests.support import needs
from tests.support.home import UTTERD, running, wait_until
from tests.support.hub import stand_in_hub
from tests.support.peer import Peer, samples_of
from utterd.voices import DEFAULT_VOICE


@pytest.fixture
def daemon(home):
    home.add_hum()
    with home.daemon() as daemon:
        yield daemon


def open_requests(peer):
    return peer.ask("utterd-status").data["requests"]


def megabytes(daemon):
    return psutil.Process(daemon.process.pid).memory_info().rss / 1e6


def test_tcp_clients_that_hang_up_before_any_audio_have_their_work_stopped(home, daemon):
    with Peer(daemon.port) as watcher:
        daemon.workers[0].suspend()  # so that no audio is written, which would reveal the hang-up
        for _ in range(20):
            with Peer(daemon.port) as peer:
                assert peer.ask("synthesize", text="A long sentence.").type == "audio-start"
        wait_until(lambda: not open_requests(watcher))
        daemon.workers[0].resume()
        watcher.say("Next.")
    assert len(home.hummed()) <= 2


def test_a_client_that_half_closes_and_leaves_later_is_noticed(daemon):
    with Peer(daemon.port) as watcher:
        daemon.workers[0].suspend()
        with socket.create_connection(("127.0.0.1", daemon.port)) as peer:
            peer.sendall(b'{"type": "synthesize", "data": {"text": "Hello."}}\n')
            peer.shutdown(socket.SHUT_WR)
            while not peer.recv(4096).endswith(b" "):
                assert open_requests(watcher) == 1
        wait_until(lambda: not open_requests(watcher))


def test_describe_is_answered_behind_any_number_of_requests(daemon):
    daemon.workers[0].suspend()
    with Peer(daemon.port) as peer:
        for _ in range(50):
            peer.send("synthesize", text="Hello.")
        peer.send("describe")
        assert peer.until("info")[-1].type == "info"
        daemon.workers[0].resume()
        for _ in range(50):
            assert len(samples_of(peer.until("audio-stop")))


@pytest.mark.no_forking
def test_queued_text_is_limited_and_its_memory_given_back(daemon):
    before, text = megabytes(daemon), "word " * 199_999
    with contextlib.ExitStack() as stack:

        def queue(count):
            """Return the refusal, if there is one."""
            peer = stack.enter_context(Peer(daemon.port))
            for _ in range(count):
                peer.send("synthesize", text=text)
            peer.send("ping")
            return peer.until("pong")[-1].data.get("text")

        assert "This client has too much" in queue(12)
        refusals = [queue(4) for _ in range(20)]
        assert refusals[0] is None
        assert "utterd has too much" in refusals[-1]
        assert 40 < megabytes(daemon) - before < 120
        with Peer(daemon.port) as modest:
            assert len(samples_of(modest.say("Smoke in the hall.")))
    wait_until(lambda: megabytes(daemon) - before < 15)


@pytest.mark.parametrize("tag", ['<break time="0s"/>', '<mark name="m"/>', "<p>"])
def test_others_are_answered_during_a_flood_of_tags(daemon, tag):
    with Peer(daemon.port) as flood, Peer(daemon.port) as other:
        flood.ask("synthesize", text=tag * (999_000 // len(tag)))
        assert [open_requests(other) for _ in range(10)] == [1] * 10


def test_an_event_of_countless_values_is_refused(daemon):
    with Peer(daemon.port) as peer:
        assert peer.ask("ping", text="a, [b]: " * 100_000).type == "pong"
        assert "too many values" in peer.ask("ping", text=[[]] * 100_000).data["text"]


def test_the_least_recently_used_model_makes_room(home):
    for name in ("hum", "a", "b", "c"):
        home.add_hum(name, amplitude=0.4 + len(home.store.names()) / 100)
    home.configure("voice: hum\nlimits: {models: 3}")
    with home.daemon() as daemon, Peer(daemon.port) as peer:
        for name in "abac":
            assert len(samples_of(peer.say("Hi.", voice={"name": name})))
        assert peer.ask("utterd-status").data["models"] == ["hum on cpu", "a on cpu", "c on cpu"]
        assert len(daemon.workers) == 3


def test_a_stalled_reader_holds_no_model_and_loses_no_audio(home):
    for name in ("hum", "a", "b"):
        home.add_hum(name, amplitude=0.4 + len(home.store.names()) / 100)
    home.configure("voice: hum\nlimits: {models: 2}")
    text = "a " * 49
    with home.daemon() as daemon, Peer(daemon.port) as stalled, Peer(daemon.port) as other:
        expected = samples_of(other.say(text * 2, voice={"name": "a"}))
        stalled.send("synthesize", text=text * 2, voice={"name": "a"})
        start = stalled.until("audio-chunk")
        assert len(samples_of(other.say("Hi.", voice={"name": "b"})))
        assert "Unloaded a" in daemon.log
        assert samples_of(start + stalled.until("audio-stop")).tolist() == expected.tolist()


def test_a_worker_that_cannot_start_is_an_error_and_a_log_line(home, daemon):
    home.add_hum("other", "da")
    process, usual = psutil.Process(daemon.process.pid), resource.getrlimit(resource.RLIMIT_NOFILE)
    with Peer(daemon.port) as peer:
        peer.ask("describe")
        taken = {int(number) for number in os.listdir(f"/proc/{process.pid}/fd")}  # noqa: PTH208
        first_free = min(set(range(999)) - taken)
        process.rlimit(resource.RLIMIT_NOFILE, (first_free + 1, usual[1]))
        error = peer.say("Hej.", voice={"name": "other"})[-1]
    assert "could not start: Too many open files" in error.data["text"]
    assert daemon.log.count("could not start") == 1
    process.rlimit(resource.RLIMIT_NOFILE, usual)
    with Peer(daemon.port) as peer:
        assert len(samples_of(peer.say("Hej.", voice={"name": "other"})))


def test_excess_connections_are_closed_at_once_with_one_log_line(home):
    home.add_hum()
    home.configure("limits: {connections: 8}")
    with home.daemon() as daemon, contextlib.ExitStack() as stack:
        process, log = psutil.Process(daemon.process.pid), daemon.log
        before = process.num_fds()
        peers = [stack.enter_context(Peer(daemon.port)) for _ in range(100)]
        assert all("8 clients are connected" in peer.read().data["text"] for peer in peers[8:])
        assert process.num_fds() <= before + 8 + 5
        assert daemon.log.removeprefix(log).count("\n") == 1
        assert peers[0].ask("ping").type == "pong"


def test_unix_and_tcp_connections_are_counted_apart(home):
    home.add_hum()
    home.configure("limits: {connections: 2}")
    with home.daemon() as daemon, Peer(home.socket) as first, Peer(home.socket) as second:
        assert (first.ask("ping").type, second.ask("ping").type) == ("pong", "pong")
        with Peer(daemon.port) as network, Peer(home.socket) as third:
            assert network.ask("ping").type == "pong"
            assert third.read().type == "error"


def test_describe_is_answered_during_the_first_download(home):
    graph = needs.stock_piper(DEFAULT_VOICE)
    files = {path.name: path.read_bytes() for path in graph.parent.iterdir()}
    serve = [*UTTERD, "serve", "--uri", "tcp://127.0.0.1:0"]
    with stand_in_hub(home, files) as hub:
        hub.fault = "stall"
        with running(serve, env=home.env) as process:
            assert hub.stalling.wait(60)
            children = psutil.Process(process.pid).children()
            with Peer(home.socket) as waiting, Peer(home.socket) as peer:
                waiting.send("synthesize", text="Hello.")
                (voice,) = peer.ask("describe").data["tts"][0]["voices"]
                assert voice["name"] == "espeak-en-US"
                assert samples_of(peer.say("Hi.", utterd={"priority": "interactive"})).any()
                process.terminate()
                assert waiting.read().data["code"] == "shutdown"
            process.wait()
            assert not psutil.wait_procs(children, 20)[1], "the download ends with the daemon"


@pytest.mark.parametrize(
    ("asked", "held"), [({"rate": 11}, {"rate": 6.5}), ({"volume": -1}, {"volume": 0})]
)
def test_factors_are_held_to_their_range(daemon, asked, held):
    with Peer(daemon.port) as peer:
        first, second = (samples_of(peer.say("la la la", utterd=each)) for each in (asked, held))
        assert first.tolist() == second.tolist()
        event = {"type": "synthesize", "data": {"text": "a", "utterd": {"rate": float("nan")}}}
        peer.socket.sendall(json.dumps(event).encode() + b"\n")
        assert peer.read().data["code"] == "bad-request"
