"""The user's own pronunciations, and the file that they are kept in."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

from utterd.errors import UtterdError
from utterd.text.languages import find_language
from utterd.text.pronounce.ipa import first_non_ipa, has_ipa_letter, tidy_ipa
from utterd.text.pronounce.lookup import Lookup, Pattern, Reading, Table
from utterd.text.rules.cleanup import STRAY_JOINERS
from utterd.text.scan.characters import clean
from utterd.text.sounds import Borrowed, Ipa
from utterd.text.tags import base_language, canonical_tag
from utterd.user_text import YAML_NULLS, parse_yaml

FORMAT = 2
EVERY_LANGUAGE = "all"
MAX_ENTRY_CHARS = 200
MAX_PATTERNS = 200
KINDS = ("say", "ipa", "lang")
_PLAIN = re.compile(r"[A-Za-z0-9À-ÖØ-öø-ÿ'.-]+(?: [A-Za-z0-9À-ÖØ-öø-ÿ'.-]+)*")
_EXAMPLE = "Write a language such as `en:`, then indented lines such as `Siobhan: shivawn`."
_FORMS = "Write `word: {ipa: SOUNDS}`, `word: {lang: de}` or `PATTERN: {pattern: true, say: TEXT}`."


class Lexicon:
    """Readings by language. A region's entries beat its language's, which beat `all`."""

    def __init__(
        self,
        entries: Mapping[str, Mapping[str, Reading]] | None = None,
        patterns: Mapping[str, Sequence[Pattern]] | None = None,
    ) -> None:
        entries, patterns = entries or {}, patterns or {}
        self._tables = {
            scope: Table(entries.get(scope, {}), patterns.get(scope, ()))
            for scope in [*entries, *patterns]
        }

    def lookup(self, language: str) -> Lookup | None:
        """Return what finds the entries for a language, or None if it has none."""
        if not (tables := self._tables_for(language)):
            return None
        known = find_language(language)
        return Lookup(tables, known.tables.alphabet if known else None)

    def joins(self, language: str, word: str, following: str) -> bool:
        """Say whether an entry runs on from a word that would end a sentence to the next."""
        return any(table.joins(word, following) for table in self._tables_for(language))

    def _tables_for(self, language: str) -> list[Table]:
        tag = canonical_tag(language) or ""
        scopes = dict.fromkeys([tag, base_language(tag), EVERY_LANGUAGE])
        return [self._tables[scope] for scope in scopes if scope in self._tables]


def parse_lexicon(content: bytes, source: str) -> Lexicon:
    return lexicon_from(_or_empty(parse_yaml(content, source)), source)


def lexicon_from(document: Any, source: str) -> Lexicon:
    """Make a lexicon from what its file holds. Errors call the file `source`."""
    if not isinstance(document, dict):
        raise UtterdError(f"{source} is not a lexicon. {_EXAMPLE}")
    version = version_of(document)
    if version not in map(str, range(1, FORMAT + 1)):
        raise UtterdError(f"{source} has version {version}; this utterd reads up to {FORMAT}.")
    entries: dict[str, dict[str, Reading]] = {}
    patterns: dict[str, list[Pattern]] = {}
    sections = {key: _or_empty(words) for key, words in document.items() if not _is_version(key)}
    for key, words in sections.items():
        scope = scope_of(key)
        if not scope and _is_shared(words, sections):
            continue
        if not scope or not isinstance(words, dict):
            raise UtterdError(f"{source}: {key!r} is not a language with entries. {_EXAMPLE}")
        for word, value in words.items():
            try:
                reading, is_pattern = read_entry(word, value, int(version))
                if not is_pattern:
                    entries.setdefault(scope, {})[tidy(word)] = reading
                elif sum(map(len, patterns.values())) < MAX_PATTERNS:
                    patterns.setdefault(scope, []).append(Pattern(word, reading))
                else:
                    raise UtterdError(f"is one pattern too many. Keep to {MAX_PATTERNS}.")
            except UtterdError as error:
                raise UtterdError(f"{source}: {key}: {word[:40]!r} {error}") from None
    return Lexicon(entries, patterns)


def version_of(document: Mapping[str, Any]) -> Any:
    """Return the version as the file gives it. The first version needed none."""
    return next((value for key, value in document.items() if _is_version(key)), "1")


def _is_version(key: str) -> bool:
    return key.lower() == "version"


def _or_empty(value: Any) -> Any:
    """Read YAML's null, which arrives as text like every other scalar, as an empty mapping."""
    return {} if not value or value in YAML_NULLS else value


def _is_shared(words: Any, sections: Mapping[str, Any]) -> bool:
    """Say whether a language has all of a section's words, as it does after `<<: *base`."""
    languages = (each for key, each in sections.items() if scope_of(key) and isinstance(each, dict))
    is_filled = isinstance(words, dict) and words
    return bool(is_filled) and any(words.keys() <= each.keys() for each in languages)


def scope_of(language: str) -> str | None:
    """Return the language that a section's name stands for, or `EVERY_LANGUAGE`."""
    return EVERY_LANGUAGE if language.lower() == EVERY_LANGUAGE else canonical_tag(language)


def read_entry(word: str, value: Any, version: int) -> tuple[Reading, bool]:
    """Return an entry's reading, and whether its key is a pattern."""
    if _is_plain(word) and _is_plain(value):  # most entries of a long lexicon
        return value, False
    match value:
        case [[str(ipa)]]:  # as YAML reads [[ ipa ]] without quotes
            value = {"ipa": ipa}
        case str() if value.startswith("[[") and value.endswith("]]"):
            is_ipa = version > 1 or (has_ipa_letter(value) and tidy_ipa(value))
            value = {"ipa" if is_ipa else "say": value}
        case "~":  # YAML's null, the same as no respelling. "null" stays a word, as in German.
            value = {"say": ""}
        case str():
            value = {"say": value}
    if not isinstance(value, dict):
        raise UtterdError(f"needs one respelling. {_EXAMPLE}")
    if not tidy(word):
        raise UtterdError(
            "could never match, since emoji and other signs that are not read are dropped before "
            "words are looked up. Use a word instead."
        )
    fields = {key.lower(): text for key, text in value.items()}
    flag = str(fields.pop("pattern", "false")).lower()
    kind, text = next(iter(fields.items())) if len(fields) == 1 else ("", None)
    is_pattern, is_plain = flag in ("true", "yes", "on"), flag in ("false", "no", "off")
    if kind not in KINDS or not isinstance(text, str) or not (is_pattern or is_plain):
        raise UtterdError(f"is not an entry. {_FORMS}")
    if max(len(word), len(text)) > MAX_ENTRY_CHARS:
        raise UtterdError(f"is over {MAX_ENTRY_CHARS} characters. Shorten it.")
    return _reading(kind, text), is_pattern


def _reading(kind: str, text: str) -> Reading:
    if kind == "say":
        return tidy(text)
    if kind == "lang":
        if not (language := canonical_tag(text)):
            raise UtterdError("names no language. Write it like `{lang: de}` or `{lang: pt-BR}`.")
        return Borrowed(language)
    if not (sounds := tidy_ipa(text)):
        problem = f"has {stray!r}, which is" if (stray := first_non_ipa(text)) else "is"
        cure = "To see a word's, run: utterd normalize --phonemes WORD"
        raise UtterdError(f"{problem} not IPA. {cure}")
    return Ipa(sounds)


def _is_plain(text: Any) -> bool:
    """Say whether this is a few ordinary words, which need neither checks nor tidying."""
    return isinstance(text, str) and len(text) <= MAX_ENTRY_CHARS and bool(_PLAIN.fullmatch(text))


def tidy(text: str) -> str:
    """Return a text as it is spelt by the time that entries are matched."""
    if _is_plain(text):
        return text
    cleaned = STRAY_JOINERS.pattern.sub("", clean(text))
    return " ".join(unicodedata.normalize("NFC", cleaned).split())
