"""The user's own pronunciations."""

import re
import unicodedata
from collections.abc import Mapping

from utterd.errors import UtterdError
from utterd.text.characters import clean
from utterd.text.marked import Match, Rule
from utterd.text.tags import base_language, canonical_tag
from utterd.user_text import parse_yaml

FORMAT = 1
EVERY_LANGUAGE = "all"
MAX_ENTRY_CHARS = 200
_EXAMPLE = "Write a language such as `en:`, then indented lines such as `Siobhan: shivawn`."


class Lexicon:
    """Respellings by language. A region's entries beat its language's, which beat `all`."""

    def __init__(self, entries: Mapping[str, Mapping[str, str]] | None = None) -> None:
        self._entries = entries or {}
        self._rules: dict[str, Rule | None] = {}

    def rule(self, language: str) -> Rule | None:
        tag = canonical_tag(language) or ""
        if tag not in self._rules:
            merged: dict[str, str] = {}
            for scope in (EVERY_LANGUAGE, base_language(tag), tag):
                merged |= self._entries.get(scope, {})
            self._rules[tag] = _rule(merged) if merged else None
        return self._rules[tag]


def parse_lexicon(content: bytes, source: str) -> Lexicon:
    document = parse_yaml(content, source) or {}
    if not isinstance(document, dict):
        raise UtterdError(f"{source} is not a lexicon. {_EXAMPLE}")
    entries: dict[str, dict[str, str]] = {}
    for key, words in document.items():
        if key.lower() == "version":
            if words != str(FORMAT):
                raise UtterdError(f"{source} has version {words}; this utterd reads {FORMAT}.")
            continue
        scope = EVERY_LANGUAGE if key.lower() == EVERY_LANGUAGE else canonical_tag(key)
        if not scope or not isinstance(words or {}, dict):
            raise UtterdError(f"{source}: {key!r} is not a language with entries. {_EXAMPLE}")
        for word, respelling in (words or {}).items():
            if not isinstance(respelling, str) or not _tidy(word):
                raise UtterdError(f"{source}: {key}: {word!r} needs one respelling. {_EXAMPLE}")
            if max(len(word), len(respelling)) > MAX_ENTRY_CHARS:
                raise UtterdError(
                    f"{source}: {key}: {word[:40]!r} is over {MAX_ENTRY_CHARS} characters. "
                    "Shorten it."
                )
            entries.setdefault(scope, {})[_tidy(word)] = _tidy(respelling)
    return Lexicon(entries)


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", clean(text)).split())


def _rule(entries: dict[str, str]) -> Rule:
    # An entry in capitals, such as "US" or "HA", would otherwise catch an ordinary word.
    any_case = {word.lower(): said for word, said in entries.items() if not word.isupper()}

    def read(match: Match) -> str | None:
        said = entries.get(match[0], any_case.get(match[0].lower()))
        return said if said is None or match[0][0].isalnum() else f" {said} "

    def pattern(word: str) -> str:
        body = re.escape(word) if word.isupper() else f"(?i:{re.escape(word)})"
        return body + r"(?![^\W_])" * word[-1].isalnum()

    words = sorted(entries, key=len, reverse=True)
    symbols = [pattern(word) for word in words if not word[0].isalnum()]
    plain = "|".join(pattern(word) for word in words if word[0].isalnum())
    return Rule("|".join([rf"(?<![^\W_])(?:{plain})"] * bool(plain) + symbols), read)
