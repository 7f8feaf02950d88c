"""Decodes a sentence on a CPU, with each core working on its own stretch of frames.

The convolutions are too small to share between cores. Two threads inside each one are only a third
faster, while a stretch for each core is nearly twice as fast.
"""

import functools
import itertools
import math
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from utterd.audio.samples import Samples
from utterd.engines.runtime.cores import Cores, even_edges
from utterd.engines.runtime.sessions import Runtime, Tensors

# A frame is about 12 ms. Stretches start small, for latency, and grow, so that their margins cost
# less. A screen reader has to wait for a whole step, so they stay smaller where there is one.
_FIRST_FRAMES, _GROWTH, _MOST_FRAMES, _MOST_YIELDING_FRAMES = 8, 3, 112, 24
# The very first is smaller still on a machine that is quick enough to follow it in time.
_FEWEST_FRAMES, _WORK_SECONDS_PER_FRAME = 3, 0.004
# Past this speed a small stretch is over before a larger one is ready, so they hardly grow.
_RUSHED_SPEED, _MOST_RUSHED_FRAMES = 3.0, 36


class WindowDecoder:
    def __init__(self, path: Path, runtime: Runtime) -> None:
        self._graph = runtime.open(path, threaded=False)
        self._cuts = list(
            zip(self._graph.facts["rates"], self._graph.facts["margins"], strict=True)
        )
        self._cores = Cores(runtime.threads)
        self.samples_per_frame: int = self._cuts[-1][0]
        self._opening_frames = _FIRST_FRAMES

    def decode(
        self, encoded: Tensors, awaited: bool = True, yielding: bool = False, speed: float = 1.0
    ) -> Iterator[Samples]:
        """Yield the sentence's audio, which does not depend on where the stretches are cut."""
        most = _MOST_YIELDING_FRAMES if yielding else _MOST_FRAMES
        size = _FIRST_FRAMES if awaited else most
        if awaited and speed > _RUSHED_SPEED:
            awaited, size = False, _MOST_YIELDING_FRAMES
            most = min(most, _MOST_RUSHED_FRAMES)
        for edges in plan_steps(encoded["latent"].shape[2], self._cores.count, size, most):
            yield from (self._open if awaited and not edges[0] else self._step)(encoded, edges)

    def _open(self, encoded: Tensors, edges: list[int]) -> Iterator[Samples]:
        """Decode the first step, and yield its first stretch without waiting for the others.

        The others keep running after that yield. They are made uninterruptible, so that cancelling
        another utterance meanwhile does not stop them.
        """
        if len(edges) > 2:
            edges[1] = min(edges[1], self._opening_frames)
        first, *others = itertools.pairwise(edges)
        running = [
            self._cores.others.submit(self._stretch, encoded, *span, False) for span in others
        ]
        try:
            start = time.perf_counter()
            audio = self._stretch(encoded, *first)
            frames = math.ceil((time.perf_counter() - start) / _WORK_SECONDS_PER_FRAME)
            self._opening_frames = max(frames, _FEWEST_FRAMES)
            yield audio
            yield from (other.result() for other in running)
        finally:
            for other in running:
                other.cancel()

    def _step(self, encoded: Tensors, edges: list[int]) -> list[Samples]:
        return self._cores.share(functools.partial(self._stretch, encoded), edges)

    def _stretch(
        self, encoded: Tensors, start: int, end: int, interruptible: bool = True
    ) -> Samples:
        frames = encoded["latent"].shape[2]
        spans = [
            (rate, max(0, start * rate - margin), min(frames * rate, end * rate + margin))
            for rate, margin in self._cuts
        ]
        bounds = [
            [[place - origin * rate // earlier_rate] for place in places]
            for (earlier_rate, origin, _), (rate, *places) in itertools.pairwise(spans)
        ]
        _, first, last = spans[0]
        feeds = {
            "latent": np.ascontiguousarray(encoded["latent"][:, :, None, first:last]),
            "bounds": np.array(bounds, np.int64),
            **{name: v[..., None] for name, v in encoded.items() if name.startswith("speaker.")},
        }
        return self._graph.run(feeds, interruptible=interruptible)["audio"].ravel()


def plan_steps(frames: int, cores: int, size: int, most: int) -> Iterator[list[int]]:
    """Yield the edges of each step's stretches. The last step takes in a small remainder."""
    start = 0
    while start < frames:
        left = frames - start
        length = left if left < 1.25 * cores * size else cores * size
        count = min(cores, -(-length // _FIRST_FRAMES))
        yield even_edges(start, length, count)
        start, size = start + length, min(_GROWTH * size, most)
