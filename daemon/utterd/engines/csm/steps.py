"""Two ways to compute a frame: the export's own graphs, and the fast ones derived from them."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Protocol

import numpy as np

from utterd.engines.csm import files
from utterd.engines.csm.config import CsmConfig
from utterd.engines.csm.rows import Codes, Embedder
from utterd.engines.llm.sampling import Logits, Sampler
from utterd.engines.llm.transformer import Rows, Transformer
from utterd.engines.llm.transformer.growing import GrowingTransformer
from utterd.engines.llm.transformer.ring import RingTransformer, ring_for
from utterd.engines.runtime.resident import ResidentState
from utterd.engines.runtime.sessions import Runtime, Tensors

_ROW_BUCKETS = (1, 16, 32, 64, 128)


class Steps(Protocol):
    @property
    def backbone(self) -> Transformer: ...

    def frame(self, state: Tensors, sampler: Sampler, noise: Rows) -> Codes:
        """Sample one frame from what the backbone returned. `noise` has a row per codebook."""


class PlainSteps:
    """Runs the export's graphs: one call for the backbone, and one for each further codebook."""

    def __init__(
        self, folder: Path, config: CsmConfig, embedder: Embedder, runtime: Runtime
    ) -> None:
        self._config, self._embedder = config, embedder
        self.backbone = GrowingTransformer(
            runtime.open(folder / files.EXPORT["backbone"]), config.head_dim
        )
        self._depth = GrowingTransformer(
            runtime.open(folder / files.EXPORT["depth"]), config.depth_decoder_config.head_dim
        )
        self._project = runtime.open(folder / files.EXPORT["depth_project"], on_cpu=True)

    def frame(self, state: Tensors, sampler: Sampler, noise: Rows) -> Codes:
        return self.walk(state, lambda codebook, logits: sampler.choose(logits, noise[codebook]))

    def walk(self, state: Tensors, choose: Callable[[int, Logits], int]) -> Codes:
        """Call `choose` for each codebook in turn, leaving out the reserved codes."""
        config, size = self._config, self._config.codec_config.codebook_size
        codes = np.zeros((1, config.num_codebooks), np.int64)
        codes[0, 0] = choose(0, state["logits"][0, :size])
        rows = self._project.run({"hidden": state["hidden_states"][None]})["depth_hidden"][0]
        context = self._depth.start(self._depth.prefill(rows[:0]), config.num_codebooks)
        for last in range(config.num_codebooks - 1):
            rows = np.concatenate([rows, self._embedder.for_depth(last, codes[:, last])])
            heads = context.feed(rows)["logits"].reshape(-1, config.vocab_size)
            codes[0, last + 1], rows = choose(last + 1, heads[last, :size]), rows[:0]
        return codes


class FastSteps:
    """Runs the derived graphs: one call for the backbone and one for the frame.

    CUDA replays both.
    """

    def __init__(self, folder: Path, config: CsmConfig, precision: str, runtime: Runtime) -> None:
        graph = runtime.open(files.fast_backbone(folder, precision), replayable=True)
        table = np.load(folder / files.ROTARY_TABLE)
        ring = replace(ring_for(graph, table.shape[1], rotary_base=0), rotary_table=table)
        fixed = runtime.wants_fixed_shapes
        self.backbone = RingTransformer(graph, ring, _ROW_BUCKETS if fixed else ())
        graph = runtime.open(files.fast_frame(folder, precision), replayable=True)
        self._frame = ResidentState(graph, {})
        if fixed:
            self._frame.warm({n: np.zeros(graph.input_shape(n), np.float32) for n in graph.inputs})

    def frame(self, state: Tensors, sampler: Sampler, noise: Rows) -> Codes:
        return self._frame.step({**state, "noise": noise})["codes"][None]
