"""Gives a published Llama graph the rotary base that its model was trained with."""

from pathlib import Path

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import numpy_helper

from utterd.engines.build.published import PublishedGraph

_EXPORTERS_DEFAULT_BASE = 10000.0
_FLOATS = (onnx.TensorProto.FLOAT, onnx.TensorProto.FLOAT16)
_TOLERANCE = 0.01  # covers half floats; the two bases differ by 7% from the second value on


def repair_rotary(path: Path, head_size: int, base: float) -> bool:
    """Rewrite the graph in place. Return whether it now has the right frequencies.

    Their table's name, shape and type vary between exports, so it is found by its values.
    """

    def frequencies(of_base: float) -> NDArray[np.float64]:
        return np.asarray(of_base ** -(np.arange(0, head_size, 2) / head_size))

    graph, is_right = PublishedGraph(path), False
    in_nodes = [(n.output[0], n.attribute[0].t) for n in graph.nodes if n.op_type == "Constant"]
    for name, tensor in [*graph.initializers.items(), *in_nodes]:
        if tensor.data_type not in _FLOATS or np.prod(tensor.dims) != head_size // 2:
            continue
        values = graph.constant(name)
        if np.allclose(values.ravel(), frequencies(base), _TOLERANCE, 1e-7):
            is_right = True
        elif np.allclose(values.ravel(), frequencies(_EXPORTERS_DEFAULT_BASE), _TOLERANCE, 1e-7):
            right = frequencies(base).astype(values.dtype).reshape(values.shape)
            tensor.CopyFrom(numpy_helper.from_array(right, tensor.name))
            is_right = True
    path.write_bytes(graph.model.SerializeToString())
    return is_right
