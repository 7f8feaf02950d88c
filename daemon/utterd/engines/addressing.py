"""Tells a transformer where new rows go in its cache, and which rows each may see."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from utterd.engines.runtime import Tensors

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
        cos, sin = self._turns(positions)
        return {
            "slots": slots,
            "mask": (ages > reach[:, None]) * _HIDDEN,
            "cos": np.concatenate([cos, cos], axis=1),
            "sin": np.concatenate([-sin, sin], axis=1),
        }

    def _turns(self, positions: NDArray[np.int64]) -> NDArray[np.float32]:
        if self.rotary_table is not None:
            return self.rotary_table[:, positions]
        exponents = np.arange(0, self.head_size, 2, dtype=np.float32) / self.head_size
        frequencies = 1 / np.float32(self.rotary_base) ** exponents
        angles = positions[:, None].astype(np.float32) * frequencies
        return np.array([np.cos(angles), np.sin(angles)])
