"""Speeds speech up beyond what a model can say, for engines that know their phonemes' durations.

A model drops sounds when it is asked to speak very fast. So it speaks only a little fast, and its
audio is shortened afterwards. Long sounds and pauses give up the most time. Short sounds give up
the least, whether they are consonants or the vowels of unstressed words, since they are the first
to be missed.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from utterd.audio.warp import Warper
from utterd.engines.protocol import Synthesis, Timing

_EVENING = 0.5  # 0 would keep the sounds' proportions, and 1 would make all equally long
_FULL_EFFECT_FROM = 2.0  # below this factor, the speech keeps more of its own rhythm
_PAUSE_WEIGHT = 0.15


@dataclass(frozen=True)
class Rhythm:
    """Where the sounds of some audio lie, in samples."""

    sample_rate: int
    edges: Sequence[float]
    """Where each phoneme starts, and where the audio ends."""
    pauses: Sequence[tuple[float, float]] = ()
    """The start and end of each silence. They need not be among the edges."""


def plan(rhythm: Rhythm, factor: float) -> tuple[list[float], list[float]]:
    """Return places in the audio, and the sample at which each is heard once it is shortened."""
    pauses = np.reshape(rhythm.pauses, (-1, 2))
    taken = np.unique(np.clip([0, *rhythm.edges, *pauses.ravel()], 0, rhythm.edges[-1]))
    starts, lengths = taken[:-1], np.diff(taken)
    is_pause = ((pauses[:, :1] <= starts) & (starts < pauses[:, 1:])).any(axis=0)
    weights = (lengths / np.median(lengths)) ** -_EVENING
    weights[is_pause] = _PAUSE_WEIGHT
    shares = lengths * weights ** min(1, (factor - 1) / (_FULL_EFFECT_FROM - 1))
    # No sound is made longer than the model made it.
    heard = np.minimum(shares * taken[-1] / factor / shares.sum(), lengths)
    return taken.tolist(), [0, *np.cumsum(heard).tolist()]


def hastened(synthesis: Synthesis, rhythm: Rhythm, factor: float) -> Synthesis:
    """Make speech `factor` times as fast, and move its word times to match."""
    warper = Warper(rhythm.sample_rate, *plan(rhythm, factor))

    def moved(samples: Sequence[int]) -> tuple[int, ...]:
        return tuple(round(warper.locate(sample)) for sample in samples)

    try:
        for piece in synthesis:
            if isinstance(piece, Timing):
                yield Timing(moved(piece.word_starts), moved(piece.word_ends))
            else:
                yield warper.push(piece)
    finally:
        synthesis.close()
    yield warper.flush()
