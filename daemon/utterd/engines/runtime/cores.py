"""Splits a sentence's work between CPU cores, one stretch of frames for each."""

import itertools
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

_T = TypeVar("_T")


class Cores:
    """A pool of `count` threads, one of which is the caller's."""

    def __init__(self, count: int) -> None:
        self.count = count
        self.others = ThreadPoolExecutor(max(1, count - 1))

    def share(self, work: Callable[[int, int], _T], edges: Sequence[int]) -> list[_T]:
        """Run `work` in parallel on each span between two edges, and wait for all of it to end."""
        first, *rest = itertools.pairwise(edges)
        running = [self.others.submit(work, *span) for span in rest]
        try:
            return [work(*first), *(other.result() for other in running)]
        finally:
            wait(running)


def even_edges(start: int, length: int, count: int) -> list[int]:
    """Return the edges that divide a span into `count` nearly equal stretches."""
    return [start + length * part // count for part in range(count + 1)]
