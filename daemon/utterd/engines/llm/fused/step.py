"""A Llama's weights on the device, and the launches of `llama.cu` that make one step."""

import functools
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from utterd.engines.build.blocks.llama import Llama
from utterd.engines.build.blocks.network import Matrix
from utterd.engines.llm.fused import device
from utterd.engines.llm.fused.device import Array, address
from utterd.engines.llm.fused.matrices import (
    OUTPUTS,
    Order,
    alternating_order,
    heads_order,
    lay_out,
)

_WARP, _MOST_THREADS, _ATTENDING_THREADS = 32, 512, 512
# Arithmetic limits a prompt's speed, so its rows share the work of unpacking the weights, and fewer
# threads work on each sum.
_SHARING_ROWS, _SHARING_THREADS = 4, 64
_HEAD_SIZES = (16, 32, 64, 128)
# The structs of llama.cu.
_PRODUCT = np.dtype("u8, u8, u8, i4, i4, f4", align=True)
_HEADS = np.dtype("u8, i4, i4, i4, i4, f4", align=True)


@functools.cache
def _kernels(head_size: int, kind: str, rows: int) -> device.Kernels:
    names = [f"{name}<{kind}>" for name in ("project", "project_heads", "gate")]
    sizes = {"HEAD_SIZE": head_size, "ROWS": rows, "OUTPUTS": OUTPUTS}
    return device.Kernels("llama.cu", [*names, "attend"], **sizes)


class Product:
    """A matrix on the device, and the gain of a norm before it, if there is one."""

    def __init__(
        self,
        llama: Llama,
        parts: Sequence[Matrix],
        gain: NDArray[np.float32] | None = None,
        order: Order | None = None,
    ) -> None:
        layout = lay_out(parts, order)
        self.outputs, self._format = layout.outputs, layout.format
        self.kernels, self._sharing_kernels = (
            _kernels(llama.head_size, layout.format, rows) for rows in (1, _SHARING_ROWS)
        )
        self._arrays = [device.upload(layout.values), device.upload(layout.blocks)]
        self._arrays.append(None if gain is None else device.upload(gain.astype(np.float32)))
        sizes = layout.inputs, layout.outputs, llama.epsilon
        self._struct = np.array((*map(address, self._arrays), *sizes), _PRODUCT)
        self._threads = min(-(-layout.inputs // (8 * _WARP)) * _WARP, _MOST_THREADS)

    def launch(self, kernel: str, count: int, *arguments: object) -> None:
        kernels, rows, threads = self.kernels, 1, self._threads
        if count >= _SHARING_ROWS:
            kernels, rows, threads = self._sharing_kernels, _SHARING_ROWS, _SHARING_THREADS
        grid = -(-count // rows), -(-self.outputs // OUTPUTS)
        kernels.launch(f"{kernel}<{self._format}>", grid, threads, self._struct, count, *arguments)

    def project(self, rows: Array, results: Array, count: int = 1, adds: bool = False) -> None:
        self.launch("project", count, rows, results, int(adds))


class Step:
    """Runs the layers over `rows`, in place. The final norm is left to what reads them."""

    def __init__(self, llama: Llama, rotary_table: NDArray[np.float32], most_rows: int) -> None:
        """Upload the weights. The rotary table is [cosine or sine, position, half a head]."""
        if llama.head_size not in _HEAD_SIZES:
            raise ValueError(f"its heads have {llama.head_size} values")
        cached_width, count = llama.cached_heads * llama.head_size, len(llama.layers)
        self._heads = llama.group * llama.cached_heads
        self._turns = device.upload(np.moveaxis(rotary_table, 0, 2).astype(np.float32))
        order = heads_order(self._heads + llama.cached_heads, llama.cached_heads, llama.head_size)
        self._layers = []
        for number, layer in enumerate(llama.layers):
            first, second = llama.norms[2 * number : 2 * number + 2]
            heads = llama.group * cached_width, cached_width, number, count, llama.scale
            self._layers.append((
                np.array((address(self._turns), *heads), _HEADS),
                Product(llama, layer.attention, first, order),
                Product(llama, [layer.out]),
                Product(llama, [layer.gate, layer.up], second, alternating_order(len(layer.up))),
                Product(llama, [layer.down]),
            ))  # fmt: skip
        self._position_size = count * 2 * cached_width
        self.rows = device.empty(most_rows, llama.width)
        self._queries, self._mixed = device.empty(2, most_rows, llama.group * cached_width)
        self._inner = device.empty(most_rows, len(llama.layers[0].up))

    def new_cache(self, positions: int) -> Array:
        return device.empty(positions, self._position_size)

    def launch(self, count: int, cursor: Array) -> None:
        """Run the layers on the first `count` rows."""
        for heads, attention, out, gate, down in self._layers:
            attention.launch("project_heads", count, self.rows, heads, cursor, self._queries)
            arguments = self._queries, heads, cursor, self._mixed
            attention.kernels.launch("attend", (count, self._heads), _ATTENDING_THREADS, *arguments)
            out.project(self._mixed, self.rows, count, adds=True)
            gate.launch("gate", count, self.rows, self._inner)
            down.project(self._inner, self.rows, count, adds=True)


def cursor_at(cache: Array, position: int) -> NDArray[np.uint64]:
    return np.array([address(cache), position], np.uint64)
