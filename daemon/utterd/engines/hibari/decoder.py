"""Makes a sentence's audio in stretches of frames, one for each core at a time.

The decoder rounds to int8 by the range of what it is given, so its output depends slightly on
where a stretch is cut. The cuts therefore depend on the sentence alone, never on the machine's
cores or the listener's hurry, and an utterance always gives the same samples.
"""

import itertools
import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from utterd.audio.samples import Samples
from utterd.engines.hibari.waveform import SPECTRA, Excitation, overlapped
from utterd.engines.runtime.cores import Cores, even_edges
from utterd.engines.runtime.sessions import Runtime

# A frame is 12.5 ms. The first stretch plays for long enough that a slow machine can follow it.
_FIRST_FRAMES, _MOST_FRAMES = 32, 128


class Decoder:
    def __init__(self, path: Path, runtime: Runtime) -> None:
        self._graph = runtime.open(path, on_cpu=True, threaded=False)
        margins = self._graph.facts["margins"]
        self._contexts = [sum(margins[done:]) for done in range(len(margins) + 1)]
        self._cores = Cores(runtime.threads)

    def decode(
        self, features: Samples, excitation: Excitation, frames: range, factor: float = 1.0
    ) -> Iterator[Samples]:
        """Yield the audio of these frames, which will be played `factor` times as fast."""

        def stretch(start: int, end: int) -> Samples:
            return excitation.shaped(self.spectra(features, start, end), start)

        edges, count = plan_stretches(frames, factor), self._cores.count
        steps = [edges[:2], *(edges[i : i + count + 1] for i in range(1, len(edges) - 1, count))]
        return overlapped(part for step in steps for part in self._cores.share(stretch, step))

    def spectra(self, features: Samples, start: int, end: int) -> Samples:
        """Return [frames, spectra, bins] for a stretch, computed with its full context."""
        spans = [(max(0, start - more), min(len(features), end + more)) for more in self._contexts]
        bounds = [
            [[first - origin], [last - origin]]
            for (origin, _), (first, last) in itertools.pairwise(spans)
        ]
        feeds = {"features": features[None, None, slice(*spans[0])], "bounds": np.array(bounds)}
        return self._graph.run(feeds)["spectra"].reshape(end - start, len(SPECTRA), -1)


def plan_stretches(frames: range, factor: float) -> list[int]:
    """Return the edges: a short stretch, then an even number of equal ones, which suits cores."""
    first = min(round(_FIRST_FRAMES * factor), _MOST_FRAMES)
    rest = len(frames) - first
    if rest < _FIRST_FRAMES:
        return [frames.start, frames.stop]
    count = 2 * math.ceil(rest / (2 * _MOST_FRAMES))
    return [frames.start, *even_edges(frames.start + first, rest, count)]
