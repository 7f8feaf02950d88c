"""Speech that is shortened by its phonemes' durations, and letters that share one pitch."""

import itertools
import string

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from utterd.audio.pitch import median_pitch
from utterd.engines import find_engine
from utterd.engines.fast_speech import Rhythm, hastened, plan
from utterd.engines.protocol import Timing, Utterance
from utterd.engines.runtime.sessions import Runtime
from utterd.voices import DEFAULT_VOICE

RATE = 16000
SENTENCE = "The morning train was late, so we walked along the river and talked about the weather."
CAPITAL_RISE = 2**0.3  # what Orca's pitch for capitals comes to


@pytest.fixture(scope="module", params=["hibari", "piper"])
def voice_and_rate(request, hibari_voice, installed_piper):
    voice = hibari_voice if request.param == "hibari" else installed_piper(DEFAULT_VOICE)
    model = find_engine(request.param).load(voice.model_folder, Runtime(threads=2))
    return model.voice(voice.folder, None), voice.model.info.sample_rate


def audio_of(pieces):
    return np.concatenate([piece for piece in pieces if not isinstance(piece, Timing)])


def test_short_sounds_keep_the_most_and_pauses_the_least():
    edges = [4000, 4800, 8000, 11200, 14400]
    _, heard = plan(Rhythm(RATE, edges, pauses=[(8000, 11200)]), 3)
    _, short, long, pause, _ = np.diff(heard) / np.diff([0, *edges])
    assert 1 >= short > 1.5 * long > 3 * pause
    assert heard[-1] == pytest.approx(edges[-1] / 3)


@given(
    st.lists(st.integers(0, 5000), min_size=1, max_size=20).filter(any),
    st.lists(st.tuples(st.integers(0, 9000), st.integers(0, 9000)), max_size=3),
    st.floats(1.001, 6),
)
def test_a_plan_keeps_every_sound_in_order_and_lengthens_none(lengths, pauses, factor):
    edges = list(itertools.accumulate(lengths))
    taken, heard = plan(Rhythm(RATE, edges, pauses), factor)
    assert (taken[0], taken[-1]) == (0, edges[-1])
    assert np.all((np.diff(heard) > 0) & (np.diff(heard) <= np.diff(taken) + 1e-6))
    assert heard[-1] <= edges[-1] / factor + 1e-6


def test_each_tone_keeps_its_pitch_and_level_and_is_heard_when_the_timing_says():
    pitches, edges = [90, 310, 140], [9600, 12800, 20800]
    phases = 2 * np.pi * np.cumsum(np.repeat(pitches, np.diff([0, *edges]))) / RATE
    pieces = [Timing((0, *edges[:-1]), tuple(edges)), np.sin(phases).astype(np.float32)]
    timing, *chunks = hastened((piece for piece in pieces), Rhythm(RATE, edges), 3)
    audio = audio_of(chunks)
    assert len(audio) == pytest.approx(edges[-1] / 3, abs=100)
    for hertz, start, end in zip(pitches, timing.word_starts, timing.word_ends, strict=True):
        tone = audio[start + 160 : end - 160]
        assert np.abs(np.fft.rfft(tone, RATE)).argmax() == pytest.approx(hertz, rel=0.04)
        assert tone.std() == pytest.approx(0.707, rel=0.06)


@pytest.mark.parametrize("speed", [2, 6.5])
def test_a_real_voice_reaches_the_speed_with_its_words_in_order(voice_and_rate, speed):
    voice, rate = voice_and_rate
    usual = audio_of(voice.speak(Utterance(SENTENCE)))
    timing, *chunks = voice.speak(Utterance(SENTENCE, speed=speed, timed=True))
    fast = audio_of(chunks)
    assert len(usual) / len(fast) == pytest.approx(speed, rel=0.15)
    assert median_pitch(fast, rate) == pytest.approx(median_pitch(usual, rate), rel=0.15)
    assert len(timing.word_starts) == len(SENTENCE.split())
    assert np.all(np.diff(timing.word_starts) > 0)
    assert 0.8 * len(fast) < timing.word_starts[-1] < len(fast)


def test_every_capital_is_above_every_small_letter(voice_and_rate):
    voice, rate = voice_and_rate
    letters = (Utterance(f"{letter}.", clear=True) for letter in string.ascii_uppercase)
    pitches = [median_pitch(audio_of(voice.speak(letter)), rate) for letter in letters]
    assert min(pitches) * CAPITAL_RISE > 1.08 * max(pitches)
