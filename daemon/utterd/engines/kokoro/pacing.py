"""Decides which frames of a sentence to generate, and how many at a time.

A stretch is the frames that one core generates in a step. Audio "in hand" is buffered audio.
"""

import math

import numpy as np
from numpy.typing import NDArray

from utterd.engines.kokoro.stages import FRAME, SAMPLE_RATE

FRAME_SECONDS = FRAME / SAMPLE_RATE
CONTEXT_FRAMES = 7
"""The context on both sides of a stretch costs as much work as this many frames."""
FEWEST_FRAMES, MOST_FRAMES, MOST_YIELDING_FRAMES = 5, 96, 16

_SAFE_SHARE = 0.7  # the share of the buffered audio that one step may use up
_SILENT_ENERGY = -4.0
_FRAMES_BEFORE, _FRAMES_AFTER = 1, 4
_OPENING_SILENT_FRAMES = 4  # these are trimmed, so they add nothing to the audio in hand


def sounding(energy: NDArray[np.float32]) -> range:
    """Return the frames without the silence at each end, by the model's predicted loudness."""
    loud = np.flatnonzero(energy > _SILENT_ENERGY)
    if not loud.size:
        return range(len(energy))
    return range(max(0, loud[0] - _FRAMES_BEFORE), min(len(energy), loud[-1] + 1 + _FRAMES_AFTER))


def stretch_frames(in_hand: float, frame_work: float, cores: int, most: int) -> int:
    """Return the longest stretch that is done before the seconds of audio `in_hand` run out.

    `frame_work` is the seconds that a core takes for a frame. A stretch is never so short that its
    step would take longer than it plays.
    """
    gain = _SAFE_SHARE * cores * FRAME_SECONDS / frame_work - 1
    sustained = CONTEXT_FRAMES / gain if gain > 0 else most
    affordable = _SAFE_SHARE * in_hand / frame_work - CONTEXT_FRAMES
    return math.ceil(min(max(affordable, sustained, FEWEST_FRAMES), most))


def opening_frames(in_hand: float, frames: int, frame_work: float, cores: int) -> int:
    """Return the shortest stretch after which playing may start, for later stretches of `frames`.

    Each step pays for its context, so one step that suffices is over sooner than two.
    """
    lacking = ((frames + CONTEXT_FRAMES) * frame_work / _SAFE_SHARE - in_hand) / FRAME_SECONDS
    silent = 0 if in_hand else _OPENING_SILENT_FRAMES
    return max(FEWEST_FRAMES, math.ceil(min(lacking / cores, frames) + silent / cores))


def may_start(in_hand: float, frames: int, frame_work: float) -> bool:
    """Say whether the audio in hand will last through a step with stretches of that length."""
    return _SAFE_SHARE * in_hand >= (frames - 1 + CONTEXT_FRAMES) * frame_work
