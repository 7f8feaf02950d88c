"""Convolutions in int8, against the same sums in float64."""

import numpy as np
import pytest

from utterd.engines.build import int8
from utterd.engines.build.builder import GraphBuilder
from utterd.engines.runtime.sessions import Runtime

CHANNELS, TAPS, DILATION, STEPS = 64, 7, 3, 200


def convolved(x, kernel, bias):
    taps = np.lib.stride_tricks.sliding_window_view(x, (TAPS - 1) * DILATION + 1, axis=0)
    return np.einsum("tik,oik->to", taps[..., ::DILATION], kernel, dtype=np.float64) + bias


def relative_errors(folder, x, kernel, bias):
    """Return each output channel's RMS error, as a share of its range."""
    x, kernel, bias = (each.astype(np.float32) for each in (x, kernel, bias))
    expected = convolved(x, kernel, bias).astype(np.float32)
    given, made = (int8.Grid.spanning(each.min(0), each.max(0)) for each in (x, expected))
    builder = GraphBuilder(21)
    y = int8.to_bytes(builder, builder.input("x", np.float32, [1, 1, "t", CHANNELS]), given)
    y = int8.convolve(
        builder, y, kernel, bias, grids=(given, made), mean=x.mean(0), dilation=DILATION
    )
    builder.output("y", int8.to_steps(builder, y), np.float32)
    builder.save(folder / "graph.onnx")
    steps = Runtime(1).open(folder / "graph.onnx").run({"x": x[None, None]})["y"][0, 0]
    errors = made.centre + steps * made.step - expected
    return np.sqrt(np.mean(errors**2, axis=0)) / np.ptp(expected, axis=0)


@pytest.mark.parametrize("seed", range(3))
def test_channels_of_very_different_sizes_all_count(tmp_path, seed):
    random = np.random.default_rng(seed)
    inputs, outputs = 10 ** random.uniform(-4, 1, (2, CHANNELS))
    x = (random.normal(size=(STEPS, CHANNELS)) + random.normal(0, 5, CHANNELS)) * inputs
    kernel = random.normal(size=(CHANNELS, CHANNELS, TAPS)) / inputs[:, None]
    errors = relative_errors(tmp_path, x, kernel * outputs[:, None, None], 9 * outputs)
    assert errors.max() < 0.01


def test_the_largest_bytes_and_weights_do_not_saturate(tmp_path):
    """With weights up to 127 this fails on an x86 CPU without VNNI."""
    x = np.repeat(np.arange(STEPS) // 50 % 2, CHANNELS).reshape(STEPS, CHANNELS)
    kernel = np.ones((CHANNELS, CHANNELS, TAPS))
    kernel[::2] = -1
    assert relative_errors(tmp_path, x, kernel, np.zeros(CHANNELS)).max() < 0.01
