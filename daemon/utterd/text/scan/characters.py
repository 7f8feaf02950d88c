"""Removes characters that nobody should hear, and gives look-alikes one spelling."""

import functools
import re
import unicodedata

from utterd.text.spans import Text

_ESCAPE = re.compile(r"\x1b(?:\[[0-?]{0,40}[@-~]|\][^\a\x1b\n]{0,300}(?:\a|\x1b\\)|[(#][0-9A-B])")
_UNFINISHED_ESCAPE = r"\x1b(?:\[[0-?]{0,40}|\][^\a\x1b\n]{0,300}\x1b?|[(#])?"
_UNFINISHED = re.compile(rf"(?:{_UNFINISHED_ESCAPE}|\r)\Z")
UNUSUAL = re.compile(r"\r\n|[^\n -~]")

NO_BREAK_SPACE = "\xa0"
VULGAR_SLASH = "⁄"
BEFORE_FRACTION = "\u202f"
"""A narrow space that shows that the "1⁄2" after it was one character, so no digit can join it."""
MINUS_SIGN = "−"
STATUS_SIGNS = "✓✗↑↓★⚠👍👎🟢🟡🟠🔴🔒🔓☀☁⛅🌧⛈❄🌦🔥💧🚨❓❗"
"""These can be the whole message, so they are left for the rules to judge."""
_SPELLINGS = {
    "✓": "✅✔☑🗸",
    "✗": "❌✘✖✕❎☒🚫⛔",
    "↑": "▲△▴⬆🔺🔼📈↗⇧",
    "↓": "▼▽▾⬇🔻🔽📉↘⇩",
    "★": "⭐",
    "⛅": "🌤🌥",
    "⛈": "🌩",
    "❄": "🌨",
    "'": "‘’‚‛′ʼ´",
    '"': "“”„‟″«»",
    "-": "‐‑﹣",
    "–": "‒",
    "—": "―",
    "\n": "\r\v\f\x85\u2028\u2029",
    NO_BREAK_SPACE: "\xa0\u2007\u2009\u202f",
    "μ": "µ",
    "°": "˚",
    "·": "⋅∙",
    "•": "‣◦▪●⁃",
    "→": "➡➔⇒⟶",
    "...": "…",
    "": "\xad\u200b\u2060\ufeff\u20e3™®‹›",
}
_SPELLED = {char: spelling for spelling, chars in _SPELLINGS.items() for char in chars}
_SPELLED["\r\n"] = "\n"
# Joiners shape words in Persian and the Indic scripts. Later rules remove them elsewhere.
# The ideographic zero is a letter of Chinese and Japanese dates. A rule reads it beside digits.
_KEPT = frozenset("〇°ºª©№\u200c\u200d⁰¹²³⁴⁵⁶⁷⁸⁹⁻。！？，：；" + MINUS_SIGN + STATUS_SIGNS)


class CharacterCleaner:
    def __init__(self) -> None:
        self._held = Text()

    def feed(self, text: Text, *, final: bool = False) -> Text:
        text = (self._held + text).sub(_ESCAPE, lambda escape: "")
        unfinished = None if final else _UNFINISHED.search(text.string)
        end = unfinished.start() if unfinished else len(text)
        self._held = text[end:]
        return text[:end].sub(UNUSUAL, _spelling)


def clean(text: str) -> str:
    return UNUSUAL.sub(lambda match: _spelling(match[0]), text)


@functools.lru_cache(4096)
def _spelling(char: str) -> str:
    if char in _SPELLED:
        return _SPELLED[char]
    if char in _KEPT:
        return char
    category, name = unicodedata.category(char), unicodedata.name(char, "")
    if category == "Cf" or name.startswith("VARIATION SELECTOR"):
        return ""
    if category[0] in "CZ":
        return " "
    if category == "Nd":
        return str(unicodedata.digit(char))
    plain = unicodedata.normalize("NFKC", char)
    if category in ("Lo", "Mn", "Mc") and not name.startswith("HALFWIDTH"):
        return char  # compatibility forms of these are no simpler to say
    if plain != char and category != "Sk":
        space = NO_BREAK_SPACE if plain.endswith(VULGAR_SLASH) else BEFORE_FRACTION
        return (space if VULGAR_SLASH in plain else "") + clean(plain)
    if category in ("No", "Nl"):
        value = unicodedata.numeric(char)
        return f" {value:.0f} " if value.is_integer() else f" {value:g} "
    return " " if category in ("So", "Sk", "Me") else char
