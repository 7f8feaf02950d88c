"""Rewrites the whole-sentence generator's norms and Snakes with fewer passes over memory."""

from collections.abc import Iterable

import onnx

from utterd.engines.build.builder import GraphBuilder
from utterd.engines.kokoro.convert.stock import LAYERS, Layer, StockGraph


def append_with_folded_norms(
    builder: GraphBuilder, nodes: Iterable[onnx.NodeProto], stock: StockGraph
) -> None:
    """Append the nodes. The statistics and the kernels stay as they are."""
    layers = {stock.activated(layer): layer for layer in LAYERS}
    for node in nodes:
        if layer := layers.get(node.output[0]):
            builder.alias(_activate(builder, stock, layer), node.output[0])
        else:
            builder.nodes.append(node)
        if node.op_type == "Conv" and (layer := layers.get(node.input[0])):
            # Tensors known to have one shape share buffers. Otherwise each is allocated anew, and
            # the holes that they leave in the heap take several times their size.
            channels = stock.initializers[node.input[1]].dims[0]
            for tensor in stock.norm_operands(layer)[0], node.output[0]:
                builder.shaped(tensor, [1, channels, f"steps of {channels} channels"])


def _activate(builder: GraphBuilder, stock: StockGraph, layer: Layer) -> str:
    """One node applies the norm, the style and Snake's alpha, where the stock graph has four."""
    op, alpha = builder.op, stock.alpha_tensor(layer)
    (x, gain, shift), (mean, deviation) = stock.norm_operands(layer), stock.statistics(layer)
    operands = op("Mul", gain, alpha), op("Mul", shift, alpha), mean, op("Pow", deviation, 2.0)
    u = op("BatchNormalization", x, *(op("Reshape", each, [-1]) for each in operands), epsilon=0.0)
    sine = op("Sin", u)
    return op("Mul", op("Add", u, op("Mul", sine, sine)), op("Reciprocal", alpha))
