"""Turns the times of phonemes into the times of words."""

import itertools
from collections.abc import Sequence

from utterd.engines.espeak.phonemes import MARKS
from utterd.engines.protocol import Timing


def word_timing(pieces: Sequence[Sequence[str]], times: Sequence[float]) -> Timing:
    """Return the timing of phonemes that are in pieces as `ipa.transcribe` gives them.

    `times` has the sample at which each phoneme starts, and at which the last one ends. A word
    lasts until the next one starts, unless there is punctuation between them.
    """
    cuts = [max(0, int(times[cut])) for cut in itertools.accumulate(map(len, pieces))]
    starts, ends = cuts[0:-1:2], cuts[1::2]
    for word, gap in enumerate(pieces[2:-1:2]):
        if pieces[2 * word + 1] and not any(sign in MARKS for sign in gap):
            ends[word] = starts[word + 1]
    return Timing(tuple(starts), tuple(ends))
