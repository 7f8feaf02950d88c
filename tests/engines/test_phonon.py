"""Phonon beside ptts, its makers' own runtime, on random weights.

The first tests have the real size. The others use a small model, with fewer and thinner layers.
"""

import dataclasses
import itertools
import json
import math
import shutil

import numpy as np
import ptts
import pytest
import safetensors

from tests.support import phonon as checkpoints
from tests.support.home import read_wav
from tests.support.hub import stand_in_hub
from tests.support.peer import Peer, samples_of
from tests.support.rust_noise import frames_of_noise
from utterd.checksums import digest
from utterd.engines import phonon
from utterd.engines.build.checkpoint import Checkpoint
from utterd.engines.phonon.convert import proof
from utterd.engines.phonon.files import PROMPT
from utterd.engines.phonon.model import PhononModel, gaussian_noise
from utterd.engines.phonon.tokens import MAX_TOKENS, PhraseCutter
from utterd.engines.protocol import Utterance
from utterd.engines.runtime.sessions import Runtime
from utterd.errors import UtterdError
from utterd.voices.catalogue import read_catalogue
from utterd.voices.install import add

SHORT, LONG = "hello world", "The morning train was late, so we walked along the river."
FRAME = 1920


@pytest.fixture(scope="module")
def real_model(phonon_voice):
    return PhononModel(phonon_voice.model_folder, Runtime(), "fp32")


@pytest.fixture(scope="module")
def model(small_phonon_voice):
    return PhononModel(small_phonon_voice.model_folder, Runtime(), "fp32")


@pytest.fixture(scope="module")
def voice(model, small_phonon_voice):
    return model.voice(small_phonon_voice.folder, None)


def oracle(folder, text, voice_file=None, **options):
    options = {"temperature": 0.0, "device": "cpu", "lang": "none"} | options
    tts = ptts.TTS(str(folder), voice_catalog=str(folder), **options)
    if voice_file:
        tts.add_voice("other", voice_file)
    assert "default" in tts.voices  # it would speak without a voice, and not say so
    return np.asarray(tts.synth(text, voice="other" if voice_file else "default"))


def assert_same(chunks, expected):
    assert np.abs(expected).max() > 0.1
    np.testing.assert_allclose(np.concatenate(list(chunks)), expected, rtol=0, atol=1e-5)


def test_the_converter_reads_the_weights_that_the_published_file_holds(
    phonon_checkpoint, tmp_path, monkeypatch
):
    """The names and shapes of the weights decide a file's size, so ours are the published ones."""
    weights, read, get = phonon_checkpoint / "model.safetensors", set(), Checkpoint.__getitem__
    assert weights.stat().st_size == read_catalogue()["phonon-default"].model["weights"].size

    def recording_get(checkpoint, name):
        read.add(checkpoint._prefix + name)
        return get(checkpoint, name)

    monkeypatch.setattr(Checkpoint, "__getitem__", recording_get)
    phonon.convert_model(phonon.locate(phonon_checkpoint).model, tmp_path, "fp32")
    with safetensors.safe_open(weights, "numpy") as file:
        unread = set(file.keys()) - read
    # Only training uses the padding for a dropped condition, and the weighting of the flow's loss.
    assert unread == {name for name in unread if "learnt_padding" in name or ".w_s_t." in name}


def test_the_real_size_gives_the_same_audio(phonon_checkpoint, phonon_voice, real_model):
    chunks = real_model.voice(phonon_voice.folder, None).speak(Utterance(SHORT, temperature=0))
    assert_same(chunks, oracle(phonon_checkpoint, SHORT))


@pytest.mark.parametrize(("precision", "bound", "count"), [("int8", 0.05, 12), ("fp16", 0.005, 1)])
def test_the_error_of_a_step_at_lower_precision(phonon_voice, real_model, precision, bound, count):
    """Relative RMS error. On these weights errors die away, so each step's is its own.

    A change in the prompt's last bit, as another CPU makes, draws all of int8's rounding anew.
    So for int8 each step's error is taken over several such draws.
    """

    def frames(of, prompt):
        return list(of.generator.frames(prompt, [300, 310, 259], 1, gaussian_noise(0, 0.3, 32)))

    low = PhononModel(phonon_voice.model_folder, Runtime(), precision)
    rows = np.load(phonon_voice.folder / PROMPT)
    nudges = np.random.default_rng(0).normal(1, 1e-7, (count, *rows.shape)).astype(np.float32)
    exact = frames(real_model, real_model.generator.prefill(rows))
    draws = [frames(low, low.generator.prefill(rows * nudge)) for nudge in nudges]
    latents = np.concatenate([frame.latent for frame in exact])
    misses = [np.concatenate([frame.latent for frame in draw]) - latents for draw in draws]
    errors = np.sqrt(np.square(misses).mean(axis=(0, 2)) / np.square(latents).mean(axis=1))
    logit_error = max(
        abs(a.end_logit - b.end_logit) for draw in draws for a, b in zip(exact, draw, strict=True)
    )
    wanted, got = (
        np.concatenate(list(m.decoder.decode(f.latent for f in exact))) for m in (real_model, low)
    )
    audio_error = np.linalg.norm(wanted - got) / np.linalg.norm(wanted)
    print(
        f"{precision}: latent {max(errors):.4f}, logit {logit_error:.4f}, decoder {audio_error:.4f}"
    )
    assert 0 < max(errors) < bound
    assert logit_error < 2 * bound
    assert audio_error < bound


@pytest.mark.parametrize("text", [SHORT, LONG])
def test_a_whole_budget(small_phonon_checkpoint, voice, text):
    chunks = list(voice.speak(Utterance(text, temperature=0)))
    assert len(chunks[0]) == FRAME
    assert sum(map(len, chunks)) > 30 * FRAME
    assert_same(chunks, oracle(small_phonon_checkpoint, text))


@pytest.mark.parametrize(("text", "tail"), [("so we walked", 3), (LONG, 1)])
def test_stopping_midway(small_phonon_checkpoint, model, voice, monkeypatch, text, tail):
    (phrase,) = PhraseCutter(small_phonon_checkpoint / "tokenizer.json").phrases(text)
    frames = model.generator.frames(voice.prompt, phrase.ids, 1, gaussian_noise(0, 0, 32))
    logits = [frame.end_logit for frame in frames][:-4]
    stop = int(np.argmax(logits))
    assert stop > 1
    threshold = (logits[stop] + max(logits[:stop])) / 2
    monkeypatch.setattr(model._config, "eos_threshold", threshold)
    expected = oracle(small_phonon_checkpoint, text, eos_threshold=threshold)
    assert len(expected) == (stop + 1 + tail) * FRAME
    assert_same(voice.speak(Utterance(text, temperature=0)), expected)


def test_a_rate_change(small_phonon_checkpoint, voice):
    expected = oracle(small_phonon_checkpoint, SHORT, conditions={"duration_delta": -0.3})
    assert_same(voice.speak(Utterance(SHORT, temperature=0, speed=math.exp(0.15))), expected)


def test_noise(small_phonon_checkpoint, model, voice):
    expected = oracle(small_phonon_checkpoint, SHORT, temperature=0.3, seed=1)
    assert_same(model.speak(voice.prompt, SHORT, 1, frames_of_noise(1, 0.3)), expected)
    drawn = np.concatenate(list(itertools.islice(gaussian_noise(0, 0.3, 32), 500)))
    assert drawn.var() == pytest.approx(0.3, rel=0.05)


def test_a_second_voice_after_a_cancelled_utterance(
    small_phonon_checkpoint, small_phonon_voice, model, voice, tmp_path
):
    file = checkpoints.write_voice(tmp_path / "other.safetensors", seed=2)
    phonon.convert_prompt({"voice": file}, small_phonon_voice.model_folder, tmp_path)
    cancelled = voice.speak(Utterance(LONG))
    list(itertools.islice(cancelled, 5))
    cancelled.close()
    other = model.voice(tmp_path, None)
    assert_same(
        other.speak(Utterance(SHORT, temperature=0)), oracle(small_phonon_checkpoint, SHORT, file)
    )


def test_text_is_cut_to_fit_and_has_no_controls_or_bytes(small_phonon_checkpoint):
    cutter = PhraseCutter(small_phonon_checkpoint / "tokenizer.json")
    assert list(cutter.phrases("café naïve 水\0")) == list(cutter.phrases("Café naive."))
    assert all(len(p.ids) <= MAX_TOKENS for p in cutter.phrases("x" * 900 + " and then" * 99))
    assert len(list(cutter.phrases(f"{LONG} " * 4))) == 2


def test_add_then_say(home, small_phonon_checkpoint):
    home.run(
        "voices",
        "add",
        "x",
        "--engine",
        "phonon",
        "--from",
        small_phonon_checkpoint,
        "--precision",
        "fp32",
    )
    wav = home.root / "x.wav"
    output = home.run(
        "say", "Hello world.", "--voice", "x", "--raw", "--temperature", "0", "-o", wav
    )
    assert output.count("did not end a sentence") == 1
    samples, rate = read_wav(wav)
    assert rate == 24000
    expected = oracle(small_phonon_checkpoint, "Hello world.")
    np.testing.assert_allclose(samples, expected, rtol=0, atol=2**-16 + 1e-5)


def test_catalogue_voices_share_one_download_and_one_worker(home, small_phonon_checkpoint):
    catalogue = read_catalogue()
    assert sum(voice.engine == "phonon" for voice in catalogue.values()) == 38
    files = {path.name: path.read_bytes() for path in small_phonon_checkpoint.iterdir()}
    zoey = checkpoints.write_voice(home.root / "mine.safetensors", seed=3)
    files[catalogue["phonon-zoey"].prompt["voice"].path] = zoey.read_bytes()
    with stand_in_hub(home, files) as hub:
        assert "not the one that others reported" in home.run("voices", "install", "phonon-zoey")
        home.run("voices", "install", "phonon-default")
        home.run("voices", "add", "mine", "--engine", "phonon", "--from", zoey)
        assert len(hub.downloaded) == 5
    with home.daemon() as daemon, Peer(daemon.port) as peer:
        default, zoey, mine = (
            samples_of(peer.say("Hello.", voice={"name": name}))
            for name in ("phonon-default", "phonon-zoey", "mine")
        )
        assert len(daemon.workers) == 1
    np.testing.assert_array_equal(zoey, mine)
    assert not np.array_equal(default, zoey)


@pytest.mark.parametrize(
    ("write", "advice"),
    [
        (lambda path: checkpoints.write_voice(path, 0, "other@1"), "made for another model"),
        (
            lambda path: checkpoints.write_safetensors(path, {"emb": np.ones((9, 768))}),
            "not a voice",
        ),
        (lambda path: path.write_bytes(b"RIFF"), "not a safetensors file"),
    ],
)
def test_a_foreign_voice_is_refused(home, small_phonon_voice, write, advice):
    shutil.copytree(small_phonon_voice.folder.parents[1], home.store.root)
    write(file := home.root / "voice.safetensors")
    assert advice in home.run("voices", "add", "y", "--engine", "phonon", "--from", file, status=1)
    assert home.store.names() == [small_phonon_voice.name]


def test_recorded_logits_are_compared_at_install(
    home, small_phonon_checkpoint, model, voice, monkeypatch, caplog
):
    names = ("model.safetensors", "default-voice.safetensors")
    monkeypatch.setattr(
        proof, "PUBLISHED", tuple(digest(small_phonon_checkpoint / n, "sha256") for n in names)
    )
    installed = add(home.store, "x", "phonon", small_phonon_checkpoint, "fp32")
    assert "second-hand" in caplog.text  # these are not the real weights, and yet it is installed
    noise = gaussian_noise(8291, 0.8, 32)
    frames = model.generator.frames(voice.prompt, list(proof.HELLO_WORLD.ids), 1, noise)
    logits = [frame.end_logit for frame in itertools.islice(frames, 6)]
    assert proof.compare(
        installed.model_folder, dataclasses.replace(proof.HELLO_WORLD, end_logits=logits)
    ).passed
    np.testing.assert_allclose(
        next(gaussian_noise(8291, 0.8, 32))[0, :2], [0.2718215, -0.7137967], 1e-6
    )


def test_a_sibling_model_is_refused(home, small_phonon_checkpoint):
    folder = shutil.copytree(small_phonon_checkpoint, home.root / "sibling")
    config = checkpoints.SMALL | {"flow_lm": checkpoints.SMALL["flow_lm"] | {"gelu": "tanh"}}
    (folder / "config.json").write_text(json.dumps(config))
    assert "gelu" in home.run(
        "voices", "add", "x", "--engine", "phonon", "--from", folder, status=1
    )


@pytest.mark.parametrize("given", ["", "config.json", "xnnpack/Flow_LM.PTE"])
def test_executorch_files_are_told_from_a_checkpoint(tmp_path, given):
    (tmp_path / "xnnpack").mkdir()
    for name in "config.json", "xnnpack/Flow_LM.PTE":
        (tmp_path / name).touch()
    with pytest.raises(UtterdError, match=r"ExecuTorch.*voices install phonon-default"):
        phonon.locate(tmp_path / given)
