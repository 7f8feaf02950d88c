"""Three ways to run Plapre's Llama: the export's graph, a fast one, and the fused kernels.

The export spends most of its time on thousands of small nodes, and CUDA cannot record it.
"""

import logging
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from utterd.engines.llm.fused import Disagreement, fused_or_none
from utterd.engines.llm.transformer import Transformer
from utterd.engines.llm.transformer.addressing import rotary_turns
from utterd.engines.llm.transformer.growing import GrowingTransformer
from utterd.engines.llm.transformer.ring import RingTransformer, ring_for
from utterd.engines.plapre import files
from utterd.engines.plapre.config import read_llama_config
from utterd.engines.runtime.sessions import Runtime
from utterd.errors import UtterdError

if TYPE_CHECKING:
    from utterd.engines.build.blocks.llama import Llama

POSITIONS = 512
ROWS_PER_TURN = 8

_log = logging.getLogger(__name__)
_TRIED_ROWS = 24
# The export's own 8-bit arithmetic is out by 0.1, or by 0.3 where AVX2 saturates.
_MAX_RELATIVE_ERROR = {"fp32": 1e-3, "fp16": 0.05, "int4": 0.2, "int8": 0.5}


def open_llama(folder: Path, precision: str, runtime: Runtime, *, plain: bool) -> Transformer:
    """Open the fastest form available. One graph reads both the prompt and the later rows."""
    config, fast = read_llama_config(folder), files.fast_model(folder, precision)
    if plain or not fast.exists():
        graph = runtime.open(folder / files.LANGUAGE_MODELS[precision])
        return GrowingTransformer(graph, config.head_size)
    if fused := fused_or_none("Plapre", runtime, lambda: _checked_kernels(folder, precision)):
        return fused
    graph = runtime.open(fast, replayable=True)
    ring = ring_for(graph, POSITIONS, config.rope_parameters.rope_theta)
    return RingTransformer(graph, ring, (1, ROWS_PER_TURN) if runtime.wants_fixed_shapes else ())


def derive_fast_graph(folder: Path, precision: str) -> None:
    """Build the fast graph from the repaired export, and keep it only if the two agree."""
    from utterd.engines.build.llama import build_llama
    from utterd.engines.build.llama.matrices import UnknownLayout

    fast = files.fast_model(folder, precision)
    try:
        llama = _read_llama(folder, precision)
        build_llama(llama, "logits", "fp16" if precision == "fp16" else "fp32", fast)
        if not _agrees(open_llama(folder, precision, Runtime(), plain=False), folder, precision):
            raise UnknownLayout("its results differ from the export's")
    except (UnknownLayout, LookupError, ValueError, UtterdError) as reason:
        _log.warning(
            "Plapre will run slowly at %s, which gives no fast graph: %s.", precision, reason
        )
        fast.unlink(missing_ok=True)


def _checked_kernels(folder: Path, precision: str) -> Transformer:
    from utterd.engines.llm.fused.transformer import FusedTransformer

    config = read_llama_config(folder)
    turns = rotary_turns(np.arange(POSITIONS), config.head_size, config.rope_parameters.rope_theta)
    fused = FusedTransformer(_read_llama(folder, precision), turns, "logits")
    if not _agrees(fused, folder, precision, plain=False):
        raise Disagreement("their logits differ from the graph's")
    return fused


def _read_llama(folder: Path, precision: str) -> "Llama":
    from utterd.engines.build.llama import traced
    from utterd.engines.build.published import PublishedGraph

    config = read_llama_config(folder)
    published = PublishedGraph(folder / files.LANGUAGE_MODELS[precision])
    return traced.read_llama(published, config.head_size, config.rms_norm_eps)


def _agrees(tried: Transformer, folder: Path, precision: str, *, plain: bool = True) -> bool:
    """Compare with the export on the CPU, or if not `plain` with the fast graph there."""
    rows = np.load(folder / files.KEPT["embeddings"], mmap_mode="r")[-_TRIED_ROWS:].astype("f4")
    found, expected = (
        llama.start(llama.prefill(rows[:-1]), 1).feed(rows[-1:])["logits"]
        for llama in (tried, open_llama(folder, precision, Runtime(), plain=plain))
    )
    return bool((found - expected).std() <= _MAX_RELATIVE_ERROR[precision] * expected.std())
