"""Gives tags their meaning. A tag that is unknown, unpaired or wrongly filled in does nothing."""

import re
import unicodedata
from collections.abc import Callable, Container, Iterator

from utterd.text.items import Boundary, Chime, Mark, Pause, Prosody, Speaker
from utterd.text.scan.characters import clean
from utterd.text.scan.tokens import LINE_TAGS, Tag, Token
from utterd.text.spans import Text
from utterd.text.tags import canonical_tag

MAX_PAUSE_SECONDS = 10.0
MAX_NESTING = 32
_MAX_ENCLOSED_CHARS = 200

_SPEAKER_TAGS = ("speak", "p", "s", "lang", "voice")
_INLINE_TAGS = ("desc", "emphasis", "sub", "say-as", "phoneme", "w", "token", "b", "i")
_STRENGTHS = {"none": 0, "x-weak": 0.05, "weak": 0.15, "medium": 0.3, "strong": 0.6, "x-strong": 1}
_LEVELS = {
    "rate": {"x-slow": 0.5, "slow": 0.75, "fast": 1.35, "x-fast": 1.8},
    "pitch": {"x-low": 0.75, "low": 0.87, "high": 1.15, "x-high": 1.33},
    "volume": {"silent": 0.0, "x-soft": 0.25, "soft": 0.5, "loud": 1.4, "x-loud": 2.0},
}
_MEASURE = re.compile(r"([+-]?)(\d{1,6}(?:\.\d{0,6})?|\.\d{1,6})\s*(%|st|db|ms|s|)")

Directive = Mark | Pause | Chime | Boundary | Prosody | Speaker
SayAs = Callable[[str, str, str], str]
"""Takes the text, `interpret-as` and `format`, and returns words."""


def chime_key(name: str) -> str:
    """Return a chime's name in the form that is compared. macOS writes accents decomposed."""
    return unicodedata.normalize("NFC", name.strip().casefold())


class SsmlInterpreter:
    def __init__(self, say_as: SayAs, chimes: Container[str] = ()) -> None:
        """`chimes` has the `chime_key` of each sound that `<audio>` can play."""
        self._say_as, self._chimes = say_as, chimes
        self._prosody = [Prosody()]
        self._too_deep = 0
        self._after_a_link = False
        self._speakers = [("", Speaker())]
        self._enclosing: Tag | None = None
        self._enclosed = Text()

    def feed(self, token: Token) -> Iterator[Text | Directive]:
        if isinstance(token, Text):
            self._after_a_link &= not token
        if isinstance(token, Tag):
            if self._enclosing and self._enclosing.name == "audio":
                if token.name in _INLINE_TAGS:
                    return
                if token.name == "audio" and not token.opens:
                    self._enclosed = Text()  # those words were for when the sound cannot be played
            yield from self.flush()
            yield from self._obey(token)
            if token.name in _SPEAKER_TAGS and token.opens != token.closes:
                yield self._switch(token)
        elif self._enclosing:
            self._enclosed += token
            if len(self._enclosed) > _MAX_ENCLOSED_CHARS:  # never closed, so it is plain text
                yield self._enclosed
                self._enclosing, self._enclosed = None, Text()
        else:
            yield token

    def flush(self) -> Iterator[Text]:
        """End a `sub`, a `say-as`, or an `audio` that was never closed."""
        tag, text = self._enclosing, self._enclosed
        self._enclosing, self._enclosed = None, Text()
        if tag and "alias" in tag.attributes and tag.name == "sub":
            alias = clean(tag.attributes["alias"])
            is_empty = not text.string.strip()
            yield tag.source.replaced(alias, alias) if is_empty else text.replaced(alias)
        elif tag and (tag.name != "say-as" or not text):
            yield text
        elif tag:
            kind, form = (tag.attributes.get(key, "").lower() for key in ("interpret-as", "format"))
            words = self._say_as(text.string, kind, form)
            yield text if words == text.string else text.replaced(words)

    def _obey(self, tag: Tag) -> Iterator[Text | Directive]:
        match tag.name:
            case "break" if tag.opens:
                yield Pause(_pause_seconds(tag.attributes))
            case "mark" if "name" in tag.attributes:
                yield Mark(tag.attributes["name"])
            case "sub" | "say-as" if not tag.closes:
                self._enclosing = tag
            case "audio" if tag.opens:
                if (name := chime_key(tag.attributes.get("src", ""))) and name in self._chimes:
                    self._enclosing = None if tag.closes else tag
                    yield Chime(name)
            case "p":
                yield Boundary.PARAGRAPH
            case "s" | "speak":
                yield Boundary.SENTENCE
            case "prosody" if tag.opens != tag.closes:
                self._nest(tag)
                yield self._prosody[-1]
            case "a":  # the links of a menu touch, and only its style keeps them apart
                if tag.opens and self._after_a_link:
                    yield tag.source.replaced(" | ", "")
                self._after_a_link = not tag.opens
            case "td" | "th":
                yield tag.source.replaced(" | ", "")
            case name if name in LINE_TAGS:
                yield Boundary.SENTENCE

    def _switch(self, tag: Tag) -> Speaker:
        """Return who speaks after this tag. Closing one also closes any left open inside it."""
        names, outer = [name for name, _ in self._speakers], self._speakers[-1][1]
        if tag.closes and tag.name in names:
            del self._speakers[len(names) - 1 - names[::-1].index(tag.name) :]
        elif tag.opens and len(names) <= MAX_NESTING:
            language = canonical_tag(tag.attributes.get("xml:lang", ""))
            voice = tag.attributes.get("name") if tag.name == "voice" else None
            inner = (
                Speaker(language, voice)
                if voice
                else Speaker(language or outer.language, outer.voice)
            )
            self._speakers.append((tag.name, inner))
        return self._speakers[-1][1]

    def _nest(self, tag: Tag) -> None:
        if tag.opens and len(self._prosody) > MAX_NESTING:
            self._too_deep += 1
        elif tag.opens:
            factors = {name: _factor(name, tag.attributes.get(name, "")) for name in _LEVELS}
            self._prosody.append(self._prosody[-1] * Prosody(**factors))
        elif self._too_deep:
            self._too_deep -= 1
        elif len(self._prosody) > 1:
            self._prosody.pop()


def _pause_seconds(attributes: dict[str, str]) -> float:
    time = _MEASURE.fullmatch(attributes.get("time", "").strip().lower())
    if time and time[1] != "-" and time[3] in ("s", "ms", ""):
        return min(float(time[2]) / (1 if time[3] == "s" else 1000), MAX_PAUSE_SECONDS)
    return float(_STRENGTHS.get(attributes.get("strength", "").lower(), _STRENGTHS["medium"]))


def _factor(name: str, value: str) -> float:
    value = value.strip().lower()
    measure = _MEASURE.fullmatch(value)
    if not measure:
        return _LEVELS[name].get(value, 1.0)
    sign, unit = measure[1], measure[3]
    amount = float(sign + measure[2])
    match unit:
        case "%":
            return max(0.0, amount / 100 + bool(sign))
        case "st":
            return float(2 ** (min(amount, 24) / 12))
        case "db":
            return float(10 ** (min(amount, 24) / 20))
        case "" if not sign and name != "pitch":
            return amount / 100 if name == "volume" else amount
    return 1.0
