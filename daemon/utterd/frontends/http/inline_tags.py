"""Reads the tags that Kokoro-FastAPI's clients put in a text, such as `[pause:1.5s]`.

They become items of the request, and never other markup, so the text around them is left as it is.
"""

import html
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from utterd.frontends.limits import size_of
from utterd.speech import MAX_VOICE_CHARS, Pause, Turn

LONGEST_PAUSE_SECONDS = 60.0

_ALIAS_BYTES = 300
_NUMBER = r"\d{1,9}(?:\.\d{1,20})?"
_PAUSE = rf"\[pause:(?P<pause>{_NUMBER})s\]"
_VOICE_OR_RATE = (
    rf"\[voice:(?P<voice>[^\[\]\n]{{1,{MAX_VOICE_CHARS}}})\]"
    rf"|\[(?P<kind>rate|baserate): {{0,9}}(?P<rate>{_NUMBER}) {{0,9}}\]"
)
_SSML_VOICE = r"<!--(?s:.*?)(?:-->|\Z)|(?P<element></?voice(?:\s[^<>]*)?>)"
_NAME_ATTRIBUTE = re.compile(r"""\sname\s*=\s*(["'])(.+?)\1""")


@dataclass(frozen=True)
class Alias:
    """What a short name stands for in one request."""

    voice: str
    rate: float = 1.0


@dataclass(frozen=True)
class _Manner:
    voice: str | None
    own_rate: float
    """The voice's, from its alias. A `[rate:…]` tag multiplies it."""
    tagged_rate: float = 1.0

    @property
    def turn(self) -> Turn:
        return Turn(self.voice, self.own_rate * self.tagged_rate)


@dataclass(frozen=True)
class TaggedText:
    text: str
    voice: str = ""
    """Who speaks until the first tag. It may be an alias."""
    aliases: Mapping[str, Alias] = field(default_factory=dict)
    """By their names, with the case folded."""
    has_voice_tags: bool = False
    """Whether tags may change the voice and the rate. If not, those tags are text."""
    is_ssml: bool = False
    """Whether SSML's `<voice name="…">` counts as a voice tag, so that it can name an alias."""
    is_dialogue: bool = False
    """Whether `voice` is only the first of several speakers, and not the whole request's."""

    @property
    def own_voice(self) -> str:
        return self.resolve(self.voice).voice

    @property
    def alias_bytes(self) -> int:
        """Return the memory that the aliases hold."""
        return sum(
            size_of(name + alias.voice) + _ALIAS_BYTES for name, alias in self.aliases.items()
        )

    def resolve(self, name: str) -> Alias:
        return self.aliases.get(name.strip().casefold()) or Alias(name.strip())

    def items(self) -> Iterator[str | Pause | Turn]:
        """Yield a `Turn` first, and then the text and what its tags mean."""
        patterns = [_PAUSE, *[_VOICE_OR_RATE] * self.has_voice_tags, *[_SSML_VOICE] * self.is_ssml]
        manner, position = _Manner(None, self.resolve(self.voice).rate), 0
        outer: list[_Manner | None] = []
        yield manner.turn
        for match in re.finditer("|".join(patterns), self.text, re.IGNORECASE | re.ASCII):
            tag = match.groupdict()
            meaning = (
                Pause(min(float(tag["pause"]), LONGEST_PAUSE_SECONDS), is_exact=True)
                if tag["pause"]
                else self._manner_after(tag, manner, outer)
            )
            if not meaning:
                continue
            if match.start() > position:
                yield self.text[position : match.start()] + " "
            position = match.end()
            if isinstance(meaning, Pause):
                yield meaning
            else:
                manner = meaning
                yield manner.turn
        if position < len(self.text):
            yield self.text[position:]

    def _manner_after(
        self, tag: dict[str, str], manner: _Manner, outer: list[_Manner | None]
    ) -> _Manner | None:
        """Return None for SSML that is left in the text. `outer` has what each end tag restores."""
        if tag.get("voice"):
            return self._spoken_by(tag["voice"])
        if tag.get("rate") and tag["kind"].lower() == "rate":
            return _Manner(manner.voice, manner.own_rate, float(tag["rate"]))
        if tag.get("rate"):
            return _Manner(manner.voice, float(tag["rate"]), manner.tagged_rate)
        if not (element := tag.get("element")) or element.endswith("/>"):
            return None
        if element.startswith("</"):
            return outer.pop() if outer else None
        name = _NAME_ATTRIBUTE.search(element)
        outer.append(manner if name else None)
        return self._spoken_by(html.unescape(name[2])) if name else None

    def _spoken_by(self, name: str) -> _Manner:
        alias = self.resolve(name)
        return _Manner(alias.voice, alias.rate)
