"""Keeps each int8 graph only if it sounds right and is quicker than float32 on this machine."""

import logging
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from utterd.audio.samples import Samples
from utterd.engines.kokoro import files
from utterd.engines.kokoro.convert.likeness import survives_int8
from utterd.engines.kokoro.convert.ranges import read_style_bounds
from utterd.engines.kokoro.stages import FRAME, Stages
from utterd.engines.kokoro.windows import Windows
from utterd.engines.runtime.sessions import Runtime, Tensors
from utterd.errors import UtterdError

_log = logging.getLogger(__name__)
# The generator's rounding adds a little noise. The decoder's does not show, and it saves memory.
_LEAST_GAINS = {"generator": 1.15, "decoder": 1.0}
_TIMINGS, _TIMED_FRAMES = 3, 16
_MOST_FEATURE_ERROR = 0.06  # voices have about 0.025


def choose_decoder(folder: Path, stages: Stages, sentence: Tensors, is_wanted: bool) -> None:
    """`stages` must have one thread, and the sentence must have its float32 features."""
    rounded, exact = dict(sentence), stages.graph("decoder")  # as it would run without int8
    feeds = {name: sentence[name] for name in exact.inputs}
    gain = _gain(lambda: stages.decode(rounded, in_int8=True), lambda: exact.run(feeds))
    error = np.std(rounded["features"] - sentence["features"]) / np.std(sentence["features"])
    if not keeps_int8("decoder", is_wanted, bool(error <= _MOST_FEATURE_ERROR), gain):
        files.stage_graph(folder, files.INT8_DECODER).unlink()


def choose_window(
    folder: Path, stages: Stages, exact: Windows, sentence: Tensors, frames: range, is_wanted: bool
) -> None:
    """`exact` must have one thread, and the sentence must have been generated whole."""
    rounded = Windows(folder, stages, Runtime(threads=1), files.INT8_WINDOW)
    whole = sentence["audio"].ravel()[frames.start * FRAME : frames.stop * FRAME]

    def audio(windows: Windows, part: range = frames[:_TIMED_FRAMES]) -> Samples:
        return np.concatenate(list(windows.generate(sentence, part)))

    is_alike = survives_int8(audio(rounded, frames), whole)
    gain = _gain(lambda: audio(rounded), lambda: audio(exact))
    if keeps_int8("generator", is_wanted, is_alike, gain):
        np.save(folder / files.INT8_STYLES, read_style_bounds())
    else:
        (folder / files.INT8_WINDOW).unlink()


def keeps_int8(part: str, is_wanted: bool, is_alike: bool, gain: float) -> bool:
    """Decide, and say why. `is_wanted` means that the user asked for int8, whatever its speed."""
    if is_wanted and not is_alike:
        raise UtterdError(f"This model's {part} is too inexact in int8. Leave out --precision.")
    if not is_alike:
        _log.info("The %s will run in float32: it is too inexact in int8.", part)
        return False
    keeps = is_wanted or gain >= _LEAST_GAINS[part]
    chosen = "int8" if keeps else "float32"
    _log.info("The %s will run in %s. Here int8 is %.2f times as fast.", part, chosen, gain)
    return keeps


def _gain(rounded: Callable[[], object], exact: Callable[[], object]) -> float:
    """Time them in turns and compare the best times, since a machine's speed varies."""
    quick, usual = np.min([[_seconds(rounded), _seconds(exact)] for _ in range(_TIMINGS)], axis=0)
    return float(usual / quick)


def _seconds(work: Callable[[], object]) -> float:
    start = time.thread_time()
    work()
    return time.thread_time() - start
