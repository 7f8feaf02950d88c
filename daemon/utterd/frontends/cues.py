"""Groups timed words into subtitle cues that are easy to read.

Every way to cut the words into cues has a cost, and the cheapest is taken. A cut is free at the end
of a sentence, cheap at the end of a clause, and dear between words that belong together.
"""

import bisect
import itertools
import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from utterd.speech import Word

LINE_COLUMNS = 42
LONGEST_SECONDS = 7.0
_SHORTEST_SECONDS = 0.7  # a cue that goes sooner is only a flash
_LINGER_SECONDS = 0.5
_SILENCE_SECONDS = 1.5  # no cue stays up through a pause this long
_BREATH_SECONDS = 0.15

# What a cut costs, by what precedes it.
_AFTER_SENTENCE, _AFTER_CLAUSE, _AFTER_WORD, _AFTER_SHORT_WORD, _AFTER_TITLE = 0, 1, 6, 9, 20
# What a cue costs, and its faults.
_CUE, _TWO_SENTENCES, _LONE_WORD, _FLASH = 3, 10, 12, 14
_UNSPACED_NAMES = ("CJK", "HIRAGANA", "KATAKANA", "IDEOGRAPHIC", "FULLWIDTH", "LEFT", "RIGHT")
_CLAUSE_END = re.compile(r"[,;:!?…—–)，、；：。！？،؛]\W*$| -$")


@dataclass(frozen=True)
class Cue:
    start: float
    end: float
    """In seconds."""
    lines: tuple[str, ...]


@dataclass(frozen=True)
class _Token:
    """A word with its punctuation, or as much of a very long one as fits on a line."""

    text: str
    """Starts with a space, unless it touches the token before."""
    start: float
    end: float
    cut_cost: int


def cues_for(words: Sequence[Word], audio_seconds: float) -> list[Cue]:
    """Return cues of one or two lines, which never overlap and never outlast the audio."""
    return _Layout(list(_tokens(words)), audio_seconds).cues()


class _Layout:
    """The tokens of a text. A cue or a line is the range from `first` up to `stop`."""

    def __init__(self, tokens: Sequence[_Token], audio_seconds: float) -> None:
        self._tokens = tokens
        self._starts = [*(token.start for token in tokens), audio_seconds]
        self._edges = [0, *itertools.accumulate(_columns(token.text) for token in tokens)]
        rooms = [*(LINE_COLUMNS + token.text.startswith(" ") for token in tokens), 0]
        self._line_stops = [
            bisect.bisect_right(self._edges, edge + room) - 1
            for edge, room in zip(self._edges, rooms, strict=True)
        ]
        """Where the longest line that starts at each token stops."""

    def cues(self) -> list[Cue]:
        count = len(self._tokens)
        cheapest = [(0.0, count)] * (count + 1)  # for the tokens from here on: cost and first cut
        for first in reversed(range(count)):
            cheapest[first] = min(
                (cost + cheapest[stop][0], stop) for stop, cost in self._choices(first)
            )
        cues, first = [], 0
        while first < count:
            stop = cheapest[first][1]
            end = min(self._tokens[stop - 1].end + _LINGER_SECONDS, self._starts[stop])
            cues.append(Cue(self._starts[first], end, self._lines(first, stop)))
            first = stop
        return cues

    def _choices(self, first: int) -> Iterator[tuple[int, float]]:
        """Yield each place where a cue that starts here may stop, and what that cue costs."""
        tokens, full, sentences_ended = self._tokens, self._line_stops[first], 0
        for stop in range(first + 1, self._line_stops[full] + 1):
            last = tokens[stop - 1]
            if stop > first + 1 and (
                last.end - self._starts[first] > LONGEST_SECONDS - _LINGER_SECONDS
                or last.start - tokens[stop - 2].end > _SILENCE_SECONDS
            ):
                return
            is_whole = not last.cut_cost and not (first and tokens[first - 1].cut_cost)
            cost: float = _CUE + last.cut_cost + _TWO_SENTENCES * sentences_ended
            cost += _LONE_WORD * (stop == first + 1 and not is_whole)
            cost += _FLASH * (self._starts[stop] - self._starts[first] < _SHORTEST_SECONDS)
            if stop > full:  # it needs a place to break its line
                cuts = (c for c in range(first + 1, full + 1) if stop <= self._line_stops[c])
                cost += min(tokens[cut - 1].cut_cost for cut in cuts) / 2
            yield stop, cost + (self._width(first, stop) / LINE_COLUMNS) ** 2  # even cues are best
            sentences_ended += not last.cut_cost

    def _lines(self, first: int, stop: int) -> tuple[str, ...]:
        def cost(cut: int) -> float:
            upper, lower = self._width(first, cut), self._width(cut, stop)
            if max(upper, lower) > LINE_COLUMNS:
                return math.inf
            is_lone = 1 in (cut - first, stop - cut)
            return self._tokens[cut - 1].cut_cost + abs(upper - lower) / 4 + _LONE_WORD * is_lone

        cuts = [] if stop <= self._line_stops[first] else [min(range(first + 1, stop), key=cost)]
        return tuple(
            "".join(token.text for token in self._tokens[start:end]).strip()
            for start, end in itertools.pairwise([first, *cuts, stop])
        )

    def _width(self, first: int, stop: int) -> int:
        return self._edges[stop] - self._edges[first] - self._tokens[first].text.startswith(" ")


def _tokens(words: Sequence[Word]) -> Iterator[_Token]:
    reached, last = -1, ""
    for word, following in itertools.zip_longest(words, words[1:]):
        shown = word.before + word.text + word.after
        shown = " ".join("".join(c for c in shown if c.isspace() or not _is_control(c)).split())
        if not shown:
            continue
        space = " " * _is_spaced(last, word.offset - len(word.before) - reached, shown[0])
        reached, last = word.end_offset + len(word.after), shown[-1]
        parts = _line_sized(shown)
        seconds = (word.end - word.start) / len(parts)
        for index, part in enumerate(parts):
            cost = _cut_cost(word, following) if index == len(parts) - 1 else _AFTER_SHORT_WORD
            start = word.start + index * seconds
            yield _Token(part if index else space + part, start, start + seconds, cost)


def _is_spaced(before: str, gap: int, after: str) -> bool:
    """Say whether a space goes between two characters that were `gap` apart in the source.

    Beside Chinese or Japanese, the gap is more likely to have been markup or a line's end.
    """
    if _is_unspaced(before) or _is_unspaced(after):
        return gap == 1 and all(_is_unspaced(char) and char.isalpha() for char in (before, after))
    return gap > 0


def _is_unspaced(char: str) -> bool:
    """Say whether a character is Chinese or Japanese. Korean is as wide, but has spaces."""
    return _columns(char) == 2 and unicodedata.name(char, "").startswith(_UNSPACED_NAMES)


def _cut_cost(word: Word, following: Word | None) -> int:
    if word.ends_sentence or not following:
        return _AFTER_SENTENCE
    if _CLAUSE_END.search(word.after):
        return _AFTER_CLAUSE
    if word.after == ".":
        return _AFTER_TITLE
    if following.start - word.end > _BREATH_SECONDS or following.before[:1] in ("(", "“", "«"):
        return _AFTER_CLAUSE + 1
    # In most languages a short word, such as "the" or "of", leads into the next. So does a number.
    return _AFTER_SHORT_WORD if len(word.text) <= 3 or word.text[-1].isdigit() else _AFTER_WORD


def _line_sized(text: str) -> list[str]:
    """Cut a text into parts that fit on a line, at spaces where it has any."""
    if _columns(text) <= LINE_COLUMNS:
        return [text]
    parts, width = [""], LINE_COLUMNS
    if _is_unspaced(text[-1]):  # even parts, so that the last is not a lone stop
        width = min(width, _columns(text) // math.ceil(_columns(text) / LINE_COLUMNS) + 2)
    for char in text:
        if char == " " or _columns(parts[-1] + char) > width:
            parts.append("")
        parts[-1] += char
    return parts


def _columns(text: str) -> int:
    """Return how wide a text is, where a Chinese character takes the room of two letters."""
    if text.isascii():
        return len(text)
    widths = (unicodedata.east_asian_width(c) for c in text if unicodedata.category(c) != "Mn")
    return sum(2 if width in ("W", "F") else 1 for width in widths)


def _is_control(char: str) -> bool:
    return unicodedata.category(char) in ("Cc", "Cs")
