"""What every engine must do. A new engine adds a way to install one of its voices."""

import numpy as np
import pytest

from utterd.engines import BUILT_IN, find_engine
from utterd.engines.protocol import Timing, Utterance
from utterd.engines.runtime import Runtime
from utterd.voices import DEFAULT_VOICE
from utterd.voices.catalogue import read_catalogue

INSTALLED = {
    "piper": lambda request: request.getfixturevalue("piper_store").get(DEFAULT_VOICE),
    "phonon": lambda request: request.getfixturevalue("phonon_voice"),
    "csm": lambda request: request.getfixturevalue("csm_voice"),
    "plapre": lambda request: request.getfixturevalue("plapre_voice"),
}


@pytest.fixture(scope="module", params=BUILT_IN)
def loaded(request):
    installed = INSTALLED[request.param](request)
    model = find_engine(request.param).load(installed.model_folder, Runtime())
    return model, model.voice(installed.folder, None)


def audio(synthesis):
    return np.concatenate([piece for piece in synthesis if not isinstance(piece, Timing)])


def test_every_engine_has_a_catalogue_and_every_catalogue_an_engine():
    assert {voice.engine for voice in read_catalogue().values()} == set(BUILT_IN)


def test_audio_comes_in_finite_mono_chunks(loaded):
    chunks = list(loaded[1].speak(Utterance("The lights are on in the kitchen.")))
    assert len(chunks) > 1
    assert all(c.dtype == np.float32 and c.ndim == 1 and np.isfinite(c).all() for c in chunks)


def test_the_seed_decides_the_audio(loaded):
    first, again, other = (audio(loaded[1].speak(Utterance("Hello.", seed))) for seed in (1, 1, 2))
    np.testing.assert_array_equal(first, again)
    assert not np.array_equal(first, other)


def test_an_abandoned_utterance_leaves_nothing_behind(loaded):
    _, voice = loaded
    expected = audio(voice.speak(Utterance("Good night.")))
    abandoned = voice.speak(Utterance("Something else entirely."))
    next(abandoned)
    abandoned.close()
    np.testing.assert_array_equal(audio(voice.speak(Utterance("Good night."))), expected)


def test_a_paused_utterance_is_not_disturbed(loaded):
    model, voice = loaded
    expected = audio(voice.speak(Utterance("Good night to you.")))
    paused = voice.speak(Utterance("Good night to you."))
    start = next(paused)
    if model.traits.pausable:
        audio(voice.speak(Utterance("Wait.")))
    np.testing.assert_array_equal(audio([start, *paused]), expected)


@pytest.mark.parametrize("text", ["[[h@loU]]", "<|endoftext|>", "水 ü 🙂", "?", "x" * 100])
def test_odd_text_is_no_error(loaded, text):
    for chunk in loaded[1].speak(Utterance(text)):
        assert np.isfinite(chunk).all()
