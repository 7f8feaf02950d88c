"""Turns a speech-dispatcher message and its settings into a request."""

import html
import re
from dataclasses import dataclass
from typing import cast, get_args

from utterd.frontends.screen_reader import TAG, is_one_character, voice_and_faithfulness
from utterd.frontends.speechd.dialogue import Message
from utterd.speech import Capitals, Delivery, Priority, Prosody, Punctuation, Verbosity

# The default voice speaks about 180 words a minute, pauses included.
_TOP_RATE, _BOOSTED_TOP_RATE = 2.7, 6.5
_PITCH_OCTAVES = 0.75  # Orca's capitals are 40 higher: nearly four semitones
_CAPITALS: dict[str, Capitals] = {"spell": "spell", "icon": "mark"}
_SPLIT_DECIMAL = re.compile(r"(?<=\d) (?=\.\d)")


@dataclass(frozen=True)
class ScreenReaderOptions:
    rate_boost: bool = False
    literal: bool = False
    sentence_pause: float = 0.0
    """Seconds between two sentences that come as two messages, at the usual rate."""


def translate(message: Message, options: ScreenReaderOptions) -> tuple[str, Delivery]:
    """Return SSML, and how to deliver it."""
    settings = message.settings
    markup, is_character = _markup(message)
    punctuation = settings.get("punctuation_mode")
    name, language = (
        None if settings.get(key, "NULL") == "NULL" else settings[key]
        for key in ("synthesis_voice", "language")
    )
    voice, faithful = voice_and_faithfulness(name)
    verbosity = Verbosity(
        faithful=faithful,
        spell=is_character or (message.kind == "SPEAK" and settings.get("spelling_mode") == "on"),
        literal=options.literal,
        punctuation=cast(
            Punctuation, punctuation if punctuation in get_args(Punctuation) else "none"
        ),
        capitals=_CAPITALS.get(settings.get("cap_let_recogn", ""), "none"),
    )
    rate = _share(settings, "rate", 0)
    top = _BOOSTED_TOP_RATE if options.rate_boost else _TOP_RATE
    prosody = Prosody(
        rate=1 + rate * (top - 1 if rate > 0 else 0.5),
        pitch=2 ** (_share(settings, "pitch", 0) * _PITCH_OCTAVES),
        volume=(_share(settings, "volume", 1) + 1) / 2,
    )
    return markup, Delivery(
        voice=voice,
        language=language,
        priority=Priority.INTERACTIVE,
        prosody=prosody,
        verbosity=verbosity,
        language_first=message.language_is_newer,
        voice_type=settings.get("voice", "")[:20].lower() or None,
    )


def resumes(message: Message, paused: Message) -> bool:
    """Say whether a message is the paused one again, from its start.

    The server then leaves the old `<speak>` in as text, which nobody should hear.
    """
    new, old = (
        re.sub(r"\W", "", html.unescape(TAG.sub("", m.text[:200]))) for m in (message, paused)
    )
    _, has_tag, rest = new.partition("speak")
    return bool(has_tag) and len(new) - len(rest) < 20 and old[:30] in rest[:50]


def _markup(message: Message) -> tuple[str, bool]:
    """Return the message as SSML, and whether it is a single character."""
    text = message.text
    if message.kind == "SPEAK":
        if is_one_character(text, is_markup=True):
            return re.sub(r"(<[^<>]*>)|\s", r"\1", text), True
        return _SPLIT_DECIMAL.sub("", text), False  # the server sends 3.14 as "3 .14"
    if is_one_character(text) or text == "space":
        return html.escape(" " if text == "space" else text), True
    keys = re.findall(r"[^_]+|(?<=_)_", text.replace("kp-", "keypad_"))
    return '<break time="30ms"/>'.join(map(_key, keys)), False


def _key(name: str) -> str:
    if is_one_character(name):
        return f'<say-as interpret-as="characters">{html.escape(name)}</say-as>'
    return html.escape(name.replace("-", " "))


def _share(settings: dict[str, str], key: str, default: float) -> float:
    try:
        return max(-100, min(int(settings[key]), 100)) / 100
    except (KeyError, ValueError):
        return default
