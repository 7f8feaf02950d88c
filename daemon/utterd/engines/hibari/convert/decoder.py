"""Writes hibari's decoder anew from the published weights, so that it can run on a stretch.

The decoder is a convolution, some ConvNeXt blocks and a linear head. Here each frame is a row
throughout, and each int8 product is one node. After every convolution, the input `bounds` drops
the rows that were only its context.
"""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray

from utterd.engines.build.builder import MICROSOFT, GraphBuilder
from utterd.engines.build.published import PublishedGraph, attributes
from utterd.engines.hibari.waveform import SPECTRA

_LAYERS = ("Conv", "LayerNormalization", "MatMulInteger")
_TIME = 2  # of [1, 1, frames, channels]


def write_decoder(stock: PublishedGraph, path: Path) -> str:
    """Write the decoder, and return the name of its input in the published graph.

    Raises `ValueError` or `LookupError` if the graph has other layers.
    """
    nodes = stock.nodes_for(SPECTRA)
    *_, first = (n for n in nodes if n.op_type == "Conv" and attributes(n).get("group", 1) == 1)
    later = stock.downstream(first.output)
    _, *blocks, last_norm, head = (
        node for node in nodes if node.op_type in _LAYERS and node.output[0] in later
    )
    writer = _Writer(stock)
    graph = writer.graph
    x = graph.input(
        "features", np.float32, [1, 1, "frames", stock.constant(first.input[1]).shape[1]]
    )
    x = writer.cropped(writer.convolve(x, first))
    for start in range(0, len(blocks), 4):
        depthwise, norm, up, down = blocks[start : start + 4]
        y = writer.normalize(writer.cropped(writer.convolve(x, depthwise)), norm)
        y = graph.op("Gelu", writer.project(y, up), domain=MICROSOFT)
        x = graph.op("Add", writer.cropped(x), writer.project(y, down, scaled=True))
    graph.output("spectra", writer.project(writer.normalize(x, last_norm), head), np.float32)
    graph.save(path, margins=writer.margins)
    return str(first.input[0])


class _Writer:
    def __init__(self, stock: PublishedGraph) -> None:
        self._stock = stock
        self.graph = GraphBuilder(stock.opset)
        self.margins: list[int] = []
        """The frames of context that each convolution needs on either side."""
        self._all_bounds = self.graph.input("bounds", np.int64, ["convolutions", 2, 1])
        self._bounds: list[str] = []

    def convolve(self, x: str, node: onnx.NodeProto) -> str:
        """Convolve in two dimensions, for which onnxruntime has its quick kernels."""
        op, options = self.graph.op, attributes(node)
        kernel, bias = map(self._stock.constant, node.input[1:])
        margin = options["pads"][0]
        pair = op("Gather", self._all_bounds, np.array(len(self.margins)))
        self._bounds = [op("Gather", pair, np.array(side)) for side in (0, 1)]
        self.margins.append(margin)
        shape = {"pads": [0, margin, 0, margin], "dilations": [1, *options["dilations"]]}
        x = op("Transpose", x, perm=[0, 3, 1, 2])
        x = op("Conv", x, kernel[:, :, None], bias, group=options["group"], **shape)
        return op("Transpose", x, perm=[0, 2, 3, 1])

    def cropped(self, x: str) -> str:
        """Drop the rows that were only context for the newest convolution."""
        return self.graph.slice(x, _TIME, *self._bounds)

    def normalize(self, x: str, node: onnx.NodeProto) -> str:
        weights = map(self._stock.constant, node.input[1:])
        return self.graph.op("LayerNormalization", x, *weights, **attributes(node))

    def project(self, x: str, product: onnx.NodeProto, scaled: bool = False) -> str:
        """Multiply by int8 weights. With `scaled`, the block's final scale is folded in."""
        stock = self._stock
        rescaled = self._after(self._after(product, "Cast"), "Mul")
        biased = self._after(rescaled, "Add")
        scale, bias = (
            self._constant_of(stock.producers[rescaled.input[1]]),
            self._constant_of(biased),
        )
        if scaled:
            factor = self._constant_of(self._after(biased, "Mul"))
            scale, bias = scale * factor, bias * factor
        weights, zero = (stock.constant(product.input[index]) for index in (1, 3))
        if not zero.any():
            zero = np.zeros((), zero.dtype)  # one for all the columns is quicker
        return self.graph.op(
            "DynamicQuantizeMatMul", x, weights, scale, zero, bias, domain=MICROSOFT
        )

    def _after(self, node: onnx.NodeProto, kind: str) -> onnx.NodeProto:
        (found,) = (each for each in self._stock.consumers(node.output[0]) if each.op_type == kind)
        return found

    def _constant_of(self, node: onnx.NodeProto) -> NDArray[Any]:
        (name,) = filter(self._stock.is_constant, node.input)
        return self._stock.constant(name)
