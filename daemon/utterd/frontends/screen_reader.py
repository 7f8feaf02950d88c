"""The voice names that speech-dispatcher and Spiel offer.

Each voice is offered twice. Its own name reads faithfully, and `NAME+natural` reads naturally.
"""

NATURAL = "natural"
_SUFFIX = f"+{NATURAL}"


def offered_names(name: str) -> list[str]:
    """Return a voice's own name, and that of its variant which reads naturally."""
    return [name, name + _SUFFIX]


def voice_and_faithfulness(name: str | None) -> tuple[str | None, bool]:
    """Return the voice that an offered name stands for, and whether it reads faithfully."""
    if name and name.lower().endswith(_SUFFIX):
        return name[: -len(_SUFFIX)] or None, False
    return name or None, True
