"""Tensors on the GPU whose length is known only when a recording is replayed."""

import functools
from dataclasses import dataclass
from typing import Any

import numpy as np

from utterd.engines.kokoro.fused.layout import width_of
from utterd.engines.llm.fused import device
from utterd.engines.llm.fused.device import Array

MOST_TOKENS = 512
SHORT_CONVOLVE, LONG_CONVOLVE = "convolve<4, 8>", "convolve<8, 1>"
THREADS = 256

_KERNELS = {
    "convolution.cu": ["activate", SHORT_CONVOLVE, LONG_CONVOLVE],
    "sequence.cu": [
        "gather",
        "moments",
        "adapt",
        "layer_norm",
        "attend",
        "mark_unwritten",
        "recur",
    ],
    "waves.cu": ["sum_phases", "excite", "transform", "invert"],
}


@dataclass(frozen=True)
class Length:
    """`count * times + plus` rows, where `count` is a number on the GPU of at most `most`."""

    count: Array
    most: int
    times: int = 1
    plus: int = 0

    @property
    def capacity(self) -> int:
        return self.most * self.times + self.plus

    def scaled(self, factor: int, plus: int = 0) -> "Length":
        """Return a multiple of this length without its extra rows, and `plus` new ones."""
        return Length(self.count, self.most, self.times * factor, plus)


@dataclass(frozen=True)
class Tensor:
    """A row for each step of time. Rows are padded to a multiple of 32 channels."""

    values: Array
    length: Length
    channels: int

    @classmethod
    def empty(cls, length: Length, channels: int) -> "Tensor":
        return cls(device.empty(length.capacity, width_of(channels)), length, channels)

    @property
    def width(self) -> int:
        return int(self.values.shape[1])


@dataclass(frozen=True)
class Part:
    """Columns to copy. Each row is repeated, or else `table` says which rows to take."""

    tensor: Tensor
    repeat: int = 1
    table: Array | None = None


def joined(length: Length, *parts: Part) -> Tensor:
    """Return the parts side by side."""
    out, column = Tensor.empty(length, sum(part.tensor.channels for part in parts)), 0
    for part in parts:
        copy(part, Tensor(out.values[:, column:], length, part.tensor.channels), out.width)
        column += part.tensor.channels
    return out


def copy(part: Part, out: Tensor, width: int) -> None:
    """Fill `out`, whose rows are `width` apart."""
    x = part.tensor
    source = x.values, x.channels, x.width, part.table, part.repeat
    for_each("gather", out.length.capacity * x.channels, out.length, *source, out.values, width)


def for_each(name: str, items: int, *arguments: Any) -> None:
    """Launch a kernel with a thread for each item."""
    launch(name, (-(-items // THREADS),), THREADS, *arguments)


def launch(name: str, grid: tuple[int, ...], threads: int, *arguments: Any) -> None:
    """Launch a kernel. A `Length` is passed as three arguments, and None as a null pointer."""
    passed: list[Any] = []
    for each in arguments:
        if isinstance(each, Length):
            passed += each.count, each.times, each.plus
        elif isinstance(each, float):
            passed.append(np.float32(each))
        else:
            passed.append(np.uint64(0) if each is None else each)
    compiled()[name].launch(name, grid, threads, *passed)


@functools.cache
def compiled() -> dict[str, device.Kernels]:
    """Return the module of each kernel."""
    modules = {
        file: device.Kernels(file, names, __package__, MOST_TOKENS=MOST_TOKENS)
        for file, names in _KERNELS.items()
    }
    return {name: modules[file] for file, names in _KERNELS.items() for name in names}
