"""Runs a graph whose state stays on the device, in buffers that each step updates in place."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnxruntime import OrtValue

from utterd.engines.runtime.sessions import Graph, Tensors, run_options

_Shapes = tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class _Recording:
    """A CUDA graph. It reads and writes the very buffers that it was recorded with."""

    binding: Any
    options: Any
    inputs: dict[str, Any]
    outputs: dict[str, Any]


class ResidentState:
    def __init__(self, graph: Graph, initial: Tensors) -> None:
        """Upload the initial state. On a CPU the given arrays are used directly, not copied."""
        self._graph = graph
        self._buffers = {name: self._upload(array) for name, array in initial.items()}
        self._outputs = [name for name in graph.outputs if not name.endswith(".next")]
        self._binding = self._new_binding()
        self._recordings: dict[_Shapes, _Recording] = {}

    def write(self, state: Mapping[str, NDArray[Any]]) -> None:
        for name, array in state.items():
            self._buffers[name].update_inplace(array)

    def step(self, feeds: Tensors) -> Tensors:
        if recording := self._recordings.get(_shapes(feeds)):
            for name, array in feeds.items():
                recording.inputs[name].update_inplace(array)
            self._graph.run_bound(recording.binding, recording.options)
            return {name: value.numpy() for name, value in recording.outputs.items()}
        for name, array in feeds.items():
            self._binding.bind_cpu_input(name, array)
        for name in self._outputs:
            self._binding.bind_output(name)
        self._graph.run_bound(self._binding)
        results = self._binding.get_outputs()[len(self._buffers) :]
        return {name: value.numpy() for name, value in zip(self._outputs, results, strict=True)}

    def warm(self, feeds: Tensors) -> None:
        """Run once, so that later steps with these shapes are quick. This corrupts the state."""
        results = self.step(feeds)
        if self._graph.device != "cuda":
            return
        recording = _Recording(
            self._new_binding(),
            run_options(graph_id=next(self._graph.recording_ids)),
            {name: self._upload(array) for name, array in feeds.items()},
            {name: self._upload(array) for name, array in results.items()},
        )
        for name, value in recording.inputs.items():
            recording.binding.bind_ortvalue_input(name, value)
        for name, value in recording.outputs.items():
            recording.binding.bind_ortvalue_output(name, value)
        self._graph.run_bound(recording.binding, recording.options)
        self._recordings[_shapes(feeds)] = recording

    def _new_binding(self) -> Any:
        binding = self._graph.session.io_binding()
        for name, buffer in self._buffers.items():
            binding.bind_ortvalue_input(name, buffer)
            binding.bind_ortvalue_output(f"{name}.next", buffer)
        return binding

    def _upload(self, array: NDArray[Any]) -> Any:
        array, device = np.ascontiguousarray(array), self._graph.device
        if device != "webgpu":
            return OrtValue.ortvalue_from_numpy(array, device)
        create = self._graph.session.create_ortvalue_from_shape_and_type
        value = create(array.shape, array.dtype, device)
        value.update_inplace(array)
        return value


def _shapes(feeds: Tensors) -> _Shapes:
    return tuple(array.shape for array in feeds.values())
