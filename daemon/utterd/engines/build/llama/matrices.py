"""Reads the matrix that a node multiplies by, in any quantisation, without changing a value."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import onnx

from utterd.engines.build.blocks.network import Matrix, Packed
from utterd.engines.build.published import PublishedGraph, attributes

PRODUCTS = ("MatMul", "MatMulNBits", "MatMulInteger")
_BLOCK = 64
_MIDDLE = 128


class UnknownLayout(Exception):
    """The graph is not built in a way that the reader knows."""


def read_matrix(graph: PublishedGraph, node: onnx.NodeProto) -> Matrix:
    if node.op_type not in PRODUCTS or not graph.is_constant(node.input[1]):
        raise UnknownLayout(f"it has {node.op_type} in the place of a plain matrix")
    if node.op_type == "MatMul":
        return graph.constant(node.input[1]).T
    return _by_blocks(graph, node) if node.op_type == "MatMulNBits" else _dynamic(graph, node)


def stacked(matrices: Sequence[Matrix]) -> Sequence[Matrix]:
    """Join 8-bit matrices into one, since one product is quicker than three.

    Other matrices stay apart, because joining would copy them. 8-bit ones are copies already.
    """
    parts = [m for m in matrices if isinstance(m, Packed) and m.bits == 8 and m.zero_points is None]
    if len(parts) < len(matrices):
        return matrices
    codes, scales = np.vstack([m.codes for m in parts]), np.vstack([m.scales for m in parts])
    return [replace(parts[0], codes=codes, scales=scales)]


def _by_blocks(graph: PublishedGraph, node: onnx.NodeProto) -> Packed:
    if any(node.input[4:]):
        raise UnknownLayout("it has a matrix with a bias or reordered blocks")
    options = attributes(node)
    codes, *by_block = (graph.constant(name) for name in node.input[1:] if name)
    scales, *zero_points = (array.reshape(options["N"], -1) for array in by_block)
    return Packed(
        options["K"], options.get("bits", 4), options["block_size"], codes, scales, *zero_points
    )


def _dynamic(graph: PublishedGraph, node: onnx.NodeProto) -> Packed:
    """Read a `quantize_dynamic` matrix. Its scale is in the Mul after the product's Cast."""
    (cast,) = graph.consumers(node.output[0])
    (scaling,) = graph.consumers(cast.output[0])
    (both,) = (graph.producers[name] for name in scaling.input if name != cast.output[0])
    (scale,) = (graph.constant(name) for name in both.input if graph.is_constant(name))
    stored, zero = graph.constant(node.input[1]), graph.constant(node.input[3])
    flip = np.uint8(_MIDDLE if stored.dtype == np.int8 else 0)
    inputs, outputs = stored.shape
    codes = (stored.T.view(np.uint8) ^ flip).reshape(outputs, inputs // _BLOCK, _BLOCK)
    scales, zeros = (
        np.broadcast_to(values.reshape(-1, 1), codes.shape[:2])
        for values in (scale, zero.view(np.uint8) ^ flip)
    )
    return Packed(inputs, 8, _BLOCK, codes, scales, None if (zeros == _MIDDLE).all() else zeros)
