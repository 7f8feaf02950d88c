"""Wraps CuPy to compile, launch and record kernels, and to copy arrays to and from the GPU."""

import functools
import os
from collections.abc import Callable
from importlib.resources import files
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

os.environ.setdefault("CUPY_CACHE_IN_MEMORY", "1")  # a service's home may be read-only

import cupy

Array = Any
"""A CuPy array. It is only ever copied or given to a kernel, for which CuPy compiles nothing."""

_T = TypeVar("_T")


class Kernels:
    def __init__(
        self, file: str, names: list[str], package: str = __package__, /, **constants: int
    ) -> None:
        self._module = cupy.RawModule(
            code=files(package).joinpath(file).read_text(),
            options=("--std=c++17", *(f"-D{name}={value}" for name, value in constants.items())),
            name_expressions=names,
        )
        self._functions = {name: self._module.get_function(name) for name in names}

    def launch(self, name: str, grid: tuple[int, ...], threads: int, *arguments: Any) -> None:
        """Launch a kernel. Python integers are passed as C `int`."""
        passed = tuple(np.int32(each) if isinstance(each, int) else each for each in arguments)
        self._functions[name](grid, (threads,), passed, stream=_stream())


def record(launches: Callable[[], None]) -> Callable[[], None]:
    """Return a function that repeats the launches as one CUDA graph."""
    _stream().begin_capture()
    try:
        launches()
    finally:
        graph = _stream().end_capture()
    return functools.partial(graph.launch, _stream())


class Recording(Generic[_T]):
    """A CUDA graph of launches that make their own arrays. Calling it replays them.

    The arrays come from a pool that nothing else uses, so the graph may go on writing to those that
    were dropped while it was recorded.
    """

    def __init__(self, launches: Callable[[], _T]) -> None:
        self._pool = cupy.cuda.MemoryPool()
        self._results: list[_T] = []
        with cupy.cuda.using_allocator(self._pool.malloc):
            self._replay = record(lambda: self._results.append(launches()))

    def __call__(self) -> _T:
        self._replay()
        return self._results[0]


def empty(*shape: int, dtype: DTypeLike = np.float32) -> Array:
    return cupy.empty(shape, dtype)


def upload(values: NDArray[Any]) -> Array:
    array = empty(*values.shape, dtype=values.dtype)
    write(array, values)
    return array


def write(array: Array, values: NDArray[Any]) -> None:
    array.set(np.ascontiguousarray(values), _stream())


def read(array: Array) -> NDArray[Any]:
    """Wait for the kernels, and return the array's values."""
    return np.asarray(array.get(_stream()))


def address(array: Array | None) -> int:
    return 0 if array is None else int(array.data.ptr)


def release_memory() -> None:
    cupy.get_default_memory_pool().free_all_blocks()


@functools.cache
def _stream() -> Any:
    return cupy.cuda.Stream(non_blocking=True)
