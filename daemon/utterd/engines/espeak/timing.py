"""Turns the times of phonemes into the times of words."""

import itertools
from collections.abc import Sequence

from utterd.engines.espeak.phonemes import MARKS
from utterd.engines.protocol import Timing


def word_timing(pieces: Sequence[Sequence[str]], times: Sequence[float]) -> Timing:
    """Return the timing of phonemes that are in pieces as `ipa.transcribe` gives them.

    `times` has the sample at which each phoneme starts, and at which the last one ends. Two words
    meet in the middle of the space between them, unless punctuation makes that a pause.
    """
    cuts = [max(0, int(times[cut])) for cut in itertools.accumulate(map(len, pieces))]
    starts, ends = cuts[0:-1:2], cuts[1::2]
    for word, gap in enumerate(pieces[2:-1:2]):
        if not any(sign in MARKS for sign in gap):
            starts[word + 1] = ends[word] = (ends[word] + starts[word + 1]) // 2
    return Timing(tuple(starts), tuple(ends))
