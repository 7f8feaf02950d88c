"""eSpeak NG's voices, which are always there: `espeak`, and `espeak-da` and so on."""

from pathlib import Path

from utterd.engines import FALLBACK
from utterd.engines.protocol import ENGLISH_TEST_SENTENCE, VOICE_TYPES, ModelInfo
from utterd.text.tags import canonical_tag
from utterd.voices.store import FORMAT, InstalledVoice, ModelRecord, VoiceRecord

ESPEAK = FALLBACK
_SAMPLE_RATE = 22050
_LEVEL_DB = -20.0


def espeak_voice(language: str | None) -> InstalledVoice:
    tag = canonical_tag(language or "") or "en-US"
    url = "https://github.com/espeak-ng/espeak-ng"
    return InstalledVoice(
        name=f"{ESPEAK}-{tag}",
        folder=Path(tag),
        record=VoiceRecord(FORMAT, ESPEAK, tag, _LEVEL_DB, "eSpeak NG", url, {}),
        model_folder=Path(),
        model=ModelRecord(
            FORMAT, ESPEAK, ModelInfo(_SAMPLE_RATE, tag, ENGLISH_TEST_SENTENCE, VOICE_TYPES), {}
        ),
    )


def builtin_voice(name: str, language: str | None = None) -> InstalledVoice | None:
    """Return the eSpeak voice of this name, if any. Plain `espeak` uses the given language."""
    engine, _, tag = name.lower().partition("-")
    if engine != ESPEAK or (tag and not canonical_tag(tag)):
        return None
    return espeak_voice(tag or language)


def display_name(name: str) -> str:
    """Return a voice's label. Clients sort by it and take the first, so eSpeak's must sort last."""
    return f"~ {name}" if name.startswith(f"{ESPEAK}-") else name
