"""The engine for Kokoro-82M, a StyleTTS 2 model. A voice is a table of style vectors.

Audio starts before the rest of its sentence has been computed.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from utterd.engines.extras import EXTRAS, require_extra
from utterd.engines.protocol import (
    ENGLISH_TEST_SENTENCE,
    SPEAKER,
    Files,
    Manifest,
    ModelInfo,
    Source,
    VoiceInfo,
)
from utterd.engines.publisher import files_in, find_file, find_files
from utterd.errors import UtterdError

if TYPE_CHECKING:
    from utterd.audio.samples import Samples
    from utterd.engines.kokoro.fused.model import FusedModel
    from utterd.engines.kokoro.model import KokoroModel
    from utterd.engines.runtime.sessions import Runtime

_LAYOUT = {"graph": "onnx/model.onnx", "tokenizer": "tokenizer.json", "config": "config.json"}
_PUBLISHED = "a folder laid out as onnx-community/Kokoro-82M-v1.0-ONNX is"


def locate(path: Path) -> Source:
    """Find the model and its voice files. Each file's role is its name, which `SPEAKER` selects."""
    if path.suffix.lower() == ".bin" and path.is_file():
        return Source({}, {path.stem.lower(): path})
    if not path.is_dir():
        raise UtterdError(f"{path.name} is not a voice's .bin file. Give one, or {_PUBLISHED}.")
    model, voices = find_files(path, _LAYOUT, _PUBLISHED), find_file(path, "voices")
    entries = files_in(voices).items() if voices and voices.is_dir() else ()
    tables = {name[:-4]: file for name, file in entries if name.endswith(".bin") and file.is_file()}
    if not tables:
        raise UtterdError(f"{path} lacks voices/*.bin. Give {_PUBLISHED}.")
    return Source(model, tables, details=(SPEAKER,))


def convert_model(files: Files, folder: Path, precision: str | None) -> ModelInfo:
    from utterd.engines.kokoro.convert.derive import derive_model
    from utterd.engines.kokoro.stages import SAMPLE_RATE

    if precision not in (None, "fp32", "int8"):
        raise UtterdError(
            "Kokoro runs at fp32 or int8. Give one of those, or leave out --precision."
        )
    derive_model(files, folder, precision)
    return ModelInfo(SAMPLE_RATE, "en-US", ENGLISH_TEST_SENTENCE)


def convert_prompt(files: Files, model_folder: Path, folder: Path) -> VoiceInfo:
    from utterd.engines.kokoro.convert.calibration import prepare_voice

    return prepare_voice(*_read_prompt(files), model_folder, folder)


def load(folder: Path, runtime: "Runtime") -> "KokoroModel | FusedModel":
    from utterd.engines.kokoro.model import KokoroModel
    from utterd.engines.llm.fused import fused_or_none

    def fuse() -> "FusedModel":
        from utterd.engines.kokoro.fused.model import FusedModel

        return FusedModel(folder)

    return fused_or_none("Kokoro", runtime, fuse) or KokoroModel(folder, runtime)


def check_prompt(files: Files) -> None:
    _, locale = _read_prompt(files)
    if locale in EXTRAS:
        require_extra(locale)


def check_download(files: Files) -> None:
    """Check a catalogue voice's own file, which is fetched before the model."""
    if not files.keys() & _LAYOUT.keys():
        check_prompt(files)


def _read_prompt(files: Files) -> "tuple[Samples, str]":
    from utterd.engines.kokoro.styles import blend

    tables = {role: file for role, file in files.items() if role != SPEAKER}
    return blend(tables, files[SPEAKER].read_text("utf-8") if SPEAKER in files else None)


MANIFEST = Manifest(
    converter=4,
    heavy=True,
    chosen_if_slow=False,
    languages=("en-US", "en-GB", "es", "fr", "hi", "it", "ja", "pt-BR", "zh"),
    mixes=True,
    takes_phonemes=True,
    options={"exact": (False, True)},
    notice="Kokoro-82M is by hexgrad, under Apache-2.0.",
    check_prompt=check_prompt,
    check_download=check_download,
)
