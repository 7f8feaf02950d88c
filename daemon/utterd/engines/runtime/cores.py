"""Gives each core its own stretch of a sentence."""

import itertools
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

_T = TypeVar("_T")


class Cores:
    """The caller's thread is one of them."""

    def __init__(self, count: int) -> None:
        self.count = count
        self.others = ThreadPoolExecutor(max(1, count - 1))

    def share(self, work: Callable[[int, int], _T], edges: Sequence[int]) -> list[_T]:
        """Do the work between each two edges at once. None of it outlives the call."""
        first, *rest = itertools.pairwise(edges)
        running = [self.others.submit(work, *span) for span in rest]
        try:
            return [work(*first), *(other.result() for other in running)]
        finally:
            wait(running)


def even_edges(start: int, length: int, count: int) -> list[int]:
    """Return the edges of so many stretches of nearly one length."""
    return [start + length * part // count for part in range(count + 1)]
