"""Computes a CSM frame with our CUDA kernels. All of its steps replay as one CUDA graph."""

from pathlib import Path

import numpy as np

from utterd.engines.csm import files
from utterd.engines.csm.config import CsmConfig
from utterd.engines.csm.convert.derive import MAX_MEAN_SHORTFALL, read_weights, shortfall
from utterd.engines.csm.rows import Codes, Embedder
from utterd.engines.csm.steps import PlainSteps
from utterd.engines.llm.fused import Disagreement, device
from utterd.engines.llm.fused.step import Product, Step, cursor_at
from utterd.engines.llm.fused.transformer import FusedTransformer
from utterd.engines.llm.sampling import Sampler
from utterd.engines.llm.transformer import Rows
from utterd.engines.runtime.sessions import Runtime, Tensors

_THREADS, _WARP = 256, 32


class FusedSteps:
    def __init__(self, folder: Path, config: CsmConfig) -> None:
        weights, size = read_weights(folder), config.codec_config.codebook_size
        backbone, depth, count = weights.backbone, weights.depth, config.num_codebooks
        self.backbone = FusedTransformer(backbone, weights.backbone_turns, "hidden_states")
        self._depth = Step(depth, weights.depth_turns, most_rows=2)
        self._projection = Product(depth, [weights.projection])
        # The reserved codes are left out of each head, so they cannot be chosen.
        self._heads = [Product(depth, [backbone.head[:size]])]
        for start in range(0, (count - 1) * len(backbone.head), len(backbone.head)):
            self._heads.append(Product(depth, [depth.head[start : start + size]], depth.norms[-1]))
        self._tables = device.upload(np.load(folder / files.DEPTH_EMBEDDINGS).astype(np.float32))
        self._cache = self._depth.new_cache(count)
        self._cursors = device.upload(np.array([cursor_at(self._cache, n) for n in range(count)]))
        self._hidden, self._logits = device.empty(1, backbone.width), device.empty(size)
        self._noise = device.empty(count, config.top_k)
        self._choices = device.empty(count, dtype=np.uint64)
        self._sampling = device.Kernels("sampling.cu", ["choose", "embed"])
        self._replay = device.record(self._launch)

    def frame(self, state: Tensors, sampler: Sampler, noise: Rows) -> Codes:
        device.write(self._hidden, state["hidden_states"])
        device.write(self._noise, noise)
        device.write(self._choices, np.zeros(len(noise), np.uint64))
        self._replay()
        return (~device.read(self._choices).astype(np.uint32)).astype(np.int64)[None]

    def _launch(self) -> None:
        rows, width = self._depth.rows, self._depth.rows.shape[1]
        self._choose(0, self._hidden)
        self._projection.project(self._hidden, rows[0])
        for number in range(1, len(self._heads)):
            last = int(number == 1)  # the first code goes in together with the backbone's row
            arguments = self._choices[number - 1 :], self._tables[number - 1], width, rows[last]
            self._sampling.launch("embed", (-(-width // _THREADS),), _THREADS, *arguments)
            self._depth.launch(last + 1, self._cursors[number - last])
            self._choose(number, rows[last])

    def _choose(self, codebook: int, row: device.Array) -> None:
        size, noise = len(self._logits), self._noise[codebook]
        self._heads[codebook].project(row, self._logits)
        arguments = self._logits, size, noise, len(noise), self._choices[codebook:]
        self._sampling.launch("choose", (-(-size * _WARP // _THREADS),), _THREADS, *arguments)


def checked_steps(folder: Path, config: CsmConfig, embedder: Embedder) -> FusedSteps:
    """Return the fused steps, if they choose as the export does on the CPU."""
    fused = FusedSteps(folder, config)
    plain = PlainSteps(folder, config, embedder, Runtime())
    if shortfall(fused, plain, embedder, config) > MAX_MEAN_SHORTFALL:
        raise Disagreement("their codes differ from the export's")
    return fused
