"""Lists and changes the entries of a parsed lexicon file, and finds which of several wins."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from utterd.config.editing import Document, Move
from utterd.errors import BadRequest
from utterd.frontends.http.errors import HttpError
from utterd.text.pronounce.lexicon import (
    EVERY_LANGUAGE,
    FORMAT,
    Lexicon,
    read_entry,
    scope_of,
    tidy,
    version_of,
)
from utterd.text.pronounce.lookup import Pattern, Reading, unaccented
from utterd.text.sounds import Ipa
from utterd.text.spans import Text
from utterd.text.tags import base_language
from utterd.user_text import YAML_NULLS


@dataclass(frozen=True)
class Entry:
    language: str
    word: str
    value: str | dict[str, str]
    """The entry as it will be written in the file."""
    reading: Reading
    is_pattern: bool


class Place(NamedTuple):
    """Where an entry is, as the file spells it."""

    language: str
    word: str


def rows(lexicon: Document) -> list[dict[str, Any]]:
    """Return every entry as the page shows it, in the file's order."""
    version = int(version_of(lexicon))
    return [_row(place, value, version) for place, value in _entries(lexicon)]


def put(lexicon: Document, entry: Entry, replaced: Place | None) -> tuple[Place, Move | None]:
    """Add an entry, or put it in place of another. Return where it is, and whether it moved.

    A section is replaced and never changed, so `lexicon` may be a shallow copy.
    """
    if not lexicon:
        lexicon["version"] = str(FORMAT)
    sections = [key for key in lexicon if scope_of(key) == entry.language] or [entry.language]
    for key in sections:
        if entry.word in _words(lexicon, key) and (key, entry.word) != replaced:
            raise HttpError(409, "exists", f"{entry.word} has an entry already. Edit that one.")
    if replaced and replaced.language in sections and replaced.word in _words(lexicon, replaced[0]):
        pairs, new = _words(lexicon, replaced.language).items(), (entry.word, entry.value)
        lexicon[replaced.language] = dict(new if p[0] == replaced.word else p for p in pairs)
        return Place(replaced.language, entry.word), None
    if replaced:
        remove(lexicon, replaced)
    place = Place(sections[-1], entry.word)
    lexicon[place.language] = _words(lexicon, place.language) | {entry.word: entry.value}
    return place, (replaced, place) if replaced else None


def remove(lexicon: Document, place: Place) -> None:
    words = dict(_words(lexicon, place.language))
    if words.pop(place.word, None) is None:
        raise BadRequest(f"The lexicon has no entry for {place.word[:40]!r}. Reload the page.")
    lexicon[place.language] = words


def overriding(lexicon: Document, place: Place, example: str = "") -> list[dict[str, Any]]:
    """Return the entries that are used instead of this one, in its language or a part of it.

    A pattern is tried on `example`. Without one, only the same pattern can be seen to override it.
    """
    version, value = int(version_of(lexicon)), _words(lexicon, place.language)[place.word]
    is_pattern = read_entry(place.word, value, version)[1]
    text = tidy(example if is_pattern else place.word)
    rivals = list(_rivals(lexicon, place, unaccented(text.lower()), version))
    own = [rival.place for rival in rivals].index(place)
    scope = scope_of(place.language)
    languages = dict.fromkeys(rival.scope for rival in rivals)
    winners: set[int] = set()
    for language in languages:
        if scope in (language, base_language(language), EVERY_LANGUAGE):
            winners |= _winners(rivals, own, language, text)
    return [_row(rivals[each].place, rivals[each].value, version) for each in sorted(winners)]


class _Rival(NamedTuple):
    place: Place
    scope: str
    value: Any
    is_pattern: bool


def _rivals(lexicon: Document, own: Place, plain_text: str, version: int) -> Iterator[_Rival]:
    """Yield the entries that could match in a text, which has neither capitals nor accents."""
    for place, value in _entries(lexicon):
        is_pattern = isinstance(value, dict) and read_entry(place.word, value, version)[1]
        if is_pattern or place == own or unaccented(tidy(place.word).lower()) in plain_text:
            yield _Rival(place, scope_of(place.language) or "", value, is_pattern)


def _winners(rivals: list[_Rival], own: int, language: str, text: str) -> set[int]:
    """Return the numbers of the rivals that are used in a language where `own` would match."""
    if not text:
        same = [n for n, rival in enumerate(rivals) if rival.place.word == rivals[own].place.word]
        first = next((n for n in same if rivals[n].is_pattern and rivals[n].scope == language), own)
        return {first} - {own}
    alone = _matches({own: rivals[own]}, language, text)
    found = _matches(dict(enumerate(rivals)), language, text)
    overlapping = {n for start, end, n in found if any(a < end and start < b for a, b, _ in alone)}
    return set() if own in overlapping else overlapping


def _matches(rivals: dict[int, _Rival], language: str, text: str) -> list[tuple[int, int, int]]:
    """Look a text up as speech does, in a lexicon whose readings are the rivals' numbers."""
    entries: dict[str, dict[str, Reading]] = {}
    patterns: dict[str, list[Pattern]] = {}
    for number, (place, scope, _, is_pattern) in rivals.items():
        if is_pattern:
            patterns.setdefault(scope, []).append(Pattern(place.word, str(number)))
        else:
            entries.setdefault(scope, {})[tidy(place.word)] = str(number)
    lookup = Lexicon(entries, patterns).lookup(language)
    runs = lookup.hinted(Text.at(0, text)).hint_runs() if lookup else []
    return [(start, end, int(str(hint.reading))) for start, end, hint in runs]


def _entries(lexicon: Document) -> Iterator[tuple[Place, Any]]:
    for language in filter(scope_of, lexicon):  # which skips `version` and a shared `base: &base`
        for word, value in _words(lexicon, language).items():
            yield Place(language, word), value


def _row(place: Place, value: Any, version: int) -> dict[str, Any]:
    reading, is_pattern = read_entry(place.word, value, version)
    if isinstance(reading, str):
        kind, said = "say", reading
    else:
        kind, said = (
            ("ipa", reading.ipa) if isinstance(reading, Ipa) else ("lang", reading.language)
        )
    language, word = place
    return {
        "language": language,
        "word": word,
        "kind": kind,
        "reading": said,
        "pattern": is_pattern,
    }


def _words(lexicon: Document, language: str) -> Document:
    if not (words := lexicon.get(language)) or words in YAML_NULLS:
        return {}
    if not isinstance(words, dict):
        raise BadRequest(f"In the lexicon, {language[:40]!r} is not a language with entries.")
    return words
