"""Finds the least harmful place to cut a sentence that is too long."""

import bisect
from collections.abc import Iterator, Sequence
from dataclasses import replace

from utterd.text.items import Anchor, Boundary, Mark, SpokenWord
from utterd.text.languages import Language
from utterd.text.scan import unspaced

PlacedMark = tuple[int, Mark]
"""An offset in the source, and the mark that stands there."""

_PUNCTUATION_MERIT = {".": 6, ";": 5, ":": 5, ",": 4, "—": 4, "–": 4, ")": 3}
_UNSPACED_MERIT = {"。": 6, "！": 6, "？": 6, "；": 5, "：": 5, "，": 4, "、": 3}
_UNSPACED_WEIGHT = 3  # a Chinese character or a kana takes about as long to say as three letters
_CONJUNCTION_MERIT = 2
_MIN_SHARE = 0.25  # a scrap of a few words is read badly


def fit(
    spoken: Sequence[SpokenWord], marks: Sequence[PlacedMark], limit: int, language: Language | None
) -> Iterator[tuple[tuple[SpokenWord, ...], tuple[Anchor, ...], Boundary | None]]:
    """Yield pieces within the limit, each with its marks and the cut after it, if there is one.

    A mark goes before the first word that was read from its place in the source, or from later.
    """
    words = tuple(part for word in spoken for part in _chopped(word, limit))
    starts = [word.span[0] for word in words]
    anchors = [Anchor(bisect.bisect_left(starts, offset), mark) for offset, mark in marks]
    texts = [
        max(word.text, word.shown, "_", key=len) if word.sound else word.text for word in words
    ]
    while len(texts) > 1 and _length(" ".join(texts)) > limit:
        count, boundary = best_cut(texts, limit, language)
        yield words[:count], tuple(a for a in anchors if a.word < count), boundary
        words, texts = words[count:], texts[count:]
        anchors = [Anchor(a.word - count, a.mark) for a in anchors if a.word >= count]
    yield words, tuple(anchors), None


def _length(text: str) -> int:
    if text.isascii():
        return len(text)
    return len(text) + (_UNSPACED_WEIGHT - 1) * sum(map(unspaced.is_unspaced, text))


def _chopped(word: SpokenWord, limit: int) -> list[SpokenWord]:
    if len(word.text) <= limit:
        return [word]
    parts = (word.text[start : start + limit] for start in range(0, len(word.text), limit))
    return [replace(word, text=part, sound=None) for part in parts]


def best_cut(words: Sequence[str], limit: int, language: Language | None) -> tuple[int, Boundary]:
    """Return how many words go first, at least one, and what kind of boundary follows them."""
    total = sum(_length(word) + 1 for word in words)
    best, length = (-100.0, 1, 0), -1
    for count in range(1, len(words)):
        length += _length(words[count - 1]) + 1
        if length > limit and (count > 1 or words[0][-1:] not in _UNSPACED_MERIT):
            break
        merit = _merit(words[count - 1], words[count], language)
        score = merit + length / limit
        score -= 10 * (length < _MIN_SHARE * limit) + 1.5 * (total - length < _MIN_SHARE * limit)
        best = max(best, (score, count, merit))
    return best[1], Boundary.CLAUSE if best[2] >= _CONJUNCTION_MERIT else Boundary.WORD


def _merit(before: str, after: str, language: Language | None) -> int:
    if before[-1:] in _UNSPACED_MERIT:
        return _UNSPACED_MERIT[before[-1]]
    if after[0].isdigit() or before.rstrip(".,")[-1:].isdigit():
        return -3  # the two may be read together, as in "May 3, 2027" or "5 km"
    if before.endswith(".") and len(before) < 6:
        return -1  # an abbreviation
    if before[-1] in _PUNCTUATION_MERIT:
        return _PUNCTUATION_MERIT[before[-1]]
    return _CONJUNCTION_MERIT if language and after in language.tables.conjunctions else 0
