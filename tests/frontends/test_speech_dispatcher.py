"""The real speech-dispatcher, playing into a PulseAudio null sink."""

import random
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import psutil
import pytest

from tests.support import needs, pulse, speechd
from tests.support.home import running, wait_until
from tests.support.tones import hertz, is_humming


@pytest.fixture
def rig(home):
    needs.programs("speech-dispatcher", "pulseaudio", "parec", "pactl")
    home.add_hum()
    speechd.configure_for_utterd(home)
    with (
        pulse.null_sink(home) as sink,
        home.daemon() as daemon,
        speechd.speech_dispatcher(home) as client,
    ):
        assert "utterd" in client.command("LIST OUTPUT_MODULES")  # or eSpeak would pass for us
        client.set(OUTPUT_MODULE="utterd", LANGUAGE="en")
        wait_until(lambda: "browse mode." in home.hummed())
        home.forget()
        yield client, sink, daemon


def heard(rig, send):
    """Return the samples from the first loud one to the last, less a busy machine's dropouts."""
    client, sink, _ = rig
    sink.wait_for_silence()
    start = time.monotonic()
    client.wait(int(send()))
    wait_until(lambda: sink.loud_times(start))
    sink.wait_for_silence()
    samples = sink.samples(start)
    samples = samples[np.convolve(samples != 0, np.ones(9), "same") > 0]
    loud = np.flatnonzero(np.abs(samples) > pulse.LOUD)
    return samples[loud[0] : loud[-1]]


def test_messages_settings_and_voices(home, rig):
    client = rig[0]
    voices = client.command("LIST SYNTHESIS_VOICES")
    assert voices[:3] == [
        "hum\ten-US\tnone",
        "hum+natural\ten-US\tnatural",
        "espeak-en-US\ten-US\tnone",
    ]
    assert {"espeak-cy\tcy\tnone", "espeak-pt-BR\tpt-BR\tnone"} < set(voices)
    plain = heard(rig, lambda: client.speak("It is 3.14 now"))
    assert home.hummed() == ["It is three point one four now."]
    assert is_humming(plain)
    for command in ("CHAR a", "CHAR space", "KEY shift_a", "SOUND_ICON no-such-icon"):
        assert is_humming(heard(rig, lambda c=command: client.command(c)[0]))
    client.set(RATE=100, VOLUME=0, PITCH=100)
    changed = heard(rig, lambda: client.speak("It is 3.14 now"))
    assert len(plain) / len(changed) == pytest.approx(2.7, rel=0.15)
    assert changed.std() / plain.std() == pytest.approx(0.5, rel=0.1)
    assert hertz(changed) == pytest.approx(336, abs=5)
    client.set(RATE=0, PITCH=0, SPELLING="on", CAP_LET_RECOGN="icon")
    spelled = heard(rig, lambda: client.speak("Hi"))
    assert np.abs(np.fft.rfft(spelled[:600], pulse.RATE)).argmax() == pytest.approx(1200, abs=50)
    client.set(SPELLING="off", LANGUAGE="de")
    assert not is_humming(heard(rig, lambda: client.speak("Guten Tag")))


def test_marks_come_as_their_words_are_played(home, rig):
    client, _, daemon = rig

    def marks():
        return {name: when for when, code, _, name in client.events if code == "700"}

    client.set(SSML_MODE="on")
    message = client.speak(
        '<speak><mark name="a"/>la gated la la la <mark name="b"/>la gated</speak>'
    )
    # Neither is late: each comes while the word after its own is held back.
    assert list(wait_until(marks)) == ["a"]
    opened = time.monotonic()
    home.open_gate()
    wait_until(lambda: "b" in marks())
    home.open_gate()
    client.wait(message)
    assert "eSpeak takes over" not in daemon.log
    assert list(marks()) == ["a", "b"]
    # Nor is it early: four words, 0.8 s, play first. No machine can make that shorter.
    assert marks()["b"] - opened > 0.6


def test_the_reading_is_faithful_unless_the_voice_says_natural(home, rig):
    client = rig[0]
    client.wait(client.speak("sleep 10 min"))
    client.set(SYNTHESIS_VOICE="hum+natural")
    client.wait(client.speak("sleep 10 min"))
    assert home.hummed() == ["sleep ten min.", "sleep ten minutes."]


def test_voice_types_and_a_changed_language(home, rig):
    client = rig[0]
    client.set(VOICE_TYPE="CHILD_FEMALE")
    higher = heard(rig, lambda: client.speak("la la la"))
    assert hertz(higher) == pytest.approx(270, abs=5)
    client.set(VOICE_TYPE="MALE1", SYNTHESIS_VOICE="hum")
    assert is_humming(heard(rig, lambda: client.speak("Good day")))
    client.set(LANGUAGE="da")
    assert not is_humming(heard(rig, lambda: client.speak("God dag")))
    client.set(LANGUAGE="en")
    assert is_humming(heard(rig, lambda: client.speak("Good day")))


def test_a_client_keeps_its_language_while_another_speaks(home, rig):
    client = rig[0]
    client.set(SYNTHESIS_VOICE="hum")
    client.wait(client.speak("Good day"))
    client.set(LANGUAGE="de")
    assert not is_humming(heard(rig, lambda: client.speak("Guten Tag")))
    other = ["spd-say", "--wait", "--output-module", "utterd", "--language", "en", "Meanwhile"]
    subprocess.run(other, env=home.env, check=True)
    assert not is_humming(heard(rig, lambda: client.speak("Bis bald")))
    assert home.hummed() == ["Good day.", "Meanwhile."]


def test_a_reload_applies_the_screen_readers_options(home, rig):
    client = rig[0]
    client.set(RATE=100)
    usual = heard(rig, lambda: client.speak("la " * 12))
    home.configure("screen_reader: {rate_boost: true}")
    assert "rate_boost: false -> true" in home.run("reload")
    assert len(heard(rig, lambda: client.speak("la " * 12))) < 0.7 * len(usual)


@pytest.mark.parametrize("before", ["", "Done before. "])
def test_a_pause_takes_effect_in_mid_sentence_and_resumes_at_its_start(home, rig, before):
    client, sink, _ = rig
    sentence = "Now " + "a " * 45 + "end."  # over 9 s, or 4,500 loud fragments
    message = client.speak(before + sentence)
    wait_until(lambda: len(sink.loud_times()) > 400)
    client.command("PAUSE SELF")
    client.wait(message, ["704"])
    assert len(sink.loud_times()) < 4000
    home.forget()
    client.command("RESUME SELF")
    assert wait_until(home.hummed)[0] == sentence


def test_pause_and_resume(home, rig):
    client = rig[0]
    message = client.speak("One la la la la la la la la la. Two la la la la. Three la.")
    client.wait(message, ["701"])
    client.command("PAUSE SELF")
    client.wait(message, ["704"])
    client.command("RESUME SELF")
    client.wait(message)
    assert client.codes(message) == ["701", "704", "705", "702"]


@pytest.mark.heavy
def test_400_rapid_cancels_give_400_closing_events(rig):
    client, pauses, messages = rig[0], random.Random(0), []
    for number in range(400):
        client.cancel()
        messages.append(client.speak(f"Line {number} of many"))
        time.sleep(pauses.uniform(0, 0.03))
    client.wait(messages[-1])
    closings = [number for _, code, number, _ in client.events if code in speechd.CLOSING]
    assert sorted(closings) == messages
    assert is_humming(heard(rig, lambda: client.speak("Still here")))


def test_the_module_closes_each_of_400_rapid_messages_once(home):
    home.add_hum()
    module, pauses = [Path(sys.executable).with_name("sd_utterd")], random.Random(0)
    pipes = {"stdin": subprocess.PIPE, "stdout": (home.root / "replies").open("wb"), "bufsize": 0}
    with home.daemon(), pipes["stdout"], running(module, env=home.env, **pipes) as process:
        process.stdin.write(b"INIT\n")
        for number in range(400):
            process.stdin.write(b"STOP\nSPEAK\nLine %d of many\n.\n" % number)
            time.sleep(pauses.uniform(0, 0.01))
        process.stdin.write(b"QUIT\n")
        assert process.wait(30) == 0
    events = re.findall(rb"(?m)^70([1-4]) ", (home.root / "replies").read_bytes())
    assert re.fullmatch(rb"(1[23]){400}", b"".join(events))


def test_a_stop_is_not_confirmed_so_soon_that_the_server_could_ignore_it(home):
    home.add_hum()
    module = [Path(sys.executable).with_name("sd_utterd")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with home.daemon(), running(module, env=home.env, **pipes) as process:
        process.stdin.write(b"INIT\n")
        for _ in range(10):
            start = time.monotonic()
            process.stdin.write(b"SPEAK\n%b\n.\nSTOP\n" % (b"la " * 30))
            process.stdin.flush()
            assert b"703 STOP\n" in iter(process.stdout.readline, b"")
            assert time.monotonic() - start >= 0.02  # a busy machine only makes it longer


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGSTOP])
def test_speech_goes_on_without_the_daemon_and_returns_to_it(home, rig, blow):
    client, sink, daemon = rig
    if blow == signal.SIGKILL:
        message = client.speak("la gated " + "la " * 28)
        home.wait_at_gate()
        daemon.process.send_signal(blow)
        wait_until(lambda: len(sink.loud_times()) > 200)  # twice as much as was hummed
    else:
        message = client.speak("la la")
        wait_until(home.hummed)
        daemon.process.send_signal(blow)
        wait_until(lambda: psutil.Process(daemon.process.pid).status() == psutil.STATUS_STOPPED)
    client.cancel()
    client.wait(message)
    assert not is_humming(heard(rig, lambda: client.speak("Are you there")))
    daemon.process.kill()
    daemon.process.wait()
    with home.daemon():
        wait_until(lambda: is_humming(heard(rig, lambda: client.speak("Back again"))))
