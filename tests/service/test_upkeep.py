"""What someone who runs the daemon for a month relies on: the request log, doctor and reload."""

import json
import re
import sys

import pytest

from tests.support.peer import Peer
from utterd.config.settings import load_settings
from utterd.errors import UtterdError
from utterd.service import systemd
from utterd.service.setup import units


def test_requests_are_logged_and_counted_without_their_text(home):
    home.add_hum()
    home.configure("named_voices: {calm: {voice: hum}}")
    with home.daemon("--debug") as daemon:
        for text, voice in ("A secret.", "calm"), ("Secret fail.", None), ("Secret.", "gone"):
            with Peer(daemon.port) as peer:
                peer.say(text, voice=voice)
        rows = {row["part"]: row for row in json.loads(home.run("doctor", "--json"))}
    assert re.findall(r"Request: (.*)", re.sub(r"after \d+ ms", "after N ms", daemon.log)) == [
        "voice calm (hum), 9 characters, first sound after N ms, spoken.",
        "voice hum, 12 characters, first sound after N ms, failed.",
        "voice hum, 7 characters, first sound after N ms, spoken with a fallback.",
    ]
    assert "secret" not in daemon.log.lower()
    counts = {"spoken": 2, "cancelled": 0, "refused": 0, "failed": 1, "fell_back": 1}
    assert rows["daemon"]["counts"] == counts and "1 failed" in rows["daemon"]["text"]


def test_reload_says_what_changed_or_why_not(home):
    home.add_hum("zed")
    assert "not running" in home.run("reload", status=1)
    with home.daemon() as daemon, Peer(daemon.port) as peer:
        home.add_hum("anna")
        assert home.run("reload") == "Nothing has changed.\n"
        assert peer.say("Hi.")[0].data["utterd"]["voice"] == "zed"
        assert "Request:" not in daemon.log
        home.configure("pauses: {tail: 0.5}\nthreads: 1\nhttp_key: hush\ndebug: yes\nvoice: anna")
        home.configure("en: {tomato: tomahto}", "lexicon.yaml")
        assert home.run("reload").splitlines() == [
            "voice: none -> anna",
            "pauses.tail: 0 -> 0.5",
            "http_key: changed",
            "debug: false -> true",
            "lexicon: its file was edited",
            "Restart utterd to apply: threads.",
        ]
        home.configure("listen: tcp://127.0.0.1:1\nvoice: anna\ndebug: yes")
        assert "listen: unchanged, since --uri beats the file" in home.run("reload")
        home.configure("voise: zed")
        assert re.search("old settings stay.*Did you mean voice", home.run("reload", status=1))
        peer.send("utterd-reload")  # over TCP, and so not the owner's
        assert peer.ask("ping").type == "pong"
        assert peer.say("Hi.")[0].data["utterd"]["voice"] == "anna"
    assert daemon.log.count("old settings stay") == 1 and "Request: voice anna" in daemon.log


def test_any_plain_setting_has_a_variable(home, monkeypatch):
    home.configure("pauses: {tail: 2}")
    variables = {"PAUSES_LEAD_IN": "0,5", "LIMITS_MODELS": "2", "PRELOAD": "a b", "VERSION": "9"}
    for name, value in (variables | {"VOICE_FOLDERS": "/my voices:/more"}).items():
        monkeypatch.setenv(f"UTTERD_{name}", value)
    config = load_settings().config
    assert (config.pauses.lead_in, config.pauses.tail, config.limits.models) == (0.5, 2, 2)
    assert (config.preload, config.voice_folders) == (["a", "b"], ["/my voices", "/more"])
    monkeypatch.setenv("UTTERD_RATE", "fast")
    with pytest.raises(UtterdError, match="UTTERD_RATE: rate: is 'fast'"):
        load_settings()


def test_a_tab_that_misaligns_a_line_is_named(home):
    home.configure("pauses:\n    tail: 1\n\tclause: 1\n")
    with pytest.raises(UtterdError, match=r"line 3.*A tab indents"):
        load_settings()


def test_setup_gives_the_command_that_adds_the_watchdog(home, monkeypatch):
    monkeypatch.setattr(systemd, "is_available", lambda: False)
    assert f"{sys.executable} -m pip install systemd-python" in "".join(
        units.user_service(undo=False)
    )
    (venv := home.root / "utterd").mkdir()
    (venv / "pipx_metadata.json").touch()
    monkeypatch.setattr(sys, "prefix", str(venv))
    assert "\n  pipx inject utterd systemd-python" in "".join(units.user_service(undo=False))
