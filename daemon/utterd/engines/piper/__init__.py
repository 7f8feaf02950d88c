"""The engine for Piper voices, which are VITS models that read phonemes, mostly eSpeak's."""

import shutil
from pathlib import Path
from typing import TYPE_CHECKING

from utterd.engines.extras import require_extra
from utterd.engines.piper.config import OWN_LANGUAGES, PiperConfig, read_config
from utterd.engines.piper.files import (
    CONFIG,
    DECODER,
    MASKED_DECODER,
    NAKDIMON,
    STRESSES,
    TASHKEEL,
    WINDOW_DECODER,
)
from utterd.engines.protocol import (
    ENGLISH_TEST_SENTENCE,
    DataFile,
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

DATA_FILES = {
    "arabic": DataFile(TASHKEEL, "Arabic's vowel marks", is_optional=True),
    "hebrew": DataFile(NAKDIMON, "Hebrew's vowel points", is_optional=False),
    "lithuanian": DataFile(STRESSES, "Lithuanian's accents", is_optional=True),
}
"""What each phonemiser needs beside the voice."""
_EXTRAS = {"japanese": "ja", "pinyin": "zh", "thai": "th"}
_TEST_SENTENCES = {
    "hebrew": "הרכבת של הבוקר איחרה, אז הלכנו לאורך הנהר.",
    "japanese": "朝の電車が遅れたので、川に沿って歩きました。",
    "lithuanian": "Rytinis traukinys vėlavo, todėl ėjome palei upę.",
    "pinyin": "早上的火车晚点了，所以我们沿着河边走。",
    "thai": "รถไฟตอนเช้ามาสาย เราจึงเดินเลียบแม่น้ำ",
}


def locate(path: Path) -> Source:
    if path.is_dir():
        graphs = sorted(file for file in path.iterdir() if _is_voice_graph(file))
        if len(graphs) != 1:
            raise UtterdError(f"{path} holds {len(graphs)} .onnx files. Name the one to add.")
        path = graphs[0]
    elif path.name.lower().endswith(".onnx.json"):
        path = path.with_suffix("")
    config = find_file(path.parent, f"{path.name}.json")
    if not config:
        raise UtterdError(f"{path.name}.json is missing. Put it beside {path}.")
    files = {"graph": path, "config": config}
    data = DATA_FILES.get(read_config(config).phonemizer)
    if data and (beside := find_file(path.parent, data.name)):
        files[data.name] = beside
    return Source(files)


def _is_voice_graph(path: Path) -> bool:
    return path.suffix.lower() == ".onnx" and path.name.lower() not in (TASHKEEL, NAKDIMON)


def convert_model(files: Files, folder: Path, precision: str | None) -> ModelInfo:
    if precision not in (None, "fp32"):
        raise UtterdError("Piper voices run at fp32 only. Leave out --precision.")
    config = read_config(files["config"])
    _require_libraries(config)
    from utterd.engines.piper.convert.derive import derive_graphs  # slow, so after the checks

    shutil.copyfile(files["config"], folder / CONFIG)
    if (data := DATA_FILES.get(config.phonemizer)) and data.name in files:
        shutil.copyfile(files[data.name], folder / data.name)
    derive_graphs(files["graph"], folder, config)
    language = canonical_tag(config.language_code)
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
        config = read_config(files["config"])
        _require_libraries(config)
        if config.phoneme_type not in OWN_LANGUAGES:
            phonemize(Utterance("1"), config)


def missing_data(folder: Path) -> list[DataFile]:
    data = DATA_FILES.get(read_config(folder / CONFIG).phonemizer)
    return [data] if data and not (folder / data.name).exists() else []


def predates_converter_1(folder: Path) -> bool:
    """Say whether the model was converted before the quicker graphs existed.

    An unusual voice lacks those graphs at any version, so their absence does not tell. But version
    1 always puts a cut graph's weights in a file of their own, and builds both decoders.
    """
    if not (folder / DECODER).exists():
        return False
    lacks_one = (folder / WINDOW_DECODER).exists() and not (folder / MASKED_DECODER).exists()
    return lacks_one or not (folder / f"{DECODER}.data").exists()


MANIFEST = Manifest(
    check_download=check_download,
    missing_data=missing_data,
    predates_converter_1=predates_converter_1,
)


def _require_libraries(config: PiperConfig) -> None:
    if extra := _EXTRAS.get(config.phoneme_type):
        require_extra(extra)


def _test_sentence(config: PiperConfig) -> str:
    if config.phoneme_type in _TEST_SENTENCES:
        return _TEST_SENTENCES[config.phoneme_type]
    if config.phoneme_type == "text":
        letters = "".join(filter(str.isalpha, config.phoneme_id_map))[:36]
        return " ".join(letters[start : start + 4] for start in range(0, len(letters), 4))
    if config.espeak.voice.startswith("en"):
        return ENGLISH_TEST_SENTENCE
    return "21 35 48 17 69."  # eSpeak reads digits in any language
