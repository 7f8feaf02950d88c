"""`Network`, which builds a graph at a chosen precision, and the layers that need no state."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray
from onnx import helper

from utterd.engines.build.builder import MICROSOFT, GraphBuilder
from utterd.engines.build.checkpoint import Checkpoint, Weight

_OPSET = 21
_BLOCK = 32
_MIN_QUANTISED_SIDE = 256  # smaller matrices save nothing, and are the sensitive ends of a model
_INT8_ARITHMETIC = 4


class Network(GraphBuilder):
    """Builds a graph at one precision. Its inputs and outputs are always float32.

    `fp16` computes in half floats. `int8` computes in float32, but holds large matrices in 8 bits
    with a scale for every 32 values, so one outlier cannot coarsen a whole row.
    """

    def __init__(self, precision: str) -> None:
        super().__init__(_OPSET)
        self.quantised = precision == "int8"
        self.dtype = np.dtype(np.float16 if precision == "fp16" else np.float32)

    def weight(self, value: Weight | float) -> str:
        return self.tensor(np.asarray(value, self.dtype))

    def feed(self, name: str, shape: Sequence[int | str]) -> str:
        return self.as_own_type(self.input(name, np.float32, shape), np.float32)

    def as_own_type(self, tensor: str, dtype: DTypeLike) -> str:
        return self._cast(tensor, dtype, self.dtype)

    def result(self, name: str, tensor: str) -> None:
        self.output(name, self._cast(tensor, self.dtype, np.float32), np.float32)

    def _cast(self, tensor: str, given: DTypeLike, wanted: DTypeLike) -> str:
        if np.dtype(given) == np.dtype(wanted):
            return tensor
        return self.op("Cast", tensor, to=helper.np_dtype_to_tensor_dtype(np.dtype(wanted)))


@dataclass(frozen=True)
class Packed:
    """A matrix as `MatMulNBits` takes it. Each array has one row for each output."""

    inputs: int
    bits: int
    block_size: int
    codes: NDArray[np.uint8]
    scales: Weight
    zero_points: NDArray[Any] | None = None

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, outputs: slice) -> "Packed":
        zeros = None if self.zero_points is None else self.zero_points[outputs]
        return replace(
            self, codes=self.codes[outputs], scales=self.scales[outputs], zero_points=zeros
        )


Matrix = Weight | Packed
"""Shaped [out, in]."""


def project(net: Network, x: str, matrix: Matrix, bias: Weight | None = None) -> str:
    if net.quantised and not isinstance(matrix, Packed):
        matrix = _in_8_bits(matrix)
    if isinstance(matrix, Packed):
        zeros = [] if matrix.zero_points is None else [matrix.zero_points]
        y = net.op(
            "MatMulNBits",
            x,
            matrix.codes,
            net.weight(matrix.scales),
            *zeros,
            domain=MICROSOFT,
            K=matrix.inputs,
            N=len(matrix),
            bits=matrix.bits,
            block_size=matrix.block_size,
            accuracy_level=_INT8_ARITHMETIC,
        )
    else:
        y = net.op("MatMul", x, net.weight(matrix.T))
    return y if bias is None else net.op("Add", y, net.weight(bias))


def _in_8_bits(matrix: Weight) -> Matrix:
    outputs, inputs = matrix.shape
    if min(outputs, inputs) < _MIN_QUANTISED_SIDE or inputs % _BLOCK:
        return matrix
    blocks = matrix.reshape(outputs, -1, _BLOCK)
    scales = np.maximum(np.abs(blocks).max(axis=2), 1e-20) / np.float32(127)
    codes = (np.rint(blocks / scales[..., None]) + 128).astype(np.uint8)
    return Packed(inputs, 8, _BLOCK, codes, scales)


def linear(net: Network, x: str, layer: Checkpoint) -> str:
    return project(net, x, layer["weight"], layer.get("bias"))


def layer_norm(net: Network, x: str, scale: Weight, bias: Weight | None, epsilon: float) -> str:
    weights = [net.weight(scale)] + ([] if bias is None else [net.weight(bias)])
    return net.op("LayerNormalization", x, *weights, axis=-1, epsilon=epsilon)


def silu(net: Network, x: str) -> str:
    return net.op("Mul", x, net.op("Sigmoid", x))
