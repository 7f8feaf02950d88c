"""What speech-dispatcher and Spiel share: the voices on offer, and when a text is spelled.

Each voice is offered twice. Its own name reads faithfully, and `NAME+natural` reads naturally.
"""

import html
import re

NATURAL = "natural"
AUTOMATIC = "(automatic)"
"""Offered as a voice's name. It leaves the choice of voice to the language."""
TAG = re.compile(r"<[^<>]*>")
_MAX_MARKED_UP_CHARS = 1000
_SUFFIX = f"+{NATURAL}"


def offered_names(name: str) -> list[str]:
    """Return a voice's own name, and that of its variant which reads naturally."""
    return [name, name + _SUFFIX]


def voice_and_faithfulness(name: str | None) -> tuple[str | None, bool]:
    """Return the voice that an offered name stands for, and whether it reads faithfully."""
    name = name or ""
    is_natural = name.lower().endswith(_SUFFIX)
    voice = name[: -len(_SUFFIX)] if is_natural else name
    # No voice has a space in its name, but Orca's own label "utterd default voice" has.
    return None if voice in ("", AUTOMATIC) or " " in voice else voice, not is_natural


def is_one_character(text: str, *, is_markup: bool = False) -> bool:
    """Say whether a text shows a single character, which is then named and not read."""
    if len(text) >= _MAX_MARKED_UP_CHARS:
        return False
    shown = html.unescape(TAG.sub("", text)) if is_markup else text
    return len(shown.strip() or shown) == 1
