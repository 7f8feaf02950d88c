"""A private bus, and jeepney as an independent client."""

import json
import os
import signal
import struct
import subprocess
import time

import psutil
import pytest
from jeepney import DBusAddress, MatchRule, Properties, message_bus, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import DBusErrorResponse, unwrap_msg

from tests.support import needs, pulse
from tests.support.home import running, wait_until
from utterd.frontends.dbus import BUS_NAME, OBJECT_PATH

SPIEL = DBusAddress(OBJECT_PATH, BUS_NAME, "org.freedesktop.Speech.Provider")
OURS = SPIEL.with_interface("org.utterd.Speaker")


@pytest.fixture
def bus(home):
    needs.programs("dbus-daemon")
    home.add_hum()
    address = home.variables["DBUS_SESSION_BUS_ADDRESS"]
    home.variables["UTTERD_URI"] = "tcp://127.0.0.1:0"
    home.be_patient()
    home.run("setup", "dbus")
    command = ["dbus-daemon", "--session", "--nofork", "--print-address", f"--address={address}"]
    with running(command, env=home.env, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        with open_dbus_connection(address, enable_fds=True) as connection:
            yield connection


def call(bus, address, method, signature=None, *arguments):
    message = new_method_call(address, method, signature, arguments)
    return unwrap_msg(bus.send_and_get_reply(message, timeout=30))


def synthesize(bus, text, voice="hum", is_ssml=False):
    ours, theirs = os.pipe()
    try:
        call(bus, SPIEL, "Synthesize", "hssddbs", theirs, text, voice, 1.0, 1.0, is_ssml, "")
    finally:
        os.close(theirs)
    return os.fdopen(ours, "rb")


def events_of(pipe):
    """Return each event, with the seconds of audio before it."""
    with pipe:
        assert pipe.read(4) == b"0.01"
        events, seconds = [], 0
        while kind := pipe.read(1):
            if kind == b"\1":
                (size,) = struct.unpack("=I", pipe.read(4))
                assert size + 5 <= 4096
                seconds += len(pipe.read(size)) / 2 / 16000
            else:
                *fields, length = struct.unpack("=BIII", pipe.read(13))
                events.append((*fields, pipe.read(length), round(seconds, 1)))
    return events


def test_a_client_starts_the_daemon_by_listing_its_voices(bus):
    ((_, voices),) = unwrap_msg(bus.send_and_get_reply(Properties(SPIEL).get("Voices"), timeout=60))
    (pid,) = call(bus, message_bus, "GetConnectionUnixProcessID", "s", BUS_NAME)
    psutil.Process(pid).terminate()  # our own bus started it
    name, _, form, features, languages = voices[0]
    assert (name, features & 1, languages) == ("hum", 1, ["en-US"])
    assert form == "audio/x-spiel,format=S16LE,channels=1,rate=16000"


def test_audio_with_word_and_mark_events(home, bus):
    with home.daemon():
        assert events_of(synthesize(bus, "Æble  <s> 25 kg")) == [
            (1, 0, 4, b"", 0),
            (1, 6, 9, b"", 0.2),
            (1, 10, 12, b"", 1.2),
            (1, 13, 15, b"", 1.4),
        ]
        marked = synthesize(bus, '<speak>la <mark name="m"/>la</speak>', is_ssml=True)
        assert events_of(marked) == [(4, 0, 0, b"m", 0.2)]
        with pytest.raises(DBusErrorResponse, match="no voice"):
            synthesize(bus, "Hi", voice="nobody")


def test_an_unread_pipe_blocks_nobody_and_closing_it_cancels(home, bus):
    with home.daemon():
        unread = synthesize(bus, "word " * 2000)
        assert len(events_of(synthesize(bus, "one more"))) == 2
        unread.close()
        wait_until(lambda: json.loads(call(bus, OURS, "Status")[0])["requests"] == 0)
        assert home.hummed("word").count("word") < 100


def test_scripts_can_say_and_stop(home, bus):
    needs.programs("pulseaudio", "parec", "pactl")
    (home.root / ".asoundrc").write_text("pcm.!default { type pulse }\n")
    home.variables["HOME"] = str(home.root)
    rule = MatchRule(type="signal", interface=OURS.interface, member="Finished")
    bus.send_and_get_reply(message_bus.AddMatch(rule))
    with pulse.null_sink(home) as sink, home.daemon(), bus.filter(rule, bufsize=9) as signals:
        assert call(bus, OURS, "ListVoices")[0][0] == ("hum", "en-US")
        (first,) = call(bus, OURS, "Say", "ss", "la la", "")
        assert bus.recv_until_filtered(signals, timeout=30).body == (first, "done")
        wait_until(sink.loud_times)
        sink.wait_for_silence()
        start, (second,) = time.monotonic(), call(bus, OURS, "Say", "ss", "la " * 500, "hum")
        wait_until(lambda: sink.loud_times(start))
        call(bus, OURS, "Stop")
        assert bus.recv_until_filtered(signals, timeout=30).body == (second, "stopped")


def test_a_reloaded_limit_holds_here_too(home, bus):
    with home.daemon() as daemon:
        home.configure("limits: {text_chars: 10}")
        daemon.process.send_signal(signal.SIGHUP)
        wait_until(lambda: "Reloaded" in daemon.log)
        with pytest.raises(DBusErrorResponse, match="over 10 characters"):
            synthesize(bus, "More than ten.")
        with pytest.raises(DBusErrorResponse, match="over 10 characters"):
            call(bus, OURS, "Say", "ss", "More than ten.", "")


def test_spiel_names_a_lone_character_and_reads_faithfully(home, bus):
    with home.daemon():
        for text, voice in (" ", "hum"), ("(", "hum"), ("9 km", "hum"), ("9 km", "hum+natural"):
            assert len(events_of(synthesize(bus, text, voice))) == len(text.split() or text)
    assert {"space.", "left paren.", "nine km.", "nine kilometers."} <= set(home.hummed())


def test_spiel_is_told_of_a_new_voice_and_sorts_espeak_last(home, bus):
    rule = MatchRule(type="signal", member="PropertiesChanged", path=OBJECT_PATH)
    bus.send_and_get_reply(message_bus.AddMatch(rule))
    with home.daemon(), bus.filter(rule) as signals:
        home.add_hum("fr_FR-zed", "fr-FR")
        _, voices = bus.recv_until_filtered(signals, timeout=30).body[1]["Voices"]
    by_label = [voice[1] for voice in sorted(voices) if "+" not in voice[1]]
    assert by_label == ["fr_FR-zed", "hum", "espeak-en-US", "espeak-fr-FR"]


def test_a_script_can_say_plain_text(home, bus):
    needs.programs("pulseaudio", "parec", "pactl")
    (home.root / ".asoundrc").write_text("pcm.!default { type pulse }\n")
    home.variables["HOME"] = str(home.root)
    with pulse.null_sink(home), home.daemon():
        call(bus, OURS, "SayPlain", "ss", "Use <break/> here", "")
        assert "break" in wait_until(home.hummed)[0]
