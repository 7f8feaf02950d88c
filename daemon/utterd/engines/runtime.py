"""ONNX Runtime, as the engines use it."""

import errno
import json
import os
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from utterd.errors import UtterdError

Tensors = dict[str, NDArray[Any]]

_FATAL_ONLY = 4  # every failure is also raised, and a cancelled run is no failure
_MAX_DEFAULT_THREADS = 4  # these graphs are too small to keep more busy


class Runtime:
    """Opens graphs, and lets another thread stop whichever one is running."""

    def __init__(self, threads: int | None = None) -> None:
        self.device = "cpu"
        self._threads = threads or min(len(os.sched_getaffinity(0)), _MAX_DEFAULT_THREADS)
        self._run_options = onnxruntime.RunOptions()
        self._run_options.log_severity_level = _FATAL_ONLY

    def interrupt(self) -> None:
        """Make the current run fail within milliseconds, and every run until `resume`."""
        self._run_options.terminate = True

    def resume(self) -> None:
        self._run_options.terminate = False

    def open(self, path: Path) -> "Graph":
        options = _session_options()
        options.intra_op_num_threads = self._threads
        # Threads spin within a run, for latency, but not between runs, when the CPU should idle.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        options.enable_mem_pattern = False  # it would keep one plan per sentence length
        return Graph(_open_session(path, options), self._run_options)


class Graph:
    def __init__(self, session: Any, run_options: Any) -> None:
        self._session = session
        self._run_options = run_options
        self.inputs: list[str] = [value.name for value in session.get_inputs()]
        self.outputs: list[str] = [value.name for value in session.get_outputs()]
        self.facts: dict[str, Any] = json.loads(
            session.get_modelmeta().custom_metadata_map.get("utterd", "{}")
        )

    def run(self, feeds: Mapping[str, NDArray[Any]]) -> Tensors:
        try:
            results = self._session.run(self.outputs, feeds, self._run_options)
        except Exception as error:  # onnxruntime's errors have no common base
            raise UtterdError(f"The model failed: {error}") from error
        return dict(zip(self.outputs, results, strict=True))

    def initial_state(self) -> Tensors:
        return {name: np.zeros(shape, np.float32) for name, shape in self.facts["states"].items()}

    def step(self, feeds: Mapping[str, NDArray[Any]], state: Tensors) -> Tensors:
        """Run a graph that carries state, and bring `state` up to date."""
        results = self.run({**feeds, **state})
        for name in state:
            state[name] = results.pop(f"{name}.next")
        return results


def fold_constants(path: Path) -> None:
    """Simplify a graph once, so that it loads sooner. The result suits any device."""
    # onnxruntime would report a full disk as a fault in the graph.
    if shutil.disk_usage(path.parent).free < 1.1 * path.stat().st_size:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    folded = path.with_suffix(".folded.onnx")
    options = _session_options()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath = str(folded)
    _open_session(path, options)
    folded.replace(path)


def _session_options() -> Any:
    options = onnxruntime.SessionOptions()
    options.log_severity_level = _FATAL_ONLY
    return options


def _open_session(path: Path, options: Any) -> Any:
    try:
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except Exception as error:
        raise UtterdError(f"Cannot load {path.name}: {error}") from error
