"""A pool of preallocated GPU state. Each utterance takes one slot from it.

Nothing is allocated for a request, so when the GPU's memory is full, requests wait and do not fail.
"""

import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from utterd.errors import UtterdError

if TYPE_CHECKING:
    from utterd.engines.runtime.sessions import Runtime

MOST_SLOTS = 9  # eight rooms speaking at once, and a screen reader
_UNMEASURED_SLOTS = 3  # where the device does not tell its free memory
_HEADROOM_BYTES = 1 << 30  # for the graphs' own work, and for other programs

_T = TypeVar("_T")


class Slots(Generic[_T]):
    def __init__(self, make: Callable[[], _T]) -> None:
        self._make = make
        self._free = [make()]

    def add(self) -> None:
        self._free.insert(0, self._make())

    def take(self, is_better: Callable[[_T], bool] = lambda slot: False) -> _T:
        """Return a free slot, preferring one that `is_better` and then the most recently used."""
        if not self._free:
            raise UtterdError("The model is speaking as many utterances as its `traits.slots`.")
        best = max(range(len(self._free)), key=lambda at: (is_better(self._free[at]), at))
        return self._free.pop(best)

    def give_back(self, slot: _T) -> None:
        self._free.append(slot)

    def give_back_after(self, owner: object, slot: _T) -> None:
        """Free the slot once its owner is dropped, as when its generator ends or is closed."""
        weakref.finalize(owner, self.give_back, slot)


def fill_slots(runtime: "Runtime", *parts: "Slots[Any] | None") -> int | None:
    """Add slots to each part of a model while there is room. Return how many each then has."""
    pools = [part for part in parts if part]
    if not pools:
        return None
    count, free, cost = 1, runtime.free_bytes(), 0
    while count < (_UNMEASURED_SLOTS if free is None else MOST_SLOTS):
        if free is not None and free - cost < _HEADROOM_BYTES:
            break
        for pool in pools:
            pool.add()
        before, free = free, runtime.free_bytes()
        count, cost = count + 1, (before or 0) - (free or 0)
    return count
