"""Kokoro's layers. Each uploads its weights when it is made, and launches kernels when called."""

import math
from collections.abc import Sequence

import numpy as np

from utterd.engines.kokoro.convert.weights import Weights
from utterd.engines.kokoro.fused.layout import TILE, Values, tiled, width_of
from utterd.engines.kokoro.fused.tensors import (
    LONG_CONVOLVE,
    SHORT_CONVOLVE,
    THREADS,
    Length,
    Part,
    Tensor,
    for_each,
    joined,
    launch,
)
from utterd.engines.llm.fused import device
from utterd.engines.llm.fused.device import Array

SLOPE = 0.2

_WARP = 32
_FEWEST_LONG_TILES = 600  # fewer would leave much of a large card idle
_MOST_PARTS, _ROWS_OF_A_PART = 256, 64


class Convolution:
    """An activation and then a convolution, which multiplies half floats and sums in float32.

    A `precise` one does three times the work, and is nearly as exact as float32.
    """

    def __init__(
        self, kernel: Values, bias: Values | None = None, *, precise: bool = False
    ) -> None:
        self._outputs, _, self._taps = kernel.shape
        weights, self._unscale = tiled(kernel, precise)
        padded = np.zeros(width_of(self._outputs), np.float32)
        padded[: self._outputs] = 0 if bias is None else bias
        self._weights, self._bias = device.upload(weights), device.upload(padded)
        self._precise = precise

    def __call__(
        self,
        x: Tensor,
        *added: Tensor,
        norm: Array | None = None,
        alpha: Array | None = None,
        gelu: bool = False,
        slope: float = 1.0,
        pool: Array | None = None,
        dilation: int = 1,
        stride: int = 1,
        pad: int | None = None,
        length: Length | None = None,
        gain: float = 1.0,
    ) -> Tensor:
        """Return `gain` times the sum of the result and up to two `added` tensors.

        The kernel `activate` explains the arguments from `norm` to `pool`. Without `pad` and
        `length`, the result is as long as the input.
        """
        given = x.length if pool is None else x.length.scaled(2)
        halves = device.empty(given.capacity, x.width * (3 if self._precise else 1), dtype="f2")
        source = x.length, x.values, x.channels, x.width
        activation = norm, alpha, int(gelu), slope, pool, int(self._precise)
        for_each("activate", given.capacity * x.width // 4, *source, *activation, halves)

        out = Tensor.empty(length or given, self._outputs)
        pad = self._taps // 2 * dilation if pad is None else pad
        first, second, *_ = *(each.values for each in added), None, None
        arguments = (
            *(out.length, given.times, given.plus, halves, halves.shape[1] // TILE),
            *(self._weights, self._taps, stride, dilation, pad, out.width, self._unscale),
            *(self._bias, first, second, gain, out.values),
        )
        short, long = (-(-out.length.capacity // rows) * out.width // TILE for rows in (32, 64))
        if long < _FEWEST_LONG_TILES:
            launch(SHORT_CONVOLVE, (short,), 8 * _WARP, *arguments)
        else:
            launch(LONG_CONVOLVE, (-(-long // 4),), 4 * _WARP, *arguments)
        return out


def linear(weights: Weights, *names: str) -> Convolution:
    """Return the precise product for these layers, with their outputs side by side."""
    matrix = np.concatenate([weights.of(f"{name}/MatMul")[0] for name in names], axis=1)
    bias = np.concatenate([weights.of(f"{name}/Add")[0] for name in names])
    return Convolution(matrix.T[:, :, None], bias, precise=True)


class StyleNorm:
    """Finds a scale and a shift for each channel from the style."""

    def __init__(self, weights: Weights, name: str, style: Array) -> None:
        self._arguments = style, *map(device.upload, weights.of(f"{name}/fc/Gemm"))

    def alone(self, x: Tensor) -> Array:
        return self._adapt(x, None, 0)

    def over_time(self, x: Tensor) -> Array:
        """Include the mean and deviation of each channel, as an instance norm does."""
        count = min(_MOST_PARTS, -(-x.length.capacity // _ROWS_OF_A_PART))
        parts = device.empty(x.width, count, 2)
        launch("moments", (x.width // TILE, count), THREADS, x.length, x.values, x.width, parts)
        return self._adapt(x, parts, count)

    def _adapt(self, x: Tensor, parts: Array | None, count: int) -> Array:
        norm, source = device.empty(2, x.width), (x.length, x.values, x.width)
        launch("adapt", (x.channels,), _WARP, *source, parts, count, *self._arguments, norm)
        return norm


def norm_weights(weights: Weights, name: str) -> Array:
    return device.upload(np.stack(weights.of(f"{name}/LayerNormalization")))


def layer_norm(x: Tensor, norm: Array, epsilon: float = 1e-5) -> Tensor:
    out = Tensor.empty(x.length, x.channels)
    launch(
        "layer_norm", (x.length.capacity,), x.width, x.length, x.values, norm, epsilon, out.values
    )
    return out


class Lstm:
    """A bidirectional LSTM with 256 units each way."""

    def __init__(self, weights: Weights, name: str) -> None:
        inputs, recurrent, biases, *_ = weights.of(f"{name}/LSTM")
        bias = biases.reshape(2, 2, -1).sum(axis=1).ravel()
        self._inputs = Convolution(inputs.reshape(len(bias), -1, 1), bias, precise=True)
        self._recurrent = device.upload(recurrent)

    def __call__(self, x: Tensor, slope: float = 1.0) -> Tensor:
        gates, out = self._inputs(x, slope=slope), Tensor.empty(x.length, 512)
        for_each("mark_unwritten", out.values.size, out.values)
        launch("recur", (16, 2), 16 * _WARP, x.length, gates.values, self._recurrent, out.values)
        return out


class StyledBlock:
    """A residual block of the decoder, or of the pitch or energy. One with a pool doubles time."""

    def __init__(self, weights: Weights, name: str, style: Array, precise: bool) -> None:
        self._norms = [StyleNorm(weights, f"{name}/norm{n}", style) for n in (1, 2)]
        self._convolutions: Sequence[Convolution] = [
            Convolution(*weights.of(node), precise=precise)
            for node in (f"{name}/conv{n}/Conv" for n in ("1", "2", "1x1"))
            if node in weights
        ]
        self._pool = None
        if (pool := f"{name}/pool/ConvTranspose") in weights:
            kernel, bias = weights.of(pool)
            self._pool = device.upload(np.column_stack([kernel[:, 0], bias]))

    def __call__(self, x: Tensor) -> Tensor:
        first, second, *shortcut = self._convolutions
        y = first(x, norm=self._norms[0].over_time(x), slope=SLOPE, pool=self._pool)
        x = shortcut[0](x) if shortcut else x
        x = x if self._pool is None else joined(y.length, Part(x, repeat=2))
        return second(y, x, norm=self._norms[1].over_time(y), slope=SLOPE, gain=math.sqrt(0.5))
