"""Finds out which devices can run a model."""

import contextlib
import ctypes
import functools
import os
from pathlib import Path
from typing import Any

import onnxruntime

from utterd.errors import UtterdError

CUDA_PROVIDER = "CUDAExecutionProvider"
WEBGPU_PROVIDER = "WebGpuExecutionProvider"

# PCI vendors whose "GPU" is software or a server's display chip: slower than the CPU provider.
_NOT_ACCELERATORS = {0x1234, 0x1013, 0x102B, 0x1414, 0x15AD, 0x1A03, 0x1AE0, 0x1AF4, 0x1B36, 0x1D0F}


def choose_device(wanted: str) -> str:
    if wanted == "auto":
        return next((gpu for gpu in ("cuda", "webgpu") if not obstacle(gpu, strict=True)), "cpu")
    if problem := obstacle(wanted):
        raise UtterdError(f"The device {wanted} is not available. {problem}")
    return wanted


def obstacle(device: str, *, strict: bool = False) -> str | None:
    """Say why a device cannot be used and what to install. `strict` rules out software GPUs."""
    if device == "cuda":
        return _cuda_obstacle()
    return _webgpu_obstacle(strict) if device == "webgpu" else None


def webgpu_adapters() -> list[Any]:
    _register_webgpu()
    return [found for found in onnxruntime.get_ep_devices() if found.ep_name == WEBGPU_PROVIDER]


def usable_cores() -> int:
    """Return how many cores this process may use, under a container's or a service's quota too."""
    cores = [len(os.sched_getaffinity(0))]
    with contextlib.suppress(OSError, ValueError):
        group = Path("/proc/self/cgroup").read_text().rpartition("::")[2].strip()
        for folder in Path(group), *Path(group).parents:
            with contextlib.suppress(OSError, ValueError):  # no file, or a quota of "max"
                quota, period = map(
                    int, Path(f"/sys/fs/cgroup/{folder}/cpu.max").read_text().split()
                )
                cores.append(max(1, quota // period))
    return min(cores)


def cuda_free_bytes() -> int | None:
    """Return the free memory of the card that this thread has been using."""
    free, total = ctypes.c_size_t(), ctypes.c_size_t()
    failed = ctypes.CDLL("libcuda.so.1").cuMemGetInfo_v2(ctypes.byref(free), ctypes.byref(total))
    return None if failed else free.value


def _cuda_obstacle() -> str | None:
    if CUDA_PROVIDER not in onnxruntime.get_available_providers():
        return (
            "It needs onnxruntime-gpu in place of onnxruntime: pip uninstall onnxruntime "
            "onnxruntime-gpu, then pip install 'onnxruntime-gpu[cuda,cudnn]'"
        )
    try:
        driver, count = ctypes.CDLL("libcuda.so.1"), ctypes.c_int()
    except OSError:
        return "Install NVIDIA's driver."
    if driver.cuInit(0) or driver.cuDeviceGetCount(ctypes.byref(count)) or not count.value:
        return "NVIDIA's driver finds no GPU. Check with nvidia-smi."
    return None


def _webgpu_obstacle(strict: bool) -> str | None:
    try:
        adapters = webgpu_adapters()
    except ImportError:
        return "It needs utterd's gpu extra: pip install onnxruntime-ep-webgpu"
    except Exception as error:  # onnxruntime's errors have no common base
        return f"Its plug-in did not load ({error}). Upgrade onnxruntime-ep-webgpu."
    try:
        ctypes.CDLL("libvulkan.so.1")
    except OSError:
        return "Install the Vulkan loader (libvulkan1) and your GPU's Vulkan driver."
    hardware = [
        adapter
        for adapter in adapters
        if adapter.device.type == onnxruntime.OrtHardwareDeviceType.GPU
        and adapter.device.vendor_id not in _NOT_ACCELERATORS
    ]
    if not (hardware if strict else adapters):
        return "No GPU was found. Install its Vulkan driver, such as mesa-vulkan-drivers."
    return None


@functools.cache
def _register_webgpu() -> None:
    import onnxruntime_ep_webgpu

    library = onnxruntime_ep_webgpu.get_library_path()
    onnxruntime.register_execution_provider_library("webgpu", library)
