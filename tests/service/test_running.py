"""Reloading, unloading, limits and faults in a running daemon."""

import signal

import psutil
import pytest

from tests.support.home import wait_until
from tests.support.needs import PIPER_VOICES
from tests.support.peer import Peer, samples_of
from utterd.voices import DEFAULT_VOICE


def reload(daemon):
    before = len(daemon.log)
    daemon.process.send_signal(signal.SIGHUP)
    wait_until(lambda: any(word in daemon.log[before:] for word in ("Reloaded", "stay in force")))
    return daemon.log[before:]


def test_reload_drops_no_speech_and_a_bad_file_changes_nothing(home):
    home.add_hum()
    home.add_hum("other", "da")
    with home.daemon() as daemon, Peer(daemon.port) as speaking, Peer(daemon.port) as peer:
        speaking.send("synthesize", text="word gated " + "word " * 58)
        start = speaking.until("audio-chunk")
        home.configure("da:\n  hej: dav\n", "lexicon.yaml")
        home.configure("voice: other\nthreads: 1\n")
        assert "Restart utterd to apply: threads" in reload(daemon)
        home.open_gate()
        assert len(samples_of(start + speaking.until("audio-stop"))) / 16000 == pytest.approx(
            12, abs=0.3
        )
        for bad, cause in (
            ("voise: hum", "Did you mean voice?"),
            ("voice: nobody", "no voice named"),
            ("lexicon: ~x.yaml", "Cannot read"),
        ):
            home.configure(bad)
            assert cause in reload(daemon)
            assert peer.say("hej")[0].data["utterd"]["voice"] == "other"
            assert home.hummed()[-1] == "dav."


def test_idle_voices_are_unloaded_and_preloaded_ones_kept(home):
    for name, language in ("hum", "en"), ("kept", "da"), ("visitor", "de"):
        home.add_hum(name, language)
    home.configure("preload: [kept]\nunload_after_seconds: 0.3")
    with home.daemon() as daemon, Peer(daemon.port) as peer:
        assert len(daemon.workers) == 2
        for times in (1, 2):
            assert len(samples_of(peer.say("Hallo.", voice={"name": "visitor"})))
            wait_until(lambda n=times: daemon.log.count("Unloaded visitor") == n)
        assert peer.ask("utterd-status").data["models"] == ["hum on cpu", "kept on cpu"]


def test_limits_on_connections_and_time(home):
    home.add_hum()
    home.configure("limits: {connections: 2}")
    with home.daemon() as daemon:
        with Peer(daemon.port) as endless, Peer(daemon.port):
            endless.send("synthesize-start")
            with Peer(daemon.port) as third, Peer(home.socket) as screen_reader:
                assert "2 clients are connected" in third.read().data["text"]
                assert screen_reader.ask("ping").type == "pong"
        # One limit at a time, so that none runs out while another is being tried.
        home.configure("limits: {write_seconds: 0.3}")
        reload(daemon)
        with Peer(daemon.port) as deaf:
            deaf.send("synthesize", text="word " * 5000)
            wait_until(lambda: "read nothing for 0.3 s" in daemon.log)
        home.configure("limits: {idle_seconds: 1.5}")
        reload(daemon)
        with Peer(daemon.port) as endless:
            endless.send("synthesize-start")
            assert "idle for 1.5 s" in endless.until("audio-stop")[-1].data["text"]


@pytest.mark.parametrize(("blow", "cause"), [(signal.SIGKILL, "died"), (signal.SIGSTOP, "hung")])
def test_a_worker_killed_or_frozen_in_mid_sentence(home, blow, cause):
    home.add_hum()
    text = "la gated la"
    if blow == signal.SIGSTOP:  # the gate would pass for a hang, so an unread text holds the work
        home.configure("limits: {step_seconds: 1}")
        text = "word " * 5000
    with home.daemon() as daemon:
        with Peer(daemon.port) as peer:
            peer.send("synthesize", text=text)
            peer.until("audio-chunk")
            daemon.workers[0].send_signal(blow)
            assert cause in peer.until("audio-stop")[-1].data["text"]
        with Peer(daemon.port) as peer:
            assert len(samples_of(peer.say("Again.")))
        assert len(daemon.workers) == 1


def test_even_a_frozen_worker_ends_with_a_killed_daemon(home):
    home.add_hum()
    with home.daemon() as daemon:
        (worker,) = daemon.workers
        worker.suspend()
        daemon.process.kill()
        wait_until(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)


def test_a_corrupt_model_fails_alone_and_says_how_to_mend_it(home, piper_store):
    broken = home.copy_voice(piper_store.get(DEFAULT_VOICE))
    (broken.model_folder / "decoder.onnx.data").write_bytes(b"rot")
    home.add_hum()
    with home.daemon("--voice", "hum") as daemon:
        with Peer(daemon.port) as peer:
            assert "voices remove" in peer.say("Hi.", voice={"name": broken.name})[-1].data["text"]
        with Peer(daemon.port) as peer:
            options = {"voice": {"name": broken.name}, "utterd": {"priority": "interactive"}}
            assert samples_of(peer.say("Hi.", **options)).max() > 0.1
            assert samples_of(peer.say("Hi.")).max() > 0.1
        wait_until(lambda: "not rendered ahead" in daemon.log)
    assert "voices remove" in home.run("serve", "--uri", "tcp://127.0.0.1:0", status=1)


def test_describe_needs_no_worker(home):
    home.add_hum()
    with home.daemon() as daemon, Peer(daemon.port) as speaking, Peer(daemon.port) as peer:
        speaking.send("synthesize", text="Now gated.")
        speaking.until("audio-chunk")
        home.wait_at_gate()
        assert peer.ask("describe").type == "info"
        assert peer.ask("utterd-status").data["requests"] == 1


@pytest.mark.parametrize("count", [1, pytest.param(len(PIPER_VOICES), marks=pytest.mark.heavy)])
def test_every_listed_voice_speaks_offline(home, installed_piper, count):
    for name in PIPER_VOICES[:count]:
        home.copy_voice(installed_piper(name))
    home.variables["HF_HUB_OFFLINE"] = "1"
    with home.daemon() as daemon, Peer(daemon.port) as peer:
        for voice in peer.ask("describe").data["tts"][0]["voices"]:
            events = peer.say("Hello.", voice={"name": voice["name"]})
            assert events[0].data["utterd"]["voice"] == voice["name"]
            assert samples_of(events).max() > 0.2
