"""Runs an opened ONNX graph. Its `facts` are the metadata that the converter saved in it."""

import contextlib
import itertools
import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from utterd.errors import UtterdError

Tensors = dict[str, NDArray[Any]]

FATAL_ONLY = 4  # every failure is also raised, and a cancelled run is no failure


class Graph:
    def __init__(self, session: Any, options: Any, device: str) -> None:
        self.session = session
        self.device = device
        self.recording_ids = itertools.count(1)
        self._run_options = options
        self._declared = {value.name: value for value in session.get_inputs()}
        self.inputs: list[str] = list(self._declared)
        self.outputs: list[str] = [value.name for value in session.get_outputs()]
        self.facts: dict[str, Any] = json.loads(
            session.get_modelmeta().custom_metadata_map.get("utterd", "{}")
        )

    def input_shape(self, name: str) -> list[Any]:
        """Return an input's shape. An axis of variable length has a name instead of a size."""
        return list(self._declared[name].shape)

    def input_type(self, name: str) -> type[np.floating[Any]]:
        return np.float16 if self._declared[name].type == "tensor(float16)" else np.float32

    def run(
        self,
        feeds: Mapping[str, NDArray[Any]],
        wanted: Sequence[str] = (),
        *,
        interruptible: bool = True,
    ) -> Tensors:
        names, options = wanted or self.outputs, self._run_options if interruptible else None
        with reporting("The model failed"):
            return dict(zip(names, self.session.run(names, feeds, options), strict=True))

    def run_keeping(
        self, feeds: Mapping[str, Any], fetched: list[str], kept: list[str]
    ) -> list[Any]:
        """Return the `fetched` outputs as arrays, then the `kept` ones, which stay on the GPU."""
        if self.device != "cuda":
            return list(self.run(feeds, fetched + kept).values())
        binding = self.session.io_binding()
        for name, value in feeds.items():
            is_array = isinstance(value, np.ndarray)
            (binding.bind_cpu_input if is_array else binding.bind_ortvalue_input)(name, value)
        for name in fetched:
            binding.bind_output(name)
        for name in kept:
            binding.bind_output(name, "cuda")
        self.run_bound(binding)
        values = binding.get_outputs()
        return [value.numpy() for value in values[: len(fetched)]] + list(values[len(fetched) :])

    def run_bound(self, binding: Any, options: Any = None) -> None:
        with reporting("The model failed"):
            self.session.run_with_iobinding(binding, options or self._run_options)

    def initial_state(self, capacity: int = 0) -> Tensors:
        """Return zeros for every state. `capacity` sizes the attention caches."""
        return {
            name: np.zeros(
                [capacity if size == "capacity" else size for size in shape],
                self.input_type(name),
            )
            for name, shape in self.facts["states"].items()
        }

    def step(self, feeds: Mapping[str, NDArray[Any]], state: Tensors) -> Tensors:
        """Run a graph that carries state, and replace the arrays in `state`."""
        results = self.run({**feeds, **state})
        for name in state:
            state[name] = results.pop(f"{name}.next")
        return results


def run_options(graph_id: int) -> Any:
    """Return options that replay the CUDA recording `graph_id`, or run normally if it is -1."""
    options = onnxruntime.RunOptions()
    options.log_severity_level = FATAL_ONLY
    options.add_run_config_entry("gpu_graph_id", str(graph_id))
    return options


@contextlib.contextmanager
def reporting(what: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # onnxruntime's errors have no common base
        raise UtterdError(f"{what}: {error}") from error
