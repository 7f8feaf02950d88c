"""Two ways to run Plapre's Llama: the export's own graph, and a fast one with the same weights.

The export spends most of its time on thousands of small nodes, and CUDA cannot record it.
"""

import logging
from pathlib import Path

import numpy as np

from utterd.engines.plapre import files
from utterd.engines.plapre.config import read_llama_config
from utterd.engines.runtime import Runtime
from utterd.engines.transformer import Rows, Transformer
from utterd.engines.transformer.growing import GrowingTransformer
from utterd.engines.transformer.ring import RingTransformer, ring_for
from utterd.errors import UtterdError

POSITIONS = 512
ROWS_PER_TURN = 8

_log = logging.getLogger(__name__)
_TRIED_ROWS = 24
# The export's own 8-bit arithmetic is out by 0.1, or by 0.3 where AVX2 saturates.
_MAX_RELATIVE_ERROR = {"fp32": 1e-3, "fp16": 0.05, "int4": 0.2, "int8": 0.5}


def open_llama(folder: Path, precision: str, runtime: Runtime, *, plain: bool) -> Transformer:
    """The export's decode graph also reads the prompt, which saves loading a second one."""
    config, fast = read_llama_config(folder), files.fast_model(folder, precision)
    if plain or not fast.exists():
        graph = runtime.open(folder / files.LANGUAGE_MODELS[precision])
        return GrowingTransformer(graph, config.head_size)
    graph = runtime.open(fast, replayable=True)
    ring = ring_for(graph, POSITIONS, config.rope_parameters.rope_theta)
    return RingTransformer(graph, ring, (1, ROWS_PER_TURN) if runtime.wants_fixed_shapes else ())


def derive_fast_graph(folder: Path, precision: str) -> None:
    """It is kept only if it agrees with the export, which must have been repaired."""
    from utterd.convert.llama import build_llama, traced
    from utterd.convert.llama.matrices import UnknownLayout
    from utterd.convert.published import PublishedGraph

    config, fast = read_llama_config(folder), files.fast_model(folder, precision)
    published = PublishedGraph(folder / files.LANGUAGE_MODELS[precision])
    try:
        llama = traced.read_llama(published, config.head_size, config.rms_norm_eps)
        build_llama(llama, "logits", "fp16" if precision == "fp16" else "fp32", fast)
        expected = _trial_logits(folder, precision, plain=True)
        error = _trial_logits(folder, precision, plain=False) - expected
        if not error.std() <= _MAX_RELATIVE_ERROR[precision] * expected.std():
            raise UnknownLayout("its results differ from the export's")
    except (UnknownLayout, LookupError, ValueError, UtterdError) as reason:
        _log.warning(
            "Plapre will run slowly at %s, which gives no fast graph: %s.", precision, reason
        )
        fast.unlink(missing_ok=True)


def _trial_logits(folder: Path, precision: str, *, plain: bool) -> Rows:
    rows = np.load(folder / files.KEPT["embeddings"], mmap_mode="r")[-_TRIED_ROWS:]
    llama = open_llama(folder, precision, Runtime(), plain=plain)
    context = llama.start(llama.prefill(rows[:0]), len(rows))
    return context.feed(rows.astype(np.float32))["logits"]
