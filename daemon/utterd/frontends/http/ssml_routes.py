"""Kokoro-FastAPI's `/dev/ssml`, which turns SSML into a text with its inline tags.

Speech does not go through this. utterd reads SSML itself, and obeys more of it than tags can say.
"""

import asyncio
import contextlib
import math
import re
from dataclasses import dataclass, replace
from xml.parsers import expat

import msgspec

from utterd.frontends.http.access import Role
from utterd.frontends.http.casting import FASTEST_SPEED, SLOWEST_SPEED
from utterd.frontends.http.errors import HttpError
from utterd.frontends.http.fields import wrong_field
from utterd.frontends.http.inline_tags import LONGEST_PAUSE_SECONDS
from utterd.frontends.http.routes import Answer, Call, Route
from utterd.speech import MAX_VOICE_CHARS

# These two tables have Kokoro-FastAPI's values, so that its clients get the same tags.
_BREAK_SECONDS = {"none": 0, "x-weak": 0, "weak": 0.25, "medium": 0.5, "strong": 1, "x-strong": 1.5}
_RATES = {"x-slow": 0.5, "slow": 0.75, "medium": 1, "default": 1, "fast": 1.25, "x-fast": 1.5}
_TRANSLATED = {
    "speak": "encloses the text",
    "break": "becomes [pause:SECONDSs]",
    "voice": "becomes [voice:NAME], if the request has a voice to go back to",
    "prosody": "its rate becomes [rate:FACTOR], if the request has a voice",
    "phoneme": "becomes [WORD](/IPA/)",
    "sub": "becomes its alias",
    "desc": "is left out, with its text",
}
_ONLY_TEXT = ["emphasis", "say-as", "lang", "audio", "mark", "p", "s", "w"]
_MAX_NESTING = 32
_START = re.compile(r"(?:\s+|<\?[^>]*\?>|<!--.*?-->)*+(?:<speak[\s/>]|(?i:<!doctype))", re.DOTALL)
_TIME = re.compile(r"(\d{1,9}(?:\.\d{1,9})?)\s*(ms|s)")


def ssml_routes() -> list[Route]:
    return [
        Route("POST", "/dev/ssml", Role.CLIENT, _translate, is_shared=True),
        Route("GET", "/dev/ssml", Role.VISITOR, _describe, is_shared=True),
    ]


async def check_ssml(text: str) -> None:
    """Raise if a text starts as SSML and is not well-formed. Any other text is left to be text."""
    if _START.match(text):
        await asyncio.to_thread(_parse, text, _Translation("", math.inf))


def translated(text: str, voice: str, most_chars: int) -> str:
    """Return SSML as tagged text. With no voice to go back to, it has no voice and rate tags."""
    if not _START.match(text):
        return text
    _parse(text, translation := _Translation(voice, most_chars))
    return " ".join("".join(translation.pieces).split())


@dataclass(frozen=True)
class _Element:
    voice: str
    rate: float = 1.0
    is_hidden: bool = False
    ending: str = ""
    """What its end tag becomes."""


class _Translation:
    def __init__(self, voice: str, most_chars: float) -> None:
        self.pieces: list[str] = []
        self._chars, self._most_chars = 0, most_chars
        self._open = [_Element(voice)]

    def start(self, name: str, attributes: dict[str, str]) -> None:
        if len(self._open) > _MAX_NESTING:
            raise _malformed(f"its elements are over {_MAX_NESTING} deep")
        outer = self._open[-1]
        inner, opening = replace(outer, ending=""), ""
        match name.rpartition(":")[2].lower():
            case "break" if seconds := _break_seconds(attributes):
                opening = f" [pause:{seconds}s] "
            case "phoneme" if attributes.get("ph") and attributes.get("alphabet", "ipa") == "ipa":
                inner, opening = replace(inner, ending=f"](/{attributes['ph'].strip()}/)"), "["
            case "sub" if attributes.get("alias"):
                inner, opening = replace(inner, is_hidden=True), attributes["alias"]
            case "desc":
                inner = replace(inner, is_hidden=True)
            case "voice" if outer.voice:
                inner = replace(inner, voice=attributes.get("name", "").strip() or outer.voice)
            case "prosody" if outer.voice and "rate" in attributes:
                inner = replace(inner, rate=_rate(attributes["rate"]))
            case "p" | "s":
                inner, opening = replace(inner, ending=" "), " "
        self.text(opening + _tags_between(outer, inner))
        self._open.append(inner)

    def end(self, name: str) -> None:
        inner = self._open.pop()
        self.text(inner.ending + _tags_between(inner, self._open[-1]))

    def text(self, text: str) -> None:
        if text and not self._open[-1].is_hidden:
            self.pieces.append(text)
            self._chars += len(text)
        if self._chars > self._most_chars:  # each end tag may repeat the name of a voice
            raise HttpError(413, "too_long", "The SSML makes too long a text. Send it in parts.")


def _tags_between(before: _Element, after: _Element) -> str:
    """Return the tags that change one manner into another. A voice tag resets the rate."""
    is_switch = before.voice != after.voice
    changes_rate = after.rate != (1 if is_switch else before.rate)
    return f" [voice:{after.voice}] " * is_switch + f" [rate:{after.rate}] " * changes_rate


def _break_seconds(attributes: dict[str, str]) -> float:
    if time := _TIME.fullmatch(attributes.get("time", "").strip().lower()):
        seconds = float(time[1]) / (1000 if time[2] == "ms" else 1)
        return round(min(seconds, LONGEST_PAUSE_SECONDS), 3)
    return float(_BREAK_SECONDS.get(attributes.get("strength", ""), _BREAK_SECONDS["medium"]))


def _rate(written: str) -> float:
    written = written.strip().lower()
    with contextlib.suppress(ValueError):
        rate = float(written.removesuffix("%")) / (100 if written.endswith("%") else 1)
        rate += written.endswith("%") and written.startswith(("+", "-"))
        return min(FASTEST_SPEED, max(SLOWEST_SPEED, rate))
    return float(_RATES.get(written, 1))


def _parse(text: str, translation: _Translation) -> None:
    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = translation.start, translation.end
    parser.CharacterDataHandler = translation.text
    parser.StartDoctypeDeclHandler = _refuse_doctype  # and with it, entities that expand
    try:
        parser.Parse(text.lstrip(), True)
    except expat.ExpatError as error:  # whose message quotes nothing
        raise _malformed(str(error)) from None


def _refuse_doctype(*_: object) -> None:
    raise _malformed("it has a DOCTYPE")


def _malformed(cause: str) -> HttpError:
    return HttpError(400, "bad_ssml", f"Malformed SSML: {cause}.")


async def _translate(call: Call) -> Answer:
    fields = await call.fields()
    text, voice = fields.text("text"), fields.text("voice", "").strip()
    if len(voice) > MAX_VOICE_CHARS:
        raise wrong_field("voice", "the name of a voice")
    call.admit(text)
    del fields
    body = await asyncio.to_thread(
        lambda: msgspec.json.encode({"text": translated(text, voice, call.limits.text_chars)})
    )
    return await call.send_json(body)


async def _describe(call: Call) -> Answer:
    return {
        "elements": _TRANSLATED,
        "ignored": _ONLY_TEXT,
        "break_strengths": _BREAK_SECONDS,
        "prosody_rates": _RATES,
        "rate_range": [SLOWEST_SPEED, FASTEST_SPEED],
    }
