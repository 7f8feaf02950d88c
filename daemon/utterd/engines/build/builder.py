"""A small way to write ONNX graphs as Python expressions."""

import hashlib
import itertools
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import DTypeLike, NDArray
from onnx import helper, numpy_helper

from utterd.engines.build.mapped import Place, place_of

END = np.iinfo(np.int64).max
MICROSOFT = "com.microsoft"
_IR_VERSION = 10

Operand = str | NDArray[Any] | float | Sequence[int]
"""A tensor's name, or a constant. Python floats become float32, and integers int64."""


class GraphBuilder:
    """Collects nodes. Methods take and return tensor names.

    State is carried between runs by pairs of tensors, `state.N` in and `state.N.next` out.
    Each starts as zeros, whose shape is recorded in the model's metadata.

    Equal constants are stored once. One that is mapped from a file is not copied: the graph
    refers to that file, which must lie in or below the graph's folder.
    """

    def __init__(self, opset: int) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.initializers: list[onnx.TensorProto] = []
        self.inputs: list[onnx.ValueInfoProto] = []
        self.outputs: list[onnx.ValueInfoProto] = []
        self.known_shapes: list[onnx.ValueInfoProto] = []
        self._opset = opset
        self._state_shapes: dict[str, list[int | str]] = {}
        self._serial = itertools.count()
        self._constants: dict[object, str] = {}
        self._borrowed: list[tuple[onnx.TensorProto, Place]] = []

    def input(self, name: str, dtype: DTypeLike, shape: Sequence[int | str] | None) -> str:
        self.inputs.append(_value_info(name, dtype, shape))
        return name

    def output(self, name: str, tensor: str, dtype: DTypeLike) -> None:
        self.alias(tensor, name)
        self.outputs.append(_value_info(name, dtype, None))

    def alias(self, tensor: str, name: str) -> None:
        """Give a tensor another name."""
        if name != tensor:
            self.nodes.append(helper.make_node("Identity", [tensor], [name]))

    def shaped(self, tensor: str, shape: Sequence[int | str]) -> str:
        """Tell the optimiser a float tensor's shape. Axes of one name have one length."""
        self.known_shapes.append(_value_info(tensor, np.float32, shape))
        return tensor

    def state(
        self,
        initial_shape: Sequence[int | str],
        growing_axis: int | None = None,
        dtype: DTypeLike = np.float32,
    ) -> str:
        """Declare a state input. The engine chooses the size of an axis named "capacity"."""
        name = f"state.{len(self._state_shapes)}"
        self._state_shapes[name] = list(initial_shape)
        shape = list(initial_shape)
        if growing_axis is not None:
            shape[growing_axis] = f"{name}.length"
        return self.input(name, dtype, shape)

    def carry(self, state: str, tensor: str, dtype: DTypeLike = np.float32) -> str:
        """Make the newest node write the next state itself, with no copy. Return its new name."""
        assert self.nodes[-1].output == [tensor]
        self.nodes[-1].output[0] = name = f"{state}.next"
        self.outputs.append(_value_info(name, dtype, None))
        return name

    def tensor(self, value: Operand) -> str:
        if isinstance(value, str):
            return value
        array = np.asarray(value, np.float32 if isinstance(value, float) else None)
        place = place_of(array)
        key = array.dtype, array.shape, place or _digest(array.tobytes())
        if key not in self._constants:
            self._constants[key] = name = f"constant.{next(self._serial)}"
            if place:
                element = helper.np_dtype_to_tensor_dtype(array.dtype)
                tensor = onnx.TensorProto(name=name, data_type=element, dims=array.shape)
                self._borrowed.append((tensor, place))
            else:
                self.initializers.append(numpy_helper.from_array(array, name))
        return self._constants[key]

    def op(self, kind: str, *operands: Operand, **attributes: Any) -> str:
        return self.multi_op(kind, 1, *operands, **attributes)[0]

    def multi_op(self, kind: str, count: int, *operands: Operand, **attributes: Any) -> list[str]:
        inputs = [self.tensor(operand) for operand in operands]
        outputs = [f"{kind}.{next(self._serial)}" for _ in range(count)]
        self.nodes.append(helper.make_node(kind, inputs, outputs, **attributes))
        return outputs

    def slice(self, tensor: str, axis: int, start: int | str, end: int | str = END) -> str:
        bounds = [bound if isinstance(bound, str) else [bound] for bound in (start, end)]
        return self.op("Slice", tensor, *bounds, [axis])

    def borrow(self, mapped: Iterable[NDArray[Any]]) -> None:
        """Replace each constant that equals one of these arrays by a reference to its file."""
        places = {_digest(array.tobytes()): place_of(array) for array in mapped}
        for tensor in self.initializers:
            if place := places.get(_digest(tensor.raw_data)):
                tensor.ClearField("raw_data")
                self._borrowed.append((tensor, place))
        self.initializers = [tensor for tensor in self.initializers if tensor.HasField("raw_data")]

    def save(self, path: Path, **facts: Any) -> None:
        """Write the graph, with `facts` for the engine as JSON in its metadata."""
        nodes = nodes_for(self.nodes, (value.name for value in self.outputs))
        borrowed = [place.referred_to(tensor, path.parent) for tensor, place in self._borrowed]
        graph = helper.make_graph(
            nodes, path.stem, self.inputs, self.outputs, self.initializers + borrowed
        )
        graph.value_info.extend(self.known_shapes)
        opsets = [helper.make_opsetid("", self._opset), helper.make_opsetid(MICROSOFT, 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=_IR_VERSION)
        helper.set_model_props(
            model, {"utterd": json.dumps({"states": self._state_shapes, **facts})}
        )
        path.write_bytes(model.SerializeToString())


def nodes_for(nodes: Sequence[onnx.NodeProto], tensors: Iterable[str]) -> list[onnx.NodeProto]:
    """Return the nodes needed to compute the tensors, in running order."""
    wanted, needed = set(tensors), []
    for node in reversed(nodes):
        if not wanted.isdisjoint(node.output):
            wanted.update(name for name in node.input if name)
            needed.append(node)
    return needed[::-1]


def _digest(content: bytes) -> bytes:
    return hashlib.sha256(content).digest()


def _value_info(
    name: str, dtype: DTypeLike, shape: Sequence[int | str] | None
) -> onnx.ValueInfoProto:
    element = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
    return helper.make_tensor_value_info(name, element, shape)
