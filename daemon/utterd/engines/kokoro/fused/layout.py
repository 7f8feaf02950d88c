"""Arranges weights in the order in which the kernels read them. It needs no GPU."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

Values = NDArray[Any]

TILE = 32
_LARGEST_EXPONENT = 14


def width_of(channels: int) -> int:
    return -(-channels // TILE) * TILE


def tiled(kernel: Values, precise: bool) -> tuple[Values, float]:
    """Return an [outputs, inputs, taps] kernel as half floats, and the factor that restores it.

    It is scaled up so that small weights keep all their bits. A `precise` kernel holds each tap
    three times: rounded, rounded again, and what the rounding lost. With an input that `activate`
    has split likewise, the three products add up to nearly the float32 result.
    """
    outputs, inputs, _ = kernel.shape
    scale = 2.0 ** (_LARGEST_EXPONENT - math.frexp(np.abs(kernel).max())[1])
    padding = (0, width_of(outputs) - outputs), (0, 0), (0, width_of(inputs) - inputs)
    exact = np.pad(kernel.transpose(0, 2, 1), padding) * np.float32(scale)
    halves = exact.astype(np.float16)
    if precise:
        halves = np.concatenate([halves, halves, (exact - halves).astype(np.float16)], axis=2)
    # A thread is given two columns of each of four products. This order makes those eight adjacent.
    tiles = halves.reshape(len(halves) // TILE, 4, 4, 2, -1, TILE)
    return tiles.transpose(0, 4, 2, 1, 3, 5), 1 / scale


def untransposed(kernel: Values, bias: Values) -> tuple[Values, Values]:
    """Turn a transposed convolution of two strides' length into a plain one of two taps.

    Each row of its output is a stride's rows of the transposed one's.
    """
    inputs, outputs, taps = kernel.shape
    stride = taps // 2
    plain = kernel.reshape(inputs, outputs, 2, stride)[:, :, ::-1].transpose(3, 1, 0, 2)
    return plain.reshape(stride * outputs, inputs, 2), np.tile(bias, stride)
