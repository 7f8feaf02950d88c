"""Arranges matrices in the memory layout that the CUDA kernels read."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from utterd.engines.build.blocks.network import Matrix, Packed

OUTPUTS = 8
"""How many outputs a block of threads computes. Matrices are padded to a multiple of it."""

_BLOCK = 32

Order = NDArray[np.intp]


@dataclass(frozen=True)
class Layout:
    format: Literal["Floats", "Halves", "Nibbles"]
    inputs: int
    outputs: int
    values: NDArray[Any]
    blocks: NDArray[np.float16]
    """For nibbles, [outputs, blocks, scale or zero point]."""


def lay_out(parts: Sequence[Matrix], order: Order | None = None) -> Layout:
    """Stack the parts, and take their outputs in that order. Four-bit values stay as they are."""
    outputs = sum(map(len, parts))
    order = np.pad(np.arange(outputs) if order is None else order, (0, -outputs % OUTPUTS))
    if len(packed := [p for p in parts if isinstance(p, Packed) and _fits_nibbles(p)]) == len(
        parts
    ):
        codes = np.concatenate([part.codes.reshape(len(part), -1) for part in packed])
        blocks = np.concatenate([_blocks(part) for part in packed])
        return Layout("Nibbles", packed[0].inputs, outputs, codes[order], blocks[order])
    dense = np.concatenate([unpacked(p) if isinstance(p, Packed) else p for p in parts])[order]
    if dense.shape[1] % 8:
        raise ValueError("a matrix's width is not a multiple of 8")
    kind: Any = "Halves" if dense.dtype == np.float16 else "Floats"
    return Layout(
        kind, dense.shape[1], outputs, np.ascontiguousarray(dense), np.zeros(1, np.float16)
    )


def unpacked(matrix: Packed) -> NDArray[np.float16]:
    """Dequantise to half floats, which are far more precise than any quantised matrix."""
    codes = _values(matrix.codes, matrix.bits).reshape(len(matrix), -1, matrix.block_size)
    weights = (codes - _zero_points(matrix)[..., None]) * matrix.scales[..., None]
    return np.asarray(weights.reshape(len(matrix), -1)[:, : matrix.inputs], np.float16)


def heads_order(turned_heads: int, other_heads: int, head_size: int) -> Order:
    """Order outputs so that each rotary pair is adjacent. Attention scores are unchanged."""
    order = np.arange((turned_heads + other_heads) * head_size).reshape(-1, head_size)
    order[:turned_heads] = order[:turned_heads, alternating_order(head_size // 2)]
    return order.ravel()


def alternating_order(each: int) -> Order:
    """Return the order that interleaves two parts of this size."""
    return np.arange(2 * each).reshape(2, each).T.ravel()


def _fits_nibbles(matrix: Packed) -> bool:
    whole_zeros = matrix.zero_points is None or matrix.zero_points.dtype == np.uint8
    whole_blocks = not (matrix.block_size % _BLOCK or matrix.inputs % matrix.block_size)
    return matrix.bits == 4 and matrix.scales.dtype == np.float16 and whole_zeros and whole_blocks


def _blocks(matrix: Packed) -> NDArray[np.float16]:
    pairs = np.stack([matrix.scales, _zero_points(matrix)], axis=2, dtype=np.float16)
    return np.repeat(pairs, matrix.block_size // _BLOCK, axis=1)


def _zero_points(matrix: Packed) -> NDArray[np.float32]:
    zeros = matrix.zero_points
    if zeros is None:
        return np.full(matrix.scales.shape, 1 << matrix.bits - 1, np.float32)
    zeros = _values(zeros, matrix.bits) if zeros.dtype == np.uint8 else zeros
    return zeros[:, : matrix.scales.shape[1]].astype(np.float32)


def _values(packed: NDArray[np.uint8], bits: int) -> NDArray[np.uint8]:
    """Return each row's values. The low bits of a byte come first."""
    parts = [packed >> shift & np.uint8((1 << bits) - 1) for shift in range(0, 8, bits)]
    return np.stack(parts, axis=-1).reshape(len(packed), -1)
