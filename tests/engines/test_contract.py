"""What every engine must do. A new engine adds a way to install one of its voices."""

import numpy as np
import pytest

from utterd.engines import BUILT_IN, find_engine
from utterd.engines.protocol import Timing, Utterance
from utterd.engines.runtime.sessions import Runtime
from utterd.voices import DEFAULT_VOICE
from utterd.voices.catalogue import read_catalogue

INSTALLED = {
    "piper": lambda request: request.getfixturevalue("piper_store").get(DEFAULT_VOICE),
    "kokoro": lambda request: request.getfixturevalue("kokoro_voice"),
    "hibari": lambda request: request.getfixturevalue("hibari_voice"),
    "phonon": lambda request: request.getfixturevalue("small_phonon_voice"),
    "csm": lambda request: request.getfixturevalue("csm_voice"),
    "plapre": lambda request: request.getfixturevalue("plapre_voice"),
}
MARKS = dict.fromkeys(["kokoro", "phonon", "csm", "plapre"], pytest.mark.heavy)
NOISELESS = ["kokoro"]
pytestmark = pytest.mark.usefixtures("kokoro_in_short_steps")


@pytest.fixture(
    scope="module", params=[pytest.param(name, marks=MARKS.get(name, ())) for name in BUILT_IN]
)
def loaded(request):
    installed = INSTALLED[request.param](request)
    model = find_engine(request.param).load(installed.model_folder, Runtime())
    return model, model.voice(installed.folder, None), request.param


def audio(synthesis):
    return np.concatenate([piece for piece in synthesis if not isinstance(piece, Timing)])


def test_every_engine_has_a_catalogue_and_every_catalogue_an_engine():
    assert {voice.engine for voice in read_catalogue().values()} == set(BUILT_IN)


def test_audio_comes_in_finite_mono_chunks(loaded):
    chunks = list(loaded[1].speak(Utterance("The lights are on in the kitchen.")))
    assert sum(bool(chunk.any()) for chunk in chunks) > 1  # an empty one only gives up a turn
    assert all(c.dtype == np.float32 and c.ndim == 1 and np.isfinite(c).all() for c in chunks)


def test_the_seed_decides_the_audio(loaded):
    first, again, other = (audio(loaded[1].speak(Utterance("Hello.", seed))) for seed in (1, 1, 2))
    np.testing.assert_array_equal(first, again)
    assert np.array_equal(first, other) == (loaded[2] in NOISELESS)


AT_ONCE_AND_AT_ITS_FIRST_SOUND = pytest.mark.parametrize("is_far_enough", [np.ndim, np.any])


@AT_ONCE_AND_AT_ITS_FIRST_SOUND
def test_an_abandoned_utterance_leaves_nothing_behind(loaded, is_far_enough):
    voice = loaded[1]
    expected = audio(voice.speak(Utterance("Good night.")))
    abandoned = voice.speak(Utterance("Something else entirely."))
    next(filter(is_far_enough, abandoned))
    abandoned.close()
    np.testing.assert_array_equal(audio(voice.speak(Utterance("Good night."))), expected)


@AT_ONCE_AND_AT_ITS_FIRST_SOUND
def test_a_paused_utterance_is_not_disturbed(loaded, is_far_enough):
    model, voice, _ = loaded
    expected = audio(voice.speak(Utterance("Good night to you, and sleep well.")))
    paused = voice.speak(Utterance("Good night to you, and sleep well."))
    start = next(filter(is_far_enough, paused))
    assert model.traits.pausable
    audio(voice.speak(Utterance("Wait.")))
    assert len(start) < len(expected)
    np.testing.assert_array_equal(audio([start, *paused]), expected)


def test_odd_text_is_spoken_and_leaves_the_voice_as_it_was(loaded):
    voice = loaded[1]
    expected = audio(voice.speak(Utterance("Hello.")))
    for text in "[[h@loU]]", "<|endoftext|>", "水 ü 🙂", "x" * 100:
        samples = audio(voice.speak(Utterance(text)))
        assert np.isfinite(samples).all(), text
        assert samples.std() > expected.std() / 10, text
    assert all(np.isfinite(chunk).all() for chunk in voice.speak(Utterance("?")))  # may be silent
    np.testing.assert_array_equal(audio(voice.speak(Utterance("Hello."))), expected)
