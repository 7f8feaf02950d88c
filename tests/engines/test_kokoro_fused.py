"""Kokoro's fused kernels beside its graph on the CPU, and the order of their weights."""

import numpy as np
import pytest

from tests.support.kokoro import spoken
from utterd.engines import kokoro
from utterd.engines.kokoro.convert.stock import StockGraph
from utterd.engines.kokoro.convert.weights import Weights
from utterd.engines.kokoro.fused.layout import tiled, untransposed
from utterd.engines.kokoro.model import KokoroModel
from utterd.engines.kokoro.stages import Stages
from utterd.engines.protocol import Utterance
from utterd.engines.runtime.sessions import Runtime

on_cuda = pytest.mark.gpu("cuda")
SENTENCE = "The morning train was late, so we walked along the river. "


def as_the_kernels_read(tiles):
    """Return [outputs, steps]. The sums of a product's columns 2n and 2n + 1 go to thread n."""
    tiles = tiles.reshape(len(tiles), -1, 4, 8, 32).astype(np.float64)
    rows = [
        tiles[output // 32, :, output % 8 // 2, output % 32 // 8 * 2 + output % 2].ravel()
        for output in range(32 * len(tiles))
    ]
    return np.array(rows)


@pytest.mark.parametrize(("precise", "bound"), [(False, 1e-3), (True, 1e-6)])
def test_tiles_hold_even_small_weights(precise, bound):
    kernel = np.random.default_rng(0).normal(0, 1e-6, (50, 22, 3)).astype(np.float32)
    tiles, unscale = tiled(kernel, precise)
    copies = as_the_kernels_read(tiles).reshape(64, 3, -1, 32) * unscale
    found = (copies[:, :, 1] + copies[:, :, 2] if precise else copies[:, :, 0]).transpose(0, 2, 1)
    expected = np.pad(kernel, [(0, 14), (0, 10), (0, 0)])
    assert np.linalg.norm(found - expected) / np.linalg.norm(expected) < bound


def test_a_transposed_convolution_becomes_a_plain_one():
    random, stride = np.random.default_rng(0), 6
    kernel, bias, x = (random.normal(size=size) for size in [(4, 3, 2 * stride), 3, (5, 4)])
    expected = np.tile(bias, ((len(x) + 1) * stride, 1))
    for step, row in enumerate(x):
        expected[step * stride : (step + 2) * stride] += np.einsum("i,iot->to", row, kernel)
    plain, biases = untransposed(kernel, bias)
    padded = np.pad(x, [(1, 1), (0, 0)])
    found = padded[:-1] @ plain[:, :, 0].T + padded[1:] @ plain[:, :, 1].T + biases
    np.testing.assert_allclose(found.reshape(-1, 3), expected)


def test_an_installed_model_keeps_the_published_weights(kokoro_voice, kokoro_folder):
    stock, weights = (
        StockGraph(kokoro_folder / "onnx/model.onnx"),
        Weights(kokoro_voice.model_folder),
    )
    nodes = [node for node in stock.nodes if node.op_type in ("Conv", "Gemm", "LSTM")]
    assert len(nodes) > 100
    for node in nodes:
        found = weights.of(node.output[0].removesuffix("_output_0"))[0]
        assert np.array_equal(found, stock.constant(node.input[1])), node.name


@pytest.fixture(scope="module")
def voice(kokoro_voice):
    pytest.importorskip("cupy")
    model = kokoro.load(kokoro_voice.model_folder, Runtime(device="cuda"))
    assert type(model).__name__ == "FusedModel"
    return model.voice(kokoro_voice.folder, None)


@on_cuda
@pytest.mark.parametrize(
    ("text", "speed"), [("a", 1), ("Good morning.", 1.5), (SENTENCE * 2, 1), (SENTENCE * 8, 0.7)]
)
def test_they_agree_with_the_cpu(voice, kokoro_voice, text, speed):
    from utterd.engines.kokoro.fused.model import errors

    sentence = voice.sentence(voice.phonemizer.phonemize(text), speed)
    found = errors(voice.network, Stages(kokoro_voice.model_folder, Runtime()), sentence)
    print(f"Kokoro's kernels, {sentence['ids'].size} tokens: relative errors {found}")
    bounds = {"pitch": 1e-4, "energy": 1e-4, "source": 0.05, "audio": 5e-3}
    assert all(found[name] < bound for name, bound in bounds.items())


@on_cuda
def test_a_sentence_does_not_depend_on_those_before_it(voice):
    first = spoken(voice, "Good morning.")
    for other in SENTENCE * 12, "Good morning to you.", "a":
        assert np.isfinite(spoken(voice, other)).all()
        np.testing.assert_array_equal(spoken(voice, "Good morning."), first)


@on_cuda
def test_words_have_the_times_that_they_have_on_the_cpu(voice, kokoro_voice):
    on_cpu = KokoroModel(kokoro_voice.model_folder, Runtime()).voice(kokoro_voice.folder, None)
    utterance = Utterance(SENTENCE.strip(), timed=True, options=(("exact", True),))
    found, expected = (
        [piece for piece in each.speak(utterance) if not isinstance(piece, np.ndarray)]
        for each in (voice, on_cpu)
    )
    assert found and found == expected


@on_cuda
def test_kernels_that_disagree_are_not_used(kokoro_voice, monkeypatch, caplog):
    pytest.importorskip("cupy")
    monkeypatch.setattr("utterd.engines.kokoro.fused.decoder.DILATIONS", (1, 2, 5))
    assert isinstance(kokoro.load(kokoro_voice.model_folder, Runtime(device="cuda")), KokoroModel)
    assert "runs its ONNX graph" in caplog.text and "audio differs" in caplog.text
