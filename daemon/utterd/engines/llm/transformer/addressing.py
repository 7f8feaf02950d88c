"""Tells a transformer where new rows go in its cache, and which rows each may see."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from utterd.engines.runtime.sessions import Tensors

_HIDDEN = np.float32(-30000)  # fits a half float


@dataclass(frozen=True)
class Ring:
    """Position p is kept in slot p % capacity. With a window, old rows are overwritten.

    The capacity must then exceed the window by the most rows that one step brings.
    """

    heads: int
    head_size: int
    capacity: int
    rotary_base: float
    window: int | None = None
    """How many earlier positions a row can see; None for all."""
    rotary_table: NDArray[np.float32] | None = field(default=None, compare=False)
    """Cosines and sines by position, for a model whose angles do not follow from a base."""

    def address(self, positions: NDArray[np.int64]) -> Tensors:
        slots = np.empty((self.heads, len(positions), 2), np.int64)
        slots[..., 0] = np.arange(self.heads)[:, None]
        slots[..., 1] = positions % self.capacity
        ages = (positions[:, None] - np.arange(self.capacity)) % self.capacity
        reach = positions if self.window is None else np.minimum(positions, self.window)
        if self.rotary_table is None:
            turns = rotary_turns(positions, self.head_size, self.rotary_base)
        else:
            turns = self.rotary_table[:, positions]
        return {"slots": slots, "mask": (ages > reach[:, None]) * _HIDDEN, **_rotary(*turns)}


def address_band(length: int, reach: int, head_size: int, rotary_base: float) -> Tensors:
    """Return the inputs for an uncached sequence, where a row sees `reach` rows on each side."""
    positions = np.arange(length)
    mask = (np.abs(positions[:, None] - positions) > reach) * _HIDDEN
    return {"mask": mask, **_rotary(*rotary_turns(positions, head_size, rotary_base))}


def rotary_turns(positions: NDArray[np.int64], head_size: int, base: float) -> NDArray[np.float32]:
    """Return the cosines and the sines, each [positions, half a head]."""
    exponents = np.arange(0, head_size, 2, dtype=np.float32) / head_size
    angles = positions[:, None].astype(np.float32) * (1 / np.float32(base) ** exponents)
    return np.array([np.cos(angles), np.sin(angles)])


def _rotary(cos: NDArray[np.float32], sin: NDArray[np.float32]) -> Tensors:
    return {"cos": np.concatenate([cos, cos], axis=1), "sin": np.concatenate([-sin, sin], axis=1)}
