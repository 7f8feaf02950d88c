"""A graph at one precision, and the layers that need no state."""

from collections.abc import Sequence

import numpy as np
from onnx import helper

from utterd.convert.builder import MICROSOFT, GraphBuilder
from utterd.convert.checkpoint import Checkpoint, Weight

_OPSET = 21
_BLOCK = 32
_MIN_QUANTISED_SIDE = 256  # smaller matrices save nothing, and are the sensitive ends of a model
_INT8_ARITHMETIC = 4


class Network(GraphBuilder):
    """Inputs and outputs are float32 at every precision.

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
        tensor = self.input(name, np.float32, shape)
        return self._cast(tensor, self.dtype)

    def result(self, name: str, tensor: str) -> None:
        self.output(name, self._cast(tensor, np.dtype(np.float32)), np.float32)

    def _cast(self, tensor: str, dtype: np.dtype[np.generic]) -> str:
        if self.dtype == np.float32:
            return tensor
        return self.op("Cast", tensor, to=helper.np_dtype_to_tensor_dtype(dtype))


def project(net: Network, x: str, matrix: Weight, bias: Weight | None = None) -> str:
    """Multiply by a matrix shaped [out, in]."""
    outputs, inputs = matrix.shape
    if net.quantised and min(outputs, inputs) >= _MIN_QUANTISED_SIDE and inputs % _BLOCK == 0:
        blocks = matrix.reshape(outputs, -1, _BLOCK)
        scales = np.maximum(np.abs(blocks).max(axis=2), 1e-20) / np.float32(127)
        codes = (np.rint(blocks / scales[..., None]) + 128).astype(np.uint8)
        options = {"bits": 8, "block_size": _BLOCK, "accuracy_level": _INT8_ARITHMETIC}
        y = net.op(
            "MatMulNBits", x, codes, scales, domain=MICROSOFT, K=inputs, N=outputs, **options
        )
    else:
        y = net.op("MatMul", x, net.weight(matrix.T))
    return y if bias is None else net.op("Add", y, net.weight(bias))


def linear(net: Network, x: str, layer: Checkpoint) -> str:
    return project(net, x, layer["weight"], layer.get("bias"))


def layer_norm(net: Network, x: str, scale: Weight, bias: Weight | None, epsilon: float) -> str:
    weights = [net.weight(scale)] + ([] if bias is None else [net.weight(bias)])
    return net.op("LayerNormalization", x, *weights, axis=-1, epsilon=epsilon)


def silu(net: Network, x: str) -> str:
    return net.op("Mul", x, net.op("Sigmoid", x))
