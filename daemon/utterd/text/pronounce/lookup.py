"""Finds a lexicon's entries in a sentence, at a cost that does not grow with their number."""

import functools
import itertools
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence

from utterd.errors import UtterdError
from utterd.text.scan.unspaced import LETTERS, is_unspaced
from utterd.text.sounds import Borrowed, Hint, Ipa
from utterd.text.spans import Text

_TOKEN = re.compile(r"[^\W_]+|\S")
_GROUP = re.compile(r"\\(\d)")
_MAX_PROGRAM_SIZE = 2000
_MOST_ADDED_CHARS = 2000  # by patterns, to one sentence; later matches stay as written

Reading = str | Ipa | Borrowed
"""What an entry says. A string is a respelling."""


class Pattern:
    """An entry whose key is a regular expression. RE2 never backtracks, so none can hang."""

    def __init__(self, source: str, reading: Reading) -> None:
        import re2

        if r"\C" in source.replace("\\\\", ""):
            raise UtterdError(r"has \C, which can match half of a letter. Use a full stop.")
        options = re2.Options()
        options.log_errors = False
        try:
            self._pattern = re2.compile(source, options)
        except re2.error as error:
            problem = error.args[0].decode(errors="replace")
            raise UtterdError(f"is not a pattern that RE2 takes: {problem}. Correct it.") from None
        if self._pattern.programsize > _MAX_PROGRAM_SIZE:
            raise UtterdError("is too intricate a pattern. Use fewer or smaller repeats.")
        groups = _GROUP.findall(reading) if isinstance(reading, str) else []
        if int(last := max(groups, default="0")) > self._pattern.groups:
            raise UtterdError(f"has no group {last}. Put that part in parentheses.")
        self._reading = reading

    def find(self, text: str) -> Iterator[tuple[int, int, Reading]]:
        for match in self._pattern.finditer(text):
            reading = self._reading
            if isinstance(reading, str):
                reading = _GROUP.sub(lambda group, m=match: m[int(group[1])] or "", reading)  # type: ignore[misc]
            if match.end() > match.start():
                yield match.start(), match.end(), reading


class Table:
    """One language's entries, indexed."""

    def __init__(self, entries: Mapping[str, Reading], patterns: Sequence[Pattern]) -> None:
        self.exact, self.patterns = entries, patterns
        self.alike: dict[str, list[str]] = {}
        """The keys, by their spelling without case or accents."""
        self.lengths: dict[str, set[int]] = {}
        """Of the keys that start with each word or symbol."""
        self._joined: set[tuple[str, str]] = set()
        for key in entries:
            plain = unaccented(key.lower())
            self.alike.setdefault(plain, []).append(key)
            self.lengths.setdefault(_first_token(plain), set()).add(len(key))
            pairs = itertools.pairwise(plain.split(" "))
            self._joined.update((a, _first_token(b)) for a, b in pairs if not a[-1:].isalnum())

    def joins(self, word: str, following: str) -> bool:
        word, following = (unaccented(each.lower()) for each in (word, following))
        return (word.lstrip("\"'([*_"), _first_token(following)) in self._joined


class Lookup:
    """Finds the longest entry at each word or symbol, and then patterns in what is left.

    Earlier tables beat later ones, and an exact key beats one that differs in case or accents.
    Accents that make another letter of the language's alphabet, as in Danish å, always count.
    """

    def __init__(self, tables: Sequence[Table], alphabet: str | None) -> None:
        self._tables, self._alphabet = tables, alphabet

    def hinted(self, text: Text) -> Text:
        """Put a hint on each match. Words that markup has given one already keep it."""
        taken = {place for start, end, _ in text.hint_runs() for place in range(start, end)}
        found: list[tuple[int, int, Reading]] = []
        for token in _token_pattern(text.string).finditer(text.string):
            if token.start() not in taken:
                free = (e for e in self._entries_at(token) if taken.isdisjoint(range(e[0], e[1])))
                if entry := next(free, None):
                    taken.update(range(entry[0], entry[1]))
                    found.append(entry)
        room = _MOST_ADDED_CHARS
        for pattern in (pattern for table in self._tables for pattern in table.patterns):
            for start, end, reading in pattern.find(text.string):
                if room > 0 and taken.isdisjoint(range(start, end)):
                    room -= _length(reading) - (end - start)
                    taken.update(range(start, end))
                    found.append((start, end, reading))
        return text.spliced(
            (start, end, text[start:end].hinted(Hint(reading)))
            for start, end, reading in sorted(found, key=lambda match: match[0])
        )

    def _entries_at(self, token: re.Match[str]) -> Iterator[tuple[int, int, Reading]]:
        text, start, first = (
            token.string,
            token.start(),
            _first_token(unaccented(token[0].lower())),
        )
        lengths = {length for table in self._tables for length in table.lengths.get(first, ())}
        for end in sorted((start + length for length in lengths), reverse=True):
            if end == len(text) or (end < len(text) and _is_between_words(text[end - 1 : end + 1])):
                yield from ((start, end, reading) for reading in self._readings(text[start:end]))

    def _readings(self, written: str) -> Iterator[Reading]:
        """Yield the readings of the keys that match, the closest first."""
        plain = unaccented(written.lower())
        keys = [(key, table) for table in self._tables for key in table.alike.get(plain, ())[::-1]]
        yield from (table.exact[key] for key, table in keys if key == written)
        # An entry in capitals, such as "US" or "HA", would otherwise catch an ordinary word.
        keys = [(key, table) for key, table in keys if written.isupper() or not key.isupper()]
        yield from (table.exact[key] for key, table in keys if key.lower() == written.lower())
        # Likewise the name "Maná" is "Mana" without its accent, but it is not the word "mana".
        is_ordinary, fold = written.islower() and written == plain, self._without_foreign_accents
        keys = [(key, table) for key, table in keys if not (is_ordinary and key[0].isupper())]
        yield from (table.exact[key] for key, table in keys if fold(key) == fold(written))

    def _without_foreign_accents(self, text: str) -> str:
        ours = self._alphabet
        return "".join(
            c if ours is None or c.upper() in ours else unaccented(c) for c in text.lower()
        )


def _length(reading: Reading) -> int:
    return len(reading.ipa if isinstance(reading, Ipa) else str(reading))


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFD", text) if not "\u0300" <= c <= "\u036f")


def _first_token(text: str) -> str:
    return token[0] if (token := _token_pattern(text).search(text)) else ""


def _is_between_words(pair: str) -> bool:
    return not pair.isalnum() or any(map(is_unspaced, pair))


def _token_pattern(text: str) -> re.Pattern[str]:
    return _unspaced_token() if not text.isascii() and any(map(is_unspaced, text)) else _TOKEN


@functools.cache
def _unspaced_token() -> re.Pattern[str]:
    """Return a pattern for Chinese and Japanese, where a word may start at any character."""
    return re.compile(rf"[^\W_{LETTERS}]+|\S")
