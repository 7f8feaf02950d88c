"""Finds the least harmful place to cut a sentence that is too long."""

import bisect
import itertools
from collections.abc import Iterator, Sequence

from utterd.text.items import Anchor, Boundary
from utterd.text.languages import Language
from utterd.text.marked import MarkedText

_PUNCTUATION_MERIT = {".": 6, ";": 5, ":": 5, "；": 5, ",": 4, "，": 4, "—": 4, "–": 4, ")": 3}
_CONJUNCTION_MERIT = 2
_MIN_SHARE = 0.25  # a scrap of a few words is read badly


def fit(
    text: MarkedText, limit: int, language: Language | None
) -> Iterator[tuple[str, tuple[Anchor, ...], Boundary | None]]:
    """Yield pieces within the limit, each with its marks and the cut after it, if there is one."""
    words = [w[i : i + limit] for w in text.text.split(" ") for i in range(0, len(w), limit)]
    ends = list(itertools.accumulate(len(word) + 1 for word in words))
    anchors = [Anchor(bisect.bisect(ends, offset + 1), mark) for offset, mark in text.marks]
    while len(whole := " ".join(words)) > limit:
        count, boundary = best_cut(words, limit, language)
        yield " ".join(words[:count]), tuple(a for a in anchors if a.word < count), boundary
        words = words[count:]
        anchors = [Anchor(a.word - count, a.mark) for a in anchors if a.word >= count]
    yield whole, tuple(anchors), None


def best_cut(words: Sequence[str], limit: int, language: Language | None) -> tuple[int, Boundary]:
    """Return how many words go first, at least one, and what kind of boundary follows them."""
    total = sum(len(word) + 1 for word in words)
    best, length = (-100.0, 1, 0), -1
    for count in range(1, len(words)):
        length += len(words[count - 1]) + 1
        if length > limit:
            break
        merit = _merit(words[count - 1], words[count], language)
        score = merit + length / limit
        score -= 10 * (length < _MIN_SHARE * limit) + 1.5 * (total - length < _MIN_SHARE * limit)
        best = max(best, (score, count, merit))
    return best[1], Boundary.CLAUSE if best[2] >= _CONJUNCTION_MERIT else Boundary.WORD


def _merit(before: str, after: str, language: Language | None) -> int:
    if after[0].isdigit() or before.rstrip(".,")[-1:].isdigit():
        return -3  # the two may be read together, as in "May 3, 2027" or "5 km"
    if before.endswith(".") and len(before) < 6:
        return -1  # an abbreviation
    if before[-1] in _PUNCTUATION_MERIT:
        return _PUNCTUATION_MERIT[before[-1]]
    return _CONJUNCTION_MERIT if language and after in language.tables.conjunctions else 0
