"""Runs a Llama step in our own CUDA kernels, which NVRTC compiles at load. It needs CuPy.

ONNX Runtime launches a dozen kernels or more for each layer. On a large GPU every launch takes
about the same time, so fusing them into fewer kernels is faster.
"""

import logging
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from utterd.engines.runtime.sessions import Runtime

_log = logging.getLogger(__name__)
_T = TypeVar("_T")


class Disagreement(Exception):
    """The kernels do not give what the ONNX graph gives."""


def fused_or_none(model: str, runtime: "Runtime", build: Callable[[], _T]) -> _T | None:
    """Return the result of `build` on CUDA. If that fails, log why and return None."""
    if runtime.device != "cuda":
        return None
    try:
        from utterd.engines.llm.fused import device
    except ImportError:
        _log.warning("%s runs its ONNX graph. For quicker kernels, install utterd[fused].", model)
        return None
    try:
        return build()
    except Exception as error:  # CuPy's, NVRTC's and the driver's errors have no common base
        _log.warning("%s runs its ONNX graph, as the fused kernels failed: %.300s", model, error)
    device.release_memory()
    return None
