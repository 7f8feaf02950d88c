"""The real speech-dispatcher, playing into a PulseAudio null sink."""

import random
import signal
import time

import numpy as np
import pytest

from tests.support import needs, pulse, speechd
from tests.support.home import wait_until


@pytest.fixture
def rig(home):
    needs.programs("speech-dispatcher", "pulseaudio", "parec", "pactl")
    home.add_hum()
    speechd.configure(home)
    home.run("setup", "speech-dispatcher")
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
    """Return the samples from the first loud one to the last."""
    client, sink, _ = rig
    time.sleep(0.2)
    start = time.monotonic()
    client.wait(int(send()))
    time.sleep(0.2)
    samples = sink.samples(start)
    loud = np.flatnonzero(np.abs(samples) > pulse.LOUD)
    assert loud.size
    return samples[loud[0] : loud[-1]]


def is_humming(samples):
    power = np.abs(np.fft.rfft(samples, pulse.RATE)) ** 2
    return power[185:215].sum() > 0.8 * power.sum()


def test_messages_settings_and_voices(home, rig):
    client = rig[0]
    assert client.command("LIST SYNTHESIS_VOICES") == [
        "hum\ten-US\tnone",
        "espeak-en-US\ten-US\tnone",
    ]
    plain = heard(rig, lambda: client.speak("It is 3.14 now"))
    assert home.hummed() == ["It is three point one four now."]
    assert is_humming(plain)
    for command in ("CHAR a", "CHAR space", "KEY shift_a", "SOUND_ICON no-such-icon"):
        assert is_humming(heard(rig, lambda c=command: client.command(c)[0]))
    client.set(RATE=100, VOLUME=0, PITCH=100)
    changed = heard(rig, lambda: client.speak("It is 3.14 now"))
    assert len(plain) / len(changed) == pytest.approx(2.7, rel=0.15)
    assert changed.std() / plain.std() == pytest.approx(0.5, rel=0.1)
    assert np.abs(np.fft.rfft(changed, pulse.RATE)).argmax() == pytest.approx(336, abs=5)
    client.set(RATE=0, PITCH=0, SPELLING="on", CAP_LET_RECOGN="icon")
    spelled = heard(rig, lambda: client.speak("Hi"))
    assert np.abs(np.fft.rfft(spelled[:600], pulse.RATE)).argmax() == pytest.approx(1200, abs=50)
    client.set(SPELLING="off", LANGUAGE="de")
    assert not is_humming(heard(rig, lambda: client.speak("Guten Tag")))


def test_marks_come_as_their_words_are_played(rig):
    client = rig[0]
    client.set(SSML_MODE="on")
    client.wait(client.speak('<speak><mark name="a"/>la la la la la <mark name="b"/>la la</speak>'))
    marks = {name: when for when, code, _, name in client.events if code == "700"}
    assert list(marks) == ["a", "b"]
    assert marks["b"] - marks["a"] == pytest.approx(1, abs=0.3)


def test_pause_and_resume(home, rig):
    client = rig[0]
    message = client.speak("One la la la. Two la. Three la.")
    client.wait(message, ["701"])
    client.command("PAUSE SELF")
    client.wait(message, ["704"])
    client.command("RESUME SELF")
    client.wait(message)
    assert client.codes(message) == ["701", "704", "705", "702"]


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


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGSTOP])
def test_speech_goes_on_without_the_daemon_and_returns_to_it(home, rig, blow):
    client, _, daemon = rig
    message = client.speak("slow " * 30 if blow == signal.SIGKILL else "la la")
    wait_until(home.hummed)
    daemon.process.send_signal(blow)
    time.sleep(0.3)
    client.cancel()
    client.wait(message)
    assert not is_humming(heard(rig, lambda: client.speak("Are you there")))
    daemon.process.kill()
    daemon.process.wait()
    with home.daemon():
        wait_until(lambda: is_humming(heard(rig, lambda: client.speak("Back again"))))
