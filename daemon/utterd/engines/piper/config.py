"""Reads the `NAME.onnx.json` that comes with a Piper voice."""

from pathlib import Path
from typing import Annotated

import msgspec

from utterd.engines.publisher import read_json
from utterd.errors import UtterdError

OWN_LANGUAGES = {"hebrew": "he", "japanese": "ja", "lithuanian": "lt", "pinyin": "zh", "thai": "th"}
"""The phoneme types that are made for one language, and that language."""


class _Audio(msgspec.Struct):
    sample_rate: Annotated[int, msgspec.Meta(ge=8000, le=192000)]


class _Espeak(msgspec.Struct):
    voice: str


class _Language(msgspec.Struct):
    code: str


class _Inference(msgspec.Struct):
    noise_scale: float = 0.667
    length_scale: float = 1.0
    noise_w: float = 0.8


class PiperConfig(msgspec.Struct):
    audio: _Audio
    espeak: _Espeak
    phoneme_id_map: dict[str, list[int]]
    phoneme_type: str = "espeak"
    vowel_clusters: list[list[str]] | None = None
    inference: _Inference = msgspec.field(default_factory=_Inference)
    language: _Language | None = None
    speaker_id_map: dict[str, int] = {}
    default_speaker_id: int = 0

    def __post_init__(self) -> None:
        # Some voices were published with the name of Piper's enum member in place of its value.
        self.phoneme_type = self.phoneme_type.lower().removeprefix("phonemetype.")

    @property
    def phonemizer(self) -> str:
        """The phoneme type, or `arabic` for an eSpeak voice that expects vowel marks."""
        is_arabic = (self.phoneme_type, self.espeak.voice) == ("espeak", "ar")
        return "arabic" if is_arabic else self.phoneme_type

    @property
    def language_code(self) -> str:
        """The voice's language. `espeak.voice` need not tell it if eSpeak is not used."""
        if self.language:
            return self.language.code
        return OWN_LANGUAGES.get(self.phoneme_type, self.espeak.voice)


def read_config(path: Path) -> PiperConfig:
    config = read_json(path, PiperConfig, "a Piper voice configuration")
    if config.phoneme_type not in ("espeak", "text", *OWN_LANGUAGES):
        raise UtterdError(
            f"This voice needs Piper's {config.phoneme_type[:40]} phonemiser, which utterd does "
            "not have. Choose another voice."
        )
    if missing := {"^", "_", "$"} - config.phoneme_id_map.keys():
        raise UtterdError(f"{path.name} has no id for {' '.join(sorted(missing))}. Fetch it again.")
    return config
