"""Reads a mix such as `af_bella(2)+af_sky(1)`, and makes one voice of its parts.

The notation is Kokoro-FastAPI's. Each weight is divided by the sum of all the weights, whatever
their signs, so `a(3)-b(1)` is 0.75 of a minus 0.25 of b. A mix is never stored.
"""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

import msgspec

from utterd.engines import manifest
from utterd.engines.protocol import is_average
from utterd.errors import BadRequest, UnknownVoice
from utterd.voices.builtin import builtin_voice
from utterd.voices.names import installed_as, suggestion
from utterd.voices.store import InstalledVoice, Store

MAX_PARTS = 16
MAX_VOICE_CHARS = 500
"""A front end that shortens a long name must keep more than this, or it would change a mix."""

_SIGN = re.compile(r"([-+])")
_TERM = re.compile(r"([^()]+)(?:\(([^()]*)\))?")
_EXAMPLE = "Write a mix like af_bella(2)+af_sky(1)."

Spellings = Mapping[str, str]
"""Each voice's name, by the ways in which a mix may write it, in lower case."""


class BadMix(BadRequest):
    """A mix is written wrongly, or its voices cannot be mixed."""


class UnknownPart(BadMix, UnknownVoice):
    """A mix names a voice that is not installed."""


def spellings(voices: Iterable[tuple[str, str]]) -> Spellings:
    """Take each voice's name and engine. A mix may leave the engine's name off a voice's."""
    full = {name.casefold(): (name, engine) for name, engine in voices}
    short = {key.removeprefix(f"{engine}-"): name for key, (name, engine) in full.items()}
    return short | {key: name for key, (name, _) in full.items()}


def _spellings_of(installed: Iterable[InstalledVoice]) -> Spellings:
    return spellings((voice.name, voice.model.engine) for voice in installed)


def full_name(name: str, installed: Iterable[InstalledVoice]) -> str | None:
    """Return the name of an installed voice, given that name without its engine's: `bf_emma`."""
    return _spellings_of(installed).get(name.casefold())


def may_be_mix(text: str) -> bool:
    return any(sign in text for sign in "+-()")


def read_mix(text: str, known: Spellings) -> dict[str, float] | None:
    """Return each voice's share, or None if the text is only a name. Unknown names stay as written.

    A name may hold a `-` or a `+` itself, so the longest known name is taken at each place. A text
    whose only signs are hyphens is a mix only if all of its names are known.
    """
    if any(sign in text for sign in "+()"):
        return _shares(text, known)
    try:
        shares = _shares(text, known) if "-" in text else None
    except BadMix:
        return None
    is_name = not shares or text.casefold() in known or not shares.keys() <= set(known.values())
    return None if is_name else shares


def _shares(text: str, known: Spellings) -> dict[str, float]:
    if len(text) > MAX_VOICE_CHARS:
        raise BadMix(f"A mix may have at most {MAX_VOICE_CHARS} characters.")
    pieces = ["+", *_SIGN.split("".join(text.split()))]  # a sign, a piece, a sign, and so on
    terms: list[tuple[str, float]] = []
    while pieces:
        if len(terms) == MAX_PARTS:
            raise BadMix(f"A mix may have at most {MAX_PARTS} parts.")
        end = _end_of_term(pieces, known)
        name, weight = _term("".join(pieces[1:end]))
        terms.append((known.get(name.casefold(), name), weight if pieces[0] == "+" else -weight))
        del pieces[:end]
    largest = max(abs(weight) for _, weight in terms)  # the plain sum could overflow
    total = sum(abs(weight) / largest for _, weight in terms)
    shares = dict.fromkeys((name for name, _ in terms), 0.0)
    for name, weight in terms:
        shares[name] += weight / largest / total
    return shares


def _end_of_term(pieces: list[str], known: Spellings) -> int:
    """Return where the longest known name ends. An unknown one ends at a `+` or a weight."""
    ends = range(2, len(pieces) + 1, 2)
    last = next((end for end in ends if pieces[end - 1].endswith(")")), len(pieces))
    for end in range(last, 0, -2):
        if "".join(pieces[1:end]).partition("(")[0].casefold() in known:
            return end if end == last or "(" not in pieces[end - 1] else last
    return next(end for end in ends if end == last or pieces[end] == "+")


def _term(text: str) -> tuple[str, float]:
    if not (match := _TERM.fullmatch(text)) or text[0] == "-":
        part = f"the part {text[:80]!r}" if text else "an empty part"
        raise BadMix(f"The mix has {part}, which is not a voice or voice(weight). {_EXAMPLE}")
    try:
        weight = 1.0 if match[2] is None else float(match[2])
    except ValueError:
        weight = math.nan
    if not 0 < weight < math.inf:
        raise BadMix(f"The weight in {text[:80]!r} must be a number above 0. {_EXAMPLE}")
    return match[1], weight


def find_mix(
    text: str, installed: list[InstalledVoice], get: Callable[[str], InstalledVoice | None]
) -> InstalledVoice | None:
    """Return the voice that a mix describes, or None if the text is only a name.

    It has the language of its first part, and the weighted mean of their levels. `get` finds a
    voice by name, and raises if it is damaged.
    """
    known = _spellings_of(installed)
    if not (shares := read_mix(text, known)):
        return None
    parts = []
    for name, share in shares.items():
        if not (voice := get(name) or builtin_voice(name)):
            raise UnknownPart(
                f"There is no voice {name[:80]!r} to mix."
                f"{suggestion(name, [each.name for each in installed])} See: utterd voices list"
            )
        parts.append((voice, share))
    first = parts[0][0]
    if len(parts) == 1 and is_average(shares.values()):
        return first
    _check_parts([voice for voice, _ in parts])
    weight = sum(map(abs, shares.values()))
    level_db = first.record.level_db
    if weight:  # `a-a` has none
        level_db = sum(abs(share) * voice.record.level_db for voice, share in parts) / weight
    record = msgspec.structs.replace(first.record, level_db=level_db)
    return replace(first, name="".join(text.split()), record=record, parts=tuple(parts))


def _check_parts(voices: list[InstalledVoice]) -> None:
    for voice in voices:
        if builtin_voice(voice.name) or not manifest(voice.model.engine).mixes:
            raise BadMix(
                f"{voice.name} cannot be part of a mix, because {voice.model.engine} voices "
                "cannot be mixed. Name one voice."
            )
    for voice in voices:
        if voice.record.model != voices[0].record.model:
            raise BadMix(
                f"{voices[0].name} and {voice.name} cannot be mixed, because they use different "
                "models. Run `utterd voices update`, or install both from the same files."
            )


def voices_needed(name: str, store: Store) -> list[str]:
    """Return the parts of a mix, installed or not, or else the one voice's full name."""
    if installed_as(store, name) or builtin_voice(name):
        return [name]
    if not may_be_mix(name):
        return [full_name(name, store.scan()[0]) or name]
    known = _spellings_of(store.scan()[0])
    shares = read_mix(name, known)
    if not (shares and shares.keys() <= set(known.values())):
        from utterd.voices.catalogue import offered_voices  # imported late, because it is slow

        offered = spellings((voice.name, voice.engine) for voice in offered_voices())
        shares = read_mix(name, {**offered, **known})
    return list(shares or [name])
