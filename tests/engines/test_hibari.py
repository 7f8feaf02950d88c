"""hibari with its real weights, beside its maker's library."""

import itertools
import json

import hibari as maker
import numpy as np
import onnx
import pytest
from hibari import dsp
from hypothesis import given, settings
from hypothesis import strategies as st
from onnx import numpy_helper

from tests.support import needs
from utterd.engines import hibari
from utterd.engines.hibari.model import sounding
from utterd.engines.hibari.tokens import VOCABULARY
from utterd.engines.hibari.waveform import BINS, FRAME, SAMPLE_RATE, Excitation, overlapped
from utterd.engines.protocol import Timing, Utterance
from utterd.engines.runtime.sessions import Runtime
from utterd.errors import UtterdError
from utterd.text.sounds import Ipa, Sound

SENTENCE = "The morning train was late, so we walked along the river and talked about the weather."
EDGE = 2 * FRAME  # at each end, where the library makes up for the windows that are missing


@pytest.fixture(scope="module")
def model(hibari_voice):
    return hibari.load(hibari_voice.model_folder, Runtime(threads=2))


@pytest.fixture(scope="module")
def library():
    return maker.Hibari()


class SameNoise:
    """Takes the place of the library's random generator."""

    def __init__(self, excitation):
        self._excitation = excitation

    def standard_normal(self, shape, dtype):
        return np.ascontiguousarray(self._excitation.noise(0, shape[1] // 2).T).view(dtype)


def spoken(model, text, **options):
    pieces = model.speak(Utterance(text, **options))
    return np.concatenate([piece for piece in pieces if not isinstance(piece, Timing)])


def decibels_below(ours, theirs):
    return 20 * np.log10(np.std(theirs) / np.std(ours - theirs))


def beside_the_library(model, library, text, speed=1.0):
    """Return our audio, the same part of the library's, and the peak of the rest of that."""
    phonemes = model.phonemizer.phonemize(text)
    encoded = model.encode(phonemes, speed)
    noise = SameNoise(Excitation(encoded["f0"][0], seed=7))
    theirs = library.from_ids(library.ids(phonemes), speed, noise)
    frames = sounding(encoded["features"][0])
    assert len(theirs) == 2 * encoded["durations"].sum() * FRAME
    kept = slice(frames.start * FRAME, frames.stop * FRAME)
    skipped_peak = np.abs(np.delete(theirs, kept)).max(initial=0)
    return spoken(model, text, seed=7, speed=speed), theirs[kept], skipped_peak


def test_the_tokens_are_the_librarys(library):
    assert library.vocab == VOCABULARY


def test_the_tokens_are_kokoros(kokoro_folder):
    tokens = json.loads((kokoro_folder / "tokenizer.json").read_text())["model"]["vocab"]
    assert {sign: number for sign, number in tokens.items() if number} == VOCABULARY


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.lists(st.integers(1, 12), min_size=1, max_size=5), st.integers(0, 1000))
def test_the_same_spectra_give_the_librarys_samples_wherever_they_are_cut(lengths, seed):
    edges = [0, *itertools.accumulate([*lengths, 6])]
    random, count = np.random.default_rng(seed), edges[-1]
    spectra = random.normal(0, 3, (count, 5, BINS)).astype(np.float32)
    f0 = (random.uniform(80, 300, count) * (random.random(count) < 0.8)).astype(np.float32)
    excitation = Excitation(f0, seed)
    parts = (excitation.shaped(spectra[a:b], a) for a, b in itertools.pairwise(edges))
    ours = np.concatenate(list(overlapped(parts)))
    theirs = dsp.synth(*spectra.transpose(1, 2, 0), f0, SameNoise(excitation))
    assert len(ours) == len(theirs)
    assert decibels_below(ours[EDGE:-EDGE], theirs[EDGE:-EDGE]) > 50


def test_the_noise_has_the_librarys_strength_and_does_not_repeat():
    noise = Excitation(np.zeros(200, np.float32), 1).noise(0, 200)
    assert (noise.real.std(), noise.imag.std()) == pytest.approx((1, 1), abs=0.02)
    assert abs(np.mean(noise[1:] * noise[:-1].conj())) < 0.03


@pytest.mark.parametrize(
    ("text", "speed"), [(SENTENCE, 1.0), ("Six fish?", 0.7), ("Hush, he thinks of baths.", 1.3)]
)
def test_speech_is_the_librarys_but_for_rounding_and_silence(model, library, text, speed):
    ours, theirs, skipped_peak = beside_the_library(model, library, text, speed)
    assert decibels_below(ours, theirs) > 22
    assert skipped_peak < 0.002


@pytest.mark.parametrize("speed", [0.7, 1.0, 1.3])
def test_the_durations_and_the_pitch_are_exactly_the_librarys(model, library, speed):
    phonemes = model.phonemizer.phonemize(SENTENCE)
    feeds = {"ids": np.array([library.ids(phonemes)]), "speed": np.array([speed], np.float32)}
    (theirs,) = library.sess.run(["f0"], feeds)
    np.testing.assert_array_equal(model.encode(phonemes, speed)["f0"], theirs)


def test_whisper_understands_it(model, whisper):
    heard = whisper.transcribe([spoken(model, SENTENCE)], SAMPLE_RATE)
    assert whisper.word_errors([SENTENCE], heard) < 0.1


@pytest.mark.heavy
def test_the_difference_from_the_library_is_not_audible(model, library):
    import soxr
    from pesq import pesq

    ours, theirs, _ = beside_the_library(model, library, SENTENCE)
    clips = [soxr.resample(clip, SAMPLE_RATE, 16000) for clip in (theirs, ours)]
    assert pesq(16000, *clips, "wb") > 4.4


def test_a_stretch_is_computed_with_its_context(model):
    features = model.encode(model.phonemizer.phonemize(SENTENCE), 1)["features"][0]
    whole = model.decoder.spectra(features, 0, len(features))
    for start, end in (0, 4), (100, 104), (len(features) - 4, len(features)):
        error = model.decoder.spectra(features, start, end) - whole[start:end]
        assert error.std() < 0.02 * whole.std()


def test_the_samples_do_not_depend_on_the_cores_or_the_hurry(model, hibari_voice):
    expected = spoken(model, SENTENCE)
    for threads in 1, 3:
        other = hibari.load(hibari_voice.model_folder, Runtime(threads))
        samples = spoken(other, SENTENCE, awaited=False, yielding=True, timed=True)
        np.testing.assert_array_equal(samples, expected)


def test_the_first_chunk_comes_before_the_rest_is_decoded(model, monkeypatch):
    decoded, spectra = [], model.decoder.spectra
    monkeypatch.setattr(model.decoder, "spectra", lambda *a: decoded.append(a) or spectra(*a))
    synthesis = model.speak(Utterance(SENTENCE))
    assert np.abs(next(synthesis)).max() > 0.05
    synthesis.close()
    ((features, start, end),) = decoded
    assert end - start < len(features) / 10


def test_an_interruption_stops_the_sentence_and_not_the_voice(hibari_voice):
    runtime = Runtime()
    model = hibari.load(hibari_voice.model_folder, runtime)
    expected, synthesis = spoken(model, "Hello."), model.speak(Utterance(SENTENCE))
    next(synthesis)
    runtime.interrupt()
    with pytest.raises(UtterdError):
        next(synthesis)
    runtime.resume()
    np.testing.assert_array_equal(spoken(model, "Hello."), expected)


@pytest.mark.parametrize("speed", [0.7, 1.0, 1.3])
def test_words_are_timed_where_they_sound(model, speed):
    """The start of an "s" is plain to see, as a frame whose sound is mostly high."""
    text = "We will soon be in a sunny lane, so Ellen may sing along."
    timing, *chunks = model.speak(Utterance(text, timed=True, speed=speed))
    frames = np.concatenate(chunks).reshape(-1, FRAME)
    levels = frames.std(axis=1)
    (hissing,) = np.nonzero((np.diff(frames).std(axis=1) > levels) & (levels > 0.003))
    onsets = hissing[np.diff(hissing, prepend=0) > 4]
    starts, (loud,) = np.array(timing.word_starts) / FRAME, np.nonzero(levels > 0.005)
    assert starts[[word[0] == "s" for word in text.split()]] == pytest.approx(onsets, abs=4)
    assert starts[0] == pytest.approx(loud[0], abs=5)
    assert timing.word_ends[-1] / FRAME == pytest.approx(loud[-1], abs=10)


def test_a_sentence_of_too_many_phonemes_is_timed_in_parts(model):
    pieces = list(model.speak(Utterance("7777 " * 11 + "end.", timed=True)))
    timings = [piece for piece in pieces if isinstance(piece, Timing)]
    assert len(timings) > 1
    assert len(timings[-1].word_starts) == 12
    assert (np.diff(timings[-1].word_starts) > SAMPLE_RATE).all()


def test_a_word_is_said_as_its_sound_asks(model):
    asked = spoken(model, "Say zzz.", sounds=(None, Sound(Ipa("fˈɪʃ"), after=".")))
    np.testing.assert_array_equal(asked, spoken(model, "Say fish."))


def changed_graph(folder, change):
    graph = onnx.load(needs.stock_hibari())
    change(graph.graph)
    onnx.save(graph, folder / "changed.onnx")
    return folder / "changed.onnx"


@pytest.mark.heavy
def test_weights_with_a_scale_for_each_column_are_converted(tmp_path):
    """`fenrir` is larger than the other voices by about what such scales would add."""

    def change(graph):
        tensors, random = {t.name: t for t in graph.initializer}, np.random.default_rng(0)
        for name in [name for name in tensors if name.endswith("_scale")]:
            stem = name.removesuffix("_scale")
            columns = tensors[f"{stem}_quantized"].dims[1]
            scales = numpy_helper.to_array(tensors[name]) * random.uniform(0.8, 1.2, columns)
            tensors[name].CopyFrom(numpy_helper.from_array(scales.astype(np.float32), name))
            zeros = numpy_helper.from_array(np.zeros(columns, np.int8), f"{stem}_zero_point")
            tensors[zeros.name].CopyFrom(zeros)

    graph = changed_graph(tmp_path, change)
    hibari.convert_model({"graph": graph}, tmp_path, None)
    model, library = hibari.load(tmp_path, Runtime()), maker.Hibari(model=graph)
    assert decibels_below(*beside_the_library(model, library, SENTENCE)[:2]) > 22


@pytest.mark.heavy
@pytest.mark.parametrize(("old", "new"), [("Erf", "Sin"), ("LayerNormalization", "Identity")])
def test_a_decoder_with_other_layers_is_refused(tmp_path, old, new):
    def change(graph):
        *_, node = (node for node in graph.node if node.op_type == old)
        node.op_type = new
        del node.input[1:], node.attribute[:]

    with pytest.raises(UtterdError, match="not built like"):
        hibari.convert_model({"graph": changed_graph(tmp_path, change)}, tmp_path, None)
