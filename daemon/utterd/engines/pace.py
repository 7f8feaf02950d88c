"""Lets a heavy model find out at load whether it can keep up on this machine."""

import itertools
import time
from collections.abc import Iterator

from utterd.audio.samples import Samples


def measure_pace(chunks: Iterator[Samples], sample_rate: int) -> float:
    """Return seconds of audio per second. The first two chunks only warm the graphs."""
    list(itertools.islice(chunks, 2))
    start = time.perf_counter()
    seconds = sum(map(len, chunks)) / sample_rate
    return seconds / (time.perf_counter() - start)
