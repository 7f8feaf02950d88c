"""Reads a published ONNX graph, and finds its constants and the links between its nodes."""

import graphlib
import heapq
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from google.protobuf.message import DecodeError
from numpy.typing import NDArray
from onnx import helper, numpy_helper
from onnx.reference import ReferenceEvaluator

from utterd.engines.build.builder import nodes_for
from utterd.engines.build.mapped import mapped_tensors, short_name
from utterd.errors import UtterdError


class PublishedGraph:
    def __init__(self, path: Path) -> None:
        try:
            model = onnx.load_model_from_string(path.read_bytes())
            self.nodes = _in_running_order(model.graph.node)
        except (DecodeError, graphlib.CycleError):
            self.nodes = []
        if not self.nodes:
            raise UtterdError(
                f"{short_name(path)} is not an ONNX model, or is cut short. Fetch it again."
            )
        self.model = model
        self.opset = next(o.version for o in model.opset_import if o.domain in ("", "ai.onnx"))
        self.initializers = {tensor.name: tensor for tensor in model.graph.initializer}
        self.inputs = [value for value in model.graph.input if value.name not in self.initializers]
        self.outputs = [value.name for value in model.graph.output]
        self.producers = {name: node for node in self.nodes for name in node.output}
        self.mapped = mapped_tensors(self.initializers.values(), path)

    @property
    def precision(self) -> str:
        if any(node.op_type == "MatMulNBits" for node in self.nodes):
            return "int4"
        types = {tensor.data_type for tensor in self.initializers.values()}
        return "fp16" if onnx.TensorProto.FLOAT16 in types else "fp32"

    @cached_property
    def _variables(self) -> set[str]:
        return self.downstream(value.name for value in self.inputs)

    def is_constant(self, tensor: str) -> bool:
        return tensor not in self._variables

    def consumers(self, tensor: str) -> list[onnx.NodeProto]:
        return [node for node in self.nodes if tensor in node.input]

    def downstream(self, tensors: Iterable[str]) -> set[str]:
        """Return the given tensors and all that depend on them."""
        reached = set(tensors)
        for node in self.nodes:
            if not reached.isdisjoint(node.input):
                reached.update(node.output)
        return reached

    def nodes_for(self, tensors: Iterable[str]) -> list[onnx.NodeProto]:
        """Return the nodes needed to compute the tensors, in running order."""
        return nodes_for(self.nodes, tensors)

    def constant(self, tensor: str) -> NDArray[Any]:
        """Evaluate a tensor that depends on no input."""
        if tensor in self.mapped:
            return self.mapped[tensor]
        if tensor in self.initializers:
            return numpy_helper.to_array(self.initializers[tensor])
        node = self.producers[tensor]
        operands = {name: self.constant(name) for name in node.input if name}
        results = ReferenceEvaluator(node, opsets={"": self.opset}).run(None, operands)
        return np.asarray(dict(zip(node.output, results, strict=True))[tensor])


def _in_running_order(nodes: Sequence[onnx.NodeProto]) -> list[onnx.NodeProto]:
    """Sort the nodes, since some exporters put casts at the end. Ordered nodes keep their order."""
    places = {name: place for place, node in enumerate(nodes) for name in node.output if name}
    sorter = graphlib.TopologicalSorter(
        {place: [places[n] for n in node.input if n in places] for place, node in enumerate(nodes)}
    )
    sorter.prepare()
    ready: list[int] = []
    ordered = []
    while sorter.is_active():
        for place in sorter.get_ready():
            heapq.heappush(ready, place)
        ordered.append(nodes[ready[0]])
        sorter.done(heapq.heappop(ready))
    return ordered


def attributes(node: onnx.NodeProto) -> dict[str, Any]:
    return {attribute.name: helper.get_attribute_value(attribute) for attribute in node.attribute}
