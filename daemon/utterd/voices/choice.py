"""Which voice speaks a request."""

from collections.abc import Sequence

from utterd.text.tags import base_language, canonical_tag
from utterd.voices.store import InstalledVoice


def best_for_language(
    voices: Sequence[InstalledVoice], language: str | None, default: str
) -> InstalledVoice:
    """Prefer the exact region, then the language, then the default voice."""
    wanted = canonical_tag(language or "") or ""

    def merit(voice: InstalledVoice) -> tuple[bool, bool, bool]:
        return (
            voice.language == wanted and wanted != base_language(wanted),
            base_language(voice.language) == base_language(wanted),
            voice.name == default,
        )

    return max(voices, key=merit)
