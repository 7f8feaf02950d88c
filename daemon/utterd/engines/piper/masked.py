"""Decodes a sentence on a GPU, with a graph that is made for fixed windows."""

from pathlib import Path

import numpy as np

from utterd.audio.samples import Samples
from utterd.engines.piper.stages import Decoder
from utterd.engines.runtime.resident import ResidentState
from utterd.engines.runtime.sessions import Runtime, Tensors


class MaskedDecoder(Decoder):
    def __init__(self, path: Path, runtime: Runtime) -> None:
        super().__init__(runtime.open(path, replayable=True), fixed_shapes=True)
        self._steps = ResidentState(self._graph, {})
        self._is_cold = self._graph.device == "cuda"

    def _window(self, feeds: Tensors) -> Samples:
        from_end = np.arange(-feeds["latent"].shape[2], 0)[:, None]
        feeds["real"] = (from_end < feeds["frames_left"]).astype(np.float32)
        feeds = {name: feeds[name] for name in self._graph.inputs}
        if self._is_cold:  # only now are the shapes of the speaker's inputs known
            self._steps.warm(feeds)
            self._is_cold = False
        return self._steps.step(feeds)["audio"].ravel()
