"""Converts CSM's codes to audio and back, with Kyutai's Mimi codec."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from utterd.audio.samples import Samples
from utterd.engines.csm import files
from utterd.engines.csm.config import CodecConfig, CsmConfig
from utterd.engines.csm.rows import Codes
from utterd.engines.llm.mimi import CHUNK_FRAMES, MimiDecoder, in_chunks
from utterd.engines.llm.transformer.ring import ring_for
from utterd.engines.runtime.sessions import Runtime

_CONTEXT_FRAMES = 25
_WINDOW_CHUNKS = (1, 2, 4, 8)


class ExactDecoder:
    chunk_frames = max(CHUNK_FRAMES)

    def __init__(self, folder: Path, config: CodecConfig, runtime: Runtime) -> None:
        self._codebooks = np.load(folder / files.CODEBOOKS, mmap_mode="r")
        self._decoder = MimiDecoder(
            runtime.open(folder / files.DECODER, replayable=True),
            config.earlier_steps,
            config.rope_theta,
            runtime.wants_fixed_shapes,
        )
        self.slots = self._decoder.slots

    def decode(self, frames: Iterable[Codes]) -> Iterator[Samples]:
        numbers = np.arange(len(self._codebooks))
        looked_up = (self._codebooks[numbers, codes] for codes in frames)
        return self._decoder.decode(
            np.hstack([rows[:, 0], rows[:, 1:].sum(axis=1)]) for rows in looked_up
        )


class WindowedDecoder:
    """Runs the export's stateless decoder, giving each chunk the last two seconds as context."""

    chunk_frames = max(_WINDOW_CHUNKS)
    slots = None

    def __init__(self, folder: Path, config: CsmConfig, runtime: Runtime) -> None:
        self._graph = runtime.open(folder / files.STATELESS_DECODER)
        self._no_frames = np.zeros((0, config.num_codebooks), np.int64)
        self._fixed_frames = (_CONTEXT_FRAMES + max(_WINDOW_CHUNKS)) * runtime.wants_fixed_shapes

    def decode(self, frames: Iterable[Codes]) -> Iterator[Samples]:
        context = self._no_frames
        for chunk in in_chunks(frames, _WINDOW_CHUNKS):
            window = np.concatenate([context, chunk])
            # The decoder is causal, so frames added at the end change nothing before them.
            padded = np.pad(window, [(0, max(0, self._fixed_frames - len(window))), (0, 0)])
            audio = self._graph.run({"codes": np.ascontiguousarray(padded.T)[None]})["audio"]
            yield audio.reshape(len(padded), -1)[len(context) : len(window)].ravel()
            context = window[-_CONTEXT_FRAMES:]


def best_decoder(
    folder: Path, config: CsmConfig, runtime: Runtime
) -> ExactDecoder | WindowedDecoder:
    if (folder / files.DECODER).exists():
        return ExactDecoder(folder, config.codec_config, runtime)
    return WindowedDecoder(folder, config, runtime)


def encode(folder: Path, config: CodecConfig, samples: Samples, runtime: Runtime) -> Codes:
    """Return a recording's codes. Its last frame is padded with silence."""
    graph = runtime.open(folder / files.ENCODER)
    facts = graph.facts
    padded = np.pad(samples, (0, -len(samples) % (facts["steps"] * facts["step_samples"])))
    steps = len(padded) // facts["step_samples"]
    ring = ring_for(graph, steps, config.rope_theta, config.earlier_steps)
    feeds = {"audio": padded[:, None], **ring.address(np.arange(steps))}
    return graph.step(feeds, graph.initial_state(steps))["codes"]
