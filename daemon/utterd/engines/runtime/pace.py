"""Measures a heavy model's speed at load, to learn whether it can stream on this machine."""

import itertools
import time
from collections.abc import Iterator

from utterd.audio.samples import Samples


def measure_pace(chunks: Iterator[Samples], sample_rate: int, device: str) -> float:
    """Return seconds of audio per second. The first two chunks only warm the graphs."""
    list(itertools.islice(chunks, 2))
    # Time that goes to other programs, as it does at login, says nothing about the CPU.
    clock = time.thread_time if device == "cpu" else time.perf_counter
    start = clock()
    seconds = sum(map(len, chunks)) / sample_rate
    return seconds / (clock() - start)
