"""ONNX Runtime, as the engines use it."""

import contextlib
import errno
import json
import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from utterd.engines import devices
from utterd.errors import UtterdError

Tensors = dict[str, NDArray[Any]]

_FATAL_ONLY = 4  # every failure is also raised, and a cancelled run is no failure
_MAX_DEFAULT_THREADS = 4  # these graphs are too small to keep more busy
_PROVIDERS = {"cuda": devices.CUDA_PROVIDER, "webgpu": devices.WEBGPU_PROVIDER}


class Runtime:
    """Opens graphs on one device, and lets another thread stop whichever one is running."""

    def __init__(self, threads: int | None = None, device: str = "cpu") -> None:
        onnxruntime.disable_telemetry_events()
        onnxruntime.set_default_logger_severity(_FATAL_ONLY)
        self.device = devices.choose_device(device)
        self.threads = threads or min(len(os.sched_getaffinity(0)), _MAX_DEFAULT_THREADS)
        self._run_options = run_options(graph_id=-1)
        if self.device == "cuda":
            onnxruntime.preload_dlls()

    @property
    def wants_fixed_shapes(self) -> bool:
        """On a GPU each new shape costs a search or a shader compilation of 40 ms or more."""
        return self.device != "cpu"

    def interrupt(self) -> None:
        """Make the current run fail within milliseconds, and every run until `resume`."""
        self._run_options.terminate = self.device == "cpu"  # a GPU's runs are over sooner

    def resume(self) -> None:
        self._run_options.terminate = False

    def open(
        self, path: Path, *, replayable: bool = False, on_cpu: bool = False, threaded: bool = True
    ) -> "Graph":
        """A replayable graph does nothing that depends on its data, so CUDA can record it.

        One that is not threaded uses only its caller's thread. Several may call it at once.
        """
        options, device = _session_options(), "cpu" if on_cpu else self.device
        options.intra_op_num_threads = self.threads if threaded and device == "cpu" else 1
        # Or quantised convolution weights would be unpacked again in every run.
        options.add_session_config_entry("session.disable_quant_qdq", "1")
        # Threads spin within a run, for latency, but not between runs, when the CPU should idle.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        options.enable_mem_pattern = False  # it would keep one plan per sentence length
        providers: list[Any] | None = ["CPUExecutionProvider"]
        if device == "cuda":
            cuda = {
                "cudnn_conv_algo_search": "HEURISTIC",
                "use_tf32": 0,  # its error is enough to change a rounded duration
                "enable_cuda_graph": int(replayable),
            }
            providers = [(devices.CUDA_PROVIDER, cuda)]
        elif device == "webgpu":
            options.add_provider_for_devices(devices.webgpu_adapters()[:1], {})
            providers = None
        with _reporting(f"Cannot load {path.name} on {device}"):
            session = onnxruntime.InferenceSession(path, options, providers, enable_fallback=False)
        if device != "cpu" and _PROVIDERS[device] not in session.get_providers():
            raise UtterdError(
                f"onnxruntime could not start {device}. For CUDA, install its libraries: "
                "pip install 'onnxruntime-gpu[cuda,cudnn]'"
            )
        return Graph(session, self._run_options, device)


class Graph:
    def __init__(self, session: Any, options: Any, device: str) -> None:
        self.session = session
        self.device = device
        self._run_options = options
        self._declared = {value.name: value for value in session.get_inputs()}
        self.inputs: list[str] = list(self._declared)
        self.outputs: list[str] = [value.name for value in session.get_outputs()]
        self.facts: dict[str, Any] = json.loads(
            session.get_modelmeta().custom_metadata_map.get("utterd", "{}")
        )

    def input_shape(self, name: str) -> list[Any]:
        """An axis of any length has a name in place of its size."""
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
        with _reporting("The model failed"):
            return dict(zip(names, self.session.run(names, feeds, options), strict=True))

    def run_keeping(
        self, feeds: Mapping[str, Any], fetched: list[str], kept: list[str]
    ) -> list[Any]:
        """Return arrays, and then values that are only fit to be fed again: they stay on CUDA."""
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
        with _reporting("The model failed"):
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
    """`graph_id` names a CUDA recording. With -1 the graph is run in the ordinary way."""
    options = onnxruntime.RunOptions()
    options.log_severity_level = _FATAL_ONLY
    options.add_run_config_entry("gpu_graph_id", str(graph_id))
    return options


def fold_constants(path: Path) -> None:
    """Simplify a graph once, so that it loads sooner. The result suits any device."""
    # onnxruntime would report a full disk as a fault in the graph.
    if shutil.disk_usage(path.parent).free < 1.1 * path.stat().st_size:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    folded = path.with_suffix(".folded.onnx")
    options = _session_options()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath = str(folded)
    # Weights in a file of their own are mapped, not parsed, and other graphs can share them.
    setting = "session.optimized_model_external_initializers_file_name"
    options.add_session_config_entry(setting, f"{path.name}.data")
    with _reporting(f"Cannot load {path.name}"):
        onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
    folded.replace(path)


def _session_options() -> Any:
    options = onnxruntime.SessionOptions()
    options.log_severity_level = _FATAL_ONLY
    return options


@contextlib.contextmanager
def _reporting(what: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # onnxruntime's errors have no common base
        raise UtterdError(f"{what}: {error}") from error
