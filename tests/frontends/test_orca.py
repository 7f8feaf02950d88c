"""The real Orca reads a GTK editor through speech-dispatcher, into a PulseAudio null sink."""

import contextlib
import time

import numpy as np
import pytest

from tests.support import orca, pulse, speechd, tones
from tests.support.home import wait_until

pytestmark = pytest.mark.heavy

ORCA_HERTZ = 211  # of the hum, since Orca's usual pitch is a little above the middle
WORD_SECONDS = 0.2


@pytest.fixture
def reading(home):
    """Return a function that puts a text before Orca, and gives the desktop, sink and daemon."""
    orca.need_it()
    home.add_hum()
    home.configure("named_voices: {high: {voice: hum, pitch: 1.4}}")
    speechd.configure_for_utterd(home)
    with contextlib.ExitStack() as stack:
        sink = stack.enter_context(pulse.null_sink(home))
        daemon = stack.enter_context(home.daemon())
        client = stack.enter_context(speechd.speech_dispatcher(home))
        desktop = stack.enter_context(orca.desktop(home))
        wait_until(lambda: "browse mode." in home.hummed())

        def start(text, **options):
            desktop.start_orca(**options)
            desktop.editor(f"Start\n{text}")
            wait_until(lambda: "Start" in "".join(desktop.said()))
            client.set(OUTPUT_MODULE="utterd")
            client.wait(client.speak("a"))  # it is queued behind all that Orca has sent
            sink.wait_for_silence()
            home.forget()
            return desktop, sink, daemon

        yield start


def heard(sink, action, until=lambda: True):
    """Return the sound that follows an action, from its first loud sample to its last."""
    start = time.monotonic()
    action()
    wait_until(lambda: sink.loud_times(start) and until())
    sink.wait_for_silence()
    sound = sink.samples(start)
    loud = np.flatnonzero(np.abs(sound) > pulse.LOUD)
    return sound[loud[0] : loud[-1]]


def test_key_echo_and_reading_a_line(home, reading):
    desktop, sink, _ = reading("x != -1\n3.14 in 1987\n")
    echo = heard(sink, lambda: desktop.press("b"))
    assert desktop.said()[-1].strip() == "b"
    assert tones.hertz(echo) == pytest.approx(ORCA_HERTZ, abs=5)
    assert home.hummed() == []  # the letter was ready beforehand
    desktop.press("Down")
    wait_until(lambda: "x exclamation mark equals minus one." in " ".join(home.hummed()))
    desktop.press("Down")
    wait_until(lambda: "three point one four in nineteen eighty-seven." in " ".join(home.hummed()))
    desktop.press(orca.STOP)
    sink.wait_for_silence()
    count = len(desktop.said())
    desktop.press(orca.READ_LINE)
    wait_until(lambda: "3.14 in 1987" in "".join(desktop.said()[count:]))
    start = time.monotonic()
    wait_until(lambda: sink.loud_times(start) and tones.sounding_seconds(sink.samples(start)) > 1)


def test_the_voice_chosen_in_orca_speaks(reading):
    desktop, sink, _ = reading("la la la", voice="high")
    line = heard(sink, lambda: desktop.press("Down"))
    assert tones.hertz(line) == pytest.approx(1.4 * ORCA_HERTZ, abs=8)


def test_say_all_pauses_between_sentences(reading):
    text = "One is. Two is. We went home. Four. The end."
    desktop, sink, _ = reading(text, enableKeyEcho=False)
    sound = heard(
        sink, lambda: desktop.press(orca.SAY_ALL), lambda: desktop.caret == len(f"Start\n{text}")
    )
    # A busy machine only makes them longer.
    assert np.count_nonzero(tones.silences(sound) >= 0.2) >= 4


def test_the_caret_is_at_the_word_that_was_interrupted(reading):
    desktop, sink, _ = reading("la " * 60, enableKeyEcho=False)
    start = time.monotonic()
    desktop.press(orca.SAY_ALL)
    wait_until(lambda: len(sink.loud_times(start)) > 900)  # of 2 ms, so nine words
    desktop.press(orca.STOP)
    wait_until(lambda: desktop.caret > len("Start\n"))
    sink.wait_for_silence()
    words = tones.sounding_seconds(sink.samples(start)) / WORD_SECONDS - 1  # without "Start"
    assert words < 50
    assert (desktop.caret - len("Start\n")) / len("la ") == pytest.approx(words - 0.5, abs=2)


def test_say_all_reaches_the_end_though_the_daemon_is_killed(home, reading):
    text = "Now " + "la " * 8 + "end. Then more. The end."
    desktop, sink, daemon = reading(text, enableKeyEcho=False)
    desktop.press(orca.SAY_ALL)
    wait_until(lambda: "Now" in home.hummed("word"))
    sound = heard(sink, daemon.process.kill, lambda: desktop.caret == len(f"Start\n{text}"))
    assert "The end." not in home.hummed()
    assert not tones.is_humming(sound[-pulse.RATE // 3 :])
