from pathlib import Path

import numpy as np
import pytest

from utterd.audio.loudness import speech_level_db
from utterd.engines import espeak
from utterd.engines.protocol import Utterance
from utterd.voices.builtin import espeak_voice


def speak(text, language="en-US", **options):
    return list(
        espeak.load(Path(), None).voice(Path(language), None).speak(Utterance(text, **options))
    )


def length(text, language="en-US", **options):
    return sum(map(len, speak(text, language, **options)))


def test_its_recorded_level_is_its_real_one():
    voice = espeak_voice("en")
    samples = np.concatenate(speak(voice.model.info.test_sentence))
    assert speech_level_db(samples, 22050) == pytest.approx(voice.record.level_db, abs=2)


def test_speed():
    text = "The morning train was late again"
    assert length(text) / length(text, speed=2) == pytest.approx(2, rel=0.15)


@pytest.mark.parametrize("language", ["da-DK", "de", "no-NO", "pt-BR", "zh-CN"])
def test_a_language_is_not_read_as_english(language):
    assert abs(length("77 777", language) / length("77 777") - 1) > 0.03


def test_word_times():
    timing, *chunks = speak("Æble, a considerably longer one", timed=True)
    gaps = np.diff([*timing.word_starts, sum(map(len, chunks))])
    assert len(gaps) == 5
    assert 0 < gaps[1] < gaps[2] / 3


def test_text_is_never_a_command():
    assert length("\x0180S hello hello hello") == pytest.approx(
        length("80S hello hello hello"), rel=0.03
    )
