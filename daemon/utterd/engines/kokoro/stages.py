"""Runs the published graph one stage at a time."""

import functools
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from utterd.audio.samples import Samples
from utterd.engines.kokoro.files import INT8_DECODER, piece_graph, stage_graph
from utterd.engines.kokoro.pieces import Pieces
from utterd.engines.runtime.sessions import Graph, Runtime, Tensors

SAMPLE_RATE = 24000
FRAME = 300
"""Samples for each step of the pitch, the energy and the features. A duration counts pairs."""

_ENCODING = ("text", "prosody", "decoder", INT8_DECODER)
_GENERATING = ("source", "spectrum", "generator")
# No GPU has this STFT. WebGPU's sine is too coarse for a whole sentence's phase, and its LSTM takes
# many times as long as a CPU's.
_KEPT_ON_CPU = {
    "cpu": ("source", "spectrum"),
    "cuda": ("spectrum",),
    "webgpu": ("prosody", "source", "spectrum"),
}


class Stages:
    """Runs stages on a sentence: a dictionary of tensors, to which each stage adds its outputs."""

    def __init__(self, folder: Path, runtime: Runtime) -> None:
        self._folder, self._runtime = folder, runtime
        self.graph = functools.cache(self._open)
        self._runner = functools.cache(self._open_runner)
        self.frugal = True
        """Whether a stage in pieces gives back its memory. That costs time in the next run."""
        self._has_int8 = (
            not runtime.wants_fixed_shapes and stage_graph(folder, INT8_DECODER).exists()
        )

    def encode(self, sentence: Tensors) -> Iterator[None]:
        """Run the stages before the generator. Yield between them, since each may take long."""
        yield from self.plan(sentence)
        self.decode(sentence)

    def plan(self, sentence: Tensors) -> Iterator[None]:
        """Add the durations, the pitch and the energy. Yield after each stage."""
        for stage in "text", "prosody":
            self._run(stage, sentence)
            yield

    def decode(self, sentence: Tensors, in_int8: bool = False) -> None:
        """Add the generator's features. `in_int8` is ignored if the model has no such graph."""
        self._run(INT8_DECODER if in_int8 and self._has_int8 else "decoder", sentence)

    def generate(self, sentence: Tensors) -> Samples:
        """Return the whole audio, and add the statistics of the generator's norms."""
        for stage in _GENERATING:
            self._run(stage, sentence)
        return sentence["audio"].ravel()

    def measure(self, sentence: Tensors) -> None:
        """Add the statistics of the generator's norms, without the audio."""
        for stage in _GENERATING:
            self._run(stage, sentence, ("means", "deviations") if stage == "generator" else ())

    def _run(self, stage: str, sentence: Tensors, wanted: Sequence[str] = ()) -> None:
        runner = self._runner(stage)
        feeds = {name: sentence[name] for name in runner.inputs}
        if isinstance(runner, Pieces):
            sentence |= runner.run(feeds, wanted, self.frugal)
        else:
            sentence |= runner.run(feeds, wanted)

    def _open_runner(self, stage: str) -> Graph | Pieces:
        """On a CPU, a stage that streamed sentences do not use is not kept in memory."""
        is_rare = stage == "generator" or (stage == "decoder" and self._has_int8)
        on_cpu = self._runtime.device == "cpu"
        if is_rare and on_cpu and piece_graph(self._folder, stage, 0).exists():
            return Pieces(self._folder, stage, self._runtime)
        return self.graph(stage)

    def _open(self, stage: str) -> Graph:
        runtime = self._runtime
        on_cpu = stage in _KEPT_ON_CPU[runtime.device]
        path = stage_graph(self._folder, stage, runtime.wants_fixed_shapes and not on_cpu)
        return runtime.open(
            path, on_cpu=on_cpu, threaded=not on_cpu or stage in _ENCODING, frugal=True
        )


def new_sentence(ids: Sequence[int], styles: Samples, speed: float) -> Tensors:
    """Return the first stage's inputs. The two end tokens in `ids` do not count for the style."""
    return {
        "ids": np.array([ids], np.int64),
        "style": styles[None, len(ids) - 2],
        "speed": np.array([speed], np.float32),
    }
