"""The phonemisers of the voices for which eSpeak NG alone is not enough.

Each gives the phonemes that piper-tts gives, because those are what the voice was trained on. It
departs from piper-tts only to say text that piper-tts leaves out.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from utterd.engines.piper.config import PiperConfig
from utterd.engines.piper.files import NAKDIMON, STRESSES, TASHKEEL
from utterd.engines.piper.phonemes import phonemize
from utterd.engines.protocol import Utterance

if TYPE_CHECKING:
    from utterd.engines.runtime.sessions import Runtime

Phonemizer = Callable[[Utterance], list[list[str]]]
"""Returns the phonemes, in the pieces that `espeak.ipa.transcribe` describes."""


def load_phonemizer(config: PiperConfig, folder: Path, runtime: "Runtime") -> Phonemizer:
    """Return a voice's phonemiser. Its code and data are loaded only for a voice that needs it."""
    match config.phonemizer:
        case "arabic" if (folder / TASHKEEL).exists():
            from utterd.engines.piper.languages.arabic import Arabic

            return Arabic(runtime.open(folder / TASHKEEL, on_cpu=True), config).phonemize
        case "hebrew":
            from utterd.engines.piper.languages.hebrew import Hebrew

            return Hebrew(runtime.open(folder / NAKDIMON, on_cpu=True)).phonemize
        case "japanese":
            from utterd.engines.piper.languages.japanese import Japanese

            return Japanese().phonemize
        case "lithuanian":
            from utterd.engines.piper.languages.lithuanian import Lithuanian, read_stresses

            path = folder / STRESSES
            return Lithuanian(read_stresses(path) if path.exists() else {}).phonemize
        case "pinyin":
            from utterd.engines.piper.languages.pinyin import Pinyin

            return Pinyin().phonemize
        case "thai":
            from utterd.engines.piper.languages.thai import Thai

            return Thai().phonemize
    return partial(phonemize, config=config)
