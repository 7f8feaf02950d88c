"""Kokoro on its real weights, against the published graph."""

import string
import threading
from statistics import median

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.kokoro import compare, spoken, stock_audio
from tests.support.peer import Peer, samples_of
from tests.support.sounds import utterance_of
from utterd.engines import kokoro
from utterd.engines.espeak.misaki import Phonemizer
from utterd.engines.kokoro import pacing
from utterd.engines.kokoro.stages import FRAME, SAMPLE_RATE
from utterd.engines.protocol import Timing, Utterance
from utterd.engines.runtime.sessions import Runtime
from utterd.errors import UtterdError

SIGNS = ".,?!… AIOQSTWYabdefhijklmnopstuvwxzɑɒæðʤəɛɜɡɪŋɔɹɾrʁʃʧʦʊʌθʒˈˌːᵊᵻ\u0303"
SENTENCE = "The kettle has boiled, and your toast is ready."
UNSEEN = [
    ("Dinner is ready downstairs.", 0.8),
    ("Is anybody home right now?", 1.0),
    ("A parcel was left beside the garage this afternoon.", 1.3),
    (
        "When the last guests had gone we carried the chairs back into the house, "
        "locked the shed and sat for a while in the dark listening to the frogs.",
        1.0,
    ),
]


@pytest.fixture(scope="module")
def runtime():
    return Runtime()


@pytest.fixture(scope="module")
def voice(kokoro_voice, runtime):
    return kokoro.load(kokoro_voice.model_folder, runtime).voice(kokoro_voice.folder, None)


@pytest.mark.parametrize(
    ("locale", "text", "expected"),
    [
        ("en-US", "Later, my boy chose joy.", "lˈATəɹ, mI bˈY ʧˈOz ʤˈY."),
        ("en-US", "nutshell bottle", "nˈʌtʃɛl bˈɑTᵊl"),
        ("en-GB", "Go there now?", "ɡˌQ ðɛː nˈW?"),
        ("en-US", "the [[ʃɪvˈɔːn]]'s [[dʒˈeɪ]], too", "ðə ʃɪvˈɔnz ʤˈA, tˈu."),
        ("en-US", "I was... well… tired.", "I wʌz… wˈɛl… tˈIəɹd."),
        ("it", "ciao pizza", "ʧˈao pˈiʦːa"),
        ("fr", "bon", "bˈɔ\u0303"),
    ],
)
def test_phonemes_are_written_as_the_model_learnt_them(locale, text, expected):
    phonemizer = Phonemizer(locale, {sign: 1 + index for index, sign in enumerate(SIGNS)})
    utterance = utterance_of(text) if "[[" in text else Utterance(text)
    assert "".join(phonemizer.pieces(utterance)) == expected


@given(st.floats(1.6, 20), st.integers(1, 4))
def test_the_plan_never_lets_a_machine_that_keeps_up_run_dry(pace, cores):
    frame_work, in_hand, playing = cores * pacing.FRAME_SECONDS / pace, 0.0, False
    for _ in range(30):
        size = pacing.stretch_frames(in_hand, frame_work, cores, pacing.MOST_FRAMES)
        playing = playing or pacing.may_start(in_hand, size, frame_work)
        in_hand -= playing * (size + pacing.CONTEXT_FRAMES) * frame_work
        assert in_hand >= 0
        in_hand += size * cores * pacing.FRAME_SECONDS
    assert size == pacing.MOST_FRAMES


@pytest.mark.parametrize(("pace", "starts"), [(4, True), (1.2, False)])
def test_only_a_quick_machine_starts_on_a_quarter_of_a_second(pace, starts):
    frame_work, in_hand = 2 * pacing.FRAME_SECONDS / pace, 0.25
    size = pacing.stretch_frames(in_hand, frame_work, 2, pacing.MOST_FRAMES)
    assert pacing.may_start(in_hand, size, frame_work) == starts


@given(st.floats(1.6, 20), st.integers(1, 4), st.integers(0, 4))
def test_one_opening_step_is_enough_to_start(pace, cores, silent_frames):
    frame_work = cores * pacing.FRAME_SECONDS / pace
    usual = pacing.stretch_frames(0, frame_work, cores, pacing.MOST_FRAMES)
    opening = pacing.opening_frames(0, usual, frame_work, cores)
    in_hand = (opening * cores - silent_frames) * pacing.FRAME_SECONDS
    size = pacing.stretch_frames(in_hand, frame_work, cores, pacing.MOST_FRAMES)
    assert pacing.may_start(in_hand, size, frame_work)
    assert opening <= usual + 4


@pytest.mark.usefixtures("kokoro_in_short_steps")
@pytest.mark.parametrize("speed", [0.7, 1.5])
def test_with_the_stock_statistics_the_windows_give_the_stock_audio(kokoro_folder, voice, speed):
    expected = stock_audio(kokoro_folder, voice, SENTENCE, speed)
    sentence = voice.sentence(voice.phonemizer.phonemize(SENTENCE), speed)
    list(voice.model.stages.encode(sentence))
    voice.model.stages.generate(sentence)
    del sentence["wave"]
    frames = pacing.sounding(sentence["energy"][0])
    chunks = list(voice.model.float_windows.generate(sentence, frames, runs_dry=None))
    assert len(chunks) > 1
    np.testing.assert_allclose(
        np.concatenate(chunks), expected[frames.start * FRAME : frames.stop * FRAME], atol=1e-3
    )


def test_the_audio_does_not_depend_on_where_it_is_cut(voice):
    np.testing.assert_array_equal(
        spoken(voice, SENTENCE, awaited=False), spoken(voice, SENTENCE, yielding=True)
    )


def test_predicted_statistics_sound_like_the_stock_graph(kokoro_folder, voice, whisper):
    found = [compare(kokoro_folder, voice, *each) for each in UNSEEN]
    assert not any(np.array_equal(each.streamed, each.stock) for each in found)
    scores = [each.pesq for each in found]
    assert median(scores) >= 4.2 and min(scores) >= 3.7
    assert max(abs(each.level_db) for each in found) <= 2
    assert max(each.skipped_peak for each in found) < 0.005
    ours, stock = (
        whisper.word_errors([text for text, _ in UNSEEN], whisper.transcribe(clips, SAMPLE_RATE))
        for clips in zip(*((each.streamed, each.stock) for each in found), strict=True)
    )
    assert ours <= stock < 0.05


@pytest.mark.parametrize(
    ("text", "options"),
    [("Extraordinarily.", ()), ("I see.", ()), (SENTENCE, (("exact", 1.0),))],
)
def test_what_runs_whole_is_the_stock_audio(kokoro_folder, voice, text, options):
    expected = stock_audio(kokoro_folder, voice, text)
    np.testing.assert_allclose(spoken(voice, text, options=options), expected, atol=1e-4)


@pytest.mark.parametrize("text", ["ah " * 12, "sh " * 12, "水" * 12, "Mmm hmm mmm hmm mmm hmm."])
def test_text_unlike_any_calibration_keeps_its_level(kokoro_folder, voice, text):
    assert abs(compare(kokoro_folder, voice, text.strip()).level_db) <= 3


@pytest.mark.parametrize("options", [(), (("exact", 1.0),)])
def test_a_word_starts_where_its_sound_does(voice, options):
    pieces = list(voice.speak(Utterance("Wait; now, look.", timed=True, options=options)))
    (timing,) = (piece for piece in pieces if isinstance(piece, Timing))
    audio = np.abs(np.concatenate([piece for piece in pieces if piece is not timing]))
    first, second, third = timing.word_starts
    assert abs(first - np.flatnonzero(audio > 0.01)[0]) < 0.05 * SAMPLE_RATE
    assert first + 0.15 * SAMPLE_RATE < second < third - 0.15 * SAMPLE_RATE
    assert all(audio[start : start + SAMPLE_RATE // 8].max() > 0.05 for start in (second, third))
    assert first < timing.word_ends[0] < second < timing.word_ends[1] < third < timing.word_ends[2]
    assert timing.word_ends[2] <= len(audio)


def test_speed_is_the_models_own(voice):
    slow, fast = (len(spoken(voice, SENTENCE, speed=speed)) for speed in (0.8, 1.4))
    assert slow / fast == pytest.approx(1.4 / 0.8, rel=0.2)


def test_given_sounds_are_spoken(voice):
    given = utterance_of("Bring a [[kˈæt]] to the party.")
    expected = spoken(voice, "Bring a cat to the party.")
    np.testing.assert_array_equal(spoken(voice, given.text, sounds=given.sounds), expected)


def test_a_step_can_be_interrupted(voice, runtime):
    synthesis = voice.speak(Utterance(SENTENCE * 3, awaited=False))
    next(filter(len, synthesis))
    threading.Timer(0.01, runtime.interrupt).start()
    with pytest.raises(UtterdError, match="terminate"):
        list(synthesis)
    runtime.resume()
    assert len(spoken(voice, SENTENCE))


def test_whisper_tells_the_letters_apart(kokoro_home, whisper):
    with kokoro_home.daemon() as daemon, Peer(daemon.port) as peer:
        clips = [samples_of(peer.say(c, utterd={"spell": True})) for c in string.ascii_lowercase]
    heard = whisper.choose(clips, SAMPLE_RATE, string.ascii_uppercase)
    assert sum(map(str.__eq__, heard, string.ascii_uppercase)) >= 23, heard


def test_a_named_voice_can_ask_for_the_exact_audio(kokoro_folder, kokoro_home, voice):
    kokoro_home.configure("named_voices:\n  best: {voice: heart, exact: true}\n")
    with kokoro_home.daemon() as daemon, Peer(daemon.port) as peer:
        audio = samples_of(peer.say(SENTENCE, voice={"name": "best"}, utterd={"raw": True}))
    np.testing.assert_allclose(audio, stock_audio(kokoro_folder, voice, SENTENCE), atol=1e-3)
