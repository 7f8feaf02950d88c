"""The engine for Phonon, a small flow-matching model. Mimi decodes its 80 ms frames."""

import itertools
import shutil
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from utterd.checksums import digest
from utterd.engines.phonon import files as installed
from utterd.engines.phonon.config import PhononConfig, read_config
from utterd.engines.protocol import (
    ENGLISH_TEST_SENTENCE,
    Files,
    Finding,
    Manifest,
    ModelInfo,
    Source,
)
from utterd.engines.publisher import find_file, find_files, fitting_together, is_recording
from utterd.errors import UtterdError

if TYPE_CHECKING:
    from utterd.engines.llm.transformer import Rows
    from utterd.engines.phonon.model import PhononModel
    from utterd.engines.runtime.sessions import Runtime

PRECISIONS = ("fp32", "int8", "fp16")
_CHECKPOINT = {
    "config": "config.json",
    "tokenizer": "tokenizer.json",
    "weights": "model.safetensors",
    "default_voice": "default-voice.safetensors",
}


def locate(path: Path) -> Source:
    """Take a checkpoint's folder, or a voice file, which may lie in such a folder."""
    is_voice = path.is_file() and path.name.lower() not in _CHECKPOINT.values()
    is_voice |= path.name.lower() == _CHECKPOINT["default_voice"]
    folder = path if path.is_dir() else path.parent
    if path.suffix.lower() == ".pte" or (not is_voice and _holds_only_executorch(folder)):
        raise UtterdError(
            "These are Phonon's ExecuTorch files (.pte), which utterd cannot run. "
            "For the same model, run: utterd voices install phonon-default"
        )
    is_alone = is_voice and not all(find_file(folder, name) for name in _CHECKPOINT.values())
    model = {} if is_alone else find_files(folder, _CHECKPOINT, "Phonon's whole folder")
    return Source(model, {"voice": path} if is_voice else {})


def _holds_only_executorch(folder: Path) -> bool:
    found = itertools.chain(folder.glob("*.[pP][tT][eE]"), folder.glob("*/*.[pP][tT][eE]"))
    return not find_file(folder, _CHECKPOINT["weights"]) and any(found)


def convert_model(files: Files, folder: Path, precision: str | None) -> ModelInfo:
    """Build the graphs. By default all precisions are built, since the device may change.

    `check` needs the fp32 one.
    """
    from utterd.engines.build.checkpoint import Checkpoint
    from utterd.engines.phonon.convert import graphs as convert
    from utterd.engines.phonon.convert import proof
    from utterd.engines.phonon.tokens import PhraseCutter

    if precision not in (None, *PRECISIONS):
        raise UtterdError(f"Phonon has no {precision}. Choose from: {', '.join(PRECISIONS)}.")
    config, checkpoint = read_config(files["config"]), Checkpoint(files["weights"])
    PhraseCutter(files["tokenizer"])
    shutil.copyfile(files["config"], folder / installed.CONFIG)
    shutil.copyfile(files["tokenizer"], folder / installed.TOKENIZER)
    with fitting_together("The weights and config.json"):
        tables = convert.input_tables(checkpoint)
        for each in [precision] if precision else PRECISIONS:
            path = installed.generator(folder, each)
            convert.build_generator(checkpoint, config.flow_lm.num_heads, each, path)
            if not (path := installed.decoder(folder, each)).exists():
                heads = config.mimi.transformer_num_heads
                convert.build_decoder(checkpoint, heads, installed.decoder_precision(each), path)
    np.savez(folder / installed.TABLES, allow_pickle=False, **tables)
    np.save(
        folder / installed.DEFAULT_PROMPT, _rows(files["default_voice"], tables["voice"], config)
    )
    digests = tuple(digest(files[role], "sha256") for role in ("weights", "default_voice"))
    if digests == proof.PUBLISHED:
        (folder / installed.PUBLISHED).touch()
    language = config.languages[0] if config.languages else "en"
    return ModelInfo(config.mimi.sample_rate, language, ENGLISH_TEST_SENTENCE)


def convert_prompt(files: Files, model_folder: Path, folder: Path) -> None:
    if "voice" not in files:
        shutil.copyfile(model_folder / installed.DEFAULT_PROMPT, folder / installed.PROMPT)
        return
    config = read_config(model_folder / installed.CONFIG)
    with np.load(model_folder / installed.TABLES) as tables:
        np.save(folder / installed.PROMPT, _rows(files["voice"], tables["voice"], config))


def load(folder: Path, runtime: "Runtime") -> "PhononModel":
    from utterd.engines.phonon.model import PhononModel

    return PhononModel(folder, runtime)


def check(folder: Path) -> list[Finding]:
    from utterd.engines.phonon.convert import proof

    is_published = (folder / installed.PUBLISHED).exists()
    return [proof.compare(folder, proof.HELLO_WORLD)] if is_published else []


MANIFEST = Manifest(check=check)


def _rows(path: Path, projection: "Rows", config: PhononConfig) -> "Rows":
    """Read a voice file. Refuse one made for another model, which would babble with no error."""
    from utterd.engines.build.checkpoint import Checkpoint
    from utterd.engines.phonon.generator import MAX_PROMPT_ROWS

    if is_recording(path):
        raise UtterdError(
            "Phonon cannot clone a recording: its speaker encoder is unpublished. "
            "Give a .safetensors voice file."
        )
    voice = Checkpoint(path)
    made_for = voice.metadata.get("model_ext")
    if made_for and config.embeddings_ext and made_for not in config.embeddings_ext:
        raise UtterdError(
            f"{path.name} was made for another model ({made_for[:40]}). "
            f"Export the voice again for {config.embeddings_ext[0]}."
        )
    width, channels = projection.shape
    raw, rows = voice.get("speaker_wavs"), voice.get("emb")
    if raw is not None and raw.shape[:-1] in ((1, channels), (channels,)):
        rows = raw.reshape(channels, -1).T @ projection.T
    if rows is None or rows.shape[-1:] != (width,) or not np.isfinite(rows).all():
        raise UtterdError(f"{path.name} is not a voice for this model. Export it again.")
    rows = rows.reshape(-1, width)
    if not 0 < len(rows) <= MAX_PROMPT_ROWS:
        raise UtterdError(f"{path.name} must hold 1 to {MAX_PROMPT_ROWS} frames. Export it again.")
    return rows
