"""The engine for Piper voices, which are VITS models that read eSpeak's phonemes."""

import shutil
from pathlib import Path
from typing import TYPE_CHECKING

from utterd.engines.piper.config import PiperConfig, read_config
from utterd.engines.piper.files import CONFIG, DECODER, MASKED_DECODER, WINDOW_DECODER
from utterd.engines.protocol import (
    ENGLISH_TEST_SENTENCE,
    Files,
    Manifest,
    ModelInfo,
    Source,
    Utterance,
)
from utterd.engines.publisher import find_file
from utterd.errors import UtterdError
from utterd.text.tags import canonical_tag

if TYPE_CHECKING:
    from utterd.engines.piper.model import PiperModel
    from utterd.engines.runtime.sessions import Runtime


def locate(path: Path) -> Source:
    if path.is_dir():
        graphs = sorted(file for file in path.iterdir() if file.suffix.lower() == ".onnx")
        if len(graphs) != 1:
            raise UtterdError(f"{path} holds {len(graphs)} .onnx files. Name the one to add.")
        path = graphs[0]
    elif path.name.lower().endswith(".onnx.json"):
        path = path.with_suffix("")
    config = find_file(path.parent, f"{path.name}.json")
    if not config:
        raise UtterdError(f"{path.name}.json is missing. Put it beside {path}.")
    return Source({"graph": path, "config": config})


def convert_model(files: Files, folder: Path, precision: str | None) -> ModelInfo:
    if precision not in (None, "fp32"):
        raise UtterdError("Piper voices run at fp32 only. Leave out --precision.")
    config = read_config(files["config"])
    from utterd.engines.piper.convert.derive import derive_graphs  # slow, so after the checks

    shutil.copyfile(files["config"], folder / CONFIG)
    derive_graphs(files["graph"], folder, config)
    language = canonical_tag(config.language.code if config.language else config.espeak.voice)
    return ModelInfo(
        sample_rate=config.audio.sample_rate,
        language=language or "und",
        test_sentence=_test_sentence(config),
        speakers=tuple(config.speaker_id_map),
    )


def convert_prompt(files: Files, model_folder: Path, folder: Path) -> None:
    """A Piper prompt is a speaker's number, so there is nothing to store."""


def load(folder: Path, runtime: "Runtime") -> "PiperModel":
    from utterd.engines.piper.model import PiperModel

    return PiperModel(folder, runtime)


def check_download(files: Files) -> None:
    """Refuse a voice whose text could not be turned into its phonemes."""
    from utterd.engines.piper.phonemes import phonemize

    if "config" in files:
        phonemize(Utterance("1"), read_config(files["config"]))


def predates_converter_1(folder: Path) -> bool:
    """Say whether the model was converted before the quicker graphs existed.

    An unusual voice lacks those graphs at any version, so their absence does not tell. But version
    1 always puts a cut graph's weights in a file of their own, and builds both decoders.
    """
    if not (folder / DECODER).exists():
        return False
    lacks_one = (folder / WINDOW_DECODER).exists() and not (folder / MASKED_DECODER).exists()
    return lacks_one or not (folder / f"{DECODER}.data").exists()


MANIFEST = Manifest(check_download=check_download, predates_converter_1=predates_converter_1)


def _test_sentence(config: PiperConfig) -> str:
    if config.phoneme_type == "text":
        letters = "".join(filter(str.isalpha, config.phoneme_id_map))[:36]
        return " ".join(letters[start : start + 4] for start in range(0, len(letters), 4))
    if config.espeak.voice.startswith("en"):
        return ENGLISH_TEST_SENTENCE
    return "21 35 48 17 69."  # eSpeak reads digits in any language
