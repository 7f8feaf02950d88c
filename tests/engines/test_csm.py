"""CSM beside transformers, on random weights in the export's format."""

import itertools
import shutil

import numpy as np
import onnx
import pytest

from tests.support.csm_inputs import (
    AUDIO,
    AUDIO_END,
    CODEBOOKS,
    RATE,
    TRANSCRIPT,
    babble,
    tokenizer,
)
from utterd.engines import csm
from utterd.engines.csm import codec, files
from utterd.engines.csm.model import CsmModel, until_silent
from utterd.engines.csm.steps import FastSteps, PlainSteps
from utterd.engines.llm.sampling import Sampler
from utterd.engines.protocol import Utterance
from utterd.engines.runtime.sessions import Runtime

TEXT, FRAMES = "Hello there.", 32


@pytest.fixture(scope="module")
def models(csm_voice):
    fast, plain = (CsmModel(csm_voice.model_folder, Runtime(), plain=p) for p in (False, True))
    assert (type(fast.steps), type(plain.steps)) == (FastSteps, PlainSteps)
    return {"fast": fast, "plain": plain}


@pytest.fixture(scope="module", params=[False, True], ids=["no voice", "voice"])
def greedy(request, csm_oracle):
    """Whether there is a voice, and transformers' codes."""
    import torch

    ids, audio = tokenizer().encode(f"[0]{TEXT}").ids, {}
    if request.param:
        samples = torch.from_numpy(babble(1.6))[None, None]
        ids = [*tokenizer().encode(f"[0]{TRANSCRIPT}").ids, *[AUDIO] * 20, AUDIO_END, *ids]
        audio = {"input_values": samples, "input_values_cutoffs": torch.tensor([[samples.numel()]])}
    codes = csm_oracle.generate(
        input_ids=torch.tensor([ids]),
        attention_mask=torch.ones(1, len(ids), dtype=torch.int64),
        max_new_tokens=FRAMES,
        do_sample=False,
        depth_decoder_do_sample=False,
        **audio,
    )
    return request.param, codes[0].numpy()


def first_frames(model, prompt, **options):
    frames = model.frames(prompt, Utterance(TEXT, **options))
    return np.concatenate(list(itertools.islice(frames, FRAMES)))


def random_frames(count):
    return np.random.default_rng(0).integers(64, size=(count, 1, CODEBOOKS))


def whole_decode(oracle, frames):
    import torch

    return oracle.codec_model.decode(torch.from_numpy(frames[:, 0].T)[None])[0].numpy().ravel()


@pytest.mark.parametrize("graphs", ["fast", "plain"])
def test_greedy_codes_equal_transformers(models, csm_voice, greedy, graphs):
    model, (has_voice, expected) = models[graphs], greedy
    prompt = model.voice(csm_voice.folder, None).prompt if has_voice else model.no_voice
    assert len(np.unique(expected)) > 40
    for _ in range(2):  # the prompt is kept, and must be as it was
        np.testing.assert_array_equal(first_frames(model, prompt, temperature=0), expected)


def test_the_graph_samples_exactly_as_the_sampler_does(models):
    fast, plain = (first_frames(m, m.no_voice, seed=5) for m in models.values())
    np.testing.assert_array_equal(fast, plain)
    assert (fast != first_frames(models["fast"], models["fast"].no_voice, seed=6)).mean() > 0.8


def test_the_graphs_first_code_has_the_specified_distribution(models):
    fast, plain = models.values()
    rows = fast.embedder.text(TEXT)
    state = plain.steps.backbone.start(plain.no_voice, len(rows)).feed(rows)
    logits = state.pop("logits")[0]
    assert logits.argmax() >= 64  # a reserved code
    expected = np.exp(logits[:64] / 0.9) * (logits[:64] >= np.sort(logits[:64])[-50])
    sampler, draws = Sampler(0.9, 50), 1000
    noises = sampler.noise(np.random.default_rng(0), draws, CODEBOOKS)
    codes = np.concatenate([fast.steps.frame(state, sampler, noise) for noise in noises])
    assert codes.max() < 64
    counts, expected = np.bincount(codes[:, 0], minlength=64), draws * expected / expected.sum()
    assert not counts[expected == 0].any()
    chi_squared = ((counts - expected)[expected > 0] ** 2 / expected[expected > 0]).sum()
    assert chi_squared < 85  # one in a thousand, at 49 degrees of freedom


def test_the_encoder_equals_mimi_past_its_window(csm_voice, csm_oracle, models):
    import torch

    samples = 5 * babble(12)  # loud enough to reach many codes
    expected = csm_oracle.codec_model.encode(torch.from_numpy(samples)[None, None])[0][0].T.numpy()
    assert len(np.unique(expected[:, 0])) > 5
    config = models["fast"].config.codec_config
    codes = codec.encode(csm_voice.model_folder, config, samples, Runtime())
    np.testing.assert_array_equal(codes, expected)


def test_streamed_audio_equals_the_whole_decode_past_the_window(models, csm_oracle):
    frames = random_frames(300)
    chunks, expected = list(models["fast"].decoder.decode(frames)), whole_decode(csm_oracle, frames)
    assert len(chunks[0]) == 1920
    assert expected.std() > 0.05
    np.testing.assert_allclose(np.concatenate(chunks), expected, atol=1e-4)


@pytest.mark.parametrize("fixed_shapes", [False, True])
def test_the_stateless_decoder_is_given_context(csm_oracle, models, tmp_path, fixed_shapes):
    from tests.support.csm import write_stateless_decoder

    (tmp_path / "onnx").mkdir()
    write_stateless_decoder(csm_oracle.codec_model, tmp_path / files.STATELESS_DECODER)
    runtime = type("Either", (Runtime,), {"wants_fixed_shapes": fixed_shapes})()
    frames, decoder = (
        random_frames(70),
        codec.best_decoder(tmp_path, models["fast"].config, runtime),
    )
    chunks, expected = list(decoder.decode(frames)), whole_decode(csm_oracle, frames)
    assert len(chunks[0]) == 1920
    audio, last = np.concatenate(chunks), len(chunks[-1])
    assert len(audio) == len(expected)
    np.testing.assert_allclose(audio[: 25 * 1920], expected[: 25 * 1920], atol=1e-4)
    with_context = whole_decode(csm_oracle, frames[-25 - last // 1920 :])
    np.testing.assert_allclose(chunks[-1], with_context[-last:], atol=1e-4)


@pytest.mark.parametrize(("last_code", "spoken"), [(0, 3), (7, 3), (None, 25 + 2 * len(TEXT))])
def test_speech_ends_at_the_stop_frame_or_the_budget(models, monkeypatch, last_code, spoken):
    model = models["fast"]
    almost = np.array([[0] * (CODEBOOKS - 2) + [1, 0]])
    stop = [] if last_code is None else [np.array([[0] * (CODEBOOKS - 1) + [last_code]])]
    script = itertools.chain([almost] * 3, stop, itertools.repeat(almost))
    monkeypatch.setattr(model.steps, "frame", lambda *_: next(script))
    assert sum(map(len, model.speak(model.no_voice, Utterance(TEXT)))) == spoken * 1920


def test_endless_silence_is_cut_and_a_pause_is_not():
    sound, quiet = np.full(RATE // 2, 0.1), np.full(RATE // 2, 0.001)
    chunks = itertools.chain([sound, *[quiet] * 4, sound], itertools.repeat(quiet))
    assert len(list(until_silent(chunks, RATE))) == 6 + 5


def test_special_tokens_in_a_text_stay_text(models):
    ids = models["fast"].embedder.tokens("<|end_of_text|><|AUDIO|>")
    assert [index for index, token in enumerate(ids) if token > 255] == [0, len(ids) - 1]


@pytest.mark.parametrize(
    ("change", "reason"), [("Sigmoid", "another kind of MLP"), ("Mul", "results differ")]
)
def test_an_export_of_another_build_runs_as_it_is(csm_export, tmp_path, caplog, change, reason):
    export = shutil.copytree(csm_export, tmp_path / "export")
    path = export / files.EXPORT["depth"]
    graph = onnx.load(path, load_external_data=False)
    for node in (node for node in graph.graph.node if node.op_type == change):
        node.op_type = {"Sigmoid": "Tanh", "Mul": "Sub"}[change]
    path.write_bytes(graph.SerializeToString())
    (tmp_path / "model").mkdir()
    csm.convert_model(csm.locate(export).model, tmp_path / "model", None)
    assert reason in caplog.text
    assert isinstance(csm.load(tmp_path / "model", Runtime()).steps, PlainSteps)
