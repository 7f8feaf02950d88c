"""Convolutions. The causal ones carry their last inputs from run to run.

They are written as matrix products over rows of time. That is as quick on a CPU, and on CUDA it
avoids the search that each new convolution shape costs.
"""

import numpy as np

from utterd.engines.build.blocks.network import Network, project
from utterd.engines.build.builder import END
from utterd.engines.build.checkpoint import Weight


def recent_rows(net: Network, x: str, channels: int, count: int) -> list[str]:
    """Return `x` delayed by `count - 1` rows, and so on down to `x` itself."""
    state = net.state([count - 1, channels], dtype=net.dtype)
    window = net.op("Concat", state, x, axis=0)
    net.carry(state, net.slice(window, 0, 1 - count), net.dtype)
    return [net.slice(window, 0, tap, tap + 1 - count) for tap in range(count - 1)] + [x]


def causal_conv(net: Network, x: str, kernel: Weight, bias: Weight | None) -> str:
    """Convolve each row with the rows before it. The kernel is [out, in, taps]."""
    outputs, inputs, taps = kernel.shape
    if taps > 1:
        x = net.op("Concat", *recent_rows(net, x, inputs, taps), axis=1)
    return project(net, x, kernel.swapaxes(1, 2).reshape(outputs, -1), bias)


def centred_conv(net: Network, x: str, kernel: Weight, bias: Weight) -> str:
    """Convolve a whole sequence, which is padded with zeros to keep its length."""
    outputs, _, taps = kernel.shape
    padded = net.op("Pad", x, [taps // 2, 0, taps // 2, 0])
    shifted = [net.slice(padded, 0, tap, tap + 1 - taps or END) for tap in range(taps)]
    x = net.op("Concat", *shifted, axis=1)
    return project(net, x, kernel.swapaxes(1, 2).reshape(outputs, -1), bias)


def downsampling_conv(net: Network, x: str, kernel: Weight, bias: Weight | None) -> str:
    """Downsample with a kernel of [out, in, 2 * stride]. The stride must divide the row count."""
    outputs, inputs, taps = kernel.shape
    stride = taps // 2
    halves = kernel.reshape(outputs, inputs, 2, stride).transpose(0, 3, 1, 2)
    strides = net.op("Reshape", x, [-1, stride * inputs])
    return causal_conv(net, strides, halves.reshape(outputs, stride * inputs, 2), bias)


def upsampling_conv(net: Network, x: str, kernel: Weight, bias: Weight) -> str:
    """A transposed convolution whose kernel, [in, out, taps], is twice as long as its stride."""
    _, outputs, taps = kernel.shape
    steps = causal_conv(net, x, as_two_taps(kernel), np.tile(bias, taps // 2))
    return net.op("Reshape", steps, [-1, outputs])


def as_two_taps(kernel: Weight) -> Weight:
    """Turn a transposed kernel that is twice as long as its stride into a plain two-tap kernel.

    This works because each row's outputs depend only on that row and the one before. The result has
    a set of output channels for each step of the stride.
    """
    inputs, outputs, taps = kernel.shape
    halves = kernel.reshape(inputs, outputs, 2, taps // 2)[:, :, ::-1]
    return halves.transpose(3, 1, 0, 2).reshape(-1, inputs, 2)


def depthwise_upsample(net: Network, x: str, kernel: Weight) -> str:
    """Upsample with a kernel of [channels, 1, taps] that keeps its channels apart."""
    channels, _, taps = kernel.shape
    late, early = kernel[:, 0, taps // 2 :].T, kernel[:, 0, : taps // 2].T
    parts = [
        net.op("Mul", net.op("Unsqueeze", rows, [1]), net.weight(half))
        for rows, half in zip(recent_rows(net, x, channels, 2), (late, early), strict=True)
    ]
    return net.op("Reshape", net.op("Add", *parts), [-1, channels])
