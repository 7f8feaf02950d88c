"""What speech-dispatcher and Spiel have in common: a faithful reading, unless a voice says not."""

NATURAL = "natural"
_SUFFIX = f"+{NATURAL}"


def offered_names(name: str) -> list[str]:
    """Return a voice's own name, and that of its variant which reads naturally."""
    return [name, name + _SUFFIX]


def voice_and_faithfulness(name: str | None) -> tuple[str | None, bool]:
    """Take apart a name that was offered."""
    if name and name.lower().endswith(_SUFFIX):
        return name[: -len(_SUFFIX)] or None, False
    return name or None, True
