"""Runs the encoder and decoder that are cut from a published graph. They work on any device."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from utterd.audio.samples import Samples
from utterd.engines.runtime.sessions import Graph, Runtime, Tensors

# A frame is about 12 ms. Chunks start small, for latency, and double, for throughput.
_FIRST_CHUNK_FRAMES = 10
_MAX_CHUNK_FRAMES = 80
_WINDOW_FRAMES = 320
_ID_BUCKETS = (128, 384, 768)
NOISE_LENGTH = 16381  # a prime, so that the repeats fall on other channels


class Encoder:
    def __init__(self, path: Path, runtime: Runtime) -> None:
        self._pads = runtime.wants_fixed_shapes
        # A session for each length, since CUDA's convolutions remember only their last shape.
        self._graphs = {size: runtime.open(path) for size in (_ID_BUCKETS if self._pads else [0])}
        self.gives_audio = "audio" in next(iter(self._graphs.values())).outputs
        for size in self._graphs if self._pads else ():
            self.encode([0] * size, (0, 1, 0), speaker_id=0, seed=0)

    def encode(
        self, ids: list[int], scales: tuple[float, float, float], speaker_id: int, seed: int
    ) -> Tensors:
        size = min((size for size in self._graphs if size >= len(ids)), default=max(self._graphs))
        graph = self._graphs[size]
        feeds: Tensors = {
            "input": np.array([ids + [0] * (size - len(ids))], np.int64),
            "input_lengths": np.array([len(ids)], np.int64),
            "scales": np.array(scales, np.float32),
        }
        random = np.random.default_rng(seed)
        for name in graph.inputs:
            if name.startswith("noise."):
                feeds[name] = random.standard_normal(NOISE_LENGTH, np.float32)
            elif name == "sid":
                feeds[name] = np.array([speaker_id], np.int64)
        return graph.run(feeds)


class Decoder:
    def __init__(self, graph: Graph, fixed_shapes: bool) -> None:
        self._graph = graph
        self._fixed_shapes = fixed_shapes
        self.samples_per_frame: int = graph.facts["samples_per_frame"]
        self._lag = -(-graph.facts["lag_samples"] // self.samples_per_frame)
        self._empty_state = graph.initial_state()

    def decode(self, encoded: Tensors) -> Iterator[Samples]:
        samples_left = encoded["latent"].shape[2] * self.samples_per_frame
        for audio in self._in_windows(encoded) if self._fixed_shapes else self._carried(encoded):
            yield audio[:samples_left]
            samples_left -= len(audio)
            if samples_left <= 0:
                return

    def _carried(self, encoded: Tensors) -> Iterator[Samples]:
        """Decode with state carried from run to run, so that nothing is computed twice."""
        state, last = dict(self._empty_state), encoded["latent"].shape[2] + self._lag
        start, size = 0, _FIRST_CHUNK_FRAMES
        while start < last:
            end = min((start or self._lag) + size, last)
            yield self._graph.step(_feeds(encoded, start, end, not start), state)["audio"].ravel()
            start, size = end, min(2 * size, _MAX_CHUNK_FRAMES)

    def _in_windows(self, encoded: Tensors) -> Iterator[Samples]:
        """Decode without state. Each run starts early enough to have all the context it needs."""
        done = 0
        while True:
            start = max(0, done - self._lag)
            audio = self._window(
                _feeds(encoded, start, start + _WINDOW_FRAMES + 2 * self._lag, first=True)
            )
            skipped = (done - start) * self.samples_per_frame
            yield audio[skipped : skipped + _WINDOW_FRAMES * self.samples_per_frame]
            done += _WINDOW_FRAMES

    def _window(self, feeds: Tensors) -> Samples:
        return self._graph.run(feeds | self._empty_state, ["audio"])["audio"].ravel()


def _feeds(encoded: Tensors, start: int, end: int, first: bool) -> Tensors:
    _, channels, frames = encoded["latent"].shape
    latent = np.zeros((1, channels, end - start), np.float32)
    latent[:, :, : max(0, frames - start)] = encoded["latent"][:, :, start:end]
    return {
        "latent": latent,
        "first": np.array([first], np.int64),
        "frames_left": np.array([frames - end], np.int64),
        **{name: value for name, value in encoded.items() if name.startswith("speaker.")},
    }
