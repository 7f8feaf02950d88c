"""Kokoro's int8 graphs, and when they are used."""

import os
import shutil
from pathlib import Path

import numpy as np
import pytest

from tests.support.kokoro import spoken
from tests.support.peer import Peer, samples_of
from utterd.engines import kokoro
from utterd.engines.kokoro import files, pacing, styles
from utterd.engines.kokoro.convert.choice import keeps_int8
from utterd.engines.kokoro.convert.likeness import survives_int8
from utterd.engines.kokoro.convert.ranges import read_style_bounds
from utterd.engines.kokoro.stages import FRAME
from utterd.engines.runtime.sessions import Runtime
from utterd.errors import UtterdError

TEXT = "Turn left at the church."


@pytest.fixture(scope="module")
def model(kokoro_voice):
    return kokoro.load(kokoro_voice.model_folder, Runtime())


@pytest.mark.parametrize(
    ("is_wanted", "is_alike", "gain", "kept"),
    [
        (False, True, 1.5, True),
        (False, True, 1.05, False),
        (False, False, 3, False),
        (True, True, 0.8, True),
    ],
)
def test_int8_is_kept_where_it_wins_or_is_asked_for(is_wanted, is_alike, gain, kept):
    assert keeps_int8("generator", is_wanted, is_alike, gain) == kept


def test_int8_that_sounds_wrong_is_refused_even_if_asked_for():
    with pytest.raises(UtterdError, match="Leave out --precision"):
        keeps_int8("generator", True, False, 3)


def test_the_ranges_cover_the_measured_voices_and_their_blends(kokoro_folder):
    voices = kokoro.locate(kokoro_folder).prompt
    names = [name for name in voices if name[0] in "abefhip"]  # not Japanese or Mandarin
    for recipe in [*names, "af_nicole(3)+af_nicole(7)+bm_george(0.001)"]:
        assert styles.is_within(styles.blend(voices, recipe)[0], read_style_bounds()), recipe


def test_int8_is_close_to_float32(model, kokoro_voice):
    voice = model.voice(kokoro_voice.folder, None)
    exact = voice.sentence(voice.phonemizer.phonemize(TEXT), 1)
    list(model.stages.encode(exact))
    whole, frames = model.stages.generate(exact), pacing.sounding(exact["energy"][0])
    whole, rounded = whole[frames.start * FRAME : frames.stop * FRAME], dict(exact)
    model.stages.decode(rounded, in_int8=True)
    assert 0 < np.std(rounded["features"] - exact["features"]) < 0.04 * np.std(exact["features"])
    audio = np.concatenate(list(voice.windows.generate(exact, frames)))
    assert 0.01 < np.std(audio - whole) / np.std(whole) < 0.2
    assert survives_int8(audio, whole)
    assert not survives_int8(audio + np.random.default_rng(0).normal(0, 0.01, len(audio)), whole)


def test_a_style_beyond_the_ranges_runs_in_float32(model, kokoro_voice, tmp_path):
    folder = shutil.copytree(kokoro_voice.folder, tmp_path / "voice")
    np.save(folder / files.STYLE, 1.6 * np.load(folder / files.STYLE))
    assert model.voice(folder, None).windows is model.float_windows is not model.windows


@pytest.mark.no_forking
def test_a_single_word_does_not_load_the_float32_weights(kokoro_home):
    with kokoro_home.daemon("--device", "cpu") as daemon, Peer(daemon.port) as peer:
        assert samples_of(peer.say("Extraordinarily")).std() > 0.01
        (worker,) = (each for each in daemon.workers if each.memory_info().rss > 200e6)
        status = Path(f"/proc/{worker.pid}/status").read_text()
    assert int(status.split("VmHWM:")[1].split()[0]) < 450_000  # kB; with them it is over 600,000


def test_the_statistics_are_the_same_without_the_audio(model, kokoro_voice):
    voice = model.voice(kokoro_voice.folder, None)
    whole = voice.sentence(voice.phonemizer.phonemize("Oh."), 1.5)
    list(model.stages.encode(whole))
    measured = dict(whole)
    model.stages.generate(whole)
    model.stages.measure(measured)
    assert "audio" not in measured
    for name in "means", "deviations":
        np.testing.assert_array_equal(measured[name], whole[name])


def test_a_model_without_int8_graphs_or_pieces_speaks(kokoro_voice, tmp_path):
    leave_out = shutil.ignore_patterns("*int8*", "*.[0-9]*.onnx")
    folder = shutil.copytree(
        kokoro_voice.model_folder, tmp_path / "model", ignore=leave_out, copy_function=os.link
    )
    voice = kokoro.load(folder, Runtime()).voice(kokoro_voice.folder, None)
    assert spoken(voice, TEXT).std() > 0.03
    assert spoken(voice, "Oh.").std() > 0.01
