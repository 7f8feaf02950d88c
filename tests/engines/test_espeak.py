from pathlib import Path

import numpy as np
import pytest

from utterd.audio.loudness import speech_level_db
from utterd.engines import espeak
from utterd.engines.espeak import library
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


def test_each_language_is_its_own_and_an_unknown_one_is_english():
    def phonemes(language):
        speak("7", language)
        return library.espeak().clauses("77", ipa=True, separator=" ")[0][0]

    languages = ["en", "da-DK", "de", "no-NO", "pt-BR", "zh-CN"]
    assert len(set(map(phonemes, languages))) == len(languages)
    assert phonemes("xx") == phonemes("en")


def test_word_times():
    timing, *chunks = speak("Æble, a considerably longer one", timed=True)
    gaps = np.diff([*timing.word_starts, sum(map(len, chunks))])
    assert len(gaps) == 5
    assert 0 < gaps[1] < gaps[2] / 3


def test_text_is_never_a_command():
    assert length("\x0180S hello hello hello") == pytest.approx(
        length("80S hello hello hello"), rel=0.03
    )
