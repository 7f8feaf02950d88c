"""Opens ONNX Runtime sessions with the settings that suit each device."""

import errno
import os
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import onnxruntime

from utterd.engines.runtime import devices
from utterd.engines.runtime.graph import FATAL_ONLY, Graph, Tensors, reporting, run_options
from utterd.errors import UtterdError

__all__ = ["Graph", "Runtime", "Tensors", "fold_constants", "run_options"]

_MAX_DEFAULT_THREADS = 4  # these graphs are too small to keep more busy
_CPU_PRECISIONS = ("int8", "int4", "fp32", "fp16")
_GPU_PRECISIONS = ("fp16", "fp32", "int4", "int8")
_PROVIDERS = {"cuda": devices.CUDA_PROVIDER, "webgpu": devices.WEBGPU_PROVIDER}


class Runtime:
    """Opens graphs on one device, and lets another thread stop whichever one is running."""

    def __init__(self, threads: int | None = None, device: str = "cpu") -> None:
        onnxruntime.disable_telemetry_events()
        onnxruntime.set_default_logger_severity(FATAL_ONLY)
        self.device = devices.choose_device(device)
        self.threads = threads or min(devices.usable_cores(), _MAX_DEFAULT_THREADS)
        self._run_options = run_options(graph_id=-1)
        if self.device == "cuda":
            onnxruntime.preload_dlls()

    @property
    def wants_fixed_shapes(self) -> bool:
        """Whether to pad inputs to a few shapes. On a GPU each new shape takes 40 ms or more."""
        return self.device != "cpu"

    def best_precision(self, graph_at: Callable[[str], Path]) -> str | None:
        """Return the quickest precision on this device for which there is a graph."""
        precisions = _CPU_PRECISIONS if self.device == "cpu" else _GPU_PRECISIONS
        return next((each for each in precisions if graph_at(each).exists()), None)

    def free_bytes(self) -> int | None:
        """Return the device's free memory, or None if it does not report it."""
        return devices.cuda_free_bytes() if self.device == "cuda" else None

    def interrupt(self) -> None:
        """Make the current run fail within milliseconds, and every run until `resume`."""
        self._run_options.terminate = self.device == "cpu"  # a GPU's runs are over sooner

    def resume(self) -> None:
        self._run_options.terminate = False

    def open(
        self,
        path: Path,
        *,
        replayable: bool = False,
        on_cpu: bool = False,
        threaded: bool = True,
        frugal: bool = False,
    ) -> Graph:
        """Open a graph.

        Set `replayable` if the graph's work does not depend on its data, so that CUDA can record
        it. Without `threaded`, it runs on its caller's thread, and several threads may call it at
        once. A `frugal` graph frees its buffers after a run on a CPU, so that others can use them.
        """
        options, device = _session_options(), "cpu" if on_cpu else self.device
        options.intra_op_num_threads = self.threads if threaded and device == "cpu" else 1
        # Without this, quantised convolution weights would be unpacked again in every run.
        options.add_session_config_entry("session.disable_quant_qdq", "1")
        # Threads spin within a run, for latency, but not between runs, when the CPU should idle.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        options.enable_mem_pattern = False  # it would keep one plan per sentence length
        options.enable_cpu_mem_arena = not (frugal and self.device == "cpu")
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
        with reporting(f"Cannot load {path.name} on {device}"):
            session = onnxruntime.InferenceSession(path, options, providers, enable_fallback=False)
        if device != "cpu" and _PROVIDERS[device] not in session.get_providers():
            raise UtterdError(
                f"onnxruntime could not start {device}. For CUDA, install its libraries: "
                "pip install 'onnxruntime-gpu[cuda,cudnn]'"
            )
        return Graph(session, self._run_options, device)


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
    with reporting(f"Cannot load {path.name}"):
        onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
    folded.replace(path)


def _session_options() -> Any:
    options = onnxruntime.SessionOptions()
    options.log_severity_level = FATAL_ONLY
    return options
