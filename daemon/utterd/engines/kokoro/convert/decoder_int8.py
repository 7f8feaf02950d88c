"""Rewrites the decoder stage's wide convolutions as int8 products.

They hold over a third of the model's weights, and the first sound waits for them. The decoder sees
the whole sentence, so it finds its activations' ranges as it runs.
"""

from collections.abc import Iterable

import numpy as np
import onnx

from utterd.engines.build.builder import END, MICROSOFT, GraphBuilder
from utterd.engines.build.checkpoint import Weight
from utterd.engines.build.int8 import LARGEST_WEIGHT
from utterd.engines.build.published import PublishedGraph

_FEWEST_CHANNELS = 512
# The shortcuts have one tap. They stay in float32, since no norm has evened out their channels.
_TAPS = 3
_TINY = 1e-12


def append_in_int8(
    builder: GraphBuilder, nodes: Iterable[onnx.NodeProto], stock: PublishedGraph
) -> None:
    for node in nodes:
        shape = stock.initializers[node.input[1]].dims if node.op_type == "Conv" else (0, 0, 0)
        if shape[1] >= _FEWEST_CHANNELS and shape[2] == _TAPS:
            kernel, bias = map(stock.constant, node.input[1:])
            builder.alias(_convolve(builder, node.input[0], kernel, bias), node.output[0])
        else:
            builder.nodes.append(node)


def _convolve(builder: GraphBuilder, x: str, kernel: Weight, bias: Weight) -> str:
    """Each step is scaled to a peak of 1, so that loud steps do not coarsen the others."""
    op = builder.op
    rows = op("Pad", op("Transpose", x, perm=[0, 2, 1]), [0, 1, 0, 0, 1, 0])
    taps = [builder.slice(rows, 1, tap, tap + 1 - _TAPS or END) for tap in range(_TAPS)]
    rows = op("Concat", *taps, axis=2)
    # Over the three taps of each step. It is found in `x`, which is a third of the size of `rows`.
    peaks = op("MaxPool", op("ReduceMax", op("Abs", x), [1]), kernel_shape=[_TAPS], pads=[1, 1])
    peaks = op("Max", op("Transpose", peaks, perm=[0, 2, 1]), _TINY)
    matrix = kernel.transpose(2, 1, 0).reshape(-1, len(kernel))
    scale = np.maximum(np.abs(matrix).max(axis=0), _TINY) / LARGEST_WEIGHT
    rounded = np.rint(matrix / scale).astype(np.int8)
    y = op("DynamicQuantizeMatMul", op("Div", rows, peaks), rounded, scale, domain=MICROSOFT)
    return op("Transpose", op("Add", op("Mul", y, peaks), bias), perm=[0, 2, 1])
