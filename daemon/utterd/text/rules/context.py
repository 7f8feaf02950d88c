"""Shared parts of regular expressions, and functions that find the words around a match."""

import re
from collections.abc import Iterable

from utterd.text.rule import Match

DIGIT = r"\d"
START = r"(?<![^\W_])(?<!\d[.,:\u2024])"
"""Matches at a place that is not inside a word or a number."""
END = r"(?![^\W_])(?![.,:\u2024]\d)"

_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)?|©")
_NEXT_WORD = re.compile(r" ([^\W\d_]+)")
_CHARS_PER_WORD = 24


def any_of(spellings: Iterable[str]) -> str:
    """Return a pattern that matches any of the spellings, the longest first."""
    longest_first = sorted(spellings, key=len, reverse=True)
    if not longest_first:
        return "(?!)"
    # Most places fail on the first character, which spares trying each spelling there.
    initials = re.escape("".join(sorted({spelling[0] for spelling in longest_first})))
    return f"(?:(?=[{initials}])(?:{'|'.join(map(re.escape, longest_first))}))"


def lower_case(written: str) -> str:
    """Lower-case a word for a table look-up. Turkish İ and ı become i, as `(?i)` matches them."""
    return written.replace("İ", "i").replace("ı", "i").lower()


def words_before(match: Match, count: int) -> list[str]:
    """Return up to `count` words in lower case, the nearest last."""
    start = max(0, match.start() - count * _CHARS_PER_WORD)
    return _WORD.findall(match.string[start : match.start()].lower())[-count:]


def word_before(match: Match) -> str:
    return "".join(words_before(match, 1))


def word_after(match: Match) -> str:
    """Return the next word as written, if only a space comes between."""
    word = _NEXT_WORD.match(match.string, match.end())
    return word[1] if word else ""


def text_after(match: Match) -> str:
    return match.string[match.end() : match.end() + 3 * _CHARS_PER_WORD]


def text_before(match: Match) -> str:
    return match.string[max(0, match.start() - 3 * _CHARS_PER_WORD) : match.start()]


def words_around(match: Match, before: int, after: int) -> set[str]:
    """Return the nearest words on both sides, in lower case."""
    return {*words_before(match, before), *_WORD.findall(text_after(match).lower())[:after]}


def is_last(match: Match) -> bool:
    return not match.string[match.end() :].strip("\"')]*_ ")


def with_full_stop(reading: str, match: Match) -> str:
    """Keep the dot of an abbreviation that also ends the sentence."""
    return f"{reading}." if match[0].endswith(".") and is_last(match) else reading
