"""A few kilobytes with the structure of a Piper voice: durations, a noisy latent, a vocoder."""

import itertools
import json

import numpy as np
import onnx

from utterd.engines.build.builder import GraphBuilder

_CHANNELS, _FRAME_SAMPLES = 4, 512


def piper_config(letters="abcdefghijklmnopqrstuvwxyz", **changes):
    return {
        "audio": {"sample_rate": 16000},
        "espeak": {"voice": "en-us"},
        "phoneme_type": "text",
        "phoneme_id_map": {sign: [number] for number, sign in enumerate(f"_^$ {letters}")},
    } | changes


def write_tiny_piper(folder, mask=1.0, seed=0, **changes):
    """The converter takes the sentence's mask for ones, so any other value makes its cut wrong."""
    random, graph = np.random.default_rng(seed), GraphBuilder(15)
    graph._serial = itertools.count(10**6)  # so that its names are not the converter's own
    op = graph.op

    def weights(*shape):
        return random.normal(0, 0.2, shape).astype(np.float32)

    ids = graph.input("input", np.int64, [1, "ids"])
    graph.input("input_lengths", np.int64, [1])
    scales = graph.input("scales", np.float32, [3])
    zeros = op("Mul", op("Cast", ids, to=onnx.TensorProto.FLOAT), 0.0)
    durations = op("Unsqueeze", op("Ceil", op("Add", zeros, 0.5)), [1])
    rows = op("Transpose", op("Gather", weights(64, _CHANNELS), ids), perm=[0, 2, 1])
    mean = op("Mul", rows, durations)
    latent = op("Add", mean, op("Mul", op("RandomNormalLike", mean), op("Gather", scales, 0)))
    half = op("Slice", latent, [0], [_CHANNELS // 2], [1])
    hidden = op("Conv", half, weights(8, _CHANNELS // 2, 3), pads=[1, 1])
    hidden = op("Mul", hidden, op("Cast", op("Mul", durations, mask), to=onnx.TensorProto.FLOAT))
    kernel, padding = weights(8, 1, 2 * _FRAME_SAMPLES), [_FRAME_SAMPLES // 2] * 2
    audio = op("ConvTranspose", hidden, kernel, strides=[_FRAME_SAMPLES], pads=padding)
    graph.output("output", op("Tanh", audio), np.float32)
    graph.save(folder / "tiny.onnx")
    (folder / "tiny.onnx.json").write_text(json.dumps(piper_config(**changes)))
    return folder / "tiny.onnx"
