"""Derives the fast graphs from an installed export, and keeps them only if they agree with it."""

import logging
from pathlib import Path
from typing import NamedTuple

import numpy as np

from utterd.engines.build.blocks.llama import Llama
from utterd.engines.build.checkpoint import Weight
from utterd.engines.build.llama import build_llama, genai
from utterd.engines.build.llama.matrices import UnknownLayout
from utterd.engines.build.published import PublishedGraph
from utterd.engines.csm import files
from utterd.engines.csm.config import CsmConfig
from utterd.engines.csm.convert.frame import build_frame
from utterd.engines.csm.rows import Embedder
from utterd.engines.csm.steps import FastSteps, PlainSteps, Steps
from utterd.engines.llm.sampling import Logits, Sampler
from utterd.engines.protocol import ENGLISH_TEST_SENTENCE
from utterd.engines.runtime.sessions import Runtime
from utterd.errors import UtterdError

_log = logging.getLogger(__name__)
# In standard deviations of the logits. Rounding costs under 0.1, and a wrong graph over 1.
MAX_MEAN_SHORTFALL = 0.25


class Weights(NamedTuple):
    backbone: Llama
    depth: Llama
    backbone_turns: Weight
    depth_turns: Weight
    projection: Weight
    """The matrix that maps the backbone's rows to the depth decoder's."""


def derive_fast_graphs(folder: Path, config: CsmConfig) -> None:
    runtime = Runtime()
    embedder = Embedder(folder, config, runtime)
    try:
        precision = _build(folder, config, embedder)
        fast = FastSteps(folder, config, precision, runtime)
        plain = PlainSteps(folder, config, embedder, runtime)
        if shortfall(fast, plain, embedder, config) > MAX_MEAN_SHORTFALL:
            raise UnknownLayout("their results differ from the export's")
    except (UnknownLayout, LookupError, ValueError, UtterdError) as reason:
        _log.warning("CSM will run slowly, since no fast graphs can be derived: %s.", reason)
        derived = [folder / files.ROTARY_TABLE, folder / files.DEPTH_EMBEDDINGS]
        for each in ("fp32", "fp16"):
            derived += [files.fast_backbone(folder, each), files.fast_frame(folder, each)]
        for path in derived:
            path.unlink(missing_ok=True)


def read_weights(folder: Path) -> Weights:
    graphs = [PublishedGraph(folder / files.EXPORT[role]) for role in ("backbone", "depth")]
    backbone, depth = map(genai.read_llama, graphs)
    backbone_turns, depth_turns = map(genai.read_rotary_table, graphs)
    identity = np.eye(backbone.width, dtype=np.float32)[None]
    project = Runtime().open(folder / files.EXPORT["depth_project"])
    projection = project.run({"hidden": identity})["depth_hidden"][0].T
    return Weights(backbone, depth, backbone_turns, depth_turns, projection)


def _build(folder: Path, config: CsmConfig, embedder: Embedder) -> str:
    """Write the fast graphs, and return the precision that a CPU will use."""
    backbone, depth, backbone_turns, depth_turns, projection = read_weights(folder)
    stored = depth_turns.dtype
    np.save(folder / files.ROTARY_TABLE, backbone_turns.astype(np.float32))
    # Running the small graphs gives their embedding tables, however they are quantised.
    codes = np.arange(config.codec_config.codebook_size)
    tables = [embedder.for_depth(n, codes).astype(stored) for n in range(config.num_codebooks)]
    np.save(folder / files.DEPTH_EMBEDDINGS, tables)
    embeddings = np.load(folder / files.DEPTH_EMBEDDINGS, mmap_mode="r")
    # Packed weights serve both precisions. Others would have to be copied, at gigabytes each.
    precisions = ["fp32", "fp16"] if backbone.is_packed else [f"fp{8 * stored.itemsize}"]
    for precision in precisions:
        build_llama(backbone, "hidden_states", precision, files.fast_backbone(folder, precision))
        path = files.fast_frame(folder, precision)
        build_frame(
            backbone, depth, depth_turns, projection, embeddings, config.top_k, precision, path
        )
    return precisions[0]


def shortfall(fast: Steps, plain: PlainSteps, embedder: Embedder, config: CsmConfig) -> float:
    """Return how far the fast graphs' choices score below the export's best, on average."""
    rows, greedy = embedder.text(ENGLISH_TEST_SENTENCE), Sampler(0, config.top_k)
    fast_state, plain_state = (
        backbone.start(backbone.prefill(rows[:-1]), 1).feed(rows[-1:])
        for backbone in (fast.backbone, plain.backbone)
    )
    no_noise = np.zeros((config.num_codebooks, config.top_k), np.float32)
    chosen, gaps = fast.frame(fast_state, greedy, no_noise)[0], []

    def follow(codebook: int, logits: Logits) -> int:
        gaps.append((logits.max() - logits[chosen[codebook]]) / (logits.std() + 1e-9))
        return int(chosen[codebook])

    plain.walk(plain_state, follow)
    return float(np.nan_to_num(np.mean(gaps), nan=np.inf))
