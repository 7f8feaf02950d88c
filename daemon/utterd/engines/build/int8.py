"""Builds convolutions in int8, with a range for each channel of their input and output.

ONNX Runtime allows one scale for a whole activation, and channels differ by a factor of thousands.
So each channel is brought to a common range before it is rounded, and the kernel undoes that.
Tensors are [1, 1, time, channels], the layout of the quickest int8 kernels.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from utterd.engines.build.builder import MICROSOFT, GraphBuilder

Floats = NDArray[np.float32]

ZERO = np.array(128, np.uint8)
# An x86 CPU without VNNI adds two products in 16 bits, and 2 * 255 * 64 is the most that fits.
LARGEST_WEIGHT = 64
_SMALLEST_STEP = 1e-9


@dataclass(frozen=True)
class Grid:
    """The 256 values that each channel can take: byte `b` means `centre + (b - 128) * step`."""

    centre: Floats
    step: Floats

    @classmethod
    def spanning(cls, lowest: Floats, highest: Floats) -> "Grid":
        return cls((lowest + highest) / 2, np.maximum((highest - lowest) / 254, _SMALLEST_STEP))

    def times(self, factors: Floats) -> "Grid":
        return Grid(self.centre * factors, self.step * factors)


def to_bytes(builder: GraphBuilder, x: str, grid: Grid) -> str:
    """Round to the grid. A value beyond it becomes the nearest end."""
    steps = builder.op("Add", builder.op("Mul", x, 1 / grid.step), -grid.centre / grid.step)
    return builder.op("QuantizeLinear", steps, 1.0, ZERO)


def to_steps(builder: GraphBuilder, x: str) -> str:
    """Return bytes as floats that count steps from the centre. The caller folds in the grid."""
    return builder.op("DequantizeLinear", x, 1.0, ZERO)


def convolve(
    builder: GraphBuilder,
    x: str,
    kernel: Floats,
    bias: Floats,
    *,
    grids: tuple[Grid, Grid],
    mean: Floats,
    dilation: int,
) -> str:
    """Convolve bytes on the first grid to bytes on the second, without padding.

    The kernel is [outputs, inputs, taps]. `mean` is the input's usual value: the bias cancels the
    error that rounding the kernel makes there.
    """
    given, made = grids
    scaled = kernel * given.step[:, None]
    scale = np.maximum(np.abs(scaled).max(axis=(1, 2)) / LARGEST_WEIGHT, made.step * 1e-6)
    rounded = np.rint(scaled / scale[:, None, None])
    at_mean = (bias + (kernel.sum(axis=2) * mean).sum(axis=1) - made.centre) / scale
    offset = at_mean - (rounded.sum(axis=2) * (mean - given.centre) / given.step).sum(axis=1)
    return builder.op(
        "QLinearConv",
        *(x, 1.0, ZERO),
        *(rounded.astype(np.int8)[:, :, None], scale / made.step, np.zeros((), np.int8)),
        *(1.0, ZERO),
        np.rint(offset).astype(np.int32),
        dilations=[1, dilation],
        channels_last=1,
        domain=MICROSOFT,
    )
